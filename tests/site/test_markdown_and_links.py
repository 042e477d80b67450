import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from digest_assets.site.render import markdown
from digest_assets.site.render.links import Links, public_address, web_address

PARSER = MarkdownIt("commonmark").enable(["strikethrough", "table"])
PIECES = [*"\\`*_~[]()<>#&;!|=+-.:1a é\n\t", "&amp;", "&#60;", "<b>", "1. ", "---", "](x)", "\u2028"]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=10).map("".join).filter(str.strip)


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(TEXTS)
def test_any_text_reads_back_as_itself(value):
    escaped = markdown.text(value)
    for source, tags in [
        (escaped, ["p"]),
        (f"## {escaped}", ["h2"]),
        (f"- {escaped}", ["ul", "li"]),
        (markdown.link(value, "https://a.example/"), ["p", "a"]),
    ]:
        body = LexborHTMLParser(PARSER.render(source)).body
        assert [node.tag for node in body.traverse()][1:] == tags
        assert body.text().split() == value.split()


def test_ordinary_text_is_left_alone():
    plain = "C# and C++: snake_case, R&D (2.5x faster) > 3.11!"
    assert markdown.text(plain) == plain


@pytest.mark.parametrize(
    ("given_url", "expected"),
    [
        ("https://a.example/x?y=1&z=%20#f", "https://a.example/x?y=1&z=%20#f"),
        ('https://a.example/a b>"\\', "https://a.example/a%20b%3E%22%5C"),
        ("https://me:secret@a.example/é", "https://a.example/%C3%A9"),
        *(
            (url, "")
            for url in (None, "javascript:x()", "java\nscript://a.example/", "//a.example", "http://[", "http://")
        ),
    ],
)
def test_web_address(given_url, expected):
    assert web_address(given_url) == expected


@pytest.mark.parametrize(
    "url",
    [
        *("feeds/a.xml", "/srv/a.xml", "file:///a.xml", "http://localhost:8000/", "http://wiki/feed"),
        *("http://192.168.1.4/", "http://127.1/", "http://[::1]/", "https://blog.internal/", "https://nas.local./"),
        *("https://me:pw@a.example/", "https://a.example/?api_key=1", "https://a.example/?x=1&Token=2"),
    ],
)
def test_private_addresses_are_withheld(url):
    assert public_address(url) == ""


def test_public_addresses_are_kept():
    assert public_address("https://a.example/?feed=rss2&author=3") == "https://a.example/?feed=rss2&author=3"


def test_links_sit_under_the_base_path():
    links = Links("https://a.example/eng/")
    assert (links.page(""), links.page("tags/é"), links.twin("")) == (
        "/eng/",
        "/eng/tags/%C3%A9/",
        "https://a.example/eng/index.md",
    )
