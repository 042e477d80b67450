"""Renders what changed, spread over processes. A worker never opens the warehouse."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from digest_assets.parallel import parallel_map
from digest_assets.settings import SiteSettings
from digest_assets.site.files import Stage
from digest_assets.site.render.outputs import renderer_for
from digest_assets.site.render.rows import Around, Page, Post, PostRow
from digest_assets.site.render.theme import Theme
from digest_assets.site.spool import Reader, Spool, pack

if TYPE_CHECKING:
    from digest_assets.site.changes import Changes

Rows = list[tuple[Any, ...]]

_ROWS_PER_TASK, _POSTS_PER_TASK, _PAGES_PER_TASK = 2000, 250, 120
_CITERS_SHOWN = 10


@dataclass(frozen=True)
class Worker:
    site: SiteSettings
    theme: Theme
    stage: Stage
    spool: Path

    def render_rows(self, rows: Rows) -> dict[int, bytes]:
        renderer = renderer_for(self.site, self.theme)
        return {post: pack(renderer.row(PostRow(*fields))) for post, *fields in rows}

    def render_posts(self, rows: Rows) -> tuple[dict[int, bytes], list[str]]:
        """Returns the cards, and the files that were staged."""
        renderer, read = renderer_for(self.site, self.theme), Reader(self.spool).read
        cards, staged = {}, []
        for number, needs_card, around, fields in rows:
            post = Post(*fields)
            if needs_card:
                cards[number] = pack(renderer.card(post))
            if around:
                related, citers, *rest = around
                staged += self.stage.write_all(renderer.article(post, Around(read(related), read(citers), *rest)))
        return cards, staged

    def render_pages(self, pages: Sequence[Page]) -> list[str]:
        """The pages name their posts by their spans in the spool."""
        renderer, read, staged = renderer_for(self.site, self.theme), Reader(self.spool).read, []
        for page in pages:
            lines = {name: read(spans) for name, spans in page.lines.items()}
            staged += self.stage.write_all(renderer.page(page, read(page.cards), lines))
        return staged


def render_changes(changes: "Changes", worker: Worker, spool: Spool, processes: int) -> list[str]:
    """Stages the changed pages: first the lines that the spool lacks, then the cards and articles, then the rest."""
    posts, labels, row_span = changes.posts, changes.catalogue.labels, spool.rows.item
    cards = {post for post in set().union(*(page.cards for page in changes.pages)) if not spool.cards[post]}

    def post_task(post: int, needs_card: bool, needs_page: bool, labelled: list[int], *rest: Any) -> tuple[Any, ...]:
        related, citers, explainers, citations = (each or () for each in rest[:4])
        others = [row_span(other) for other in related if other not in citers]
        cited_by = list(map(row_span, citers[:_CITERS_SHOWN]))
        around = needs_page and (others, cited_by, len(citers), explainers, citations)
        return post, needs_card, around, (*rest[4:], [labels[each] for each in labelled])

    def page_tasks() -> Iterator[list[Page]]:
        for start in range(0, len(changes.pages), _PAGES_PER_TASK):
            yield [
                page._replace(
                    cards=spool.cards.take(page.cards).tolist(),
                    lines={name: spool.rows.take(run).tolist() for name, run in page.lines.items()},
                )
                for page in changes.pages[start : start + _PAGES_PER_TASK]
            ]

    lacking, staged = np.flatnonzero(spool.rows == 0).tolist(), []
    for pieces in parallel_map(worker.render_rows, posts.rows(lacking, _ROWS_PER_TASK), processes):
        spool.add(spool.rows, pieces)
    tasks = ([post_task(*each) for each in chunk] for chunk in posts.details(cards, changes.articles, _POSTS_PER_TASK))
    for pieces, files in parallel_map(worker.render_posts, tasks, processes):
        spool.add(spool.cards, pieces)
        staged += files
    return [*staged, *chain.from_iterable(parallel_map(worker.render_pages, page_tasks(), processes))]
