"""A fetched body to entries: finds out what the body is, and picks its reader."""

import re
import zlib

from lxml import etree

from digest_assets.errors import FeedError
from digest_assets.feeds.characters import one_line, to_utf8
from digest_assets.feeds.formats.damaged_feed import read_damaged
from digest_assets.feeds.formats.json_feed import read_json
from digest_assets.feeds.formats.raw import RawFeed
from digest_assets.feeds.formats.xml_feed import read_tree
from digest_assets.feeds.formats.xml_repair import mend_characters, parse_xml, quote_text_fields
from digest_assets.feeds.items import build_feed
from digest_assets.records import ParsedFeed

MAX_LEADING_JUNK_BYTES = 64_000
MAX_UNZIPPED_BYTES = 50_000_000

_ROOT = re.compile(rb"<!--.*?(?:-->|\Z)|<((?:\w{1,20}:)?(?:rss|feed|RDF|channel))(?=[\s>/])", re.I | re.S)
_NEARLY_CLOSED = re.compile(rb"(</channel>)\s*(?:</\w*\s*>?)?$|</feed\s*>$", re.I)
_JSON = re.compile(rb'\s*(?:\{|\[\s*[\[\]{"])')
_JSON_FEED = re.compile(rb'\{\s*"version"\s*:\s*"https?:\\?/\\?/jsonfeed')
_PAGE = re.compile(rb"<(?:!doctype html|html|head|body|title|div|p|h1|script|meta|br)[\s>/]", re.I)
_PAGE_TITLE = re.compile(rb"<title[^<>]{0,100}>([^<]{1,200})", re.I)
_CHALLENGE = re.compile(
    rb"just a moment|checking your browser|captcha|are you a (?:ro)?bot|not a bot|are (?:a )?human|one moment", re.I
)
_FIRST_TAG = re.compile(rb"<([A-Za-z][\w:.-]{0,40})")
_OTHER_XML = {"opml": "an OPML list of feeds", "urlset": "a sitemap", "sitemapindex": "a sitemap"}


def parse_feed(body: bytes, url: str, charset: str = "") -> ParsedFeed:
    """RSS, Atom or JSON Feed as plain entries, in the feed's order. `url` is where it came from. Raises FeedError."""
    return build_feed(_read(to_utf8(_unzipped(body), charset)), url)


def _unzipped(body: bytes) -> bytes:
    """Some servers compress twice, or without saying so."""
    if not body.startswith(b"\x1f\x8b"):
        return body
    inflater = zlib.decompressobj(wbits=31)
    try:
        plain = inflater.decompress(body, MAX_UNZIPPED_BYTES)
    except zlib.error:
        raise FeedError("the body is a damaged gzip file") from None
    if len(plain) >= MAX_UNZIPPED_BYTES:
        raise FeedError(f"the body is a gzip file of more than {MAX_UNZIPPED_BYTES // 1_000_000} MB")
    return plain


def _read(document: bytes) -> RawFeed:
    opening = document[:MAX_LEADING_JUNK_BYTES]
    if _JSON.match(opening):
        return read_json(document.lstrip())
    root = next((match for match in _ROOT.finditer(opening) if match[1]), None)
    if root and _is_feed_root(root, document):
        return _read_xml(_root_element(document, root))
    if late_json := _JSON_FEED.search(opening):
        return read_json(document[late_json.start() :])
    raise FeedError(_what_it_is(opening))


def _is_feed_root(root: re.Match[bytes], document: bytes) -> bool:
    """Not a page that shows or embeds a feed's markup, nor RDF about something else."""
    if root[1].lower().endswith(b"rdf") and b"channel" not in document:
        return False
    return b"<html" not in document[: root.start()].lower() or b"</html>" not in document[root.end() :][-2000:].lower()


def _root_element(document: bytes, root: re.Match[bytes]) -> bytes:
    """The root alone, on its own lines. What goes is server noise and the DTD, so no entity is ever defined."""
    lines_before = b"\n" * document.count(b"\n", 0, root.start())
    closing = b"</%s>" % root[1]
    if (end := document.rfind(closing, root.start())) >= 0:
        return lines_before + document[root.start() : end] + closing
    rest = document[root.start() :].rstrip()
    if rest.endswith(b"/>") and rest.count(b"<") == 1:
        return lines_before + rest
    if (last_words := _NEARLY_CLOSED.search(rest[-100:])) and root[1].lower() in (b"rss", b"feed"):
        return lines_before + rest.removesuffix(last_words[0]) + (last_words[1] or b"") + closing
    last_line = document.rstrip().count(b"\n") + 1
    raise FeedError(f"the feed is cut short: it stops at line {last_line}, before its closing {closing.decode()}")


def _read_xml(document: bytes) -> RawFeed:
    fault = ""
    for repair in (bytes, mend_characters, quote_text_fields):
        document = repair(document)
        try:
            return read_tree(parse_xml(document))
        except etree.XMLSyntaxError as error:
            fault = f"not well-formed XML at line {error.lineno}: {one_line(error.msg.partition(', line')[0])[:200]}"
    return read_damaged(document, fault)


def _what_it_is(opening: bytes) -> str:
    if not opening.strip(b" \t\r\n\0"):
        return "the body is empty"
    first_tag = tag[1].decode() if (tag := _FIRST_TAG.search(opening)) else ""
    if first_tag.lower() in _OTHER_XML:
        return f"{_OTHER_XML[first_tag.lower()]}, not a feed"
    if b"\0" in opening[:1000] or opening.startswith(b"%PDF"):
        return "binary data, not a feed"
    if _PAGE.search(opening):
        title = _PAGE_TITLE.search(opening)
        named = f" titled {_quoted(title[1])}" if title else ""
        if _CHALLENGE.search(title[1] if title and len(opening) > 20_000 else opening):
            return f"an HTML page{named} that checks for bots, not a feed"
        return f"an HTML page{named}, not a feed"
    if first_tag:
        return f"XML whose root is <{first_tag}>, not RSS or Atom"
    if opening.lstrip().startswith(b"<?xml"):
        return "the feed is cut short: nothing follows its XML declaration"
    return f"not a feed; it starts {_quoted(opening[:200])}"


def _quoted(text: bytes) -> str:
    return f'"{one_line(text.decode(errors="ignore"))[:60]}"'
