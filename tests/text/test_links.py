import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest_assets.text.links import clean_link, host_of, link_key, site_of

SITE = "https://example.com"


@pytest.mark.parametrize(
    ("raw", "clean"),
    [
        ("\n  https://example.com/a\n", "/a"),
        ("HTTPS://Example.COM/A", "/A"),
        ("/a", "/a"),
        ("a", "/blog/a"),
        ("../a", "/a"),
        ("a.html", "/blog/a.html"),
        ("?p=4", "/blog/feed.xml?p=4"),
        ("//example.com/a", "/a"),
        ("example.com/a", "/a"),
        ("https:/example.com/a", "/a"),
        ("https://https://example.com/a", "/a"),
        ("https://user:secret@example.com/a", "/a"),
        ("/a?utm_source=rss&UTM_Medium=x&fbclid=1", "/a"),
        ("/a?z=%2f+1&utm_id=3&a&b=#Top", "/a?z=%2f+1&a&b=#Top"),
        ("/a?p=4?utm_source=rss", "/a?p=4"),
        ("/a?source=rss----12ab---4", "/a"),
        ("/a?ref=news.example.org", "/a"),
        ("/a?ref=main&source=kafka&from=feedback", "/a?ref=main&source=kafka&from=feedback"),
        ("/a#utm_source=feed", "/a"),
        ("/a#v2?utm_source=feed", "/a#v2"),
        ("/a;jsessionid=0AF3", "/a"),
        ('/café menu/"x"<y>\'', "/café%20menu/%22x%22%3Cy%3E%27"),
        ("https://www.google.com/url?rct=j&url=https%3A%2F%2Fexample.com%2Fa%3Futm_term%3D1&ct=ga", "/a"),
        ("/share?url=https://example.org/", "/share?url=https://example.org/"),
    ],
)
def test_clean_link(raw, clean):
    assert clean_link(raw, SITE + "/blog/feed.xml") == SITE + clean


@pytest.mark.parametrize(
    "raw",
    [
        "",
        "javascript:go()",
        " Java\tScript:go()",
        "mailto:a@example.com",
        "file:///a",
        "data:,x",
        "http://",
        "http://[x",
    ],
)
def test_what_is_no_web_address_is_dropped(raw):
    assert clean_link(raw, SITE) == ""


def test_a_relative_link_needs_a_web_base():
    assert clean_link("/a") == clean_link("/a", "feeds/a.xml") == ""


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.sampled_from(["", "http://", SITE + "/", SITE + "/?"]), st.text() | st.text("a/?#&=%:@ \n\"<'\\\x00\x85"))
def test_a_clean_link_is_safe_and_stays_as_it_is(start, rest):
    if link := clean_link(start + rest, SITE):
        assert re.fullmatch(r"https?://[^\s\x00-\x1f\x7f-\x9f\"'<>]+", link)
        assert clean_link(link) == link


def test_spellings_of_one_address_share_a_key():
    spellings = ["http://www.example.com/café/", "https://Example.com:443/caf%c3%a9", SITE + "/café/?utm_source=x#"]
    assert {link_key(url) for url in spellings} == {"example.com/café"}


def test_other_addresses_keep_their_own_keys():
    paths = ["/a", "/A", "/a#1", "/a#2", "/a?p=1", "/a?p=2", "/a/b", "/a%2Fb", ":8080/a"]
    assert len({link_key(SITE + path) for path in paths}) == len(paths)


@pytest.mark.parametrize(
    ("url", "host", "site"),
    [
        ("https://WWW.Example.com:8080/a", "example.com", "example.com"),
        ("https://u@eng.blog.example.com?x", "eng.blog.example.com", "example.com"),
        ("https://blog.example.co.uk/", "blog.example.co.uk", "example.co.uk"),
        ("https://blog.acme.ltd.uk/", "blog.acme.ltd.uk", "acme.ltd.uk"),
        ("https://eng.substack.com/", "eng.substack.com", "eng.substack.com"),
        ("https://example.github.io/", "example.github.io", "example.github.io"),
        ("http://127.0.0.1:9/", "127.0.0.1", "127.0.0.1"),
        ("http://[::1]:9/", "::1", "::1"),
        ("data/a.xml", "", ""),
    ],
)
def test_host_and_site(url, host, site):
    assert (host_of(url), site_of(url)) == (host, site)


def test_a_slash_doubled_in_the_path_is_the_same_address():
    assert link_key("https://example.com//2026/post/") == link_key("https://example.com/2026/post")
    assert link_key("https://example.com/web//post") == link_key("https://example.com/web/post")
    assert link_key("https://example.com/web/https://a.org/b?to=//c") == "example.com/web/https://a.org/b?to=//c"
