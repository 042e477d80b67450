"""The editor's rules and corrections as typed, and what their patterns match."""

import duckdb
import pytest

from digest_assets.articles.editorial.files import read_editorial
from digest_assets.articles.editorial.rules import address_regex, title_regex
from digest_assets.errors import InputError


def matches(text, regex):
    return duckdb.execute("select regexp_matches(?, ?)", [text, regex]).fetchall()[0][0]


@pytest.mark.parametrize(
    ("pattern", "title", "expected"),
    [
        ("AI", "How to maintain it", False),
        ("ai", "Open-AI, today", True),
        ("sponsor*", "[Sponsored] Buy", True),
        ("[Sponsor]", "Our sponsors", False),
        ("[Sponsor]", "[sponsor] Buy", True),
        ("^Weekly", "The weekly", False),
        ("^Weekly * notes$", "Weekly team notes", True),
        ("C++", "Modern C++20", True),
        ("what's new - 2", "What’s\xa0new – 2", True),
        ("über", "Darüber", False),
        ("über", "Über uns", True),
        ("参加", "会議に参加しました", True),
        ("PR", "【PR】お知らせ", True),
        ("a*" * 100 + "b", "a" * 5000, False),
        ("(a+)+\\", "x (a+)+\\", True),
    ],
    ids=lambda value: str(value)[:12],
)
def test_title_patterns(pattern, title, expected):
    assert matches(title, title_regex(pattern)) is expected


def test_address_patterns():
    address = "acme.example/press/2026/x/"
    assert all(matches(address, address_regex(each)) for each in ("/press/", "https://www.acme.example/*/2026", "/x$"))
    assert not any(
        matches(address, address_regex(each)) for each in ("https://example/press", "acme-example", "^press")
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rules:\n  - hide: true", "line 2: rules: say what the rule matches"),
        ("rules:\n  - title: x", "line 2: rules: say what the rule does"),
        ("rules:\n  - hide: true\n    title: #ad", "line 3: rules.title: must not be blank"),
        ("rules:\n  - hide: true\n    title: '*'", "line 3: rules.title: must not be blank"),
        ("rules:\n  - hide: true\n    tag: []", "line 3: rules.tag: must not be blank"),
        ("rules:\n  - hide: true\n    titel: x", "line 3: rules: unknown key 'titel'; did you mean 'title'"),
        ("rules:\n  - tag: x\n    kind: corprate", "line 3: rules.kind: 'corprate' is not a kind; did you mean"),
        ("rules:\n  - {tag: x, hide: yes, publish: yes}", "cannot both"),
        ("correct:\n  - article: x", "line 2: correct: give 'title'"),
        ("correct:\n  - article: x\n    merit: 80", "line 3: correct.merit: expected a number from 0 to 1"),
        ("correct:\n  - article: x\n    merit: nan", "line 3: correct.merit: expected a number"),
        ("correct:\n  - article: x\n    date: 03/04/2026", "line 3: correct.date: expected a date such as"),
    ],
)
def test_mistakes_name_their_line(tmp_path, text, message):
    (tmp_path / "rules.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        read_editorial(tmp_path)
