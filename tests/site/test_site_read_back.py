"""Each output as a program that is not ours reads it. The exports' turn is in test_analysis_commands.py."""

from datetime import date
from email import message_from_bytes
from email.policy import default
from urllib.parse import unquote
from urllib.robotparser import RobotFileParser

import feedparser
import listparser
import pytest
from lxml import etree
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from digest_assets.newsletter.message import compose
from digest_assets.settings import EmailSettings, Settings
from digest_assets.warehouse.connection import fetch_rows

# Any escape that is missing, or done twice, changes this.
TEXT = """R&D's "Vec<T>" & a/b &amp; *café*"""
LINK = "https://acme.example/a?b=1&copy=2"


@pytest.fixture(scope="module")
def site(new_publication):
    publication = new_publication()
    for table in ("articles", "digest_articles"):
        change = "title = $1, company = $1, overview = $1, url = $2"
        publication.edit(f"UPDATE {table} SET {change} WHERE article_id = 'a1'", [TEXT, LINK])
    publication.edit("UPDATE articles SET summary = $1 WHERE article_id = 'a1'", [TEXT])
    publication.edit("UPDATE sources SET name = $1, feed_url = $2 WHERE source_id = 'acme-blog'", [TEXT, LINK])
    return publication.built()


def assert_reads_well(html):
    page = LexborHTMLParser(html)
    assert LINK in [link.attributes["href"] for link in page.css("a")]
    assert any(TEXT in paragraph.text() for paragraph in page.css("p"))
    assert page.body.text().count("R&") == page.body.text().count(TEXT)


@pytest.mark.parametrize("file", ["feed.xml", "topics/gpu/feed.xml", "companies/acme/feed.xml", "digest/feed.xml"])
def test_a_feed_reader_gets_text_and_live_links(site, file):
    feed = feedparser.parse(site.text(file).encode())
    assert (feed.bozo, feed.entries[0].title) == (False, "A subject" if "digest" in file else TEXT)
    assert_reads_well(feed.entries[0].content[0].value)


@pytest.mark.parametrize("file", ["index.md", "topics/gpu.md", "articles/post-a1.md", "digest/2026-02-16.md"])
def test_a_markdown_reader_gets_text_and_live_links(site, file):
    assert_reads_well(MarkdownIt("commonmark").render(site.text(file)))


def test_a_feed_reader_can_import_the_sources(site):
    read = listparser.parse(site.text("sources.opml").encode())
    assert (read.bozo, [(feed.title, feed.url) for feed in read.feeds]) == (False, [(TEXT, LINK)])


def test_a_crawler_is_led_from_robots_txt_to_pages_that_exist(site):
    robots = RobotFileParser()
    robots.parse(site.text("robots.txt").splitlines())
    (sitemap,) = robots.site_maps()
    tree = etree.fromstring(site.text(sitemap.removeprefix(site.base)).encode())
    addresses = [each.text for each in tree.findall("url/loc", {"": "http://www.sitemaps.org/schemas/sitemap/0.9"})]
    assert len(addresses) > 45
    for address in addresses:
        assert robots.can_fetch("*", address)
        assert site.hrefs(unquote(address.removeprefix(site.base)), "link[rel=canonical]") == [address]


def test_a_mail_reader_gets_text_and_live_links(site):
    settings = Settings(site=site.settings.site, email=EmailSettings(sender="news@reads.example"))
    sent = compose(settings, date(2026, 2, 16), fetch_rows(site.tables, "FROM digest_articles"), "ada@example.com")
    text, html = (part.get_content() for part in message_from_bytes(sent.as_bytes(), policy=default).iter_parts())
    assert TEXT in text and LINK in text
    assert_reads_well(html)
