"""Reads RSS and Atom with feedparser, which forgives what no XML parser does."""

import warnings
from io import BytesIO
from typing import Any

from digest_assets.feeds.formats.raw import RawFeed, RawItem, RawLink, RawText, relation


def read_loosely(document: bytes) -> RawFeed | None:
    """`document` is UTF-8 that starts at its root element. None where feedparser can make nothing of it."""
    import feedparser  # type: ignore[import-untyped]

    # Bare bytes could be taken for a file name.
    stream = BytesIO(b'<?xml version="1.0" encoding="utf-8"?>' + document.lstrip())
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            parsed = feedparser.parse(stream, sanitize_html=False, resolve_relative_uris=False)
    except Exception:  # broken markup makes it raise errors of many types
        return None
    head = _read_item(parsed.feed)
    if not parsed.get("version", "").startswith("atom"):
        head.authors = []
    return RawFeed(head, [_read_item(entry) for entry in parsed.entries], _string(parsed.feed, "generator"))


def _read_item(entry: Any) -> RawItem:
    fields = dict(entry)  # a plain dict, without feedparser's aliases between keys
    links = [RawLink(_string(fields, key), "original") for key in ("feedburner_origlink", "pheedo_origlink")]
    links += [
        RawLink(_string(link, "href"), relation(_string(link, "rel")), _string(link, "type"))
        for link in _records(fields, "links")
    ]
    if not fields.get("guidislink"):
        links.append(RawLink(_string(fields, "link")))
    people = [_string(person, "name") or _string(person, "email") for person in _records(fields, "authors")]
    summaries, contents = _texts(fields, "summary_detail"), _texts(fields, "content")
    if not summaries and len(contents) > 1:  # it files a description as content where the content came first
        summaries = [min(contents, key=lambda text: len(text.value))]
        contents.remove(summaries[0])
    return RawItem(
        guid=_string(fields, "id"),
        guid_may_be_link=bool(fields.get("guidislink", True)),
        language=_string(fields, "language"),
        titles=_texts(fields, "title_detail"),
        links=[link for link in links if link.href],
        authors=list(filter(None, people)),
        dates=[_string(fields, key) for key in ("published", "created", "updated")],
        categories=[
            _string(tag, "label") or _string(tag, "term")
            for tag in _records(fields, "tags")
            if not _string(tag, "scheme").endswith("#kind")
        ],
        summaries=summaries,
        contents=contents,
    )


def _string(record: dict[str, Any], key: str) -> str:
    """feedparser stores any unknown element under its name, so any key may hold any type."""
    value = record.get(key)
    return value if isinstance(value, str) else ""


def _records(fields: dict[str, Any], key: str) -> list[dict[str, Any]]:
    value = fields.get(key)
    return [record for record in (value if isinstance(value, list) else [value]) if isinstance(record, dict)]


def _texts(fields: dict[str, Any], key: str) -> list[RawText]:
    """feedparser's types are its own guesses for RSS, so ours are made afresh."""
    return [RawText(value) for detail in _records(fields, key) if (value := _string(detail, "value"))]
