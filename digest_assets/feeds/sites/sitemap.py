"""Reads a sitemap, or an index of sitemaps."""

import re
from typing import NamedTuple

from lxml import etree

from digest_assets.errors import FeedError
from digest_assets.feeds.sites.scope import Scope
from digest_assets.text.links import clean_link, site_of

MAX_SITEMAP_MEGABYTES = 50  # as in the sitemap protocol
MAX_ADDRESSES = 50_000

# WordPress, Yoast and Ghost name each sitemap after what it lists.
_OF_OTHER_PAGES = re.compile(
    r"(?<![a-z])(?:pages?|tags?|categor(?:y|ies)|authors?|users|taxonomies|products?)(?![a-z])"
)
_OF_POSTS = re.compile("post|blog|news|article")


class Sitemap(NamedTuple):
    pages: list[str]  # that may be posts, the last changed first
    sitemaps: list[str]  # the likeliest to hold posts first


def read_sitemap(content: bytes, scope: Scope, folders: set[str], url: str) -> Sitemap:
    """`lastmod` only orders the pages: a rebuild or a corrected typo changes it, so it is no date of publication."""
    parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True)
    try:
        root = etree.fromstring(content.lstrip(), parser)
    except etree.XMLSyntaxError:
        root = None
    kind = root.tag.rpartition("}")[2] if root is not None else ""
    if root is None or kind not in ("urlset", "sitemapindex"):
        return Sitemap([], [])
    if len(root) > MAX_ADDRESSES:
        raise FeedError(f"it has {len(root):,} addresses; the limit is {MAX_ADDRESSES:,}")
    listed = [
        ((entry.findtext("{*}lastmod") or "").strip(), link)
        for entry in root.iterchildren(etree.Element)
        if (link := clean_link(entry.findtext("{*}loc") or "", url)) and site_of(link) == site_of(scope.listing)
    ]
    links = [link for _, link in sorted(listed, reverse=True)]
    if kind == "urlset":
        return Sitemap([link for link in links if scope.admits_unlisted(link, folders)], [])
    links = [link for link in links if not _OF_OTHER_PAGES.search(link.rpartition("/")[2].partition("?")[0])]
    return Sitemap([], sorted(links, key=lambda link: (not _OF_POSTS.search(link.split("/", 3)[-1]), len(link))))
