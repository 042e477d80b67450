import feedparser
import pytest
from lxml import etree
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from digest_assets.errors import PublishRefusedError

HOSTILE = (
    '"><script>x()</script><img src=x onerror=x()> ]]> [a](javascript:x()) ../../up\n# Planted\r\n\x0b*b* {{ 7*7 }}'
)
TEXT_COLUMNS = {
    "articles": ["title", "company", "excerpt", "overview", "summary", "content_type"],
    "sources": ["name", "company"],
    "topics": ["name", "description"],
    "explainers": ["title", "blurb"],
    "explainer_parts": ["label", "claim", "passage"],
    "picks": ["title", "blurb"],
    "digest_articles": ["title", "company", "topic_name", "overview", "section", "figure"],
    "digest_issues": ["subject", "introduction"],
    "entities": ["name"],
    "claims": ["sentence", "figure", "metric", "baseline"],
    "marts.entity_definitions": ["definition"],
    "summary_citations": ["sentence"],
}


def assert_harmless(html):
    page = LexborHTMLParser(html)
    assert not page.css("script:not([src]), img[src=x], [onerror], em")
    assert "Planted" not in [heading.text() for heading in page.css("h1")]
    assert all(link.attributes["href"].startswith(("/eng/", "https://", "#")) for link in page.css("a[href]"))


def test_hostile_text_stays_text_in_every_file(publication):
    for table, columns in TEXT_COLUMNS.items():
        publication.edit(f"UPDATE {table} SET {', '.join(f'{column} = $1' for column in columns)}", [HOSTILE])
    publication.edit("UPDATE articles SET authors = [$1], url = 'https://a.example/' || $1", [HOSTILE])
    publication.edit("UPDATE entities SET aliases = [$1]", [HOSTILE])
    publication.edit("UPDATE summary_citations SET passages = [$1]", [HOSTILE])
    publication.edit("""
        UPDATE articles SET url = 'javascript:x()' WHERE article_id = 'a1';
        UPDATE picks SET url = ' JavaScript:x()';
        UPDATE digest_articles SET url = 'data:text/html,x';
        UPDATE sources SET site_url = 'javascript://a.example/%0Ax()'
    """)
    markdown = MarkdownIt("commonmark")
    markdown.validateLink = lambda _: True
    for file, content in publication.built().files().items():
        if file.endswith(".html"):
            assert_harmless(content)
        elif file.endswith((".md", "llms.txt")):
            assert_harmless(markdown.render(content.decode()))
        elif file.endswith((".xml", ".opml", ".svg")):
            tree = etree.fromstring(content)
            assert not tree.xpath("//*[local-name()='script' or local-name()='img']")
            for body in tree.xpath("//*[local-name()='content']/text()"):
                assert_harmless(body)

    words = HOSTILE.split()
    assert publication.page("articles/post-a1").css_first("h1").text().split() == words
    assert (
        LexborHTMLParser(markdown.render(publication.text("articles/post-a1.md"))).css_first("h1").text().split()
        == words
    )
    assert feedparser.parse(publication.text("feed.xml")).entries[0].title.split() == words


def test_a_slug_cannot_leave_the_site(publication):
    publication.edit("UPDATE articles SET slug = '../../escaped' WHERE article_id = 'a1'").snapshot()
    with pytest.raises(PublishRefusedError, match="unsafe file name"):
        publication.publish()
    assert not list(publication.home.root.rglob("escaped*"))
