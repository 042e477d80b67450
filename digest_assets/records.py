"""The plain values that pass between layers. Times are naive datetimes in UTC."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

BlockKind = Literal["paragraph", "heading", "bullet", "step", "quote", "code", "caption", "row", "boilerplate"]
KINDS = ("engineering", "release", "corporate", "offtopic")
SummaryMethod = Literal["publisher", "extracted", "model", "editor", "none"]
Shape = Literal["workflow", "pipeline", "layers", "comparison", "tradeoff"]


class Block(NamedTuple):
    """One unit of an article's text: a single line of plain text, free of control characters."""

    kind: BlockKind
    text: str
    rank: int = 0  # a heading's level, or an item's position in its list (from 1; 0 in a nested list)


@dataclass(frozen=True, slots=True)
class ParsedEntry:
    """One item of a feed, as plain text."""

    guid: str
    link: str  # absolute http(s) without tracking parameters, or ""
    related_link: str  # a link blog's other address for the item, or ""
    title: str
    authors: tuple[str, ...]
    published: datetime | None  # as the feed states it, believable or not
    categories: tuple[str, ...]
    description: str  # the author's own summary, where the feed gives one beside a body
    body: tuple[Block, ...]  # the fullest text that the feed gives
    excerpt: str
    language: str  # as the item or the feed declares it, or ""
    links: tuple[str, ...] = ()  # the addresses that its text links to
    is_old: bool = False  # undated, but known to be from before its source was followed


@dataclass(frozen=True, slots=True)
class ParsedFeed:
    title: str
    site_url: str
    entries: tuple[ParsedEntry, ...]
    older_url: str = ""  # the next page of the archive (RFC 5005, JSON Feed `next_url`)
    generator: str = ""


@dataclass(frozen=True, slots=True)
class SourceRow:
    """One line of sources.csv. Blank cells stay blank."""

    feed_url: str
    name: str = ""
    company: str = ""
    site_url: str = ""
    enabled: bool = True
    full_text: bool | None = None  # whether teasers' pages are fetched; blank is yes, on the blog's own site
    aggregator: bool = False  # its posts count for the sites that they link to
    public: bool | None = None  # whether its posts may leave the warehouse; blank is yes, unless read with a credential
    find_posts: str = ""  # for a blog without a feed: "auto", an address pattern or a CSS selector


@dataclass(frozen=True, slots=True)
class Document:
    """What is known of an article's text."""

    title: str
    description: str
    body: tuple[Block, ...]
    categories: tuple[str, ...] = ()
    url: str = ""
    language: str = ""
    links: tuple[str, ...] = ()  # the addresses that its text links to


class Assignment(NamedTuple):
    topic_id: str
    score: float
    evidence: str


class Summary(NamedTuple):
    summary: str
    overview: str
    method: SummaryMethod


@dataclass(frozen=True, slots=True)
class ExplainerPart:
    """One box of a diagram, with the passage that backs its claim."""

    label: str
    claim: str
    passage: str
    article: str = ""  # an id or an address; blank for the article that the explainer was drawn from
    side: str = ""  # gain or cost in a trade-off map; the name of the approach in a comparison


@dataclass(frozen=True, slots=True)
class Explainer:
    title: str
    blurb: str
    shape: Shape
    parts: tuple[ExplainerPart, ...]
