"""Reads RSS and Atom with feedparser, which forgives what no XML parser does."""

import warnings
from io import BytesIO
from typing import Any

from digest_assets.feeds.raw import RawFeed, RawItem, RawLink, RawText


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
    return RawFeed(head, [_read_item(entry) for entry in parsed.entries], parsed.feed.get("generator") or "")


def _read_item(entry: Any) -> RawItem:
    fields = dict(entry)  # a plain dict, without feedparser's aliases between keys
    links = [RawLink(fields[key], "original") for key in ("feedburner_origlink", "pheedo_origlink") if fields.get(key)]
    links += [
        RawLink(link["href"], link.get("rel", "alternate"), link.get("type", ""))
        for link in fields.get("links", [])
        if link.get("href")
    ]
    if fields.get("link") and not fields.get("guidislink"):
        links.append(RawLink(fields["link"]))
    people = [person.get("name") or person.get("email") for person in fields.get("authors", [])]
    summaries, contents = _texts([fields.get("summary_detail")]), _texts(fields.get("content", []))
    if not summaries and len(contents) > 1:  # it files a description as content where the content came first
        summaries = [min(contents, key=lambda text: len(text.value))]
        contents.remove(summaries[0])
    return RawItem(
        guid=fields.get("id") or "",
        guid_may_be_link=bool(fields.get("guidislink", True)),
        language=fields.get("language") or "",
        titles=_texts([fields.get("title_detail")]),
        links=links,
        authors=list(filter(None, people)),
        dates=[fields.get(key) or "" for key in ("published", "created", "updated")],
        categories=[
            tag.get("label") or tag.get("term") or ""
            for tag in fields.get("tags", [])
            if not (tag.get("scheme") or "").endswith("#kind")
        ],
        summaries=summaries,
        contents=contents,
    )


def _texts(details: list[Any]) -> list[RawText]:
    """feedparser's types are its own guesses for RSS, so ours are made afresh."""
    return [RawText(detail["value"]) for detail in details if detail and detail.get("value")]
