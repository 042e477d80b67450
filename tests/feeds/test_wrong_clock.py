"""One refresh under a wrong clock, and those after it."""

from datetime import timedelta

import pytest

from tests.support import NOW, post, rss

OLD, DATED, UNDATED = post("Old", 9), post("Dated", -5), post("Undated", date=None)
LATER = NOW + timedelta(days=6)
JUMPS = [timedelta(days=365), timedelta(days=-30), timedelta(days=-9000)]


def dates(home):
    with home.workspace() as workspace:
        rows = workspace.store.rows("select title, published_at, first_seen_at from entries")
    return {row["title"]: (row["published_at"], row["first_seen_at"]) for row in rows}


def poll_at(home, now):
    home.now = now
    return home.refresh(force=False, only=["sources", "raw_feeds", "entries"], after=timedelta())["entries"]


@pytest.mark.parametrize("jump", JUMPS)
def test_polling_goes_on_and_only_the_wrong_dates_are_corrected(home, web, jump):
    home.list_sources(blog=web.put("/feed", rss(OLD)))
    poll_at(home, NOW)
    web.put("/feed", rss(DATED, UNDATED, OLD))
    assert poll_at(home, LATER + jump)["new"] == 2
    web.put("/feed", rss(post("New", -6)))
    poll_at(home, LATER)
    corrected = LATER - timedelta(seconds=1)
    assert dates(home) == {
        "Old": (OLD["date"], NOW),
        "Dated": (DATED["date"], corrected),
        "Undated": (corrected, corrected),
        "New": (LATER, LATER),
    }


@pytest.mark.parametrize("jump", JUMPS)
def test_a_homes_first_refresh_may_be_the_wrong_one(home, web, jump):
    home.list_sources(blog=web.put("/feed", rss(OLD, UNDATED)))
    poll_at(home, NOW + jump)
    poll_at(home, NOW)
    corrected = NOW - timedelta(seconds=1)
    assert dates(home) == {"Old": (OLD["date"], corrected), "Undated": (corrected, corrected)}


def test_a_long_pause_changes_no_date(home, web):
    home.list_sources(blog=web.put("/feed", rss(OLD, UNDATED, DATED)))
    poll_at(home, NOW)
    before = dates(home)
    poll_at(home, NOW + timedelta(days=400))
    assert dates(home) == before
