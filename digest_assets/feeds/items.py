"""Raw items to clean entries, by the same rules whichever reader gave them: address, authors, categories and text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from digest_assets.feeds.characters import one_line
from digest_assets.feeds.content.boilerplate import mark_repeated_text, mark_stock_text
from digest_assets.feeds.content.excerpts import Anchor, excerpt_of, opening, own_description, own_links, text_length
from digest_assets.feeds.content.markup import to_blocks, to_line
from digest_assets.feeds.formats.dates import parse_date
from digest_assets.feeds.formats.raw import RawFeed, RawItem, RawText
from digest_assets.records import Block, ParsedEntry, ParsedFeed
from digest_assets.text.blocks import clip
from digest_assets.text.links import clean_link, host_of, link_key, site_of
from digest_assets.text.slugs import short_hash

_ESCAPED_AMPERSAND = re.compile(r"&(?:amp|#0?38|#x26);")
_PROXY_HOSTS = ("feedproxy.google.com", "feeds.feedburner.com", "feeds.feedblitz.com", "tracking.feedpress.it")
_DEVELOPMENT_LINK = re.compile(r"https?://(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])(?::\d+)?(?=/|$)")
MAX_NAME_CHARS = 100
MAX_AUTHORS = 30
MAX_CATEGORIES = 50

_ADDRESS = re.compile(r"(?<![^\s(<\[,])[(<\[]?(?:(?:mailto:)?[\w.+-]+@[\w-]+(?:\.[\w-]+)*|https?://[^\s)>\]]+)[)>\]]?")
_NAME_IN_RECORD = re.compile(r"""name["']? ?(?:=>|:) ?["']([^"']+)""")
_BYLINE = re.compile(r"(?:(?:written|posted) )?by:? ", re.I)
_JOINER = re.compile(r" ?[;、] ?|,? (?:and|&|und) |, ?")
_NOT_A_PERSON = re.compile(
    r"\b(?:team|inc|ltd|llc|gmbh|jr|sr|ph\.?d|engineer(?:ing)?|manager|director|officer|scientist|architect|lead|head"
    r"|president|founder|advocate|developer|research|development|university|foundation|vp|ceo|cto)\b",
    re.I,
)
_NOBODY = frozenset({"", "unknown", "anonymous", "admin", "administrator", "none", "null", "undefined", "n/a"})
MAX_TITLE_CHARS = 300
MAX_GUID_CHARS = 1000
DERIVED_TITLE_CHARS = 90

_LANGUAGE = re.compile(r"[a-z]{2,3}(?:-[a-z0-9]{2,8}){0,2}(?![a-z])")
_FIRST_SENTENCE = re.compile(r".{15,}?(?:[.!?](?<!et al\.)(?= [^a-z]|$)|[。！？])")


@dataclass(frozen=True, slots=True)
class FeedAddresses:
    site: str
    base: str  # what relative links are resolved against
    older: str
    public: str  # where the feed was fetched, unless that is a file or this machine

    @classmethod
    def of(cls, head: RawItem, url: str) -> "FeedAddresses":
        fetched = clean_link(url) if "://" in url else ""
        own = _first(head, "self", fetched)
        stated_base = clean_link(head.base, own or fetched)
        site = _first(head, "alternate", stated_base or own or fetched)
        # A copy of a feed (a file, a mirror, a proxy) still means the site that it names.
        homes = [address for address in (fetched, own) if address and (not site or host_of(address) == host_of(site))]
        base = (own if not site else "") or next(iter(homes), "") or _as_folder(site)
        older_base = fetched or own or base
        older = _first(head, "prev-archive", older_base) or _first(head, "next", older_base)
        public = "" if _DEVELOPMENT_LINK.match(fetched) else fetched
        return cls(_published(site, public), base, older, public)


def item_links(item: RawItem, feed: FeedAddresses) -> tuple[str, str]:
    """The item's own address, and a link blog's other address for it."""
    base = (item.base and clean_link(item.base, feed.base)) or feed.base
    link = _first(item, "original", base) or _first(item, "alternate", base)
    is_address = item.guid_may_be_link and item.guid.startswith(("http://", "https://", "/"))
    permalink = clean_link(item.guid, base) if is_address else ""
    related = _first(item, "related", base) or _first(item, "via", base)
    if permalink and host_of(link) in _PROXY_HOSTS:
        link = permalink
    if not link:
        written_guid = clean_link(item.guid) if item.guid.startswith("http") else ""
        link = permalink or related or written_guid or _first(item, "enclosure", base)
    elif not related and permalink and site_of(permalink) == site_of(feed.site) != site_of(link):
        related = permalink
    link = _published(link, feed.public)
    is_elsewhere = related and site_of(related) != site_of(link) and link_key(related) != link_key(link)
    return link, related if is_elsewhere else ""


def _published(link: str, public: str) -> str:
    """A static site is sometimes built with its preview address, such as http://localhost:4000/."""
    local = _DEVELOPMENT_LINK.match(link) if public else None
    return clean_link("/" + link[local.end() :].lstrip("/"), public) if local else link


def _first(item: RawItem, rel: str, base: str) -> str:
    """The first usable link of a relation, web pages before other types."""
    candidates = [link for link in item.links if link.rel == rel]
    if len(candidates) > 1:
        candidates.sort(key=lambda link: bool(link.media_type) and "html" not in link.media_type)
    for link in candidates:
        if address := clean_link(_ESCAPED_AMPERSAND.sub("&", link.href), base):
            return address
    return ""


def _as_folder(site: str) -> str:
    """`https://example.com/blog` means the folder."""
    last = site.rpartition("/")[2]
    return site + "/" if last and "." not in last and "?" not in site else site


def clean_authors(written: Iterable[str]) -> tuple[str, ...]:
    return _distinct((name for text in written for name in _people(text[:1000])), MAX_AUTHORS)


@lru_cache(maxsize=2048)
def _people(written: str) -> tuple[str, ...]:
    """Mail addresses are left out, since authors are published."""
    text = to_line(RawText(written))
    if text.startswith("{"):  # a template printed the author's whole record
        text = ", ".join(_NAME_IN_RECORD.findall(text))
    elif text.startswith('["'):
        text = "; ".join(text.split('"')[1::2])
    if "@" in text or "://" in text:
        text = " ".join(_ADDRESS.sub("", text).split())
    text = text.strip(' ,;-"')
    if text.startswith("(") and text.endswith(")"):
        text = text[1:-1].strip()
    if byline := _BYLINE.match(text):
        text = text[byline.end() :]
    names = [name.strip(' "') for name in _JOINER.split(text)]
    # "Doe, Jane", "Smith & Sons" and "Jane Doe, Staff Engineer" are each one author.
    is_list = len(names) > 2 or ";" in text or "、" in text or all(" " in name for name in names)
    if not is_list or _NOT_A_PERSON.search(text) or any(name.count("(") != name.count(")") for name in names):
        names = [text]
    return tuple(name[:MAX_NAME_CHARS].rstrip() for name in names if name.lower() not in _NOBODY)


def clean_categories(written: Iterable[str]) -> tuple[str, ...]:
    return _distinct((name for text in written for name in _labels(text[:1000])), MAX_CATEGORIES)


@lru_cache(maxsize=8192)
def _labels(written: str) -> tuple[str, ...]:
    text = to_line(RawText(written))
    # "a,b,c" and "a, b, c" are lists; "Security, Identity, & Compliance" is one name.
    is_list = "," in text and not any(joiner in text for joiner in (" & ", " and ", "("))
    labels = [label.strip().removeprefix("#") for label in (text.split(",") if is_list else [text])]
    return tuple(label for label in labels if 0 < len(label) <= MAX_NAME_CHARS and "://" not in label)


def _distinct(names: Iterable[str], most: int) -> tuple[str, ...]:
    found: dict[str, str] = {}
    for name in names:
        found.setdefault(name.casefold(), name)
        if len(found) == most:
            break
    return tuple(found.values())


class _Text(NamedTuple):
    blocks: list[Block]
    anchors: list[Anchor]


def build_feed(raw: RawFeed, url: str) -> ParsedFeed:
    addresses = FeedAddresses.of(raw.head, url)
    titles = [_title(item) for item in raw.items]
    bodies, summaries = [], []
    for item, title in zip(raw.items, titles, strict=True):
        body, summary = _body_and_summary(item, title)
        bodies.append(body)
        summaries.append(summary)
    mark_repeated_text([body.blocks for body in bodies])
    mark_repeated_text(summaries)
    descriptions = [
        own_description(summary, body.blocks, title) if summary else ""
        for summary, body, title in zip(summaries, bodies, titles, strict=True)
    ]
    _drop_taglines(descriptions, titles)
    entries = [
        _entry(item, raw.head, addresses, title, description, body)
        for item, title, description, body in zip(raw.items, titles, descriptions, bodies, strict=True)
    ]
    return ParsedFeed(
        title=_title(raw.head),
        site_url=addresses.site,
        entries=tuple(entry for entry in entries if entry.title),
        older_url=addresses.older,
        generator=one_line(raw.generator[:200]),
    )


def _title(item: RawItem) -> str:
    return clip(next(filter(None, map(to_line, item.titles)), ""), MAX_TITLE_CHARS)


def _body_and_summary(item: RawItem, title: str) -> tuple[_Text, list[Block]]:
    """The fullest text is the body, wherever the feed put it."""
    contents = [_read(text, title) for text in item.contents[:3]] or [_Text([], [])]
    content = max(contents, key=lambda text: text_length(text.blocks)) if len(contents) > 1 else contents[0]
    if not item.summaries or any(item.summaries[0].value == text.value for text in item.contents):
        return content, []
    summary = _read(item.summaries[0], title)
    if not content.blocks or text_length(summary.blocks) > text_length(content.blocks):
        return summary, []
    return content, summary.blocks


def _read(text: RawText, title: str) -> _Text:
    anchors: list[Anchor] = []
    blocks = to_blocks(text, anchors)
    is_title = len(blocks) == 1 and blocks[0].text == title  # many generators fill an empty description with it
    return _Text([] if is_title else mark_stock_text(blocks, title), anchors)


def _drop_taglines(descriptions: list[str], titles: list[str]) -> None:
    """One description under many titles describes the blog, not the post."""
    titled: dict[str, set[str]] = {}
    for description, title in zip(descriptions, titles, strict=True):
        titled.setdefault(description, set()).add(title)
    descriptions[:] = ["" if len(titled[description]) >= 3 else description for description in descriptions]


def _entry(
    item: RawItem, head: RawItem, addresses: FeedAddresses, title: str, description: str, text: _Text
) -> ParsedEntry:
    body, anchors = text
    link, related_link = item_links(item, addresses)
    declared = _LANGUAGE.match((item.language or head.language).strip().lower().replace("_", "-"))
    language = declared[0] if declared else ""
    guid = one_line(item.guid)
    return ParsedEntry(
        guid=guid if len(guid) <= MAX_GUID_CHARS else short_hash(guid, length=32),
        link=link,
        related_link=related_link,
        title=title or _derived_title(body, link),
        authors=clean_authors(item.authors or head.authors),
        published=next(filter(None, (parse_date(written, language) for written in item.dates)), None),
        categories=clean_categories(item.categories),
        description=description,
        body=tuple(body),
        excerpt=excerpt_of(description, body, title),
        language=language,
        links=own_links(anchors, body, link, addresses.base) if anchors else (),
    )


def _derived_title(body: list[Block], link: str) -> str:
    """An opening heading, else the first sentence, else the last piece of the link."""
    if body and body[0].kind == "heading":
        return clip(body[0].text, MAX_TITLE_CHARS)
    if text := opening(body, "", 4 * DERIVED_TITLE_CHARS) or next((block.text for block in body), ""):
        sentence = _FIRST_SENTENCE.match(text)
        return clip(sentence[0] if sentence else text, DERIVED_TITLE_CHARS)
    address = link.partition("://")[2].rstrip("/")
    stem = re.sub(r"\.\w{2,5}$", "", unquote(address.partition("?")[0].partition("/")[2].rpartition("/")[2]))
    words = one_line(re.sub("[-_+]", " ", stem))
    return clip(words[0].upper() + words[1:] if any(map(str.isalpha, words)) else address, DERIVED_TITLE_CHARS)
