import pytest

from digest_assets.feeds.lists.discovery import feed_links
from digest_assets.feeds.pages.extraction import read_post
from digest_assets.feeds.pages.matching import Post


def test_advertised_feeds_come_first_and_guesses_last():
    page = b"""<head><base href="/site/">
    <link rel="alternate" type="application/rss+xml" title="Comments Feed" href="/comments/feed/">
    <link rel="alternate" type="application/json" href="/wp-json/wp/v2/pages/2">
    <link rel="alternate" hreflang="de" href="/de/"><link rel="stylesheet" href="/feed">
    <link rel="ALTERNATE" type="application/atom+xml" href="all.atom">
    <link rel="alternate" type="application/feed+json" href="/blog/posts.json">
    <link rel="alternate" type="application/rss+xml" href="file:///a.xml"></head>
    <a href="/subscribe">RSS</a><a href="https://example.org/rss.xml">A friend</a>"""
    found = [link.removeprefix("https://example.com") for link in feed_links(page, "https://example.com/blog/")]
    assert found[:5] == ["/blog/posts.json", "/site/all.atom", "/subscribe", "/comments/feed/", "/blog/feed"]
    assert {"/feed", "/rss.xml", "/atom.xml", "/index.xml"} <= set(found[5:])
    assert len(found) == len(set(found))


def test_a_page_with_nothing_on_it_gives_guesses():
    assert feed_links(b"\xff\0", "https://example.com/index.html?x")[0] == "https://example.com/feed"


def test_an_article_without_the_page_around_it():
    sentences = [
        f"The café’s shard {n} moved overnight, and every read was checked against the old table." for n in range(12)
    ]
    page = f"""<html><head><meta charset="windows-1252"><title>Moving</title></head><body>
    <nav><a href="/">Home</a><a href="/jobs">Jobs</a></nav><article><h1>Moving shards</h1>
    <p>{" ".join(sentences[:6])}</p><h2>The steps</h2>
    <ol><li>Copy the rows.</li><li>Run <code>verify</code> twice.</li></ol>
    <pre><code>verify --all\nverify --again</code></pre><p>{" ".join(sentences[6:])}</p></article>
    <footer>All rights reserved</footer></body></html>"""
    assert read_post(page.encode("cp1252"), "https://example.com/moving", "", Post("Moving shards", "")).blocks == (
        ("paragraph", " ".join(sentences[:6]), 0),
        ("heading", "The steps", 2),
        ("step", "Copy the rows.", 1),
        ("step", "Run verify twice.", 2),
        ("code", "verify --all verify --again", 0),
        ("paragraph", " ".join(sentences[6:]), 0),
    )


@pytest.mark.parametrize("page", [b"", b"%PDF-1.7 <<", b"<html><script>go()</script></html>", b"<div>" * 9000], ids=len)
def test_a_page_with_no_article(page):
    text = read_post(page, "https://example.com/", "", Post("Moving", ""))
    assert text.objection and not text.blocks
