from datetime import date

import pytest

from digest_assets.errors import InputError
from digest_assets.newsletter.edits import read_issue_edits


@pytest.mark.parametrize(
    "introduction", ["|\n  One\n  two.\n\n  Three.", ">\n  One\n  two.\n\n  Three.", "One two.\n\n  Three."]
)
def test_a_file_is_for_the_week_of_its_day(tmp_path, introduction):
    text = f"drop: 00123456789012\norder: [a, b]\nintroduction: {introduction}\n"
    (tmp_path / "2026-06-03.yml").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    (tmp_path / "2026-06-03.yml~").write_text("an editor's copy")
    edits = read_issue_edits(tmp_path)
    assert {edit.week for edit in edits} == {date(2026, 6, 1)}
    assert [(edit.action, edit.value, edit.line) for edit in edits] == [
        ("introduction", "One two.\n\nThree.", 3),
        ("drop", "00123456789012", 1),
        ("order", "a", 2),
        ("order", "b", 2),
    ]


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("june.yaml", "", "june.yaml: name an issue's file after a day"),
        ("2026-06-08.yaml.txt", "", "such as 2026-06-01.yaml"),
        ("2026-06-02.yaml", "", "2026-06-01.yaml is for the same week"),
        ("2026-06-08.yaml", "add: [a]\ndorp: [b]", "line 2: unknown key 'dorp'; did you mean 'drop'"),
        ("2026-06-08.yaml", "drop:\n  a\n  b", "line 2: drop: expected one article"),
        ("2026-06-08.yaml", "links:\n- {title: A, url: a.example}", "line 2: links.url: expected an address"),
        ("2026-06-08.yaml", "paid:\n- url: https://a.example/", "line 2: paid: the key 'title' is missing"),
        ("2026-06-08.yaml", "blurbs:\n- {article: a, text: ' '}", "line 2: blurbs.text: must not be blank"),
        ("2026-06-08.yaml", "\nsubject: " + "long " * 40, "line 2: subject: has 199 characters"),
    ],
)
def test_a_mistake_names_its_file_and_line(tmp_path, name, text, words):
    (tmp_path / "2026-06-01.yaml").write_text("")
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=words):
        read_issue_edits(tmp_path)
