"""What the renderers are given."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

# A page's own values: plain text, numbers, lists and dictionaries.
Data = dict[str, Any]
# A post rendered for each output: as HTML, as Markdown, and as the XML of a sitemap (a line) or a feed (a card).
Piece = tuple[str, str, str]
# A run of them, with a list for each output.
Pieces = tuple[list[str], list[str], list[str]]

# The kinds of page that are one file. Every other has HTML and a twin.
SINGLE_FILES = frozenset(
    ("feed", "issues_feed", "opml", "sitemap", "sitemap_index", "llms", "robots", "diagram", "static")
)


class Page(NamedTuple):
    """A renderer sees nothing else, so nothing else can change a page."""

    path: str
    kind: str
    data: Data
    cards: Sequence[int]  # the posts shown whole
    lines: dict[str, Sequence[int]]  # runs of posts shown as one line each

    @property
    def address(self) -> str:
        return self.path if self.kind in SINGLE_FILES else f"{self.path}/"


class Label(NamedTuple):
    """A topic, a technology, a tag, a source or a company."""

    kind: str
    path: str
    name: str
    has_page: bool
    above: tuple[str, ...]  # the paths of a topic's wider topics


class PostRow(NamedTuple):
    """A post as one line of a list."""

    slug: str
    title: str
    url: str | None
    company: str
    published_at: datetime
    undated: bool
    has_page: bool


class Post(NamedTuple):
    slug: str
    title: str
    url: str | None
    company: str
    published_at: datetime
    undated: bool
    has_page: bool
    article_id: str
    first_seen_at: datetime
    authors: Sequence[str]
    kind: str
    content_type: str
    language: str
    excerpt: str
    overview: str
    summary: str
    summary_method: str
    word_count: int
    pinned: bool
    figures: Sequence[tuple[str, str]]  # a sentence and its few words that give the result, the best first
    coverage: Sequence[tuple[Any, ...]]  # the other posts on its event, each with the fields of a PostRow
    labels: Sequence[Label]  # the strongest first


class Around(NamedTuple):
    """What only a post's own page shows."""

    related: Pieces
    cited_by: Pieces
    citer_count: int
    explainers: Sequence[Sequence[str]]  # path and title
    citations: Sequence[tuple[int, str, Sequence[str]]]  # a model's sentence by position, and the passages behind it
