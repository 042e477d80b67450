"""Raw items to clean entries, by the same rules whichever reader gave them."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from digest_assets.feeds.characters import one_line
from digest_assets.feeds.content.boilerplate import mark_repeated_text, mark_stock_text
from digest_assets.feeds.content.excerpts import excerpt_of, opening, own_description, text_length
from digest_assets.feeds.content.markup import to_blocks, to_line
from digest_assets.feeds.content.text_links import Anchor, own_links
from digest_assets.feeds.formats.dates import parse_date
from digest_assets.feeds.formats.raw import RawFeed, RawItem, RawText
from digest_assets.feeds.item_links import FeedAddresses, item_links
from digest_assets.feeds.names import clean_authors, clean_categories
from digest_assets.records import Block, ParsedEntry, ParsedFeed
from digest_assets.text.blocks import clip
from digest_assets.text.slugs import short_hash

MAX_TITLE_CHARS = 300
MAX_GUID_CHARS = 1000
DERIVED_TITLE_CHARS = 90

_LANGUAGE = re.compile(r"[a-z]{2,3}(?:-[a-z0-9]{2,8}){0,2}(?![a-z])")
_FIRST_SENTENCE = re.compile(r".{15,}?(?:[.!?](?<!et al\.)(?= [^a-z]|$)|[。！？])")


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
