"""Who a source is, what it is called, and where its company's page stays."""

from dataclasses import replace

from digest_assets.records import SourceRow
from tests.ingest_support import ingest
from tests.support import post, rss


def table(home, sql):
    home.refresh(only=["sources", "raw_feeds", "entries", "article_sources", "company_redirects"])
    with home.workspace() as workspace:
        return [tuple(row.values()) for row in workspace.store.rows(sql + " order by all")]


def test_another_blog_under_a_used_name_gets_none_of_the_old_posts(home, web):
    def blog(key, company):
        site = f"{key}.example.com"
        return SourceRow(web.put(f"/{key}", rss(post(key, site=site), site=site)), "Engineering", company)

    other = SourceRow(web.put("/other", rss(post("other"))), "Other")
    for row in (blog("acme", "Acme"), blog("globex", "Globex"), None, blog("first", ""), None, blog("second", "")):
        home.list_sources(*filter(None, [other, row]))
        assert set(ingest(home).titles) - {"other"} == ({row.feed_url.rpartition("/")[2]} if row else set())


def test_a_blog_that_changes_company_and_address_at_once_keeps_its_posts(home, web):
    home.list_sources(SourceRow(web.put("/a", rss(post("One"), post("Two"))), "Notebook", "Acme"))
    ingest(home)
    home.list_sources(SourceRow(web.put("/b", rss(post("Two"), title="Bought")), "Notebook", "Globex"))
    assert table(home, "from marts.company_redirects") == [("acme", "globex")]
    assert [(a["title"], a["company"]) for a in ingest(home).articles] == [("One", "Globex"), ("Two", "Globex")]


def test_a_bare_name_is_shown_with_its_company(home, web):
    home.list_sources(
        SourceRow(web.put("/a", rss(post("a"))), "AI", "Google"),
        SourceRow(web.put("/b", rss(post("b"), title="- Blog")), company="Acme"),
        SourceRow(web.put("/c", rss(post("c"), title="Blog", site="www.initech.example"))),
        SourceRow(web.put("/d", rss(post("d"))), "Inside Java", "Oracle"),
        SourceRow(web.put("/e", rss(post("e"))), ".NET Blog", "Microsoft"),
        SourceRow(web.put("/f", rss(post("f"))), "news"),
    )
    assert table(home, "select name, company from marts.sources") == [
        (".NET Blog", "Microsoft"),
        ("Acme Blog", "Acme"),
        ("Google AI", "Google"),
        ("Inside Java", "Oracle"),
        ("initech.example Blog", "initech.example"),
        ("news", "news"),
    ]


def test_a_retitled_feed_keeps_its_address_and_a_renamed_company_redirects(home, web):
    row = SourceRow(web.put("/feed", rss(post("One"), title="Engine room")))
    home.list_sources(row)
    assert table(home, "from marts.company_redirects") == []
    web.put("/feed", rss(post("One"), title="Boiler room"))
    assert table(home, "select company, company_slug from marts.sources") == [("Boiler room", "engine-room")]
    for company, old in [
        ("Acme", ["engine-room"]),
        ("Globex", ["acme", "engine-room"]),
        ("Acme", ["engine-room", "globex"]),
    ]:
        home.list_sources(replace(row, company=company))
        assert table(home, "from marts.company_redirects") == [(slug, company.lower()) for slug in old]


def test_a_newcomer_does_not_take_a_companys_address(home, web):
    first = SourceRow(web.put("/z", rss(post("One"))), "z", "Acme Inc")
    home.list_sources(first)
    ingest(home)
    home.list_sources(SourceRow(web.put("/a", rss(post("Two"))), "a", "Acme, Inc."), first)
    slugs = dict(table(home, "select company, company_slug from marts.sources"))
    assert slugs["Acme Inc"] == "acme-inc" != slugs["Acme, Inc."]


def test_an_aggregators_post_counts_for_the_site_that_it_links_to(home, web):
    text = 'We measured it, as <a href="https://docs.example.org/guide">the guide</a> says to, on four hosts.'
    feed = web.put("/planet", rss(post("One", site="acme.example", text=text), site="planet.example"))
    home.list_sources(SourceRow(feed, "Planet", aggregator=True))
    assert [article["company"] for article in ingest(home).articles] == ["acme.example"]
    assert table(home, "select links from entries") == [(["https://docs.example.org/guide"],)]
