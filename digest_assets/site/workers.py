"""Renders what changed, spread over processes. A worker never opens the warehouse."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from digest_assets.parallel import parallel_map
from digest_assets.settings import SiteSettings
from digest_assets.site.files import Stage
from digest_assets.site.render.outputs import output_of, renderer_for
from digest_assets.site.render.rows import Around, Page, Post, PostRow
from digest_assets.site.render.theme import Theme
from digest_assets.site.scratch import Reader, append_pieces, pack

if TYPE_CHECKING:
    from digest_assets.site.changes import Changes

Rows = list[tuple[Any, ...]]
Pieces = list[tuple[int, bytes]]

# Below this many posts, starting worker processes costs more than it saves.
LEAST_PARALLEL_POSTS = 2000
_PAGES_PER_TASK = 400
_CITERS_SHOWN = 10


@dataclass(frozen=True)
class Worker:
    site: SiteSettings
    theme: Theme
    stage: Stage
    spool: Path

    def render_rows(self, rows: Rows) -> Pieces:
        renderer = renderer_for(self.site, self.theme)
        return [(version, pack(renderer.row(PostRow(*fields)))) for version, *fields in rows]

    def render_posts(self, rows: Rows) -> tuple[Pieces, Counter[str]]:
        """Returns the cards, and how many files of each output were staged."""
        renderer = renderer_for(self.site, self.theme)
        cards, written = [], Counter[str]()
        with self.spool.open("rb") as spool:
            read = Reader(spool).read
            for card_version, around, fields in rows:
                post = Post(*fields)
                if card_version is not None:
                    cards.append((card_version, pack(renderer.card(post))))
                if around:
                    related, citers, *rest = around
                    shown = Around(read(related), read(citers), *rest)
                    self._stage(renderer.article(post, shown), written)
        return cards, written

    def render_pages(self, pages: Sequence[Page]) -> Counter[str]:
        """The pages name their posts by their places in the spool."""
        renderer, written = renderer_for(self.site, self.theme), Counter[str]()
        with self.spool.open("rb") as spool:
            read = Reader(spool).read
            for page in pages:
                lines = {name: read(spans) for name, spans in page.lines.items()}
                self._stage(renderer.page(page, read(page.cards), lines), written)
        return written

    def _stage(self, files: Iterable[tuple[str, str | bytes]], written: Counter[str]) -> None:
        for file, content in files:
            written[output_of(file)] += self.stage.write(file, content)


def render_changes(changes: "Changes", worker: Worker, spans: dict[int, int], processes: int) -> Counter[str]:
    """Stages the changed pages: first the lines that the spool lacks, then the cards and articles, then the rest."""
    posts, (row, card, _), labels = changes.posts, changes.versions, changes.catalogue.labels
    rows = [post for post, version in enumerate(row) if version not in spans]
    cards = {post for post in chain.from_iterable(page.cards for page in changes.pages) if card[post] not in spans}
    if len(cards) + len(changes.articles) < LEAST_PARALLEL_POSTS:
        processes = 1

    def row_spans(numbers: Iterable[int]) -> list[int]:
        return list(map(spans.__getitem__, map(row.__getitem__, numbers)))

    def post_task(post: int, needs_card: bool, needs_page: bool, labelled: list[int], *rest: Any) -> tuple[Any, ...]:
        related, citers, explainers, citations = (each or () for each in rest[:4])
        others = [other for other in related if other not in citers]
        around = needs_page and (
            row_spans(others),
            row_spans(citers[:_CITERS_SHOWN]),
            len(citers),
            explainers,
            citations,
        )
        return card[post] if needs_card else None, around, (*rest[4:], [labels[each] for each in labelled])

    def page_tasks() -> Iterator[list[Page]]:
        for start in range(0, len(changes.pages), _PAGES_PER_TASK):
            yield [
                page._replace(
                    cards=[spans[card[post]] for post in page.cards],
                    lines={name: row_spans(numbers) for name, numbers in page.lines.items()},
                )
                for page in changes.pages[start : start + _PAGES_PER_TASK]
            ]

    written = Counter[str]()
    with worker.spool.open("ab") as spool:
        tasks = ([(row[post], *fields) for post, *fields in chunk] for chunk in posts.rows(rows, 2000))
        for pieces in parallel_map(worker.render_rows, tasks, processes):
            append_pieces(spool, pieces, spans)
        tasks = ([post_task(*each) for each in chunk] for chunk in posts.details(cards, changes.articles, 400))
        for pieces, count in parallel_map(worker.render_posts, tasks, processes):
            append_pieces(spool, pieces, spans)
            written += count
    return sum(parallel_map(worker.render_pages, page_tasks(), processes), written)
