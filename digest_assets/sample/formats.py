"""Writes a sample blog as RSS 2.0, Atom or JSON Feed, or as a page that lists its posts."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from email.utils import format_datetime
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

_RSS_MODULES = {
    "xmlns:content": "http://purl.org/rss/1.0/modules/content/",
    "xmlns:dc": "http://purl.org/dc/elements/1.1/",
}


class Post(NamedTuple):
    title: str
    url: str
    author: str
    published: datetime
    html: str  # "" where the blog gives only teasers
    categories: Sequence[str] = ()
    description: str = ""  # plain text


class Blog(NamedTuple):
    key: str
    name: str
    company: str
    site_url: str
    tagline: str
    format: Literal["rss", "atom", "json", "listing"]
    posts: list[Post]  # newest first
    truncated: bool = False


def feed_text(blog: Blog) -> str:
    text = {"rss": _rss, "atom": _atom, "json": _json_feed, "listing": _listing}[blog.format](blog)
    if blog.truncated:
        # Cut in the feed's header, so that a forgiving parser has no item to salvage.
        return text[: text.index(blog.tagline) + len(blog.tagline) // 2]
    return text


def _rss(blog: Blog) -> str:
    root = Element("rss", {"version": "2.0", **_RSS_MODULES})
    channel = SubElement(root, "channel")
    _add(channel, "title", blog.name)
    _add(channel, "link", blog.site_url)
    _add(channel, "description", blog.tagline)
    _add(channel, "language", "en")
    for post in blog.posts:
        item = SubElement(channel, "item")
        _add(item, "title", post.title)
        _add(item, "link", post.url)
        _add(item, "guid", post.url)
        _add(item, "pubDate", format_datetime(post.published.replace(tzinfo=UTC)))
        _add(item, "dc:creator", post.author)
        for category in post.categories:
            _add(item, "category", category)
        _add(item, "description", post.description)
        _add(item, "content:encoded", post.html)
    return _xml(root)


def _atom(blog: Blog) -> str:
    root = Element("feed", {"xmlns": "http://www.w3.org/2005/Atom", "xml:lang": "en"})
    _add(root, "title", blog.name)
    _add(root, "subtitle", blog.tagline)
    _add(root, "id", blog.site_url)
    SubElement(root, "link", href=blog.site_url)
    _add(root, "updated", _rfc3339(blog.posts[0].published))
    for post in blog.posts:
        entry = SubElement(root, "entry")
        _add(entry, "title", post.title)
        SubElement(entry, "link", href=post.url)
        _add(entry, "id", post.url)
        _add(entry, "published", _rfc3339(post.published))
        _add(entry, "updated", _rfc3339(post.published))
        _add(SubElement(entry, "author"), "name", post.author)
        for category in post.categories:
            SubElement(entry, "category", term=category)
        _add(entry, "summary", post.description)
        _add(entry, "content", post.html, type="html")
    return _xml(root)


def _json_feed(blog: Blog) -> str:
    feed = {
        "version": "https://jsonfeed.org/version/1.1",
        "title": blog.name,
        "home_page_url": blog.site_url,
        "description": blog.tagline,
        "language": "en",
        "items": [_json_item(post) for post in blog.posts],
    }
    return json.dumps(feed, ensure_ascii=False, indent=2) + "\n"


def _json_item(post: Post) -> dict[str, object]:
    item = {
        "id": post.url,
        "url": post.url,
        "title": post.title,
        "date_published": _rfc3339(post.published),
        "authors": [{"name": post.author}],
        "tags": post.categories,
        "summary": post.description,
        "content_html": post.html,
    }
    return {key: value for key, value in item.items() if value}


def _listing(blog: Blog) -> str:
    root = Element("html", lang="en")
    _add(SubElement(root, "head"), "title", blog.name)
    body = SubElement(root, "body")
    _add(body, "h1", blog.name)
    for post in blog.posts:
        card = SubElement(body, "article")
        _add(SubElement(card, "h2"), "a", post.title, href=post.url)
        _add(card, "time", f"{post.published:%d %B %Y}", datetime=_rfc3339(post.published))
        _add(card, "p", post.description)
    indent(root)
    return f"<!doctype html>\n{tostring(root, encoding='unicode', method='html')}\n"


def _add(parent: Element, tag: str, text: str, **attributes: str) -> None:
    if text:
        SubElement(parent, tag, attributes).text = text


def _xml(root: Element) -> str:
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'


def _rfc3339(moment: datetime) -> str:
    return f"{moment:%Y-%m-%dT%H:%M:%SZ}"
