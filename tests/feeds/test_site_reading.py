"""Listings, sitemaps and pages in the shapes that generators give them."""

import json
from datetime import datetime

import pytest
from selectolax.lexbor import LexborHTMLParser

from digest_assets.errors import FeedError
from digest_assets.feeds.pages.facts import read_facts
from digest_assets.feeds.sites.listing import read_listing
from digest_assets.feeds.sites.posts import from_page
from digest_assets.feeds.sites.scope import Card, Scope
from digest_assets.feeds.sites.sitemap import read_sitemap
from tests.support import prose

SITE = "https://moth.example"
BLOG = f"{SITE}/blog/"
POSTS = [("sharding", "Sharding the ledger", 9), ("queues", "Queues that never fill", 5), ("cold", "Cold starts", 2)]
CHROME = """<header><a href="/">Moth</a><a href="/lamp">Lamp</a></header>
<div class="menu"><a href="/why">Why Moth</a></div>
<main><h1>Blog</h1>{}</main><footer><a href="/status">Status</a><p>Built on March 30, 2026</p></footer>"""
CARDS = {
    "list": '<li><span>Mar {day}, 2026</span><h3><a href="{url}">{title}</a></h3></li>',
    "bare list": '<li><time datetime="2026-03-0{day}">{day} Mar</time> <a href="{url}">{title}</a></li>',
    "table": '<table><tr><td>2026-03-0{day}</td><td><a href="{url}">{title}</a></td></tr></table>',
    "date before a dash": '<li><p>0{day} March 2026 - <a href="{url}">{title}</a></p></li>',
    "empty link over the card": '<article><header><h2>{title}</h2></header>'
    '<footer><span>March {day}, 2026</span></footer>'
    '<a aria-label="post link to {title}" href="{url}"></a></article>',
    "link around the card": '<div class="w-dyn-item"><a href="{url}"><div>Product updates</div><div>March {day}, 2026'
    '</div><div class="card-title">{title}</div>'
    '<p>A teaser that is a good deal longer than any title is.</p></a></div>',
    "paragraphs in a link": '<div><a href="{url}"><div><p>Infra</p></div><div><p>{title}</p></div>'
    '<p>Mar {day}, 2026</p></a></div>',
    "date in pieces": '<div><a href="{url}"><h2>{title}</h2></a><p><b>{day}</b><i>Mar</i><i>2026</i></p></div>',
    "read more": '<div><a href="/blog/infra-{day}">Infra</a><h4>{title}</h4><p>{day}. März 2026</p>'
    '<a class="on" href="{url}">Read more</a></div>',
    "author and links in the teaser": '<div><a href="{url}"><img></a><h2><a href="{url}#top">{title}</a></h2>'
    '<a href="/jo-{day}">Jo</a> <span>Updated: <time datetime="2026-03-20">20 March</time></span>'
    '<time datetime="2026-03-0{day}T00:00:00Z"></time>'
    '<p>See <a href="/blog/earlier-{day}">an earlier post</a>.</p></div>',
    "east asian date": '<div><a href="{url}">{title}</a><span>2026年3月{day}日</span></div>',
}  # fmt: skip


def listing(html, rule="auto", url=BLOG):
    return read_listing(html.encode(), "", Scope(url, rule), url)


def json_ld(thing):
    return f'<script type="application/ld+json">{json.dumps(thing)}</script>'


@pytest.mark.parametrize("folder", ["/blog/", "/", "/2026/03/"])
@pytest.mark.parametrize("shape", CARDS)
def test_cards_give_address_title_and_date(shape, folder):
    cards = [CARDS[shape].format(url=f"{folder}{slug}-notes/", title=title, day=day) for slug, title, day in POSTS]
    found = listing(CHROME.format("".join(cards) + '<a href="/blog/page/2/">2</a>'))
    assert [(card.url, card.title, card.date) for card in found.cards] == [
        (f"{SITE}{folder}{slug}-notes/", title, datetime(2026, 3, day)) for slug, title, day in POSTS
    ]
    assert found.older_url == f"{BLOG}page/2/"


def test_structured_data_lists_posts_that_the_page_does_not_show():
    post = {"@type": "BlogPosting", "url": "/blog/a", "headline": "Q &amp; A", "datePublished": "2026-03-02T10:00Z"}
    product = {"@type": "ListItem", "item": {"@type": "Product", "url": "/blog/b", "name": "Lamp"}}
    html = json_ld({"@graph": [{"@type": "Blog", "blogPost": [post]}, {"itemListElement": [product]}]})
    assert listing(html).cards == [Card(f"{BLOG}a", "Q & A", datetime(2026, 3, 2, 10))]


@pytest.mark.parametrize("rule", [".odd", "div.odd a", "/x/*", "/x/", f"{SITE}/x/*"])
def test_a_rule_picks_links_from_anywhere_on_the_page(rule):
    html = (
        '<nav><div class="odd"><a href="/x/one">One</a><a href="/x/tags/a">A</a></div></nav><a href="/blog/two">Two</a>'
    )
    assert [card.url for card in listing(html, rule).cards] == [f"{SITE}/x/one"]


@pytest.mark.parametrize(
    "path",
    [
        "/blog",
        "/blog/index.html",
        "/blog/tags/go/",
        "/tag/go.html",
        "/blog/category/a/b",
        "/blog/authors/jo",
        "/team/jo",
        "/@jo",
        "/blog/page/2",
        "/page3/",
        "/blog/index2.html",
        "/blog/?page=2",
        "/blog/?topic=go",
        "/blog/2025/",
        "/blog/archive/2025/03/",
        "/blog/topics/go",
        "/about/",
        "/blog/about",
        "/product/lamp",
        "/de/pricing/teams",
        "/docs/start",
        "/blog/rss.xml",
        "/blog-category/go",
        "/fr/",
        "/",
    ],
)
def test_indexes_and_standing_pages_are_never_posts(path):
    assert not Scope(BLOG).admits(SITE + path)


@pytest.mark.parametrize(
    "path",
    ["/blog/product/lamp-2", "/archives/312", "/blog/?p=7", "/blog/topics/go/generics", "/events/2026/03/02/recap"],
)
def test_posts_may_have_such_words_in_their_address(path):
    assert Scope(BLOG).admits(SITE + path)


def sitemap(kind, entry, paths):
    entries = "".join(f"<{entry}><loc> {path if '//' in path else SITE + path} </loc></{entry}>" for path in paths)
    return f'\n<?xml version="1.0"?><{kind} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{kind}>'.encode()


def test_a_sitemap_gives_only_the_blogs_own_pages_in_its_own_language():
    paths = [
        "/blog/a",
        "/blog/ja/a",
        "/ja/blog/a",
        "/lamp",
        "/blog/tags/a",
        "https://other.example/blog/a",
        "file:///blog/a",
    ]
    assert read_sitemap(sitemap("urlset", "url", paths), Scope(BLOG), {"blog"}, SITE).pages == [f"{BLOG}a"]
    assert read_sitemap(sitemap("urlset", "url", paths), Scope(f"{SITE}/"), {"blog"}, SITE).pages[-1] == f"{BLOG}a"
    index = sitemap("sitemapindex", "sitemap", ["/sitemap-0.xml", "/sitemap-pages.xml", "/wp-sitemap-posts-post-1.xml"])
    found = read_sitemap(index, Scope(BLOG), set(), SITE).sitemaps
    assert found == [f"{SITE}/wp-sitemap-posts-post-1.xml", f"{SITE}/sitemap-0.xml"]


def test_a_sitemap_adds_posts_from_another_folder_only_for_the_sites_main_listing():
    pages = sitemap("urlset", "url", ["/post/a", "/post-category/go", "/lamp"])
    assert read_sitemap(pages, Scope(BLOG), {"post"}, SITE).pages == [f"{SITE}/post/a"]
    assert read_sitemap(pages, Scope(f"{SITE}/engineering"), {"post"}, SITE).pages == []


def test_limits_are_named():
    with pytest.raises(FeedError, match="50,001 addresses; the limit is 50,000"):
        read_sitemap(sitemap("urlset", "url", ["/a"] * 50_001), Scope(BLOG), set(), SITE)
    with pytest.raises(FeedError, match="10,001 links; the limit is 10,000"):
        listing('<a href="/a">a</a>' * 10_001)
    with pytest.raises(FeedError, match="limit of 8 MB"):
        listing(" " * (2**23 + 1))


@pytest.mark.parametrize(
    ("html", "title"),
    [
        ('<title>Hi | The Long Moth Blog</title><h1><a href="/">The Long Moth Blog</a></h1><h2>Hi</h2>', "Hi"),
        ("<title>Moth - Cold starts</title><h1><a href='/'>Moth</a></h1><h1>Cold starts</h1>", "Cold starts"),
        ("<title>Why C# — Moth docs</title><h1>Why C#<a href='#why'>#</a></h1>", "Why C#"),
        ("<title>10 tips for search engines | Moth</title><h1>Cold<br>starts</h1>", "Cold starts"),
        ("<title>Cold starts - Moth</title><meta property='og:site_name' content='Moth'>", "Cold starts"),
    ],
)
def test_the_title_is_the_posts_without_the_sites_name(html, title):
    assert read_facts(LexborHTMLParser(html)).title == title


def test_structured_data_gives_author_date_and_description():
    article = {"@type": "Article", "datePublished": "2026-03-02T10:00:00+01:00", "author": {"@id": "#jo"}}
    head = (
        json_ld({"@graph": [article, {"@id": "#jo", "name": "Jo Moth"}]}) + '<meta name="description" content="Why.">'
    )
    facts = read_facts(LexborHTMLParser(head))
    assert (facts.authors, facts.stated, facts.description) == (("Jo Moth",), datetime(2026, 3, 2, 9), "Why.")


TEXT = f"<p>{prose(1)}</p>"
INDEX = "".join(CARDS["list"].format(url=f"/blog/{slug}", title=title, day=day) for slug, title, day in POSTS)
STATED = '<meta property="og:type" content="article"><meta property="article:published_time" content="2026-03-02">'


@pytest.mark.parametrize(
    ("path", "head", "body", "date"),
    [
        ("/blog/a", "", f"<p>Posted on March 2nd, 2026</p>{TEXT}{INDEX}", datetime(2026, 3, 2)),
        ("/blog/a", "", f"<p>Last updated on March 2, 2026</p>{TEXT}", None),
        ("/blog/a", "", f"<p>It all began when we met on 2 March 2026 in a cafe.</p>{TEXT}", None),
        ("/a", STATED, f"<p>2 March 2026</p>{TEXT}", datetime(2026, 3, 2)),
        ("/a", STATED, TEXT, "no post"),
        ("/blog/a", "", f"<p>It broke on <em>March 2, 2026</em>. {prose(1)}</p>", None),
        ("/a", "", TEXT, "no post"),
        ("/a", json_ld({"@type": "Article", "datePublished": "2026-03-02"}), TEXT, "no post"),
        ("/blog/infra", "", TEXT + INDEX, "no post"),
        ("/blog/infra", "", INDEX + TEXT, "no post"),
        ("/blog/lamp", json_ld({"@type": "Product"}), TEXT, "no post"),
    ],
)
def test_a_page_that_no_listing_dates_must_show_that_it_is_a_post(path, head, body, date):
    html = f"<title>Cold starts</title>{head}<main><h1>Cold starts</h1>{body}</main>"
    post = from_page(html.encode(), "", Card(SITE + path), Scope(f"{SITE}/"), "")
    assert (post.date if post else "no post") == date


def test_the_listings_date_overrules_the_time_of_a_build():
    card = Card(f"{BLOG}a", "Cold starts", datetime(2024, 1, 5))
    post = from_page(f"{STATED}<h1>Cold starts</h1>{TEXT}".encode(), "", card, Scope(BLOG), "")
    assert post.date == card.date and post.blocks
