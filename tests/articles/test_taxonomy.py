import pickle

import pytest

from digest_assets.articles.topics.taxonomy import Topic, load_taxonomy, packaged_taxonomy
from digest_assets.errors import InputError

GPU = "- id: gpu\n  name: GPU\n  description: Chips.\n  keywords: [H100, VRAM]\n"
CUDA = "- id: cuda\n  name: CUDA\n  parent: gpu\n"


@pytest.fixture
def load(tmp_path):
    def load(text):
        path = tmp_path / "topics.yaml"
        path.write_text(text, encoding="utf-8")
        return load_taxonomy(path)

    return load


def test_reads_topics_in_order_and_survives_pickling(load):
    taxonomy = load(CUDA + GPU)
    assert taxonomy.topics == (
        Topic("cuda", "CUDA", parent_id="gpu"),
        Topic("gpu", "GPU", "Chips.", keywords=("H100", "VRAM")),
    )
    assert pickle.loads(pickle.dumps(taxonomy)) == taxonomy


@pytest.mark.parametrize("typed", ["[no, 1e3]", "no, 1e3", "no; 1e3", "\n    - no\n    - 1e3", "[no, 1e3, no]"])
def test_keywords_read_the_same_however_they_are_listed(load, typed):
    assert load(f"- id: a\n  name: A\n  keywords: {typed}\n").topics[0].keywords == ("no", "1e3")


def test_version_follows_only_what_affects_filing(load):
    version = load(GPU + CUDA).version
    assert (
        load("# note\n" + CUDA + GPU.replace("Chips.", "Cards.").replace("H100, VRAM", "VRAM, H100")).version == version
    )
    for old, new in [("VRAM", "HBM"), ("keywords", "hints"), ("name: CUDA", "name: PTX"), ("  parent: gpu\n", "")]:
        assert load((GPU + CUDA).replace(old, new)).version != version
    for added in ["  also: [gpu]\n", "  incidental: true\n"]:
        assert load(GPU + CUDA + added).version != version


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (GPU + "- id: gpu\n  name: Other\n", 5, "id: 'gpu' is already used on line 1"),
        (GPU + "- id: gpus\n  name: gpu\n", 6, "name: 'gpu' is already used on line 2"),
        (
            GPU + CUDA.replace("parent: gpu", "parent: gpus"),
            7,
            "parent: no topic has the id 'gpus'; did you mean 'gpu'?",
        ),
        (CUDA + GPU + "  parent: cuda\n", 3, "parent: the parents form a cycle: cuda > gpu > cuda"),
        (CUDA + GPU + "  parent: gpu\n", 8, "parent: the parents form a cycle: gpu > gpu"),
        ("- id: C++\n  name: C++\n", 1, "id: 'C++' is not a slug; write 'cpp'"),
        ("- id: ../..\n  name: Up\n", 1, "is not a slug"),
        ("- id: gpu\n", 1, "'name' is missing"),
        (GPU + "  keyword: [x]\n", 5, "did you mean 'keywords'?"),
        (GPU + "  hints: ['?']\n", 5, "hints: '?' holds no letter or digit"),
        (GPU + "  broad: perhaps\n", 5, "broad: expected true or false"),
        (GPU + CUDA + "  also: [gpu, gpus]\n", 8, "also: no topic has the id 'gpus'; did you mean 'gpu'?"),
        ("# nothing yet\n", 1, "holds no topics"),
    ],
)
def test_mistakes_name_file_line_and_key(load, text, line, cause):
    with pytest.raises(InputError) as raised:
        load(text)
    assert (raised.value.file.name, raised.value.line) == ("topics.yaml", line)
    assert cause in raised.value.cause


def test_bundled_taxonomy_is_broad_and_described():
    topics = packaged_taxonomy().topics
    assert len(topics) >= 150
    assert all(topic.description.endswith(".") for topic in topics)
    assert all(topic.keywords or topic.broad for topic in topics)
    assert {"gpu", "c", "cpp", "csharp", "dotnet", "go", "rust", "swift"} <= {topic.topic_id for topic in topics}
