import re
from collections import Counter
from urllib.parse import unquote, urlsplit

import feedparser
import pytest
from lxml import etree

from digest_assets.settings import Settings, SiteSettings


def texts(node, selector):
    return [" ".join(found.text().split()) for found in node.css(selector)]


def hrefs(node, selector):
    return [found.attributes["href"] for found in node.css(selector)]


def pages_from(site, address):
    """The page at an address and each that follows it."""
    while address:
        page = site.page(unquote(urlsplit(address).path).removeprefix("/eng/"))
        yield page
        address = next(iter(hrefs(page, "a[rel=next]")), None)


def rows_behind(site, address):
    """The lines under an anchor, or on a month's or a company's own pages."""
    path, anchor = urlsplit(address).path.removeprefix("/eng/"), urlsplit(address).fragment
    if anchor:
        return site.texts(path, f"#{anchor} + .rows a")
    own = [path, *(f"{path}page/{n}/" for n in range(2, 9) if (site.home.site / path / f"page/{n}").exists())]
    return [title for each in own for title in site.texts(each, ".rows a")]


def titles(site, condition):
    query = f"""
        SELECT title FROM articles JOIN article_topics USING (article_id)
        WHERE topic_id = 'gpu' AND {condition} ORDER BY published_at DESC, article_id
    """
    return [title for (title,) in site.tables.execute(query).fetchall()]


@pytest.fixture(params=["small", "large"])
def site(request):
    return request.getfixturevalue(request.param)


def test_a_topic_page_has_every_part(small):
    page = small.page("topics/gpu")
    assert texts(page, ".counts li") == ["44 posts", "3 companies", "3 explainers"]
    assert texts(page, ".banner a") == ["A workflow"]
    assert texts(page, ".tiles h3") == ["A pipeline", "A tradeoff", "A workflow"]
    assert hrefs(page, "a[rel=sponsored]") == ["https://shop.example/?ref=1"]
    assert "commission" in page.css_first(".picks").text()
    assert {"/eng/topics/cpp/", "/eng/topics/"} <= set(hrefs(page, ".side a"))
    card = page.css_first(".card")
    assert texts(card, "h3, .text, .foot span") == ["Post 1", "Summary of 1.", "Extracted from the article"]
    assert hrefs(card, ".out") == ["https://acme.example/1"]
    assert hrefs(page, ".signup a") == ["/eng/digest/feed.xml"]


def test_a_topic_without_posts_has_a_page_a_twin_and_a_feed(small):
    assert small.texts("topics/quantum", ".empty") == ["No posts yet."]
    assert not small.page("topics/quantum").css(".picks, .chart, .banner")
    assert "page 1 of 1" in small.text("topics/quantum.md")
    assert small.entries("topics/quantum/feed.xml") == []


def test_a_heading_shows_its_subtopics_posts(small):
    assert small.texts("topics/hardware", ".intro .note")[0].startswith("44 posts about Hardware and its subtopics")
    assert small.texts("topics/hardware", ".card h3") == small.texts("topics/gpu", ".card h3")
    assert len(small.texts("topics/hardware/archive", ".rows a")) == 44
    assert not small.page("topics/hardware").css(".banner")


@pytest.mark.parametrize("start", ["topics/gpu/", "companies/acme/", "sources/bolt/", ""])
def test_older_leads_through_every_post_once(site, start):
    pages = list(pages_from(site, f"/eng/{start}"))
    met = [title for page in pages for title in texts(page, ".card h3, .posts .rows a, .archive .rows a")]
    assert len(met) == len(set(met)) == int(site.texts(start, ".counts li")[0].split()[0])
    assert len(texts(pages[0], ".card h3")) >= (10 if start.startswith("sources") else 20)


def test_each_count_links_to_the_posts_behind_it(site):
    page = site.page("topics/gpu")
    bars, writers = page.css(".chart a"), page.css(".writers .tally a")
    assert len(bars) >= 6
    assert len(writers) == 3
    for bar in bars:
        expected = titles(site, f"strftime(published_at, '%B %Y') = '{bar.attributes['aria-label'].split(' in ')[1]}'")
        assert (int(bar.css_first("b").text()), rows_behind(site, bar.attributes["href"])) == (len(expected), expected)
    for writer in writers:
        company, count = texts(writer, "span")
        expected = titles(site, f"company = '{company}'")
        assert (int(count), rows_behind(site, writer.attributes["href"])) == (len(expected), expected)


def test_the_archive_holds_every_post(site):
    months = hrefs(site.page("topics/gpu/archive"), ".years a")
    assert [title for month in months for title in rows_behind(site, month)] == titles(site, "true")


def test_every_page_has_a_twin_and_no_link_is_broken(site):
    files = site.files()
    assert all(b'type="text/markdown"' in content for file, content in files.items() if file.endswith(".html"))
    assert site.broken_links() == set()
    assert files[".nojekyll"] == b""


def test_a_twin_has_every_field(small):
    twin = small.text("topics/gpu.md")
    assert "44 posts about GPU, from 3 companies" in twin
    assert "page 1 of 2" in twin
    assert "[Next page](<https://reads.example/eng/topics/gpu/page/2.md>)" in twin
    assert twin.split("\n## ")[1].replace(small.base, "/").strip().split("\n\n") == [
        "Post 1",
        "Digest: [Post 1](</articles/post-a1.md>)",
        "Original publisher: [Read original article](<https://acme.example/1>)",
        "Author: Writer 1",
        "Published: 2026-02-25T08:00:00Z",
        "Kind: engineering",
        "Content type: article",
        "Language: en",
        "Company: [Acme](</companies/acme.md>)",
        "Sources: [Acme Blog](</sources/acme-blog.md>), [Bolt Notes](</sources/bolt.md>)",
        "Topics: [GPU](</topics/gpu.md>), [C++](</topics/cpp.md>)",
        "Tags: [cuda](</tags/cuda.md>), rare, [日本](</tags/%E6%97%A5%E6%9C%AC.md>)",
        "Overview origin: Extracted from the article",
        "### Overview",
        "Overview of 1.",
        "### Source excerpt",
        "Excerpt of 1.",
    ]


def test_related_posts_are_shown_by_rank(small):
    assert small.texts("articles/post-a6", ".related a") == ["Post 7", "Post 8", "Post 40"]
    assert not small.page("articles/post-a44").css(".rows")


def test_an_explainer_does_not_repeat_a_claim_that_its_passage_holds(small):
    page = small.page("explainers/a-workflow")
    assert texts(page, ".claims p:not(.note)") == ["Claim 1", "Claim 3", "Claim 4"]
    assert texts(page, ".claims blockquote") == ["Passage 1", "It says: Claim 2", "Passage 3", "Passage 4"]
    assert small.text("explainers/a-workflow.md").count("Claim 2") == 1


def test_a_merged_article_redirects(small):
    assert small.page("articles/old-name-z9").css_first("[http-equiv]").attributes["content"] == (
        "0; url=/eng/articles/post-a2/"
    )
    assert "https://reads.example/eng/articles/post-a2.md" in small.text("articles/old-name-z9.md")


def test_an_issue_links_only_the_original_of_an_unpublished_post(small):
    kept, unpublished = small.page("digest/2026-02-16").css(".card")
    assert hrefs(kept, "a") == ["/eng/articles/post-a1/", "https://acme.example/1"]
    assert hrefs(unpublished, "a") == ["https://bolt.example/2"]


def test_feeds_parse_and_the_sitemap_names_each_article_once(small):
    for file, count in [("feed.xml", 30), ("topics/cpp/feed.xml", 2), ("companies/bolt/feed.xml", 11)]:
        feed = feedparser.parse(small.text(file))
        assert (feed.bozo, feed.version, len({entry.id for entry in feed.entries})) == (False, "atom10", count)
    assert feedparser.parse(small.text("digest/feed.xml")).entries[0].link == small.base + "digest/2026-02-16/"
    listed = Counter(etree.fromstring(small.text("sitemap.xml").encode()).xpath("//*[local-name()='loc']/text()"))
    assert (sum("/articles/" in address for address in listed), max(listed.values())) == (45, 1)


def test_private_feed_addresses_are_published_nowhere(small):
    assert etree.fromstring(small.text("sources.opml").encode()).xpath("//@xmlUrl") == ["https://acme.example/feed.xml"]
    assert not re.search(rb"hunter2|10\.0\.0\.7|/srv/feeds", b"".join(small.files().values()))


def test_pins_labels_and_the_signup_form(publication):
    publication.settings = Settings(site=SiteSettings(signup_url="https://lists.example/form", signup_list="u-1"))
    site = publication.edit(
        "UPDATE articles SET pinned = true, summary_method = 'model' WHERE title = 'Post 40'"
    ).built()
    firsts = [texts(site.page(path), ".card h3")[0] for path in ("", "topics/gpu", "companies/acme")]
    assert firsts == ["Post 40", "Post 40", "Post 1"]
    assert [entry.title for entry in feedparser.parse(site.text("feed.xml")).entries] == [
        f"Post {number}" for number in range(1, 31)
    ]
    assert site.text("topics/gpu.md").count("### AI overview") == 1
    assert (
        site.text("topics/gpu.md").split("\n## ")[1].count("Pinned: ") == site.text("index.md").count("Pinned: ") == 1
    )
    assert texts(site.page("articles/post-a40"), ".label")[0] == "Model-written summary"
    form = site.page("").css_first("form[method=post][action='https://lists.example/form']")
    assert {field.attributes["name"]: field.attributes.get("value") for field in form.css("input")} == {
        "email": None,
        "l": "u-1",
    }


def test_an_empty_warehouse_makes_a_site(publication):
    for (table,) in publication.tables.execute(
        "SELECT schema_name || '.' || table_name FROM duckdb_tables()"
    ).fetchall():
        publication.edit(f"DELETE FROM {table}")
    assert texts(publication.built().page(""), ".counts li") == ["0 posts", "0 companies", "0 topics"]
    assert not feedparser.parse(publication.text("digest/feed.xml")).bozo
