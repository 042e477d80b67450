"""Which addresses may be a blog's posts, by the address alone."""

import re
from dataclasses import dataclass
from datetime import datetime
from fnmatch import fnmatchcase
from functools import cached_property
from urllib.parse import unquote, urlsplit

from digest_assets.feeds.formats.dates import parse_date
from digest_assets.text.links import host_of, link_key, site_of
from digest_assets.text.words import word_set

AUTO = "auto"

_INDEX_FILE = re.compile(r"/index\.(?:html?|php)(?=$|\?)")
_PAGE_SUFFIX = re.compile(r"\.(?:html?|php|aspx?)$")
_FILE = re.compile(r"\.(?:xml|rss|atom|json|txt|md|pdf|zip|gz|png|jpe?g|gif|svg|webp|mp[34]|css|ipynb|ics)$")
_PAGING_PATH = re.compile(r"/(?:page[/_-]?|index)(\d{1,4})$")
_PAGING_QUERY = re.compile(r"(?:^|&)(?:\w+[_-])?(?:page|paged|pg)=(\d{1,4})(?:&|$)")
_POST_QUERY = re.compile(r"(?:^|&)(?:p|id|post|post_?id|slug|article|entry)=")
_DATED_PATH = re.compile(r"/((?:19|20)\d\d)[/-](\d\d?)[/-](\d\d?)[/-]")
_YEARS_ARCHIVE = re.compile(r"(?:[^\d/]+/)*(?:19|20)\d\d(?:/\d\d?){0,2}")
_LOCALE = re.compile(
    r"(?:ar|cs|da|de|en|es|fa|fi|fr|he|hi|hu|id|it|ja|jp|ko|kr|nl|no|pl|pt|ro|ru|sv|th|tr|uk|vi|zh|cn)(?:[-_][a-z]{2,4})?"
)
_INDEXES = word_set("tag tags tagged category categories author authors label labels")
_NAMED_INDEX = re.compile(r"(?:blog|post|news|article)s?[-_](?:tags?|categor(?:y|ies)|authors?|topics?)")
# These are indexes too, but some blogs keep their posts a level further down.
_SHALLOW_INDEXES = word_set("topic topics series collection collections contributors people team user users profile")
_STANDING = word_set(
    """404 about about-me about-us all archive archives articles blog careers code-of-conduct colophon community contact
    contact-us cookie-policy cookies cv disclaimer faq feed genindex home impressum imprint legal license links login
    news newsletter now posts pricing privacy privacy-policy projects resume rss search sign-in sign-up signin signup
    sitemap subscribe talks terms terms-of-service terms-of-use uses"""
)
_OTHER_SECTIONS = word_set(
    """about api careers company contact customers doc docs documentation download downloads event events features
    integrations jobs legal partners policies pricing product products projects shop solutions store support use-cases
    webinar webinars"""
)
_BLOG_WORD = re.compile(r"blogs?\b|\b(?:posts?|news|articles?|writings?|essays|notes|engineering|journal|stories)\b")
# A listing by one of these names has all of its site's posts, wherever they are kept.
_MAIN_LISTINGS = word_set("blog blogs posts articles archive archives writing")


@dataclass(frozen=True)
class Card:
    """A link that may be a post. One from a sitemap has only its address."""

    url: str
    title: str = ""
    date: datetime | None = None
    teaser: str = ""


def page_key(url: str) -> str:
    """What all links to one page share."""
    return link_key(_INDEX_FILE.sub("/", url.partition("#")[0]))


def page_number(url: str) -> int | None:
    """Which page of a listing this is, if the address says."""
    paging = _PAGING_PATH.search("/" + "/".join(_segments(url))) or _PAGING_QUERY.search(urlsplit(url).query)
    return int(paging[1]) if paging else None


def date_in_address(url: str) -> datetime | None:
    dated = _DATED_PATH.search(urlsplit(url).path)
    return parse_date("-".join(dated.groups())) if dated else None


def folder_of(url: str) -> str:
    """The first folder, with all years as one; "" at the top."""
    segments = _segments(url)
    return re.sub(r"\d+", "0", segments[0]) if len(segments) > 1 else ""


def is_pattern(rule: str) -> bool:
    return rule.startswith(("/", "http://", "https://"))


def _segments(url: str) -> list[str]:
    path = _PAGE_SUFFIX.sub("", _INDEX_FILE.sub("/", unquote(urlsplit(url).path).lower()))
    return [segment for segment in path.split("/") if segment]


@dataclass(frozen=True)
class Scope:
    listing: str
    rule: str = AUTO  # or an address pattern, or a CSS selector

    @cached_property
    def _folder(self) -> list[str]:
        return [part for part in _PAGING_PATH.sub("", "/" + "/".join(_segments(self.listing))).split("/") if part]

    @property
    def selector(self) -> str:
        return "" if self.rule == AUTO or is_pattern(self.rule) else self.rule

    @property
    def is_whole_site(self) -> bool:
        return all(map(_LOCALE.fullmatch, self._folder))

    def in_blog_folder(self, url: str) -> bool:
        """Whether the address is in a folder that is named like a blog's."""
        return any(_BLOG_WORD.search(segment) for segment in _segments(url)[:-1])

    def holds(self, url: str) -> bool:
        """Whether the address is below the listing's."""
        return host_of(url) == host_of(self.listing) and _segments(url)[: len(self._folder)] == self._folder

    def admits(self, url: str) -> bool:
        """False for other sites, files, and tag, author, paging, product and standing pages."""
        if site_of(url) != site_of(self.listing) or page_key(url) == page_key(self.listing):
            return False
        parts, segments = urlsplit(url), _segments(url)
        rest = segments[len(self._folder) :] if self.holds(url) else segments
        if page_number(url) is not None or (rest and _FILE.search(rest[-1])):
            return False
        if not rest and not _POST_QUERY.search(parts.query):
            return False
        if _INDEXES.intersection(rest) or any(_NAMED_INDEX.fullmatch(segment) for segment in rest[:-1]):
            return False
        if is_pattern(self.rule):
            address = parts.path if self.rule.startswith("/") else f"{parts.scheme}://{parts.netloc}{parts.path}"
            pattern = self.rule.rstrip("/") if "*" in self.rule else self.rule.rstrip("/") + "/*"
            return fnmatchcase(unquote(address).rstrip("/") + (parts.query and f"?{parts.query}"), unquote(pattern))
        return not rest or bool(self.selector) or not self._is_standing(url, rest)

    def _is_standing(self, url: str, rest: list[str]) -> bool:
        if _YEARS_ARCHIVE.fullmatch("/".join(rest)):
            return True
        if date_in_address(url):
            return False
        if _LOCALE.fullmatch(rest[0]) and len(rest) == 1:
            return True
        if rest[-1] in _STANDING | _SHALLOW_INDEXES or rest[-1].startswith("@") or _SHALLOW_INDEXES & {*rest[-2:-1]}:
            return True
        # Below a blog's own folder, "product" is one of its categories.
        first = rest[1] if _LOCALE.fullmatch(rest[0]) else rest[0]
        return first in _OTHER_SECTIONS and (self.is_whole_site or not self.holds(url))

    def admits_unlisted(self, url: str, folders: set[str]) -> bool:
        """For an address that only a sitemap gives. `folders` are those of the posts in the listing."""
        if is_pattern(self.rule):
            return self.admits(url)
        if host_of(url) != host_of(self.listing) or not self.admits(url):
            return False
        if not self.holds(url):
            name = "/".join(self._folder)
            return name in _MAIN_LISTINGS and name not in folders and folder_of(url) in folders
        if self.is_whole_site and folders and not self._folder:
            is_likely = folder_of(url) in folders or self.in_blog_folder(url) or date_in_address(url)
            return bool(is_likely) and (folder_of(url) in folders or not _LOCALE.fullmatch(folder_of(url)))
        return not any(map(_LOCALE.fullmatch, _segments(url)[len(self._folder) : -1][:1]))  # a translation
