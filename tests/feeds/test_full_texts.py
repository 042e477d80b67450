from dataclasses import replace
from datetime import datetime

import pytest

from digest_assets.cli.main import main
from digest_assets.clients.robots import DISALLOWED
from digest_assets.feeds.lists.source_list import read_sources
from digest_assets.feeds.pages.matching import OTHER_PAGE, WALL
from digest_assets.feeds.pages.queue import text_shape
from digest_assets.feeds.parse import parse_feed
from digest_assets.feeds.sources.admin import retry_source
from digest_assets.records import Block, SourceRow
from digest_assets.text.blocks import pack_blocks
from tests.ingest_support import ingest, stall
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
    plain = SourceRow(web.put("/plain", rss(teaser("Off", web.url("/off")))), "plain", full_text=False)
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


def test_by_default_only_teasers_on_the_blogs_own_site_are_fetched(home, web):
    def feed(name, link):
        return rss(teaser(name, link), site=link.split("/")[2])

    with Publisher("127.0.0.2") as other:
        home.write_feeds(file=feed("File", web.url("/of-file")))
        home.list_sources(
            SourceRow(web.put("/own", feed("Notes", web.put("/of-own", PAGE)))),
            SourceRow(web.put("/proxy", feed("Proxied", other.url("/of-proxy"))), site_url=other.url("/")),
            SourceRow(web.put("/copy", feed("Copied", other.url("/of-copy")))),
            SourceRow(web.put("/planet", feed("Gathered", web.url("/of-planet"))), aggregator=True),
            replace(read_sources(home.sources_file)[0], site_url=web.url("/")),
        )
        result = ingest(home)
    assert [path for path in web.paths() + other.paths() if "/of-" in path] == ["/of-own", "/of-proxy"]
    assert len(result.titles) == 5 and set(result.pages) == {"Notes", "Proxied"}
    assert result.pages["Notes"]["word_count"] > 400


def test_among_whole_texts_only_those_that_are_cut_off_or_a_blurb_are_fetched(home, web):
    texts = {f"whole{n}": f"<p>{prose(n, 400)}</p>" for n in range(3)} | {
        "short": f"<p>{prose(4, 30)}</p><p>{prose(5, 30)}</p>",
        "blurb": prose(6, 30),
        "cut": f"<p>{prose(7, 400)}</p><p><a href='/cut'>Continue reading</a></p>",
    }
    posts = [post(f"Post {name}", link=web.url(f"/{name}"), text=text) for name, text in texts.items()]
    home.list_sources(blog=web.put("/feed", rss(*posts)))
    assert set(ingest(home).pages) == {"Post blurb", "Post cut"}


@pytest.mark.parametrize(
    ("ending", "shape"),
    [
        ("<p>That is all.</p>", "closed"),
        ("<p>That is all.</p><p>The post Notes appeared first on Acme.</p>", "closed"),
        ("<p>Thanks, the Acme team</p>", "closed"),
        ("<pre>print(...)</pre>", "closed"),
        ("<p>Then we found that [&#8230;]</p>", "cut"),
        ("<p>Then we found that the second replica had been</p>", "cut"),
        ("<p>That is a start. <a href='/x'>Read more »</a></p>", "cut"),
        ("<p>This post is for paying subscribers only.</p>", "cut"),
        ("", "blurb"),
    ],
)
def test_a_text_is_known_by_its_ending(ending, shape):
    [entry] = parse_feed(rss(post("Notes", text=f"<p>We moved the cluster.</p>{ending}")), "").entries
    assert text_shape(entry.body) == shape


def test_a_failed_page_is_tried_again_where_that_may_help(home, web):
    old = post("Gone", days_ago=90, link=web.url("/gone"))
    list_blog(home, web, teaser("Flaky", web.put("/flaky", status=500)), teaser("Early", web.url("/early")), old)
    ingest(home)
    for title in ("Flaky", "Early"):
        web.put(f"/{title.lower()}", PAGE.replace(b"Notes", title.encode()))
    result = ingest(home)
    assert "500" in result.pages["Flaky"]["error"] and result.report["to_retry"] == 2
    pages = ingest(home, hours=1).pages
    assert pages["Flaky"]["word_count"] > 400 and pages["Early"]["word_count"] > 400
    assert web.paths().count("/gone") == 1
    with home.workspace() as workspace:
        retry_source(workspace, "blog")
    ingest(home)
    assert (web.paths().count("/gone"), web.paths().count("/flaky")) == (2, 2)
    list_blog(home, web, old | {"link": web.url("/corrected")})
    ingest(home)
    assert web.paths().count("/corrected") == 1


@pytest.mark.parametrize(
    ("answer", "asked", "hours"), [({"status": 429, "Retry_After": "36000"}, 1, 10), ({"status": 403}, 10, 1)]
)
def test_a_host_that_asks_for_a_pause_or_keeps_failing_is_left_alone(home, web, answer, asked, hours):
    home.configure("[fetch]\nper_host = 1")
    list_blog(home, web, *(teaser(f"Post {n}", web.put(f"/{n}", **answer)) for n in range(12)))
    assert ingest(home).report["waiting"] == 12 - asked
    assert len(ingest(home, minutes=60 * hours - 1).pages) == asked
    assert len(ingest(home, minutes=1).pages) > asked


def test_new_posts_come_first_and_the_backlog_waits_for_time(home, web, capsys):
    posts = [post(f"Post {age}", days_ago=age, link=web.url(f"/{age}")) for age in (300, 100, 1, 200)]
    home.configure("[fetch]\nbacklog_seconds = 0")
    list_blog(home, web, *posts[:2], teaser("Notes", web.put("/notes", PAGE)), posts[3])
    home.refresh()
    main(["status", "--home", str(home.root)])
    assert "Pages behind teasers: 1 of 4 read; 3 waiting for the next refreshes." in capsys.readouterr().out
    home.configure("[fetch]\nper_host = 1\npages_per_run = 3")
    list_blog(home, web, *posts)
    assert ingest(home).report["waiting"] == 1
    assert [path for path in web.paths() if path[1:].isdigit()] == ["/1", "/100", "/200"]


def test_a_stalled_backlog_does_not_hold_up_a_new_post(home, web):
    old = post("Old", days_ago=90, link=web.put("/old", stall))
    home.configure("[fetch]\nbacklog_seconds = 0")
    list_blog(home, web, old)
    ingest(home)
    home.configure("[fetch]\nbacklog_seconds = 6\ntimeout_seconds = 8")  # the server may be silent for 4 s
    list_blog(home, web, old, teaser("Notes", web.put("/notes", PAGE)))
    assert list(ingest(home).pages) == ["Notes"]  # the old page was given up before it timed out


def test_a_page_fills_only_what_the_feed_lacks(home, web):
    about = "How our Kafka cluster holds its topics in Zanzibar."
    head = (
        '<head><meta name="author" content="Jane Doe"><meta name="description" content="{}">'
        '<meta property="article:published_time" content="{}T08:00:00Z"></head><body>'
    )
    pages = {
        "Bare": (about, "2024-03-05", {"date": None, "text": None}),
        "Told": (f"{about} Really.", "2024-03-06", {"text": "A teaser."}),
        "Tagline": ("Thoughts about software, business and travel.", "2099-01-01", {"date": None, "text": None}),
    }
    posts = []
    for title, (description, day, given) in pages.items():
        page = PAGE.replace(b"Notes", title.encode()).replace(b"<body>", head.format(description, day).encode())
        posts.append(post(title, link=web.put(f"/2024/{title}-cluster-notes", page), **given))
    home.list_sources(SourceRow(feed := web.put("/feed", rss(*posts)), "blog", full_text=False))
    before = ingest(home).articles
    home.list_sources(blog=feed)
    home.refresh()
    after = home.query("from articles order by title")
    assert [row["article_id"] for row in after] == [row["article_id"] for row in before]
    assert [(row["authors"], row["published_at"], row["undated"], row["excerpt"]) for row in after] == [
        (["Jane Doe"], datetime(2024, 3, 5, 8), False, about),
        (["Jane Doe"], before[1]["published_at"], True, ""),
        (["Jane Doe"], before[2]["published_at"], False, "A teaser."),
    ]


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
