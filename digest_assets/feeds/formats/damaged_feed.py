"""Reads XML that is beyond repair item by item, so that one broken item costs the others nothing."""

import re

from lxml import etree

from digest_assets.errors import FeedError
from digest_assets.feeds.formats.loose_feed import read_loosely
from digest_assets.feeds.formats.raw import RawFeed, check_item_count
from digest_assets.feeds.formats.xml_feed import read_tree
from digest_assets.feeds.formats.xml_repair import mend_characters, parse_xml, quote_text_fields

# feedparser is slow, and quadratic in one item's elements. These keep its share to a few seconds.
MAX_TAGS_IN_BROKEN_ITEM = 2000
_WORK_ALLOWED = 300_000

_CDATA = rb"<!\[CDATA\[.*?(?:\]\]>|\Z)"
_ITEM_TAG = re.compile(_CDATA + rb"|<(/?)((?:\w{1,20}:)?(?:item|entry))(?:\s[^<>]*+)?(?<!/)>", re.S)
_CDATA_SECTION = re.compile(_CDATA, re.S)
_ROOT_TAG = re.compile(rb"<([^\s<>/]+)[^<>]*+>")
_UNENDED_TAG = re.compile(rb"(" + _CDATA + rb")|<(?![^<>]{1,5000}+>)", re.S)


def read_damaged(document: bytes, fault: str) -> RawFeed:
    """`document` starts at its root. `fault` is what the strict parser said, for when nothing can be read."""
    root = _ROOT_TAG.search(document)
    head, items = _split(document)
    check_item_count(len(items))
    if not root or not items:
        raise FeedError(fault)
    reader = _PieceReader(fault)
    feed = reader.read(head)
    feed.items = [read for item in items for read in reader.read(b"%s%s</%s>" % (root[0], item, root[1])).items]
    if not any(item.titles or item.links or item.summaries or item.contents for item in feed.items):
        raise FeedError(fault)
    return feed


def _split(document: bytes) -> tuple[bytes, list[bytes]]:
    """The document without its items, and the items. One that is not closed ends where the next begins."""
    outside, items = [], []
    done, opened = 0, None
    for tag in _ITEM_TAG.finditer(document):
        if not tag[2]:
            continue
        if opened:
            items.append(document[opened.start() : tag.start()] + b"</%s>" % opened[2])
        else:
            outside.append(document[done : tag.start()])
        opened, done = None if tag[1] else tag, tag.end()
    rest = document[done:]
    if opened:
        end = rest.rfind(b"</channel>") if b"</channel>" in rest else rest.rfind(b"</")
        items.append(opened[0] + rest[:end] + b"</%s>" % opened[2])
        rest = rest[end:]
    return b"".join(outside) + rest, items


class _PieceReader:
    def __init__(self, fault: str) -> None:
        self.fault = fault
        self.work = 0

    def read(self, piece: bytes) -> RawFeed:
        for repair in (bytes, mend_characters, quote_text_fields):
            piece = repair(piece)
            try:
                return read_tree(parse_xml(piece))
            except etree.XMLSyntaxError:
                continue
        piece = _UNENDED_TAG.sub(lambda found: found[1] or b"&lt;", piece)
        markup = _CDATA_SECTION.sub(b"", piece)
        tags = markup.count(b"<")
        self.work += 50 + 3 * tags + markup.count(b"&") + len(piece) // 100
        if tags > MAX_TAGS_IN_BROKEN_ITEM or self.work > _WORK_ALLOWED or not (feed := read_loosely(piece)):
            raise FeedError(self.fault)
        return feed
