"""No credential leaves sources.csv and the state, and no private post leaves the warehouse."""

from dataclasses import replace

import pytest

from digest_assets.articles.model.queue import Asker, lacking_summary, lacking_verdict
from digest_assets.cli.main import main
from digest_assets.feeds.entries.backfill import backfill_sources
from digest_assets.feeds.lists.source_list import read_sources
from digest_assets.newsletter.step import build_issue
from digest_assets.records import SourceRow
from digest_assets.site.search import build_search_index
from digest_assets.text.credentials import Credentials, redact
from tests.ingest_support import ingest
from tests.newsroom import WEEK, override, run
from tests.support import post, prose, rss

KEY = "k9Xw2LqP7vRt4ZbN8c"


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("https://jo:pw@a.example/feed", "https://a.example/feed"),
        ("https://jo:p/w#@a.example/feed", "https://a.example/feed"),
        ("jo:pw@a.example/feed", "a.example/feed"),
        ("https://a.example/?feed=rss2&token=abc", "https://a.example/?feed=rss2&token=REDACTED"),
        ("https://a.example/f?apiKey=1&page=1", "https://a.example/f?apiKey=REDACTED&page=1"),
        ("https://a.example/f?X-Amz-Signature=a%2Fb%3D", "https://a.example/f?X-Amz-Signature=REDACTED"),
        (f"https://a.example/f?u={KEY}", "https://a.example/f?u=REDACTED"),
        (f"https://a.example/f?{KEY}", "https://a.example/f?REDACTED"),
        (f"https://a.example/rss/{KEY}.xml", "https://a.example/rss/REDACTED.xml"),
        ("https://a.example/0b1e7c52-93aa-4cde-8f00-deadbeefcafe/feed", "https://a.example/REDACTED/feed"),
        (f"no feed at https://a.example/{KEY}: HTTP 404", "no feed at https://a.example/REDACTED: HTTP 404"),
    ],
)
def test_credentials_are_masked(address, shown):
    assert redact(address) == shown


@pytest.mark.parametrize(
    "address",
    [
        "https://a.example/?feed=rss2&cat=5&author=jo&keyword=kafka&tag=design&monkey=1&format=rss",
        "https://a.example/videos.xml?channel_id=UC_x5XG1OV2P6uZZ5FSM9Ttw",
        "https://a.example:8443/feed/@jo",
        "https://a.example/feeds/1234567890123456789/posts/default",
        "https://a.example/GiantRobotsSmashingIntoOtherGiantRobots",
        "https://a.example/k8s-s3-ec2-i18n-infrastructure-2024/feed.xml",
    ],
)
def test_what_only_names_a_feed_stays(address):
    assert redact(address) == address


def test_a_short_password_is_not_looked_for_in_prose():
    secrets = Credentials.of("https://jo:postgres@a.example/feed?key=kafka")
    assert secrets.scrub("postgres and kafka") == "postgres and kafka"
    assert secrets.link("https://a.example/kafka?key=kafka&tag=kafka#x") == "https://a.example/kafka?tag=kafka#x"
    page = "https://a.example/machine-learning/one"
    assert Credentials.of("https://a.example/feed?key=machine-learning").link(page) == page


def test_a_key_that_an_error_cuts_short_is_masked():
    assert Credentials.of(f"https://a.example/?t={KEY}").mask(f'starts "bad {KEY[:11]}"') == 'starts "bad REDACTED"'


def test_a_piece_of_the_blogs_own_address_is_no_credential():
    assert not Credentials.of(f"https://a.example/{KEY}/feed", public=f"https://a.example/{KEY}/")


def test_no_output_holds_a_key(home, web, capsys):
    posts = [
        post("Fragment", link="#one", guid=None),
        post("Repeated", link=f"https://blog.example.com/p?id=7&access={KEY}"),
        post("In the path", link=f"https://blog.example.com/{KEY}/p", guid=None),
        post("Footer", text=f'Your feed is https://a.example/?t={KEY} <a href="https://a.example/x?t={KEY}">here</a>.'),
    ]
    private = web.put(f"/feed?feed=eng&token={KEY}", rss(*posts, title=f"Feed for {KEY}"))
    web.put(f"/feed?feed=eng&token={KEY}&paged=2", rss(post("Older", link=f"https://blog.example.com/o?t={KEY}")))
    web.put(f"/feed?feed=eng&token={KEY}&paged=3", status=500)
    moved = web.put(f"/old/{KEY}", status=301, Location=web.put(f"/new/{KEY}", rss(post("Moved"))))
    home.list_sources(
        SourceRow(private, public=True),
        SourceRow(moved, name=moved, site_url=moved, public=True),
        SourceRow(web.put(f"/refused?key={KEY}", f"unknown key {KEY}".encode()), "Refused"),
        SourceRow(web.put("/login", status=401).replace("//", f"//jo:{KEY}@"), "Login"),
    )
    said = [backfill_sources(home, [private], 5, print), home.refresh(site=True)]
    for command in (
        ["list"],
        ["export"],
        ["add", private],
        ["add", web.url(f"/no?token={KEY}")],
        ["retry", moved + "x"],
    ):
        main(["sources", *command, "--home", str(home.root)])
    said += [home.query(f"from {table}") for table in home.column("select table_name from information_schema.tables")]
    said += [(file, file.read_bytes()) for file in home.site.rglob("*") if file.is_file()]
    assert KEY.lower() not in str([said, capsys.readouterr()]).lower()

    urls = {row["title"]: row["url"] for row in home.query("select title, url from articles")}
    assert len(urls) == 6 and urls["Repeated"] == "https://blog.example.com/p?id=7"
    assert urls["Fragment"] == "https://blog.example.com/#one"
    main(["sources", "export", str(home.root / "all.csv"), "--with-credentials", "--home", str(home.root)])
    assert read_sources(home.root / "all.csv") == read_sources(home.sources_file)


def test_what_was_stored_with_a_key_is_cleaned(home, web, monkeypatch):
    leaky = post("One", link=f"https://blog.example.com/p?t={KEY}", text=f"Read it with {KEY} today.")
    home.list_sources(blog=web.put(f"/feed?token={KEY}", rss(leaky)))
    with monkeypatch.context() as patch:
        patch.setattr(Credentials, "of", lambda *_, **__: Credentials())
        (before,) = ingest(home).articles
    assert KEY in before["url"]
    web.put(f"/feed?token={KEY}", rss())
    home.refresh()
    (after,) = home.query("from articles")
    assert after["article_id"] == before["article_id"] and KEY not in str(after)


def test_a_mistyped_line_is_reported_without_its_key(home):
    home.sources_file.write_text(f"feed_url\nhtps://jo:{KEY}@a.example/?token={KEY}\n")
    with pytest.raises(Exception, match=r"line 2: 'htps://a.example/\?token=REDACTED'"):
        read_sources(home.sources_file)


def test_a_private_feeds_posts_stay_in_the_warehouse_until_it_is_public(home, web, capsys):
    def shown():
        with home.workspace() as workspace:
            build_issue(workspace, WEEK)
        home.refresh(site=True)
        files = [(str(file.relative_to(home.site)), file.read_bytes()) for file in home.site.rglob("*.*")]
        return str([files, home.query("from digest_articles")]).lower()

    secret = post("Quillfeather lost its Kafka log", 4, "wiki.example", categories=["Quillfeather"])
    both = post("Tuning Kafka", 5)
    inside = both | {"title": "Tuning Kafka for Quillfeather", "text": f"Quillfeather is next. {prose(1, 400)}"}
    staff = SourceRow(web.put(f"/staff?token={KEY}", rss(secret, inside)), "Quillfeather staff")
    blog = SourceRow(web.put("/blog", rss(both)), "Blog", "Acme")
    override(home, f"pin: [{secret['link']}, {both['link']}]")
    home.list_sources(staff)
    home.refresh()
    home.list_sources(staff, blog)
    home.refresh()

    everything = shown()
    assert ("quillfeather" in everything, "articles/tuning-kafka-" in everything) == (False, True)
    assert home.titles() == [secret["title"], both["title"]]
    assert home.column("select title from digest_articles") == [both["title"]]
    assert "1 feed private" in run(home, capsys, "status")[1]
    with home.workspace() as workspace:
        assert build_search_index(home, workspace.settings) == 1
        asked = lacking_summary(workspace, asker := Asker("m", "1", ""), 9)
        assert asked == lacking_verdict(workspace, asker, [], [], 9) == home.column("from publication_articles")

    home.list_sources(replace(staff, public=True), blog)
    assert secret["title"].lower() in shown()
    # What was read with the token stays private without it.
    home.list_sources(replace(staff, feed_url=web.put("/staff", rss())), replace(blog, public=False))
    everything = shown()
    assert "quillfeather" not in everything.replace("sources/quillfeather", "").replace("companies/quillfeather", "")
    assert "tuning" not in everything
