"""A feed as its format states it, before any cleaning. Every reader gives these."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from digest_assets.errors import FeedError

MAX_ITEMS = 50_000

# "unknown" is RSS's way: HTML where it has tags, plain text otherwise.
Markup = Literal["html", "text", "unknown"]


class RawText(NamedTuple):
    value: str
    markup: Markup = "unknown"


class RawLink(NamedTuple):
    href: str
    rel: str = "alternate"  # Atom's relations, plus "original" for an address behind a counting proxy
    media_type: str = ""


@dataclass(slots=True)
class RawItem:
    """Lists are in order of preference."""

    guid: str = ""
    guid_may_be_link: bool = True
    base: str = ""
    language: str = ""
    titles: list[RawText] = field(default_factory=list)
    links: list[RawLink] = field(default_factory=list)
    authors: list[str] = field(default_factory=list)
    dates: list[str] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)
    summaries: list[RawText] = field(default_factory=list)
    contents: list[RawText] = field(default_factory=list)


@dataclass(slots=True)
class RawFeed:
    head: RawItem  # the feed's own title, links, base and language, and the authors that items inherit
    items: list[RawItem]
    generator: str = ""


def relation(rel: str) -> str:
    """Atom allows a link's relation to be written as its address in IANA's registry."""
    return rel.strip().lower().rpartition("iana.org/assignments/relation/")[2] or "alternate"


def check_item_count(count: int) -> None:
    if count > MAX_ITEMS:
        raise FeedError(f"the feed has {count:,} items; the limit is {MAX_ITEMS:,}")
