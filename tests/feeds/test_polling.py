"""When feeds are polled, and what is made of their answers."""

import gzip
from datetime import timedelta

import pytest

from digest_assets.feeds.entries import step as entries
from digest_assets.feeds.polling.step import OUTAGE
from digest_assets.feeds.sources.admin import retry_source
from digest_assets.feeds.stored import FetchState
from digest_assets.settings import FetchSettings
from digest_assets.warehouse.catalog import checks
from tests.ingest_support import drip, ingest, stall
from tests.support import NOW, Publisher, post, rss

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
ONE, TWO, THREE = (rss(post(title)) for title in ("One", "Two", "Three"))


def test_validators_go_back_as_received_and_a_304_parses_nothing(home, web):
    modified = "Tuesday, 09-Jun-26 12:00:00 GMT"
    home.list_sources(blog=web.put("/feed", ONE, ETag='W/"a b"', Last_Modified=modified))
    ingest(home)
    again = ingest(home)
    first, second = (headers for _, headers in web.requests)
    assert "If-None-Match" not in first
    assert (second["If-None-Match"], second["If-Modified-Since"]) == ('W/"a b"', modified)
    assert (again.report["unchanged"], again.report["parsed"], again.titles) == (1, 0, ["One"])

    web.put("/feed", ONE, ETag='"new tag, same body"')
    assert ingest(home).report["parsed"] == 0
    assert ingest(home, force=False).report["polled"] == 0


def test_bad_servers_each_have_their_cause_and_the_good_feed_is_ingested(home, web):
    home.configure("[fetch]\ntimeout_seconds = 3\nmax_megabytes = 1\nper_host = 9")
    home.list_sources(
        good=web.put("/good", ONE),
        stall=web.put("/stall", stall),
        drip=web.put("/drip", drip),
        loop=web.put("/loop", status=302, Location="/loop"),
        bomb=web.put("/bomb", gzip.compress(bytes(2**23)), Content_Encoding="gzip"),
        busy=web.put("/busy", status=429, Retry_After="7200"),
        page=web.put("/page", b"<!doctype html><html><body>Hello</body></html>"),
        file="missing.xml",
    )
    home.refresh()
    assert home.titles() == ["One"]
    health = {feed["source_id"]: feed for feed in home.query("from feed_health")}
    assert health.pop("good")["last_error"] is None
    causes = {"stall": "silent", "drip": "took over", "loop": "loop", "bomb": "too large", "busy": "429"}
    for source, cause in (causes | {"page": "page", "file": "no such file"}).items():
        assert health[source]["status"] == "failing" and cause in health[source]["last_error"]
    assert health["busy"]["next_poll_at"] >= home.now + 2 * HOUR
    with home.workspace() as workspace:
        faults = workspace.marts.faults(next(check for check in checks() if check.name == "failing_feeds"))
    busy = next(row for row in faults.sample if row["source_id"] == "busy")
    assert (busy["feed_url"], busy["next_retry_at"]) == (web.url("/busy"), health["busy"]["next_poll_at"])


def test_each_status_has_a_cause_and_advice(home, web):
    names = ("ok", "failing", "gone", "moved", "suspect")
    home.list_sources(
        **{name: web.put(f"/{name}", rss(post(name))) for name in names},
        stale=web.put("/stale", rss(post("Old", days_ago=400))),
    )
    ingest(home)
    web.put("/failing", status=500)
    web.put("/gone", status=410)
    web.put("/moved", status=301, Location=web.put("/new", rss(post("moved"))))
    web.put("/suspect", rss(post("Casino bonus", site="spins.example.net", text="Poker jackpots tonight.")))
    result = ingest(home)
    assert result.statuses == {name: name for name in (*names, "stale")}
    for name, feed in result.health.items():
        assert bool(feed["cause"]) == bool(feed["advice"]) == (name != "ok")
        assert (feed["last_error"] is not None) == (name in ("failing", "gone"))
    assert result.titles == ["Old", *sorted(names)]

    web.requests.clear()
    web.put("/failing", rss(post("failing")))
    assert ingest(home).statuses["failing"] == "ok"
    assert sorted(web.paths()) == ["/failing", "/new", "/ok", "/stale", "/suspect"]

    web.put("/gone", rss(post("gone")))
    web.put("/moved", rss(post("moved")))
    web.put("/new", status=308, Location="/moved")
    with home.workspace() as workspace:
        retry_source(workspace, "gone")
    statuses = ingest(home).statuses
    assert (statuses["gone"], statuses["moved"]) == ("ok", "ok")


def test_a_temporary_redirect_or_a_move_to_a_parked_page_is_not_remembered(home, web):
    home.list_sources(
        temporary=web.put("/a", status=302, Location=web.put("/b", ONE)),
        parked=web.put("/c", status=301, Location=web.put("/d", b"<html><body>For sale</body></html>")),
    )
    ingest(home)
    assert ingest(home).statuses == {"temporary": "ok", "parked": "failing"}
    assert sorted(web.paths()) == sorted(["/a", "/b", "/c", "/d"] * 2)


def test_when_no_server_is_reached_no_feed_is_backed_off(home):
    with Publisher() as one, Publisher() as other:
        home.list_sources(a=one.put("/a", ONE), b=other.put("/b", TWO))
        ingest(home)
    for _ in range(2):
        result = ingest(home, force=False, hours=2)
        assert result.report["warning"] == OUTAGE
        assert result.health["a"]["next_poll_at"] == home.now + 15 * MINUTE
    assert result.titles == ["One", "Two"]


@pytest.mark.parametrize("answer", [{"status": 403}, {"status": 429}, {"status": 410}, {"body": stall}])
def test_servers_that_refuse_or_stall_are_not_blamed_on_the_network(home, web, answer):
    home.configure("[fetch]\ntimeout_seconds = 0.2")
    home.list_sources(a=web.put("/a", **answer), b=web.put("/b", **answer))
    result = ingest(home)
    assert "warning" not in result.report
    assert [(feed["status"], feed["consecutive_failures"]) for feed in result.health.values()] == [("failing", 1)] * 2


def test_a_host_that_keeps_stalling_is_left_for_the_next_refresh(home, web):
    home.configure("[fetch]\ntimeout_seconds = 0.2\nper_host = 1")
    home.list_sources(**{f"s{n}": web.put(f"/{n}", stall) for n in range(7)})
    assert ingest(home).report["failed"] == 5
    home.configure("")
    for n in range(7):
        web.put(f"/{n}", ONE)
    assert ingest(home, force=False, seconds=1).report["polled"] == 2


def test_validators_that_never_change_hide_no_post_for_long(home, web):
    home.list_sources(blog=web.put("/feed", ONE, ETag='"frozen"'))
    ingest(home)
    web.put("/feed", TWO, ETag='"frozen"')
    assert ingest(home, days=1).titles == ["One"]
    assert ingest(home, days=3).titles == ["One", "Two"]
    web.put("/feed", THREE, ETag='"frozen"')
    assert ingest(home).titles == ["One", "Three", "Two"]
    web.put("/feed", THREE, ETag='"mended"')
    ingest(home)
    ingest(home)
    assert web.requests[-1][1]["If-None-Match"] == '"mended"'


def test_cache_control_lengthens_the_interval_within_the_limits(home, web):
    rules = {
        "long": "public, max-age=14400",
        "endless": "max-age=" + "9" * 30,
        "short": "max-age=1",
        "no": "max-age=9999, no-cache",
    }
    home.list_sources(**{name: web.put(f"/{name}", ONE, Cache_Control=rule, Age=3600) for name, rule in rules.items()})
    health = ingest(home, seconds=0).health
    assert [health[name]["next_poll_at"] - home.now for name in rules] == [3 * HOUR, 12 * HOUR, HOUR, HOUR]


def test_stray_folders_among_the_raw_bodies_stop_nothing(home):
    home.write_feeds(blog=ONE)
    home.refresh(only=["sources", "raw_feeds"])
    body = next(home.raw.iterdir())
    body.unlink()
    for folder in (body, home.raw / "@eaDir" / "thumbnails"):
        folder.mkdir(parents=True)
    assert ingest(home).titles == ["One"]


@pytest.mark.parametrize(("others", "status"), [(200, "gone"), (410, "failing")])
def test_among_feeds_that_are_not_due_one_410_retires_but_two_at_once_wait(home, web, others, status):
    quiet = web.put("/quiet", rss(post("Old", days_ago=90)))
    busy = web.put("/b", TWO if others == 410 else rss(post("Older", days_ago=99)))
    home.list_sources(a=web.put("/a", ONE), b=busy, quiet=quiet, broken=web.put("/broken", status=500))
    ingest(home)
    web.put("/a", status=410)
    web.put("/b", status=others)
    result = ingest(home, force=False, hours=2)
    assert web.paths().count("/quiet") == 1
    assert result.statuses["a"] == status


def test_back_off_doubles_up_to_a_day_and_a_success_ends_it():
    state, waits = FetchState("blog"), []
    for _ in range(9):
        state.fail(NOW, "HTTP 500")
        waits.append((state.next_poll_at - NOW) / MINUTE)
    assert waits == [15, 30, 60, 120, 240, 480, 960, 1440, 1440]
    state.succeed(NOW, FetchSettings())
    assert (state.failures, state.last_error, state.next_poll_at) == (0, None, NOW + HOUR)


@pytest.mark.parametrize(
    ("header", "wait"),
    [
        ("10800", 3 * HOUR),
        ("Wed, 10 Jun 2026 15:00:00 GMT", 3 * HOUR),
        ("Wed Jun 10 15:00:00 2026", 3 * HOUR),
        ("9" * 40, 7 * DAY),
        ("Fri, 31 Dec 9999 23:59:59 GMT", 7 * DAY),
        *((useless, 13 * MINUTE) for useless in ("soon", "-5", "1", "Mon, 01 Jan 2001 00:00:00 GMT")),
    ],
)
@pytest.mark.parametrize("our_fault", [False, True])
def test_no_poll_comes_before_retry_after(header, wait, our_fault):
    state = FetchState("blog")
    state.fail(NOW, "HTTP 429", header, our_fault)
    assert not state.is_due(NOW + wait - timedelta(seconds=1))
    assert state.is_due(NOW + wait)


def test_the_interval_follows_how_often_a_feed_posts(home, web):
    gaps = {"hourly": 1 / 24, "daily": 1, "monthly": 30}
    feeds = {name: rss(*(post(f"{name} {n}", gap * n) for n in range(1, 11))) for name, gap in gaps.items()}
    home.list_sources(**{name: web.put(f"/{name}", body) for name, body in feeds.items()})
    health = ingest(home, seconds=0).health
    assert [health[name]["next_poll_at"] - home.now for name in gaps] == [15 * MINUTE, HOUR, 12 * HOUR]
    web.requests.clear()
    ingest(home, force=False, minutes=14)
    assert web.paths() == ["/hourly"]


def test_validators_are_never_saved_ahead_of_entries(home, web):
    home.list_sources(blog=web.put("/feed", ONE))
    home.refresh(only=["sources", "raw_feeds"])
    web.put("/feed", TWO)
    home.refresh(only=["sources", "raw_feeds"])
    web.put("/feed", THREE)
    assert ingest(home).titles == ["One", "Three", "Two"]
    assert not any("If-None-Match" in headers for _, headers in web.requests)


@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_bytes(b"rubbish")])
def test_a_lost_raw_file_is_fetched_again_at_once(home, web, damage):
    home.list_sources(blog=web.put("/feed", ONE))
    home.refresh(only=["sources", "raw_feeds"])
    damage(next(home.raw.iterdir()))
    assert "stored body" in ingest(home, force=False, seconds=0).health["blog"]["last_error"]
    result = ingest(home, force=False, seconds=1)
    assert (result.titles, result.statuses) == (["One"], {"blog": "ok"})


def test_a_failed_write_of_entries_leaves_the_body_waiting(home, web, monkeypatch):
    def full_disk(*_):
        raise OSError("No space left on device")

    home.list_sources(blog=web.put("/feed", ONE))
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr("digest_assets.feeds.entries.step.save_states", full_disk)
        ingest(home)
    web.put("/feed", TWO)
    assert ingest(home).titles == ["One", "Two"]


def test_raw_bodies_are_kept_only_within_the_limits(home):
    home.configure("[retention]\nraw_per_source = 2\nraw_days = 3")
    for body in (ONE, TWO, THREE):
        home.write_feeds(blog=body)
        home.refresh(only=["sources", "raw_feeds"])
    (home.raw / ".left-by-a-kill.part").touch()
    assert ingest(home).titles == ["One", "Three", "Two"]
    assert len(list(home.raw.iterdir())) == 2
    assert len(ingest(home, days=4).titles) == 3
    assert not list(home.raw.iterdir())


def test_a_poll_reads_the_entries_of_changed_feeds_only_and_writes_only_what_is_new(home):
    home.write_feeds(busy=ONE, quiet=TWO)
    home.refresh(only=["sources", "raw_feeds", "entries"])
    home.write_feeds(busy=rss(post("Three"), post("One")), quiet=TWO)
    home.refresh(only=["sources", "raw_feeds"])
    with home.workspace() as workspace:
        (shard,) = entries.plan(workspace)
    assert [entry.title for waiting in shard for entry in waiting.feed.known] == ["One"]
    assert [entry.title for parsed in entries.parse(shard) for entry in parsed.entries] == ["Three"]
