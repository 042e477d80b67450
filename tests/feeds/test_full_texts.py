from digest_assets.clients.robots import DISALLOWED
from digest_assets.feeds.pages.matching import OTHER_PAGE, WALL
from digest_assets.records import Block, SourceRow
from digest_assets.text.blocks import pack_blocks
from tests.ingest_support import ingest
from tests.support import Publisher, post, prose, rss

PARAGRAPHS = "".join(f"<p>Our Kafka cluster holds the Kafka topics. {prose(n, 60)}</p>" for n in range(8))
PAGE = (
    f"<html><body><nav>Home</nav><article><h1>Notes</h1>{PARAGRAPHS}<p>Zanzibar.</p></article></body></html>".encode()
)


def teaser(title, link):
    return post(title, link=link, text=f"A teaser for {title}.")


def list_blog(home, web, *posts, others=()):
    home.list_sources(SourceRow(web.put("/feed", rss(*posts)), "blog", full_text=True), *others)


def test_a_page_feeds_topics_and_summaries_and_is_not_published(home, web):
    list_blog(home, web, teaser("Notes", web.put("/notes", PAGE)))
    home.refresh()
    (article,) = home.query("from articles")
    assert article["excerpt"] == "A teaser for Notes."
    assert article["word_count"] > 400 and "Zanzibar" not in str(article)
    assert home.column("select topic_id from article_topics") == ["kafka"]
    ingest(home)
    assert web.paths().count("/notes") == 1


def test_only_allowed_pages_of_teasers_are_asked_for(home, web):
    web.put("/robots.txt", b"User-agent: *\nDisallow: /closed")
    plain = SourceRow(web.put("/plain", rss(teaser("Off", web.url("/off")))), "plain")
    with Publisher("127.0.0.2") as other:
        posts = [
            teaser("Closed", web.put("/closed", PAGE)),
            teaser("Elsewhere", other.put("/page", PAGE)),
            teaser("Home", web.url("/")),
            *(teaser(f"Change {n}", web.url(f"/changes#{n}")) for n in (1, 2)),
            post("Whole", link=web.url("/whole"), text=prose(1, 400)),
        ]
        list_blog(home, web, *posts, others=[plain])
        result = ingest(home)
    assert sorted(web.paths()) == ["/feed", "/plain", "/robots.txt"] and not other.requests
    assert result.pages["Closed"]["error"] == DISALLOWED
    assert "private host" in result.pages["Elsewhere"]["error"]
    assert len(result.titles) == 7


def test_a_server_error_is_tried_again_later_and_a_missing_page_is_not(home, web):
    list_blog(home, web, teaser("Flaky", web.put("/flaky", status=500)), teaser("Missing", web.url("/missing")))
    ingest(home)
    web.put("/flaky", PAGE.replace(b"Notes", b"Flaky"))
    assert "500" in ingest(home).pages["Flaky"]["error"]
    assert ingest(home, hours=1).pages["Flaky"]["word_count"] > 400
    assert web.paths().count("/missing") == 1


def test_a_host_that_asks_for_a_pause_gets_it(home, web):
    home.configure("[fetch]\nper_host = 1\npages_per_run = 4")
    list_blog(home, web, *(teaser(f"Post {n}", web.put(f"/{n}", status=429, Retry_After="36000")) for n in range(5)))
    pages = ingest(home).pages.values()
    assert sorted(page["attempts"] for page in pages) == [0, 0, 0, 1]
    assert {(page["retry_at"] - home.now).total_seconds() for page in pages} == {36000}
    assert len(web.requests) == 3


WALL_TEXT = "We use cookies for advertising. Give your consent, or change the privacy settings of your browser."


def test_a_wall_is_not_stored_and_the_page_is_tried_again(home, web):
    list_blog(home, web, teaser("Notes", web.put("/notes", f"<title>Notes</title><p>{WALL_TEXT}</p>".encode())))
    page = ingest(home).pages["Notes"]
    assert (page["error"], page["word_count"]) == (WALL, None)
    web.put("/notes", PAGE.replace(b"Zanzibar.", b'See <a href="/older?utm_source=x">the older post</a> for more.'))
    page = ingest(home, hours=1).pages["Notes"]
    assert (page["error"], page["links"]) == (None, [web.url("/older")])


def test_a_stored_text_that_is_fetched_again_stays_only_if_it_is_the_post(home, web):
    opening = "Our Kafka cluster holds the topics that every other service reads."
    stored = {
        "Walled": WALL_TEXT,
        "Removed": f"{opening} {prose(1, 200)}",
        "Moved": f"{opening} {prose(2, 200)}",
        "Mistaken": f"Every other cluster service is about phones. {prose(3, 200)}",
        "Notes": f"{opening} The next story follows.",
    }
    list_blog(home, web, *(post(title, link=web.url(f"/{title}"), text=f"{title}: {opening}") for title in stored))
    ids = {title: page["entry_id"] for title, page in ingest(home).pages.items()}
    with home.workspace() as workspace:
        rows = [
            {"entry_id": ids[title], "body": pack_blocks([Block("paragraph", text)]), "word_count": 7, "text_hash": "x"}
            for title, text in stored.items()
        ]
        workspace.store.upsert(
            "full_texts", [row | {"attempts": 0, "retry_at": home.now} for row in rows], key="entry_id"
        )
    for title in ("Moved", "Mistaken", "Notes"):
        web.put(f"/{title}", PAGE)
    pages = ingest(home).pages
    assert pages.pop("Notes")["word_count"] > 400
    kept = {title: page["word_count"] for title, page in pages.items()}
    assert kept == {"Walled": None, "Removed": 7, "Moved": 7, "Mistaken": None}
    assert pages["Mistaken"]["error"] == OTHER_PAGE
    asked = len(web.requests)
    ingest(home)
    assert "/Notes" not in web.paths()[asked:]
