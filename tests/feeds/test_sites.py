"""A blog without a feed, on a real server, from `sources add` to its articles."""

import gzip
from collections import Counter
from datetime import timedelta

import pytest

from digest_assets.cli.main import main
from digest_assets.feeds.entries.backfill import backfill_sources
from digest_assets.feeds.lists.opml import read_opml
from digest_assets.feeds.lists.source_list import read_sources
from digest_assets.feeds.sites import visit
from digest_assets.records import SourceRow
from tests.ingest_support import ingest
from tests.support import NOW, Publisher, post, prose, rss

SHELL = b'<title>Moth</title><div id="root"></div><script src="/app.js"></script>'


class Blog:
    def __init__(self, server):
        self.server, self.url, self.dates = server, server.url("/blog/"), {}

    def write(self, name, days_ago=None):
        self.dates[name] = "" if days_ago is None else f"<p>{NOW - timedelta(days=days_ago):%B %d, %Y}</p>"
        page = f"<title>{name} | Moth</title><main><h1>{name}</h1>{self.dates[name]}<p>{prose(name, 320)}</p></main>"
        self.server.put(f"/blog/{name}/", page.encode())

    def show(self, *names, path="/blog/", more=""):
        cards = "".join(f'<div><h2><a href="/blog/{name}/">{name}</a></h2>{self.dates[name]}</div>' for name in names)
        self.server.put(path, f"<title>Blog | Moth</title><main>{cards}{more}</main>".encode())

    def map(self, *names):
        entry = f"<url><loc>{self.url}{{}}/</loc><lastmod>{NOW:%Y-%m-%d}</lastmod></url>"
        self.server.put("/robots.txt", f"Sitemap: {self.server.url('/index.xml.gz')}".encode())
        index = f"<sitemapindex><sitemap><loc>{self.server.url('/a.xml')}</loc></sitemap></sitemapindex>"
        self.server.put("/index.xml.gz", gzip.compress(index.encode(), mtime=0))
        self.server.put("/a.xml", f"<urlset>{''.join(map(entry.format, names))}</urlset>".encode())

    def fetches(self):
        return Counter(name for name in self.dates for path in self.server.paths() if path == f"/blog/{name}/")


@pytest.fixture
def blog(home):
    with Publisher() as server:
        blog = Blog(server)
        blog.write("Alpha", 9)
        blog.write("Beta", 5)
        blog.show("Beta", "Alpha")
        home.list_sources(SourceRow(blog.url, "Moth", find_posts="auto"))
        yield blog


def heads(home):
    sql = "select title, head.* from marts.article_heads head join entries on seq = entry_seq"
    with home.workspace() as workspace:
        return {row["title"]: row for row in workspace.store.rows(sql)}


def digest(home, *arguments):
    return main([*map(str, arguments), "--home", str(home.root)])


def test_added_by_its_address_it_is_polled_conditionally_and_each_page_is_fetched_once(home, blog, capsys):
    home.list_sources()
    digest(home, "sources", "add", blog.url)
    assert f"{NOW - timedelta(days=5):%Y-%m-%d}  Beta" in capsys.readouterr().out
    (row,) = read_sources(home.sources_file)
    assert (row.name, row.find_posts) == ("Moth", "auto")
    digest(home, "sources", "export", home.root / "out.opml")
    assert read_opml(home.root / "out.opml") == ([row], [])

    assert ingest(home).titles == ["Alpha", "Beta"]
    assert ingest(home).report["unchanged"] == 1
    assert [headers for path, headers in blog.server.requests if path == "/blog/"][-1]["If-None-Match"]
    blog.write("Gamma", 0)
    blog.show("Gamma", "Beta")
    after = ingest(home)
    assert after.titles == ["Alpha", "Beta", "Gamma"] and after.statuses == {"moth": "ok"}
    assert blog.fetches() == {"Alpha": 1, "Beta": 1, "Gamma": 1}
    assert all(head["word_count"] >= 320 and head["date_basis"] == "stated" for head in heads(home).values())


def test_a_feed_with_the_same_post_gives_one_article_and_no_second_fetch(home, blog):
    teaser = post("Beta", days_ago=5, link=f"{blog.url}Beta/", text="A teaser.")
    feed = SourceRow(blog.server.put("/feed", rss(teaser)), "Feed", full_text=True)
    home.list_sources(feed, *read_sources(home.sources_file))
    assert [article["sources"] for article in ingest(home).articles] == [["moth"], ["feed", "moth"]]
    assert blog.fetches()["Beta"] == 1


def test_old_undated_posts_are_never_new_however_late_they_are_read(home, blog, monkeypatch):
    monkeypatch.setattr(visit, "PAGES_PER_POLL", 2)
    for name in ("One", "Two", "Three", "Mapped", "Fresh"):
        blog.write(name)
    blog.show("One", "Two", "Three")
    blog.map("One", "Mapped")
    assert ingest(home).titles == ["One", "Two"]
    blog.show("Fresh", "Mapped", "One")
    ingest(home)
    ingest(home)
    found = heads(home)
    assert {title: head["undated"] for title, head in found.items()} == {
        "One": True, "Two": True, "Three": True, "Mapped": True, "Fresh": False,
    }  # fmt: skip
    assert {head["date_basis"] for head in found.values()} == {"first_seen"}


def test_a_redesign_fails_with_its_cause_and_loses_nothing(home, blog):
    blog.map("Alpha", "Beta")
    ingest(home)
    for page, cause in ((f"<p>{prose(1)}</p>".encode(), "no longer lists any posts"), (SHELL, "needs JavaScript")):
        blog.server.put("/blog/", page)
        for _ in range(2):
            broken = ingest(home)
            assert broken.statuses == {"moth": "failing"} and cause in broken.health["moth"]["cause"]
    assert broken.titles == ["Alpha", "Beta"]
    blog.write("Gamma", 0)
    blog.map("Alpha", "Beta", "Gamma")
    assert ingest(home).titles == ["Alpha", "Beta", "Gamma"]
    assert ingest(home).statuses == {"moth": "ok"}


def test_a_listing_that_needs_scripts_is_refused_unless_a_sitemap_has_its_posts(home, blog, capsys):
    home.list_sources()
    blog.server.put("/blog/", SHELL)
    assert digest(home, "sources", "add", blog.url) != 0
    assert "needs JavaScript" in capsys.readouterr().err and not read_sources(home.sources_file)
    blog.map("Alpha", "Beta", "tags/go")
    digest(home, "sources", "add", blog.url)
    assert ingest(home).titles == ["Alpha", "Beta"]


def test_a_page_that_is_down_is_listed_at_once_and_completed_later(home, blog):
    blog.server.put("/blog/Beta/", status=429, Retry_After="36000")
    first = ingest(home)
    assert first.titles == ["Beta"] and blog.fetches() == {"Beta": 1}
    assert first.health["moth"]["next_poll_at"] >= home.now + timedelta(hours=10)
    blog.write("Beta", 5)
    assert ingest(home).titles == ["Alpha", "Beta"]
    assert (
        heads(home)["Beta"]["word_count"] >= 320
        and heads(home)["Beta"]["article_id"] == first.articles[0]["article_id"]
    )


def test_robots_txt_and_the_trust_rule_hold(home, blog):
    with Publisher("127.0.0.2") as inside:
        blog.server.put("/robots.txt", f"User-agent: *\nDisallow: /blog/Beta\nSitemap: {inside.url('/s.xml')}".encode())
        blog.server.put("/blog/Alpha/", status=302, Location=inside.put("/blog/Alpha/", b"<h1>Secret</h1>"))
        blog.server.put("/sitemap.xml", status=302, Location=inside.url("/s.xml"))
        blog.show("Beta", "Alpha", more=f'<div><h2><a href="{inside.url("/blog/c")}">C</a></h2>2026-01-01</div>')
        assert ingest(home).titles == ["Alpha", "Beta"]
        assert not inside.requests and "Beta" not in blog.fetches()


def test_a_login_is_sent_but_never_stored_in_an_entry(home, blog):
    home.list_sources(SourceRow(blog.url.replace("://", "://jo:hunter2secret@"), "Moth", find_posts="auto"))
    assert [article["url"] for article in ingest(home).articles] == [f"{blog.url}Alpha/", f"{blog.url}Beta/"]
    assert all(headers["Authorization"] for path, headers in blog.server.requests if path.startswith("/blog/"))
    with home.workspace() as workspace:
        assert "hunter2" not in str([workspace.store.table(name) for name in ("entries", "source_labels")])


def test_posts_in_a_lost_body_are_read_again(home, blog):
    home.refresh(only=["sources", "raw_feeds"])
    for path in home.raw.iterdir():
        path.unlink()
    home.refresh(only=["entries"])
    assert ingest(home).titles == ["Alpha", "Beta"]


def test_backfill_walks_the_listing_and_then_the_sitemap(home, blog, monkeypatch):
    monkeypatch.setattr(visit, "PAGES_PER_POLL", 2)
    blog.write("Paged", 40)
    blog.write("Mapped", 90)
    blog.show("Beta", "Alpha", more='<a href="/blog/page/2/">Older</a>')
    blog.show("Paged", path="/blog/page/2/")
    blog.map("Alpha", "Mapped", "Paged")
    assert ingest(home).titles == ["Alpha", "Beta"]
    assert [backfill_sources(home, [], 10, print)["new"] for _ in range(2)] == [2, 0]
    assert ingest(home).titles == ["Alpha", "Beta", "Mapped", "Paged"]
    assert set(blog.fetches().values()) == {1}


def test_a_rule_is_checked_when_it_is_typed(home, blog, capsys):
    home.list_sources()
    for rule, cause in (("a[", "or a CSS selector, not 'a['"), (".none", "no link on the page matches")):
        assert digest(home, "sources", "add", blog.url, "--find-posts", rule) != 0
        assert cause in capsys.readouterr().err
    digest(home, "sources", "add", blog.url, "--find-posts", "/blog/A*")
    assert ingest(home).titles == ["Alpha"]
