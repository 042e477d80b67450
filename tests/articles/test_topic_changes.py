import re
from dataclasses import asdict, replace

import pytest

from digest_assets.articles.topics.conversion import RELEASED, convert_topics, to_yaml, written
from digest_assets.articles.topics.lineage import FormerTopic, successors
from digest_assets.articles.topics.taxonomy import Topic, load_taxonomy, packaged_taxonomy
from digest_assets.cli.main import main
from digest_assets.errors import InputError
from digest_assets.operations.homes import starter_folder

STARTER = starter_folder() / "data/topics.yaml"


def by_id(taxonomy):
    return {topic.topic_id: topic for topic in taxonomy.topics}


@pytest.fixture
def changed(tmp_path):
    def changed(text):
        path = tmp_path / "topics.yaml"
        path.write_text("- extends: bundled\n" + text, encoding="utf-8")
        return by_id(load_taxonomy(path))

    return changed


def test_the_starter_is_the_bundled_taxonomy_and_its_examples_work(changed):
    assert load_taxonomy(STARTER) == packaged_taxonomy()
    examples = re.findall(r"^# (- id.*\n(?:#   .*\n)*)", STARTER.read_text(), re.M)
    topics, bundled = changed("".join(examples).replace("# ", "")), by_id(packaged_taxonomy())
    assert topics.keys() ^ bundled.keys() == {"home-automation", "blockchain", "web-frameworks", "vue", "angular"}
    assert set(topics["gpu"].keywords) ^ set(bundled["gpu"].keywords) == {"Voodoo3", "GeForce", "RTX"}
    assert (topics["gpu"].name, topics["gpu"].description) == ("GPU", "Everything that runs on our accelerators.")
    merged = topics["web-frameworks"]
    assert {"Nuxt", "RxJS", "Vue", "Angular"} <= {*merged.keywords, *merged.aliases}
    assert (merged.parent_id, merged.was) == ("frontend", ("vue", "angular"))


def test_subtopics_follow_a_renamed_parent_and_move_up_from_a_removed_one(changed):
    topics = changed("- {id: gpus, was: gpu}\n- {id: frontend, remove: yes}\n- {id: javascript, remove: yes}\n")
    assert topics["gpus"] == replace(by_id(packaged_taxonomy())["gpu"], topic_id="gpus", was=("gpu",))
    assert topics["cuda"].parent_id == "gpus"
    assert (topics["react"].parent_id, topics["react"].also) == ("web-development", ())


def test_a_parent_can_merge_into_its_child(changed):
    topics = changed("- {id: cuda, was: gpu}\n")
    assert (topics["cuda"].parent_id, "gpu" in topics) == ("hardware", False)


def test_a_topic_of_the_homes_takes_in_a_bundled_one_of_its_name(changed):
    topics = changed("- {id: kube, name: kubernetes, keywords: [kubefoo]}\n")
    assert "kubernetes" not in topics
    assert {"kubectl", "kubefoo"} <= set(topics["kube"].keywords)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("- id: gpuz\n  keywords: [a]\n", 2, "did you mean 'gpu'?); give a new topic a 'name'"),
        ("- id: gpuz\n  remove: true\n", 2, "no bundled topic has the id 'gpuz'; did you mean 'gpu'?"),
        ("- id: gpu\n  without: [GeFroce]\n", 3, "has no term 'gefroce'; did you mean 'geforce'?"),
        ("- id: gpu\n  parent: cuda\n", 3, "the parents form a cycle: gpu > cuda > gpu"),
        ("- id: gpu\n  parent: nowhere\n", 3, "no topic has the id 'nowhere'"),
        ("- {id: a, was: gpu}\n- {id: b, name: B, was: gpu}\n", 3, "'gpu' is already used on line 2"),
        ("- {id: gpu, hints: x}\n- {id: b, name: B, was: gpu}\n", 3, "'gpu' is still a topic, on line 2"),
        ("- {id: a, name: A, was: ../b}\n", 2, "is not a slug"),
        ("- extends: other.yaml\n", 2, "expected 'bundled'"),
        ("  id: a\n", 1, "stands alone"),
    ],
)
def test_mistakes_name_their_line(changed, text, line, cause):
    with pytest.raises(InputError) as raised:
        changed(text)
    assert (raised.value.file.name, raised.value.line) == ("topics.yaml", line)
    assert cause in raised.value.cause


def test_an_untouched_copy_converts_to_the_starter(home):
    home.topics_file.write_text(to_yaml(map(written, packaged_taxonomy(RELEASED).topics)))
    assert convert_topics(home) == (0, home.data / "topics.yaml.bak")
    assert home.topics_file.read_text() == STARTER.read_text()
    assert convert_topics(home) is None


def test_conversion_keeps_every_edit_and_earlier_backups(home):
    topics = by_id(packaged_taxonomy(RELEASED))
    del topics["blockchain"]
    topics["own"] = Topic("own", "Café: no", keywords=("no", "C#", "1e3"), parent_id="gpu")
    topics["ziglang"] = replace(topics.pop("zig"), topic_id="ziglang")
    topics["git"] = replace(topics["git"], name="Git", parent_id="", incidental=False, aliases=("Git", "VCS"))
    topics["lua"] = replace(topics["lua"], keywords=("LuaJIT", "Luau"), hints=("OpenResty",))
    home.topics_file.write_text(copy := to_yaml(map(written, topics.values())), encoding="utf-8")
    (home.data / "topics.yaml.bak").write_text("earlier")

    assert convert_topics(home) == (5, home.data / "topics.yaml.bak1")

    assert (home.data / "topics.yaml.bak1").read_text(encoding="utf-8") == copy
    now, bundled = by_id(load_taxonomy(home.topics_file)), by_id(packaged_taxonomy())
    assert now.keys() ^ bundled.keys() == {"blockchain", "own", "zig", "ziglang"}
    assert (now["own"], now["gpu"], now["ziglang"].was) == (topics["own"], bundled["gpu"], ("zig",))
    assert (now["git"].name, now["git"].parent_id, now["git"].incidental) == ("Git", "", False)
    assert set(now["git"].aliases) == {"Git", "VCS"}
    assert [key for key, terms in asdict(now["lua"]).items() if "OpenResty" in str(terms)] == ["hints"]


def test_show_prints_a_taxonomy_that_reads_back(home, capsys):
    home.topics_file.write_text(STARTER.read_text())
    home.configure("")
    main(["topics", "show", "--home", str(home.root)])
    home.topics_file.write_text(capsys.readouterr().out, encoding="utf-8")
    assert load_taxonomy(home.topics_file) == packaged_taxonomy()


def test_a_former_id_leads_to_the_topic_that_claims_it_or_has_its_name_or_to_its_heirs():
    topics = [Topic("a", "Chips", was=("claimed",)), Topic("b", "Stores", aliases=("Key-value store",))]
    former = {
        "claimed": FormerTopic("Stores", "b"),
        "renamed": FormerTopic("Chips", "b"),
        "merged": FormerTopic("Key value stores", "a"),
        "grandchild": FormerTopic("Other", "merged"),
        "alone": FormerTopic("Alone", "alone"),
    }
    assert successors(former, topics) == {"claimed": "a", "renamed": "a", "merged": "b", "grandchild": "b", "alone": ""}


def test_redirects_follow_later_edits_and_end_when_the_id_returns(home):
    def redirects(text):
        home.topics_file.write_text(text)
        home.refresh(only=["topics"])
        with home.workspace() as workspace:
            workspace.marts.build("topic_redirects")
            return {row["old_id"]: row["topic_id"] for row in workspace.store.rows("from marts.topic_redirects")}

    assert redirects("- {id: a, name: Chips}\n- {id: c, name: Sub, parent: a}\n- {id: x, name: Lone}") == {}
    assert redirects("- {id: b, name: Chips}") == {"a": "b", "c": "b"}
    assert redirects("- {id: d, name: Silicon, was: b}\n- {id: c, name: Sub}") == {"a": "d", "b": "d"}
