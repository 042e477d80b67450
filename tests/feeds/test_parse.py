import gzip
import json
import re
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest_assets.errors import FeedError
from digest_assets.feeds.formats.loose_feed import read_loosely
from digest_assets.feeds.items import build_feed
from digest_assets.feeds.parse import parse_feed
from digest_assets.records import Block, ParsedEntry

URL = "https://example.com/blog/feed.xml"
NAMESPACES = (
    'xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:content="http://purl.org/rss/1.0/modules/content/" '
    'xmlns:atom="http://www.w3.org/2005/Atom" xmlns:media="http://search.yahoo.com/mrss/" '
    'xmlns:feedburner="http://rssnamespace.org/feedburner/ext/1.0"'
)
HEAD = "<title>Example</title><link>https://example.com/blog</link>"


def rss(*items, head=HEAD):
    body = "\n".join(f"<item>{item}</item>" for item in items)
    return f'<rss version="2.0" {NAMESPACES}>\n<channel>{head}\n{body}\n</channel></rss>'.encode()


def atom(*entries, head="", attributes=""):
    body = "".join(f"<entry>{entry}</entry>" for entry in entries)
    return f'<feed xmlns="http://www.w3.org/2005/Atom" {attributes}>{head}{body}</feed>'.encode()


def only(body, url=URL):
    (entry,) = parse_feed(body, url).entries
    return entry


def content(html):
    return f"<content:encoded><![CDATA[{html}]]></content:encoded>"


POST = ParsedEntry(
    guid="https://example.com/1",
    link="https://example.com/cache",
    related_link="",
    title="Caches & queues",
    authors=("Example Author",),
    published=datetime(2026, 3, 2, 9, 15),
    categories=("storage",),
    description="Why reads got quicker.",
    body=(Block("paragraph", "We moved hot keys into memory, one shard at a time."),),
    excerpt="Why reads got quicker.",
    language="en-gb",
)
TEXT = "<p>We moved <em>hot</em> keys into memory, one shard at a time.</p>"
RSS_FIELDS = f"""<title>Caches &amp; queues</title><link>{POST.link}?utm_source=rss</link>
    <dc:creator>Example Author</dc:creator><description>{POST.description}</description>{content(TEXT)}"""
ATOM_FIELDS = f"""<title>Caches &amp; queues</title><link href="{POST.link}"/><id>{POST.guid}</id>
    <author><name>Example Author</name></author><summary>{POST.description}</summary>"""
JSON_ITEM = {
    "id": POST.guid,
    "url": POST.link,
    "title": POST.title,
    "summary": POST.description,
    "content_html": TEXT,
    "date_published": "2026-03-02T09:15:00Z",
    "tags": ["storage"],
}
FORMATS = {
    "RSS 2.0": rss(
        f"{RSS_FIELDS}<guid>{POST.guid}</guid><pubDate>2 Mar 2026 10:15 CET</pubDate><category>storage</category>",
        head=HEAD + "<language>en-GB</language>",
    ),
    "RSS 1.0": f"""<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"
        {NAMESPACES}><channel>{HEAD}<dc:language>en_GB</dc:language></channel><item rdf:about="{POST.guid}">{RSS_FIELDS}
        <dc:date>2026-03-02T09:15Z</dc:date><dc:subject>storage</dc:subject></item></rdf:RDF>""".encode(),
    "Atom 1.0": atom(
        f"""{ATOM_FIELDS}<updated>2026-05-01T00:00:00Z</updated><published>2026-03-02T09:15:00Z</published>
        <category term="storage"/><content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">{TEXT}</div></content>""",
        attributes='xml:lang="en-GB"',
    ),
    "Atom 0.3": f"""<feed version="0.3" xmlns="http://purl.org/atom/ns#" xml:lang="en-GB" {NAMESPACES}><entry>
        {ATOM_FIELDS}<issued>2026-03-02T09:15:00Z</issued><dc:subject>storage</dc:subject>
        <content type="text/html" mode="escaped"><![CDATA[{TEXT}]]></content></entry></feed>""".encode(),
    "JSON Feed": json.dumps({"language": "en-GB", "author": {"name": "Example Author"}, "items": [JSON_ITEM]}).encode(),
}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_entry(name):
    assert only(FORMATS[name]) == POST


TITLES = [
    ("<title>Q&amp;amp;A: it&amp;#8217;s done</title>", "Q&A: it’s done"),
    ("<title>Box&lt;str&gt; when n &lt; 3</title>", "Box<str> when n < 3"),
    ("<title>The &lt;a&gt; and &lt;br&gt; elements</title>", "The <a> and <br> elements"),
    ("<title>&lt;code&gt;Vec&lt;T&gt;&lt;/code&gt; inside</title>", "Vec<T> inside"),
    ("<title>\n Two\n lines </title>", "Two lines"),
    ("<title>Own</title><media:content url='a.png'><media:title>a.png</media:title></media:content>", "Own"),
    ("<description>We shipped the planner today. It is quick.</description>", "We shipped the planner today."),
    ("<title/><link>https://example.com/new-planner.html</link>", "New planner"),
]
LINKS = [
    ("<link>post</link>", "https://example.com/blog/post"),
    ("<link>//example.org/post</link>", "https://example.org/post"),
    ("<link>/?p=1&amp;amp;x=2</link>", "https://example.com/?p=1&x=2"),
    ("<link>http://localhost:4000/post</link>", "https://example.com/post"),
    ("<guid>https://example.com/p</guid>", "https://example.com/p"),
    ("<guid>post-12</guid>", ""),
    ("<link>javascript:go()</link>", ""),
    ("<atom:link rel='self' href='/a.atom'/><atom:link href='/a'/>", "https://example.com/a"),
    ("<link>https://example.net/~r/1</link><feedburner:origLink>/a</feedburner:origLink>", "https://example.com/a"),
    ("<enclosure url='https://example.com/1.mp3'/>", "https://example.com/1.mp3"),
]


@pytest.mark.parametrize(
    ("item", "title"),
    [
        *TITLES,
        ("<title><a href='/a'>In <b>an</b> anchor</a></title>", "In an anchor"),
        ("<title>Option<T> & n < 3</title>", "Option<T> & n < 3"),
        ("<title>Caf&eacute; &unknown; R&D</title>", "Café &unknown; R&D"),
    ],
)
def test_titles(item, title):
    assert only(rss(item)).title == title


@pytest.mark.parametrize(("item", "link"), LINKS)
def test_links(item, link):
    assert only(rss("<title>A</title>" + item)).link == link


@pytest.mark.parametrize(
    "body",
    [*(FORMATS[name] for name in FORMATS if "JSON" not in name), *(rss(item) for item, _ in TITLES)]
    + [rss("<title>A</title>" + item) for item, _ in LINKS],
    ids=lambda body: str(len(body)),
)
def test_feedparser_and_lxml_give_the_same_entries(body):
    assert build_feed(read_loosely(body), URL) == parse_feed(body, URL)


def test_relative_links_in_a_copy_mean_the_feeds_own_site():
    for url in ("feeds/copy.xml", "http://127.0.0.1:9/copy.xml"):
        assert only(rss("<link>post</link>"), url).link == "https://example.com/blog/post"


def test_a_feed_on_this_machine_may_link_to_it():
    for url in ("feeds/a.xml", "http://127.0.0.1:9/a.xml"):
        assert only(rss("<link>http://127.0.0.1:9/post</link>"), url).link == "http://127.0.0.1:9/post"


def test_a_description_that_is_the_title_is_no_text():
    entry = only(rss("<title>Our cache</title><description>Our cache</description>"))
    assert (entry.body, entry.excerpt) == ((), "")


def test_xml_base_nests():
    body = atom("<link xml:base='03/' href='a'/>", attributes="xml:base='https://example.org/x/'")
    assert only(body.replace(b"<entry>", b"<entry xml:base='../2026/'>")).link == "https://example.org/2026/03/a"


def test_a_link_blog_keeps_both_addresses():
    entry = only(atom("<link href='https://example.org/story'/><link rel='related' href='/linked/1'/>"))
    assert (entry.link, entry.related_link) == ("https://example.org/story", "https://example.com/linked/1")


def test_older_pages():
    assert parse_feed(rss(head="<atom:link rel='next' href='?page=2'/>"), URL).older_url == URL + "?page=2"
    assert parse_feed(atom(head="<link rel='prev-archive' href='/old'/>"), URL).older_url == "https://example.com/old"
    assert parse_feed(b'{"items": [], "next_url": "2.json"}', URL).older_url == "https://example.com/blog/2.json"


@pytest.mark.parametrize(
    ("written", "authors"),
    [
        ("one@example.com (Author One)", ["Author One"]),
        ("Author One &lt;one@example.com&gt;", ["Author One"]),
        ("one@example.com", []),
        ("By Author One and Author Two", ["Author One", "Author Two"]),
        ("Author One,Author Two, and Author Three", ["Author One", "Author Two", "Author Three"]),
        ("One, Author", ["One, Author"]),
        ("Author One, Staff Engineer", ["Author One, Staff Engineer"]),
        ("Author One (Example, Berlin)", ["Author One (Example, Berlin)"]),
        ("<name>Author One</name><title>Engineer</title>", ["Author One"]),
        ("&lt;a href='/one'&gt;Author One&lt;/a&gt;", ["Author One"]),
        ('{"name"=>"Author One", "email"=>""}', ["Author One"]),
        ('{"name"=>"", "email"=>""}', []),
    ],
)
def test_authors(written, authors):
    assert list(only(rss(f"<title>A</title><author>{written}</author>")).authors) == authors


def test_categories_come_once_each():
    written = ["Go", "go", "", "C++, C#", "Risk, Trust, &amp; Safety"]
    entry = only(rss("<title>A</title>" + "".join(f"<category>{name}</category>" for name in written)))
    assert entry.categories == ("Go", "C++", "C#", "Risk, Trust, & Safety")


@pytest.mark.parametrize(
    "place",
    [
        "<description>The text.</description>",
        "<description><p>The <b>text</b>.</p></description>",
        "<description><p>The<br>text.</description>",
        "<description>The text.</description>" + content("<img src='a.png'>"),
        "<description>A</description>" + content("The text."),
        "<media:group><media:description>The text.</media:description></media:group>",
        "<itunes:summary>The text.</itunes:summary>",
        "<body xmlns='http://www.w3.org/1999/xhtml'><script/><p>The text.</p></body>",
        "<atom:content mode='base64'>VGhlIHRleHQu</atom:content>",
    ],
)
def test_a_lone_text_is_the_body_wherever_it_is(place):
    entry = only(rss("<title>A</title>" + place))
    assert (entry.description, entry.body, entry.excerpt) == ("", (Block("paragraph", "The text."),), "The text.")


def test_a_cut_opening_is_no_description():
    html = "<h2>Start</h2><pre>ls</pre><p>" + "We moved hot keys into memory. " * 60 + "</p>"
    entry = only(rss("<title>A</title><description>We moved hot keys into mem [&#8230;]</description>" + content(html)))
    assert entry.description == ""
    assert entry.excerpt == " ".join(["We moved hot keys into memory."] * 19)


def test_text_that_many_items_share_is_boilerplate_unless_it_is_all_they_have():
    items = [f"<title>{n}</title>" + content(f"<p>We are hiring.</p><p>Post {n}.</p>") for n in range(4)]
    entries = parse_feed(rss(*items, "<title>Jobs</title>" + content("<p>We are hiring.</p>")), URL).entries
    assert [entry.excerpt for entry in entries] == ["Post 0.", "Post 1.", "Post 2.", "Post 3.", "We are hiring."]


def test_a_tagline_is_no_description():
    items = [
        f"<title>{n}</title><description>Our blog.</description>" + content(f"Post {n} is long.") for n in range(3)
    ]
    assert [entry.description for entry in parse_feed(rss(*items), URL).entries] == ["", "", ""]


def test_repeated_items_are_all_kept():
    assert len(parse_feed(rss(*["<title>A</title>"] * 3), URL).entries) == 3


GOOD = FORMATS["RSS 2.0"]


@pytest.mark.parametrize(
    "body",
    [
        b"\n\n<?xml version='1.0'?>" + GOOD,
        b"<br /><b>Notice</b>: undefined index<br />\n<?xml version='1.0'?>" + GOOD,
        b"<!-- an <rss> feed -->" + GOOD + b"<script src='a.js'></script>\0",
        b'<!DOCTYPE rss PUBLIC "-//Netscape Communications//DTD RSS 0.91//EN" "rss-0.91.dtd">' + GOOD,
        GOOD + GOOD.replace(b"Caches", b"Copy"),
        GOOD.replace(NAMESPACES.encode(), b""),
        GOOD.replace(b"&amp;", b"&"),
        GOOD.replace(b"</rss>", b""),
        GOOD.replace(b"</item>", b""),
        GOOD.replace(b"<item>", b"<item><enclosure url=a.mp3>"),
        GOOD.replace(b"<channel>", b"<channel><image><url>a.png</image>"),
        gzip.compress(GOOD, mtime=0),
        b"[notice] cache is cold\n" + GOOD,
        FORMATS["JSON Feed"].replace(b"]}]}", b',], "path": "C:\\data\\\'s"},]}'),
        b"Warning: deprecated\n"
        + b'{"version": "https://jsonfeed.org/version/1",'
        + FORMATS["JSON Feed"][1:]
        + b"<!---->",
    ],
    ids=range(15),
)
def test_a_slip_does_not_change_the_entry(body):
    assert parse_feed(body, URL).entries[0] == POST


def test_a_broken_item_may_hold_elements_named_like_feedparsers_keys():
    assert only(rss("<title>A</title></p><authors>x</authors><links>y</links>")).title == "A"


def test_a_broken_item_leaves_its_neighbours_alone():
    entries = parse_feed(
        rss("<title>A</title>", "<title>B</title></p><link>/b</link>", "<title>C</title>"), URL
    ).entries
    assert [(entry.title, entry.link) for entry in entries] == [("A", ""), ("B", "https://example.com/b"), ("C", "")]


@pytest.mark.parametrize("damage", ["", "</p>"], ids=["lxml", "feedparser"])
def test_entities_are_never_expanded(tmp_path, damage):
    (private := tmp_path / "private.txt").write_text("private")
    doctype = f'<!DOCTYPE rss [\n<!ENTITY a "aaaa">\n<!ENTITY b "&a;&a;">\n<!ENTITY c SYSTEM "{private.as_uri()}">\n]>'
    assert only(doctype.encode() + rss(f"<title>&a; &b; &c;</title>{damage}")).title == "&a; &b; &c;"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b" \n", "empty"),
        (b"<!DOCTYPE html><html><title>Home</title></html>", 'an HTML page titled "Home", not a feed'),
        (b"<html><title>Just a moment...</title></html>", "checks for bots"),
        (b"<html><body><pre>" + GOOD + b"</pre></body></html>", "an HTML page"),
        (b"<opml><body/></opml>", "an OPML list"),
        (b"<Error><Code>Denied</Code></Error>", "root is <Error>"),
        (b"Rate limit exceeded", 'starts "Rate limit exceeded"'),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "binary data"),
        (GOOD[: GOOD.index(b"queues")], "cut short: it stops at line 3"),
        (atom("<title>A</title><feedburner:origLink>/a</feedburner:origLink>")[:-10], "cut short"),
        (b'{"items": [\n{"title": "A', "cut short"),
        (b'{"items":\n[}]}', "not valid JSON at line 2"),
        (b'{"error": "gone"}', "not a JSON Feed"),
        (b"[" * 100_000, "nested too deeply"),
        (rss("<a>" * 300 + "</a>" * 300), "nested more than 256 deep"),
        (rss("<title>A</title></p>" + "<a/>" * 3000), "not well-formed XML at line 3"),
        (rss(*[""] * 50_001), "the limit is 50,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_feed_says_why(body, cause):
    with pytest.raises(FeedError, match=re.escape(cause)):
        parse_feed(body, URL)


def test_a_feed_may_be_empty():
    assert parse_feed(rss(), URL).entries == parse_feed(b"<feed/>", URL).entries == ()


def test_a_twenty_megabyte_feed_with_a_picture_inside():
    picture = "<img src='data:image/png;base64," + "A" * 20_000_000 + "'>"
    assert only(rss("<title>A</title>" + content(picture + "<p>After.</p>"))).excerpt == "After."


PIECES = [
    b"<",
    b">",
    b"&",
    b'"',
    b"]]>",
    b"<![CDATA[",
    b"</item>",
    b"<item>",
    b"&#0;",
    b"\xff",
    b"\\ud800",
    b"<a:b>",
    b"{",
]


@settings(derandomize=True, deadline=None, database=None, max_examples=500)
@given(
    st.sampled_from([b"", *FORMATS.values()]),
    st.lists(st.tuples(st.integers(0, 900), st.integers(0, 9), st.sampled_from(PIECES) | st.binary()), max_size=4),
)
def test_no_bytes_crash_the_parser_or_leak_controls(body, edits):
    for at, removed, added in edits:
        body = body[:at] + added + body[at + removed :]
    try:
        entries = parse_feed(body, URL).entries
    except FeedError as error:
        assert str(error)
        return
    for entry in entries:
        fields = [entry.guid, entry.link, entry.title, entry.excerpt, *entry.authors, *entry.categories]
        assert not re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ".join(fields + [b.text for b in entry.body]))
