"""One feed's documents, poll after poll."""

from datetime import datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest_assets.articles.identity import matching as identity
from digest_assets.feeds.entries import changes as entry_changes
from digest_assets.feeds.entries.changes import FeedEntries
from digest_assets.feeds.parse import parse_feed
from tests.support import NOW, post, prose, rss

HOME = "https://blog.example.com/"
EPOCH = datetime(1970, 1, 1)
FIRST = post("Sharding the ledger", days_ago=9)
CHANGES = {
    "guid": "another-guid",
    "link": HOME + "another-link",
    "title": "Quite different words",
    "date": NOW,
    "text": "Nothing here resembles what went before.",
}


def poll(*documents):
    feed = FeedEntries("blog", [HOME], [])
    for number, posts in enumerate(documents):
        feed.absorb(parse_feed(rss(*posts), HOME + "feed", ""), NOW + timedelta(hours=number))
    return feed.known


def keeping(*fields):
    return FIRST | {name: value for name, value in CHANGES.items() if name not in fields}


@pytest.mark.parametrize(
    "kept",
    ["guid link", "guid title", "guid date", "guid text", "link title", "link text", "title date", "date text"],
)
def test_two_agreeing_fields_make_one_entry(kept):
    edited = keeping(*kept.split())
    (original,), (entry,) = poll([FIRST]), poll([FIRST], [edited])
    assert (entry.title, entry.link) == (edited["title"], edited["link"])
    for lifelong in ("entry_id", "slug", "published_at", "first_seen_at"):
        assert getattr(entry, lifelong) == getattr(original, lifelong)


@pytest.mark.parametrize("kept", [*CHANGES, "title text", "link date"])
def test_weaker_agreement_makes_two(kept):
    assert len(poll([FIRST], [keeping(*kept.split())])) == 2


def test_link_and_date_suffice_with_a_similar_title():
    assert len(poll([FIRST], [keeping("link", "date") | {"title": "Sharding the ledger, again"}])) == 1


def test_empty_fields_agree_with_nothing():
    bare = {"guid": None, "link": None, "date": None, "text": None}
    assert len(poll([post("One", **bare)], [post("Two", **bare)], [post("One", **bare)])) == 2


@pytest.mark.parametrize(
    "link",
    ["http://blog.example.com/a", "https://www.blog.example.com/a/", "https://blog.example.com/a?utm_source=rss"],
)
def test_spellings_of_a_link_agree(link):
    assert len(poll([FIRST | {"link": HOME + "a"}], [keeping("title") | {"link": link}])) == 1


@pytest.mark.parametrize("separator", ["?p=", "changes#v"])
def test_parameters_and_fragments_tell_items_apart(separator):
    assert len(poll([post("Update", link=f"{HOME}{separator}{n}", guid=None) for n in range(3)])) == 3


def test_a_repeat_in_one_document_counts_once():
    assert len(poll([FIRST, FIRST | {"guid": "other", "text": "Edited."}, FIRST])) == 1


@pytest.mark.parametrize("link", [HOME, HOME + "status"])
def test_two_notices_of_one_day_on_a_common_page_both_stay(link):
    notices = [post(title, link=link, guid=None, text=prose(n)) for n, title in enumerate(["Outage", "Outage", "Fix"])]
    assert len(poll(notices, notices[::-1])) == 3


@pytest.mark.parametrize(
    "common", [{"guid": "same"}, {"link": HOME, "guid": None}, {"link": HOME + "news", "guid": "same"}]
)
def test_a_guid_or_link_that_all_items_share_identifies_none(common):
    posts = [post(f"Post {name}", **common) for name in "ABCD"]
    assert len(poll(posts[:2], posts[1:3], posts[2:], posts)) == 4


def test_guids_that_number_the_items_do_not_overwrite_a_post_of_the_same_day():
    def numbered(*titles):
        return [post(title, guid=str(n), text=f"{title} explained.") for n, title in enumerate(titles)]

    assert len(poll(numbered("Beta", "Alpha"), numbered("Delta", "Gamma"))) == 4


def test_a_placeholder_date_agrees_with_nothing():
    issues = [[post("Weekly notes", link=f"{HOME}{n}", guid=None, date=EPOCH, text=prose(n))] for n in range(3)]
    assert len(poll(*issues)) == 3


def test_a_series_with_one_title_and_text_keeps_every_issue():
    issues = [post("Office hours", days_ago=30 - 7 * n, link=f"{HOME}{n}", guid=None) for n in range(4)]
    assert len(poll(issues[:1], issues[1:2], issues[1:3], issues[2:])) == 4


def test_a_series_survives_a_new_domain_and_a_new_footer():
    def issues(site):
        return [post("Minutes", n, link=f"https://{site}/{n}", guid=None, text=prose(n) + site) for n in (7, 14)]

    assert len(poll(issues("old.example.com"), issues("new.example.org"))) == 2


def test_a_rebuilt_site_with_new_links_guids_and_dates_adds_nothing():
    titles = ("One", "Two", "Three")
    assert len(poll([post(t, 9) for t in titles], [post(t, 0, site="new.example.org") for t in titles])) == 3


def test_a_feed_that_redates_everything_does_not_grow_where_links_and_titles_recur():
    def document(days_ago):
        recurring = [post("Notes", days_ago + n, link=HOME + "notes", guid=None, text=prose(n)) for n in (0.1, 0.2)]
        return [*recurring, *(post(title, days_ago) for title in ("One", "Two", "Three"))]

    assert len(poll(document(3), document(2), document(1))) == 5


def test_the_best_agreement_wins_where_two_items_claim_one_entry():
    usurper = post("A new post", guid=FIRST["guid"], date=FIRST["date"])
    entries = {entry.title: entry for entry in poll([FIRST], [usurper, FIRST | {"guid": "moved"}])}
    assert entries[FIRST["title"]].entry_id == poll([FIRST])[0].entry_id
    assert len(entries) == 2


@pytest.mark.parametrize("date", [None, EPOCH, datetime(2099, 1, 1)])
def test_an_unbelievable_date_gives_the_time_first_seen_until_a_real_one_turns_up(date):
    undated = FIRST | {"date": date}
    assert poll([undated], [undated])[0].published_at == NOW
    assert poll([undated], [FIRST])[0].published_at == FIRST["date"]


def test_items_that_share_nearly_everything_are_not_compared_in_pairs(monkeypatch):
    compared, same_entry = [], identity._same_entry
    monkeypatch.setattr(identity, "_same_entry", lambda *given: compared.append(1) or same_entry(*given))
    marks = [identity.Marks("same", "example.com", "update", NOW, f"text{n}") for n in range(500)]
    assert identity.match_items(marks, marks) == {n: n for n in range(500)}
    assert len(compared) <= 500


# Few values for each field, so that items collide in every way.
ITEMS = st.fixed_dictionaries(
    {
        "title": st.sampled_from(["One", "Two", "Weekly notes", None]),
        "link": st.sampled_from([None, HOME, HOME + "a", HOME + "a#b", HOME + "c"]),
        "guid": st.sampled_from([None, "1", "2", "3"]),
        "date": st.sampled_from([None, EPOCH, NOW, NOW - timedelta(days=7)]),
        "text": st.sampled_from([None, "Caches drain slowly.", "Caches drain slowly today.", "Queues fill."]),
        "categories": st.just(()),
    }
)


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.lists(ITEMS, max_size=6), min_size=1, max_size=4))
def test_polling_a_document_again_changes_nothing(documents):
    once = poll(*documents)
    assert poll(*documents, documents[-1]) == once
    assert len({entry.entry_id for entry in once}) == len(once)


@pytest.mark.parametrize("varies", ["link", "guid"])
@pytest.mark.parametrize("renumbered", [False, True])
def test_items_that_look_alike_cost_work_in_proportion(monkeypatch, varies, renumbered):
    def builds(count, prefix):
        same = {"link": None, "text": "A new build is ready."}
        own = ({"guid": f"{prefix}{n}", varies: f"{HOME}{prefix if varies == 'guid' else ''}{n}"} for n in range(count))
        return [post("Nightly build", **same | fields) for fields in own]

    steps = []
    for module, name in [(identity, "_same_entry"), (entry_changes, "short_hash")]:
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, real=real, **k: steps.append(1) or real(*a, **k))
    entries = poll(builds(300, "a"), builds(301, "b" if renumbered else "a"))
    assert len({entry.entry_id for entry in entries}) == 301
    assert len(steps) < 10 * 300


@pytest.mark.parametrize(
    "broken",
    [
        HOME + "undefined",
        HOME + "posts/{n}/null",
        "https://undefined/{n}",
        "http://example.org/{n}",
        HOME,
        HOME + "404",
        None,
    ],
)
def test_a_broken_builds_links_do_not_replace_good_ones(broken):
    good = [post(title, days_ago=n + 1) for n, title in enumerate(["One", "Two", "Three"])]
    bad = [item | dict.fromkeys(["link", "guid"], broken and broken.format(n=n)) for n, item in enumerate(good)]
    links = [item["link"] for item in good]
    assert [entry.link for entry in poll(good, bad)] == links
    assert [entry.link for entry in poll(bad, good)] == links
