import json

import pytest

from digest_assets.errors import UsageError
from digest_assets.feeds.entries import backfill
from tests.ingest_support import ingest
from tests.support import Publisher, post, rss

POSTS = [post(f"Post {n}", days_ago=10 * n + 1) for n in range(6)]
TITLES = [item["title"] for item in POSTS]


@pytest.fixture
def walk(home, monkeypatch):
    monkeypatch.setattr(backfill, "PAUSE_SECONDS", 0)

    def run(*names, max_pages=20):
        monkeypatch.setenv("DIGEST_NOW", home.now.isoformat())
        report = backfill.backfill_sources(home, list(names), max_pages, lambda _: None)
        return {row["source_id"]: (row["pages"], row["new"], row["ended"]) for row in report["sources"]}

    return run


def page(posts, older=None, rel="prev-archive"):
    return rss(*posts, head=f'<atom:link rel="{rel}" href="{older}"/>' if older else "")


@pytest.mark.parametrize("rel", ["prev-archive", "next"])
def test_linked_pages_are_walked_past_an_overlap_and_out_of_a_circle(home, web, walk, rel):
    home.list_sources(blog=web.put("/feed", page(POSTS[:3], "/june", rel)))
    web.put("/june", page(POSTS[1:3], "/may", rel))
    web.put("/may", page(POSTS[2:], "/june", rel))
    ingest(home)
    assert walk() == {"blog": (3, 3, backfill.END)}
    assert ingest(home).titles == TITLES


def test_json_feed_pages_are_walked_before_the_first_refresh(home, web, walk):
    def document(posts, **more):
        items = [{"id": p["guid"], "url": p["link"], "title": p["title"], "content_text": p["text"]} for p in posts]
        return json.dumps({"version": "https://jsonfeed.org/version/1.1", "items": items, **more}).encode()

    home.list_sources(blog=web.put("/feed", document(POSTS[:2], next_url=web.put("/2", document(POSTS[2:])))))
    assert walk("blog") == {"blog": (2, 6, backfill.END)}
    result = ingest(home, force=False)
    assert (result.titles, result.statuses, result.report["new"]) == (TITLES, {"blog": "ok"}, 0)
    with home.workspace() as workspace:
        assert workspace.store.column("select title from entries where not backfilled order by 1") == TITLES[:2]


def test_wordpress_pages_are_walked_once_and_within_the_limit(home, web, walk):
    home.list_sources(blog=web.put("/?feed=rss2", page(POSTS[:2])))
    web.put("/?feed=rss2&paged=2", page([POSTS[1] | {"title": "An outdated title"}, *POSTS[2:4]]))
    web.put("/?feed=rss2&paged=3", page(POSTS[4:]))
    assert walk(max_pages=2) == {"blog": (2, 4, "stopped at the limit of 2 pages")}
    assert walk() == {"blog": (3, 2, backfill.END)}
    assert ingest(home).titles == TITLES


def test_a_server_that_ignores_the_page_number_ends_the_walk(home, web, walk):
    home.list_sources(blog=web.put("/feed", page(POSTS)))
    web.put("/feed?paged=2", page([item | {"guid": f"fresh {item['title']}", "date": home.now} for item in POSTS]))
    assert walk() == {"blog": (1, 6, backfill.END)}


def test_a_failure_is_reported_and_what_was_found_stays(home, web, walk):
    with Publisher("127.0.0.2") as other:
        home.list_sources(
            busy=web.put("/a", page(POSTS[:1], web.put("/a2", status=429))),
            astray=web.put("/b", page(POSTS[1:2], other.put("/b2", page(POSTS)))),
        )
        outcomes = walk()
    assert "HTTP 429" in outcomes["busy"][2] and "private host" in outcomes["astray"][2]
    assert not other.requests and ingest(home).titles == TITLES[:2]
    with pytest.raises(UsageError, match="busy"):
        walk("bussy")


def test_an_archive_on_an_old_domain_is_published_and_a_taken_over_feed_is_not(home, web, walk, monkeypatch):
    monkeypatch.setattr(backfill, "PAGES_PER_COMMIT", 1)
    strange = [post(f"Recipe {n}", 900 + n, "old.example.org", text="Flour, butter and sugar.") for n in range(4)]
    home.list_sources(moved=web.put("/a", page(POSTS[:3], "/a2")), sold=web.put("/b", page(POSTS[3:])))
    ingest(home)
    web.put("/a2", page(strange[:3]))
    web.put("/b", page(strange[3:], web.put("/b2", page(POSTS))))
    outcomes = walk()
    assert "taken over" in outcomes["sold"][2] and "/b2" not in web.paths()
    result = ingest(home)
    assert result.titles == [*TITLES, "Recipe 0", "Recipe 1", "Recipe 2"]
    assert result.statuses == {"moved": "ok", "sold": "suspect"}
