import pytest

from digest_assets.articles.events.names import Role, title_names
from digest_assets.feeds.lists.source_list import write_sources
from digest_assets.records import Document, SourceRow
from tests.support import TestHome, post, prose, rss

MAKER, HOST = "Introducing Quillon 3", "Quillon-3 is now available on Bolt"


def names_in(title, opening=""):
    return title_names([Document(title, opening, ())])[0]


@pytest.mark.parametrize(
    ("title", "key", "role"),
    [
        (MAKER, "quillon-3", Role.INTRODUCED),
        ("Introducing Acmeo Quillon v3.0: faster", "quillon-3", Role.INTRODUCED),
        ("Bolt Adds Day-0 Support for NVIDIA Quillon3 70B", "quillon-3", Role.ANNOUNCED),
        ("Quillon 3 Flash Is Now Available", "quillon-3-flash", Role.ANNOUNCED),
        ("Quillon Python 3.1.0 Released", "quillon-python-3.1", Role.ANNOUNCED),
        ("Quillon 3.1.0rc1", "quillon-3.1rc1", Role.TITLED),
        ("Quillon\u00a0K3™ changes everything", "quillon-k3", Role.TITLED),
        ("Faster Quillon 3 with caching", "quillon-3", Role.NAMED),
        ("Quillon Nest: a queue for agents", "quillon-nest", Role.TITLED),
        ("Announcing Quillon support", "quillon", Role.NAMED),
        ("Quillon out at last night's party", "quillon", Role.FRONTED),
        ("What we did about CVE-2031-12345", "cve-2031-12345", Role.ANNOUNCED),
        ("Lessons of Quillon’s outage", "quillon-outage", Role.ANNOUNCED),
    ],
)
def test_a_title_gives_its_name_and_how_it_stands_to_it(title, key, role):
    assert (key, role) in [(name.key, name.role) for name in names_in(title)]


def test_counts_dates_and_what_could_be_anyones_are_no_names():
    counts = ["Queues, Part 2", "Top 10 mistakes", "March 2026 update", "Q3 product update", "Now 10x faster"]
    anyones = ["Version 2.0 released", "SDK 2.0 is out", "v1.2.0", "Introducing MCP Server", "Introducing SSO"]
    titles = [*counts, *anyones, "Introducing the Agent API", "A major outage", "", "(" * 9000]
    assert [title for title in titles if names_in(title)] == []


def test_the_text_shows_where_a_name_ends_in_a_title_of_capitals():
    (name,) = names_in("Quillon Nest In-Depth Review", "We tried Quillon Nest for a week.")
    assert name.key == "quillon-nest"


def publish(home, private=(), **blogs):
    """Each blog is a list of (title, days ago)."""
    for blog, items in blogs.items():
        site = f"{blog}.example"
        posts = [post(title, ago, site, text=f"{title}. {prose(blog + title, 60)}") for title, ago in items]
        (home.root / f"{blog}.xml").write_bytes(rss(*posts, title=blog, site=site))
    write_sources(home.sources_file, [SourceRow(f"{blog}.xml", blog, public=blog not in private) for blog in blogs])
    home.refresh()
    sql = "select (event_id, list(title order by title)) from article_events join articles using (article_id)"
    return dict(home.column(f"{sql} group by event_id"))


def test_a_launch_is_one_event_and_its_neighbours_are_left_out(home):
    found = publish(
        home,
        acme=[(MAKER, 30), ("Introducing Quillon 3.1", 29), ("Quillon 3 Vision is now available", 25)],
        bolt=[(HOST, 29), ("Fine-tuning with Quillon 3", 25), ("Quillon 3 is now available in Europe", 10)],
        cove=[("Quillon 3: what it means", 24), ("Quillon 3 Mini is now available", 30), ("Introducing Agent API", 3)],
        dune=[("Introducing Agent API, at last", 3)],
    )
    assert found == {"quillon-3": [MAKER, "Quillon 3 Mini is now available", "Quillon 3: what it means", HOST]}
    sql = "select (events.title, post_count, company_count, lead.title) from events"
    assert home.column(f"{sql} join articles lead on lead_article_id = article_id") == [("Quillon 3", 4, 3, MAKER)]
    assert len(home.titles()) == 10


def test_an_old_name_makes_no_launch_but_an_incident_may_recur(home):
    found = publish(
        home,
        acme=[("Tuning for Wispkit", 200), ("Wispkit is now available on Acme", 5)],
        cove=[("The Zorvex outage", 150), ("Zorvex outage: why", 2)],
        bolt=[("Wispkit is now available on Bolt", 5), ("After the Zorvex outage", 149), ("Another Zorvex outage", 1)],
    )
    assert {event: len(titles) for event, titles in found.items()} == {"zorvex-outage": 2, "zorvex-outage-2026-06": 2}


def test_the_id_stays_when_an_earlier_post_comes_late_and_a_fresh_home_agrees(home, tmp_path):
    blogs = {"bolt": [(HOST, 3)], "cove": [("Quillon 3: what it means", 2)]}
    assert list(publish(home, **blogs)) == ["quillon-3"]
    blogs["acme"] = [(MAKER, 4)]
    assert list(publish(home, **blogs)) == ["quillon-3"]
    publish(fresh := TestHome(tmp_path / "fresh"), **blogs)
    assert home.query("from events") == fresh.query("from events")
    assert home.column("select post_count from events") == [3]


def test_a_private_post_neither_makes_nor_joins_nor_prevents_an_event(home):
    inside = [("Introducing Quillon 3 Secret", 90), ("Plans for Quillon 3", 80), (MAKER, 3), ("Introducing Wispkit", 3)]
    blogs = {"inside": inside, "bolt": [(HOST, 3), ("Wispkit is now available", 3)], "cove": [("Quillon 3: a look", 2)]}
    assert publish(home, private=["inside"], **blogs) == {"quillon-3": ["Quillon 3: a look", HOST]}
    assert home.column("select (title, post_count, company_count) from events") == [("Quillon-3", 2, 2)]
