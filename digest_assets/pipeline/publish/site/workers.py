"""The work that is spread over processes. Nothing here opens the warehouse."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from digest_assets.pipeline.publish.site.files import Stage
from digest_assets.pipeline.publish.site.spool import read_pieces
from digest_assets.render.outputs import renderer_for
from digest_assets.render.rows import Post, PostRow
from digest_assets.settings import SiteSettings

Rows = list[tuple[Any, ...]]
Pieces = list[tuple[int, bytes]]


@dataclass(frozen=True)
class Worker:
    output: str
    site: SiteSettings
    stage: Stage
    spool: Path

    def render_rows(self, rows: Rows) -> Pieces:
        renderer = renderer_for(self.output, self.site)
        return [(number, renderer.row(PostRow(*fields)).encode(errors="replace")) for number, *fields in rows]

    def render_posts(self, rows: Rows) -> tuple[Pieces, int]:
        """Returns the cards, and how many article pages were staged."""
        renderer = renderer_for(self.output, self.site)
        cards, written = [], 0
        with self.spool.open("rb") as spool:
            for number, needs_card, related, file, data, *fields in rows:
                post = Post(*fields)
                if needs_card:
                    cards.append((number, renderer.card(post).encode(errors="replace")))
                if related is not None:
                    values = {"post": post, "explainers": json.loads(data) if data else []}
                    text = renderer.page("article", f"articles/{post.slug}", values, read_pieces(spool, related))
                    written += self.stage.write(file, text)
        return cards, written

    def render_pages(self, rows: Rows) -> int:
        renderer = renderer_for(self.output, self.site)
        with self.spool.open("rb") as spool:
            return sum(
                self.stage.write(file, renderer.page(kind, path, json.loads(data or "{}"), read_pieces(spool, spans)))
                for file, kind, path, data, spans in rows
            )
