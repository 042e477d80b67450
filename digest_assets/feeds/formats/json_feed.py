"""Reads JSON Feed 1.0 and 1.1, forgiving values of the wrong type."""

import json
import re
from typing import Any

from digest_assets.errors import FeedError
from digest_assets.feeds.formats.raw import Markup, RawFeed, RawItem, RawLink, RawText, check_item_count

_BAD_ESCAPE = re.compile(r"""(\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4}))|\\(')?""")
_LAST_COMMA = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|,(?=\s*+[\]}])', re.S)


def read_json(document: bytes) -> RawFeed:
    text = document.decode()
    try:
        feed = _decode(text)
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated string"):
            raise FeedError(f"the feed is cut short: its JSON stops at line {error.lineno}") from None
        raise FeedError(f"not valid JSON at line {error.lineno}: {error.msg}") from None
    except RecursionError:
        raise FeedError("the JSON is nested too deeply to be a feed") from None
    if not isinstance(feed, dict) or not (isinstance(feed.get("items"), list) or "jsonfeed" in _text(feed, "version")):
        raise FeedError("JSON, but not a JSON Feed: it has no list of items")
    head = RawItem(
        language=_text(feed, "language"),
        titles=_texts(feed, title="text"),
        links=_links(feed, home_page_url="alternate", feed_url="self", next_url="next"),
        authors=_authors(feed),
    )
    items = _list(feed.get("items"))
    check_item_count(len(items))
    return RawFeed(head, [_read_item(item) for item in items if isinstance(item, dict)])


def _decode(text: str) -> Any:
    decoder = json.JSONDecoder(strict=False, parse_int=str, parse_float=str)  # numbers are only ever ids
    try:
        return decoder.raw_decode(text)[0]
    except json.JSONDecodeError:
        # Hand-written templates leave a comma after the last item, and escape as JavaScript does.
        text = _BAD_ESCAPE.sub(lambda escape: escape[1] or ("'" if escape[2] else "\\\\"), text)
        return decoder.raw_decode(_LAST_COMMA.sub(r"\1", text))[0]


def _read_item(item: dict[str, Any]) -> RawItem:
    return RawItem(
        guid=_text(item, "id"),
        language=_text(item, "language"),
        titles=_texts(item, title="text"),
        links=_links(item, url="alternate", external_url="related"),
        authors=_authors(item),
        dates=[_text(item, "date_published"), _text(item, "date_modified")],
        categories=_names(item.get("tags")),
        summaries=_texts(item, summary="unknown"),
        contents=_texts(item, content_html="html") or _texts(item, content_text="text"),
    )


def _text(holder: dict[str, Any], key: str) -> str:
    value = holder.get(key)
    return value if isinstance(value, str) else ""


def _texts(holder: dict[str, Any], **keys: Markup) -> list[RawText]:
    return [RawText(value, markup) for key, markup in keys.items() if (value := _text(holder, key)).strip()]


def _links(holder: dict[str, Any], **keys: str) -> list[RawLink]:
    return [RawLink(href, rel) for key, rel in keys.items() if (href := _text(holder, key))]


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _names(value: object) -> list[str]:
    names = [_text(member, "name") if isinstance(member, dict) else member for member in _list(value)]
    return [name for name in names if name and isinstance(name, str)]


def _authors(holder: dict[str, Any]) -> list[str]:
    return _names(holder.get("authors")) or _names(holder.get("author"))
