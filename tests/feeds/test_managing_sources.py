from dataclasses import replace

import pytest

from digest_assets.cli.main import main
from digest_assets.feeds.lists.source_list import read_sources
from digest_assets.feeds.sources.step import sync_sources
from digest_assets.records import SourceRow
from tests.ingest_support import ingest
from tests.support import Publisher, TestHome, post, rss

ONE, TWO, THREE = (post(title) for title in ("One", "Two", "Three"))


@pytest.fixture
def sources(home, capsys):
    def run(*arguments, home=home):
        code = main(["sources", *map(str, arguments), "--home", str(home.root)])
        output = capsys.readouterr()
        return code, output.out + output.err

    return run


def ids(result):
    return {article["title"]: article["article_id"] for article in result.articles}


def test_a_new_name_or_a_corrected_address_keeps_the_articles(home, web):
    home.list_sources(blog=web.put("/feed", rss(ONE, TWO), ETag='"same"'))
    before = ids(ingest(home))
    home.list_sources(SourceRow(web.url("/feed"), "Renamed", "Acme"))
    result = ingest(home)
    assert ids(result) == before and {article["company"] for article in result.articles} == {"Acme"}

    home.list_sources(SourceRow(web.put("/new", rss(TWO, THREE), ETag='"same"'), "Renamed", "Acme"))
    result = ingest(home, force=False, seconds=1)
    assert before.items() < ids(result).items() and list(result.health) == ["blog"]


def test_a_nameless_source_is_known_by_its_posts_at_a_corrected_address(home, web):
    twin = SourceRow(web.put("/twin", rss(TWO, post("Only in the twin"))), "Twin")
    home.list_sources(SourceRow(web.put("/feed", rss(ONE, TWO))))
    before = ids(ingest(home))
    corrected = SourceRow(web.put("/new", rss(TWO, THREE)))
    home.list_sources(corrected)
    home.refresh()
    assert before.items() < {a["title"]: a["article_id"] for a in home.query("from articles")}.items()
    assert home.column("select source_id from article_sources") == home.column("select source_id from sources") * 3

    home.list_sources(corrected, twin)
    ingest(home)
    home.list_sources(corrected)
    assert ingest(home).unpublished == [{"title": "Only in the twin", "reason": "source removed"}]


def test_a_waiting_body_does_not_carry_its_move_over_to_a_corrected_address(home, web):
    home.list_sources(blog=web.put("/old", status=301, Location=web.put("/wrong", rss(ONE))))
    home.refresh(only=["sources", "raw_feeds"])
    home.list_sources(blog=web.put("/right", rss(TWO)))
    home.refresh(only=["sources", "entries"])
    assert ingest(home).titles == ["One", "Two"]


def test_removing_unpublishes_and_disabling_only_stops_polling(home, web):
    removed, disabled = SourceRow(web.put("/a", rss(ONE)), "a"), SourceRow(web.put("/b", rss(TWO)), "b")
    home.list_sources(removed, disabled)
    before = ids(ingest(home))
    home.list_sources(replace(disabled, enabled=False))
    home.refresh()
    assert len(web.requests) == 2
    assert home.titles() == ["Two"]
    assert home.query("select title, reason from unpublished_articles") == [
        {"title": "One", "reason": "source removed"}
    ]
    assert home.column("select status from feed_health") == ["disabled"]

    web.put("/a", rss())
    home.list_sources(removed, disabled)
    assert ids(ingest(home)) == before


def test_sources_never_share_an_id_and_companies_have_one_spelling(home):
    def listed(*rows):
        home.list_sources(*rows)
        with home.workspace() as workspace:
            sync_sources(workspace)
            workspace.marts.build("sources")
            return {source["feed_url"]: source for source in workspace.store.table("marts.sources")}

    first, other = SourceRow("a.xml", "Blog", "Acme"), SourceRow("b.xml", "Blog", "ACME")
    before = listed(first, other)
    assert len({source["company"] for source in before.values()}) == 1
    listed(replace(first, feed_url="c.xml"), other)
    after = listed(replace(first, feed_url="c.xml"), other, first)
    assert len(after) == 3 and after["c.xml"]["source_id"] == before["a.xml"]["source_id"]


def test_add_discovers_the_feed_of_a_home_page(home, web, sources):
    web.put("/broken.xml", status=500)
    web.put("/posts.xml", rss(ONE, title="Acme Engineering"))
    links = (f'<link rel="alternate" type="application/rss+xml" href="/{name}.xml">' for name in ("broken", "posts"))
    page = web.put("/", f"<html><head>{''.join(links)}</head></html>".encode())
    assert sources("add", page, "--company", "Acme", "--full-text")[0] == 0
    assert "listed already" in sources("add", web.url("/posts.xml"))[1]
    assert read_sources(home.sources_file) == [
        SourceRow(web.url("/posts.xml"), "Acme Engineering", "Acme", full_text=True)
    ]


def test_add_refuses_a_page_whose_only_feed_is_on_another_private_host(home, web, sources):
    with Publisher("127.0.0.2") as other:
        link = f'<link rel="alternate" type="application/rss+xml" href="{other.put("/feed", rss(ONE))}">'
        code, output = sources("add", web.put("/", f"<html><head>{link}</head></html>".encode()))
    assert code == 2 and "no feed found" in output
    assert not other.requests and not read_sources(home.sources_file)
    web.requests.clear()
    assert sources("add", web.url("/later"), "--no-check")[0] == 0
    assert len(read_sources(home.sources_file)) == 1 and not web.requests


def test_import_reports_what_it_skips(home, sources, tmp_path):
    home.list_sources(listed="https://a.example/feed")
    urls = ("http://www.a.example/feed/", "https://b.example/feed", "http://b.example/feed", "mailto:x@example.com")
    outlines = "".join(f'<outline text="Blog" xmlUrl="{url}"/>' for url in urls)
    (tmp_path / "list.opml").write_text(f'<opml><body><outline text="Folder">{outlines}</outline></body></opml>')
    code, output = sources("import", tmp_path / "list.opml")
    assert code == 0 and "Added 1 source; skipped 3." in output and output.count("Skipped") == 3
    assert [row.feed_url for row in read_sources(home.sources_file)] == ["https://a.example/feed", urls[1]]


@pytest.mark.parametrize("name", ["list.opml", "list.csv"])
def test_an_export_imports_as_it_was(home, sources, tmp_path, name):
    rows = [
        SourceRow("https://a.example/feed?x=1&y=2", 'R&D "notes"', "Acme", "https://a.example/", full_text=True),
        SourceRow("https://off.example/feed", "Off", full_text=False),
        SourceRow("https://b.example/feed", "Café", enabled=False, aggregator=True, public=False),
    ]
    home.list_sources(*rows)
    other = TestHome(tmp_path / "other")
    sources("export", tmp_path / name)
    sources("import", tmp_path / name, home=other)
    assert read_sources(other.sources_file) == rows


def test_list_shows_health_and_no_password(home, web, sources):
    urls = {"good": web.put("/a", rss(ONE)).replace("://", "://user:secret@"), "bad": web.put("/b", status=500)}
    home.list_sources(**urls)
    home.refresh()
    home.list_sources(**urls, later=web.url("/c"))
    output = sources("list")[1]
    lines = {line.split()[0]: line for line in output.splitlines()}
    assert " ok " in lines["good"] and " new " in lines["later"]
    assert all(words in lines["bad"] for words in ("failing", "HTTP 500", "back-off"))
    assert "secret" not in output + str(home.query("from sources, feed_health"))
