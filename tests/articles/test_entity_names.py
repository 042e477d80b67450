"""Names in one article, and the entities that many articles' votes make. Every product here is invented."""

from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest_assets.articles.entities.edits import Edit, read_edits
from digest_assets.articles.entities.merging import Tally, decide
from digest_assets.articles.entities.scoring import NAME_WEIGHTS, Weighed, find_names
from digest_assets.articles.entities.spellings import key_of, number_of
from digest_assets.articles.linear import Linear
from digest_assets.errors import InputError
from digest_assets.records import Block, Document

SETTING = "We run the compiler on a cluster, and the runtime loads the config file from the repository."


def document(title, *paragraphs, code=""):
    blocks = [Block("paragraph", text) for text in paragraphs] + [Block("code", code)] * bool(code)
    return Document(title, "", tuple(blocks))


def name_rows(documents):
    return find_names(documents).to_pylist()


def mention(document, key):
    (row,) = name_rows([document])
    return dict(zip(row["keys"], (SimpleNamespace(**each) for each in row["mentions"]), strict=True)).get(
        number_of(key)
    )


def votes(document):
    return {vote["spelling"]: SimpleNamespace(**vote) for vote in name_rows([document])[0]["votes"]}


def odds(document):
    return {spelling: vote.technology / 100 for spelling, vote in votes(document).items()}


def tally(spelling, posts=5, vendor=False, technology=3.0, acronym=""):
    return Tally(key_of(spelling), posts, 1, technology, 2 if vendor else -2, [spelling], acronym)


def families(*tallies, topics=None, edits=()):
    return {entity.name: entity.aliases for entity in decide(tallies, topics or {}, edits)[0]}


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Llama 3.1 405B Instruct", ["Llama"]),
        ("Qwen3-Coder", ["Qwen"]),
        ("GPT-5.1-Codex-Max", ["GPT"]),
        ("DINOv3", ["DINO"]),
        ("PostGIS 3.5.0beta1", ["PostGIS"]),
        ("Blackwell Ultra", ["Blackwell"]),
        ("Blackwell-Native", ["Blackwell"]),
        ("Rust-based", ["Rust"]),
        ("NVIDIA Vera Rubin NVL72", ["NVIDIA Vera Rubin", "NVL72"]),
        ("H100s", ["H100"]),
        *((name, [name]) for name in ("Auth0", "Neo4j", "EC2", "Base64", "PyTorch-Ignite", "Node.js", "C++")),
    ],
)
def test_a_version_belongs_to_its_family(written, expected):
    assert sorted(votes(document("", f"and with {written} too"))) == expected


def test_the_fit_sees_the_features_that_are_scored():
    text = f"Maria Keller runs QuillDB 2.1 on NVIDIA Hopper. {SETTING} Keller likes Hopper."
    weighed, model = Weighed([document("Making QuillDB fast", text)]), Linear.load(NAME_WEIGHTS)
    totals = [0.0] * len(weighed.found)
    for candidate, feature, value in weighed.features:
        totals[candidate] += value * model.weights([feature])[0, 0]
    assert len(totals) > 4
    assert totals == pytest.approx(weighed.technology.tolist(), abs=0.01)


def test_keys_join_spellings_and_keep_languages_apart():
    assert len({key_of(name) for name in ("Hugging Face", "HuggingFace", "hugging-face")}) == 1
    assert len({key_of(name) for name in ("C", "C++", "C#", ".NET", "Net")}) == 5


def test_a_subject_is_told_from_a_mention():
    post = document(
        "Making QuillDB twice as fast",
        f"QuillDB stores rows in pages. {SETTING} We profiled QuillDB and changed how QuillDB locks them.",
        *[SETTING] * 8,
        "The charts were drawn with PlotWisp, and the patch is in QuillDB 2.4.",
    )
    assert (mention(post, "quilldb").mentions, mention(post, "quilldb").is_subject) == (5, True)
    assert (mention(post, "plotwisp").mentions, mention(post, "plotwisp").is_subject) == (1, False)


def test_people_places_and_headings_get_no_vote():
    found = odds(
        document(
            "Lessons Learned From Scaling",
            f"{SETTING} It was built on ZorbFlow 2.1 by Maria Keller in Berlin, said Keller. See Getting Started.",
        )
    )
    assert [name for name, value in found.items() if value > 0] == ["ZorbFlow"]


def test_the_start_of_a_title_s_phrase_gets_no_vote_but_the_phrase_is_kept():
    titled = document("Summer At Hugging Face")
    assert "Hugging" not in odds(titled)
    assert mention(titled, "huggingface").is_subject


def test_german_nouns_get_no_vote():
    text = (
        "Die Datenbank speichert jede Zeile auf einer Seite, und der Speicher von QuillDB wird durch Sperren nie knapp."
    )
    assert list(odds(document("Schnellere Abfragen", text, text))) == ["QuillDB"]


def test_mentions_are_counted_in_any_case_and_never_in_code():
    text = "We rent 8xH100 nodes, as H100s beat the H100-PCIe, and serve with vllm. Then k3 is halved."
    notes = document("Notes", text, code="pip install vllm\nquilldb = 3")
    assert (mention(notes, "h100").mentions, mention(notes, "vllm").mentions) == (3, 1)
    assert (mention(notes, "quilldb"), mention(notes, "k3")) == (None, None)


@pytest.mark.parametrize(
    ("written", "variant"),
    [("QuillDB 2.1", "QuillDB 2.1"), ("QuillDB-2", "QuillDB-2"), ("QuillDB 2024", ""), ("QuillDB 25x", "")],
)
def test_a_year_or_a_figure_is_no_version(written, variant):
    assert votes(document("Notes", f"We made {written} work."))["QuillDB"].variant == variant


def test_a_name_without_a_capital_is_found():
    post = document("Indexing with pgquill", f"We use pgquill for search. {SETTING} With pgquill it is fast.")
    assert mention(post, "pgquill").is_subject


@pytest.mark.parametrize(
    ("sentence", "defines"),
    [
        ("QuillDB is a fast, embedded vector database for phones.", True),
        ("QuillDB (QDB) is an open-source query engine written in Zig.", True),
        ("QuillDB 2.0 is a database engine with locks.", True),
        (
            "Today we are releasing QuillDB, a database that fits in one file.",
            "QuillDB, a database that fits in one file",
        ),
        ("QuillDB, Zorba’s query engine, writes to disk.", "QuillDB, Zorba’s query engine"),
        ("QuillDB is a database engine that runs…", "QuillDB is a database engine"),
        ("QuillDB is a fast embedded database...", False),
        ("Popular query engines such as WispKit and QuillDB use it.", "query engines such as WispKit and QuillDB"),
        ("We tried various tools like QuillDB.", False),
        ("It has many clients, including QuillDB.", False),
        ("It runs query engines like QuillDB plugins.", False),
        ("QuillDB Mini is a database engine for phones.", False),
        ("For QuillDB, the query engine is the slow part.", False),
        ("QuillDB is a good example of a database.", False),
        ("QuillDB is a great tool.", False),
        ("Caching in QuillDB is a technique that saves a read on most of the queries.", False),
        ("We added sharding to QuillDB, a novel architecture that splits tables.", False),
        ("QuillDB is a database engine, but this one lost our data.", False),
    ],
)
def test_only_words_that_say_what_a_name_is_define_it(sentence, defines):
    found = mention(document("Notes", f"{SETTING} {sentence}"), "quilldb").definition
    assert (found and found["sentence"]) == (sentence if defines is True else defines or None)


PIECES = [*"AZavs019 .-+#_(’é日\n", "Foo", " Bar", "The ", "v2", "pgx ", " is a tool", " B200"]
TEXT = st.lists(st.sampled_from(PIECES)).map("".join)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.builds(document, TEXT, TEXT), min_size=1, max_size=4))
def test_any_text_gives_each_key_once_whatever_else_is_in_its_batch(documents):
    rows = name_rows(documents)
    assert rows == [name_rows([each])[0] for each in documents]
    for row in rows:
        assert len(set(row["keys"])) == len(row["mentions"])
        assert {number_of(vote["key"]) for vote in row["votes"]} <= set(row["keys"])


def test_a_maker_in_front_makes_no_second_entity():
    found = families(tally("ZORBA", vendor=True), tally("ZORBA Quillwell"), tally("Quillwell"), tally("ZORBA Batch"))
    assert found == {"ZORBA": [], "Quillwell": ["ZORBA Quillwell"], "ZORBA Batch": []}


def test_two_makers_of_one_name_stay_apart():
    makers = [tally("Zorba", vendor=True), tally("Plimco", vendor=True)]
    assert len(families(*makers, tally("Zorba Quillwell"), tally("Plimco Quillwell"), tally("Quillwell"))) == 5


def test_an_ordinary_word_does_not_go_to_the_commoner_of_its_two_makers():
    makers = [tally("Zorba", vendor=True), tally("Plimco", vendor=True)]
    assert len(families(*makers, tally("Zorba Lantern", posts=20), tally("Plimco Lantern"), tally("Lantern"))) == 5


def test_acronyms_generations_and_endings_merge():
    found = families(
        *(tally("Quill Wire Protocol", acronym="QWP"), tally("QWP", posts=9)),
        *(tally("Wispa"), tally("Wispa K2"), tally("Wispa SDK"), tally("Wispa.js")),
        *(tally("Plimco", vendor=True), tally("Plimco AI", vendor=True), tally("Plimco S3")),
    )
    assert found == {
        "QWP": ["Quill Wire Protocol"],
        "Wispa": ["Wispa K2", "Wispa SDK", "Wispa.js"],
        "Plimco": ["Plimco AI"],
        "Plimco S3": [],
    }


def test_a_topic_merges_its_abbreviations_but_not_its_relatives():
    topics = {"postgresql": ["PostgreSQL", "Postgres"], "terraform": ["Terraform", "OpenTofu"]}
    entities, _ = decide(map(tally, ["Postgres", "PostgreSQL", "Terraform", "OpenTofu"]), topics)
    assert {entity.entity_id: entity.topic_id for entity in entities} == {
        "postgresql": "postgresql",
        "terraform": "terraform",
        "opentofu": "terraform",
    }


def test_a_short_code_does_not_bridge_two_families():
    found = families(tally("Wispa"), tally("Wispa K2"), tally("K2"), tally("Krill", acronym="K2"))
    assert sorted(found) == ["Krill", "Wispa"]


def test_the_commoner_of_singular_and_plural_is_the_name():
    assert families(tally("Zorba Function", posts=2), tally("Zorba Functions")) == {
        "Zorba Functions": ["Zorba Function"]
    }


def test_many_doubtful_votes_make_no_entity():
    assert families(tally("Studio", posts=50_000, technology=-0.5)) == {}


def test_adding_a_name_keeps_it_apart():
    tallies = (tally("Wispa"), tally("Wispa SDK"))
    assert families(*tallies, edits=[Edit("add", "wispa sdk", "", "")]) == {"Wispa": [], "Wispa SDK": []}


def test_an_edit_names_an_entity_by_its_id_or_a_version():
    edits = [Edit("ban", "cpp", "", ""), Edit("rename", "Wispa 2.0", "The Wispa", "")]
    assert families(tally("C++"), tally("C"), tally("Wispa"), edits=edits) == {"C": [], "The Wispa": ["Wispa"]}


def test_the_file_takes_lists_lines_and_addresses(tmp_path):
    (tmp_path / "entities.yaml").write_text(
        "add: One, Two\nmerge:\n  - [Kept, Gone]\nrename:\n  - {name: Old, to: New}\n"
        "ban:\n  - https://example.com/technologies/vera-rubin/\n  -\n"
    )
    assert [edit[:3] for edit in read_edits(tmp_path)] == [
        ("add", "One", ""),
        ("add", "Two", ""),
        ("merge", "Gone", "Kept"),
        ("rename", "Old", "New"),
        ("ban", "vera-rubin", ""),
    ]


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("add: [A]\nbann: [B]", "line 2: unknown key 'bann'; did you mean 'ban'?"),
        ("merge:\n  - A\n  - B", "line 2: merge: each merge is a list of two or more names"),
        ("rename:\n  - name: A", "line 2: rename: the key 'to' is missing"),
        ("ban:\n  - '?'", "line 2: ban: '?' is not a name"),
        ("family:\n  - name: A", "line 2: family: the key 'parts' is missing"),
        ("family:\n  - {name: A, parts: [B]}\n  - {name: C, parts: [B]}", "line 3: family.parts: contradicts line 2"),
        ("add: [Wispa]\nban:\n  - wispa", "line 3: ban: contradicts line 1"),
    ],
)
def test_a_mistake_in_the_file_names_its_line(tmp_path, typed, error):
    (tmp_path / "entities.yaml").write_text(typed)
    with pytest.raises(InputError) as raised:
        read_edits(tmp_path)
    assert f"entities.yaml, {error}" in str(raised.value)


def test_a_family_keeps_its_name_when_a_shorter_one_joins_it():
    names = [tally("ACME", vendor=True), tally("ACME Vela"), tally("ACME Vela Quorix"), tally("Vela Quorix")]
    for more in ([], [tally("Quorix", posts=2)]):
        entities, _ = decide([*names, *more], {})
        assert [entity.entity_id for entity in entities if "velaquorix" in entity.keys] == ["vela-quorix"]
