import pytest

from digest_assets.articles.editorial.files import read_editorial
from digest_assets.errors import InputError

PICK = "- topic: gpu\n  title: A book\n  url: https://shop.example/b\n"


def read(folder, text, name="overrides.yaml", encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return read_editorial(folder)


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("overrides.yaml", "pin: []\nhidden:\n  - a\n", 2, "unknown key 'hidden'; did you mean 'hide'?"),
        ("overrides.yaml", "hide: [a]\nhide: [b]\n", 2, "'hide' is given twice"),
        ("overrides.yaml", "hide:\n\t- a\n", 2, "not tabs"),
        ("overrides.yaml", "hide:\n  - article: a\n", 2, "hide: expected text"),
        ("overrides.yaml", "refile:\n  - article: a\n", 2, "refile: give 'topics', 'add' or 'remove'"),
        ("overrides.yaml", "refile:\n  - article: a\n    topic: gpu\n", 3, "did you mean 'topics'?"),
        ("overrides.yaml", "summaries:\n  - article: a\n", 2, "'summary' is missing"),
        ("overrides.yaml", "summaries:\n  - article: a\n    summary: ' '\n", 3, "summaries.summary: must not be blank"),
        ("overrides.yaml", f"summaries:\n- article: a\n  summary: {'word ' * 151}\n", 3, "has 151 words"),
        ("overrides.yaml", "merge:\n  - a\n  - b\n", 2, "merge: each merge is a list of two or more"),
        ("overrides.yaml", "split:\n  - article: a\n", 2, "split: the key 'source' is missing"),
        ("picks.yaml", PICK.replace("https://shop.example/b", "javascript:go()"), 3, "url: expected an http(s)"),
        ("picks.yaml", PICK.replace("gpu", "[]"), 1, "topic: must not be blank"),
        ("picks.yaml", PICK.replace("A book", '""'), 2, "title: must not be blank"),
        ("picks.yaml", PICK + "  price: 3\n", 4, "unknown key 'price'"),
    ],
)
def test_a_mistake_names_file_line_and_key(tmp_path, name, text, line, words):
    with pytest.raises(InputError) as caught:
        read(tmp_path, text, name)
    assert str(caught.value).startswith(f"{tmp_path / name}, line {line}: ")
    assert words in caught.value.cause


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_ids_that_look_like_numbers_and_accents_stay_as_typed(tmp_path, encoding):
    text = "hide: [00123456789012, 12345678901e12]\r\nsummaries:\r\n- {article: a, summary: Café.}\r\n"
    overrides, _, _ = read(tmp_path, text, encoding=encoding)
    assert [(it.article, it.value) for it in overrides[:3]] == [
        ("00123456789012", ""),
        ("12345678901e12", ""),
        ("a", "Café."),
    ]


def test_the_overview_defaults_to_the_whole_sentences_that_fit(tmp_path):
    first = "The cache " + "really " * 30 + "helps."
    overrides, _, _ = read(tmp_path, f"summaries:\n- article: a\n  summary: {first} {first}\n")
    assert (overrides[1].action, overrides[1].value) == ("overview", first)


def test_a_pick_keeps_its_referral_code_and_shows_once_per_topic(tmp_path):
    _, _, picks = read(tmp_path, PICK.replace("gpu", "GPU, kafka, gpu").replace("/b", "/b?utm_source=us"), "picks.yaml")
    assert [(pick.topic_id, pick.url) for pick in picks] == [
        ("gpu", "https://shop.example/b?utm_source=us"),
        ("kafka", "https://shop.example/b?utm_source=us"),
    ]


def test_an_editors_swap_files_are_ignored(tmp_path):
    assert read(tmp_path, "{{{", ".#overrides.yaml") == ([], [], [])


def test_spaces_pasted_from_a_web_page(tmp_path):
    overrides, _, _ = read(tmp_path, "hide:\n\u00a0\u00a0-\u00a0abc\u200b\n")
    assert [override.article for override in overrides] == ["abc"]
