"""What the renderers are given."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from digest_assets.render.wording import SUMMARY_ORIGINS, clip

# A page's own values, as the plan's queries shape them.
Data = dict[str, Any]


class PostRow(NamedTuple):
    """A post as one line of a list."""

    slug: str
    title: str
    url: str | None
    company: str
    published_at: datetime


class Post(NamedTuple):
    article_id: str
    slug: str
    title: str
    url: str | None
    company: str
    published_at: datetime
    company_slug: str
    authors: Sequence[str]
    content_type: str
    language: str
    excerpt: str
    overview: str
    summary: str
    summary_method: str
    word_count: int
    pinned: bool
    topics: Sequence[tuple[str, str]]  # id and name, best first
    tags: Sequence[tuple[str, bool]]  # slug, and whether it has a page
    sources: Sequence[tuple[str, str]]  # id and name, the original first

    def best_text(self) -> tuple[str, str]:
        """The text that stands for the post, and whose words it is."""
        if text := self.summary or self.overview:
            return text, SUMMARY_ORIGINS[self.summary_method]
        return clip(self.excerpt, 600), SUMMARY_ORIGINS["none"]
