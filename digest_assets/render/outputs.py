"""The renderer of each of the site's outputs."""

from collections.abc import Callable
from functools import lru_cache
from typing import Protocol

from digest_assets.render.environment import FOLDER
from digest_assets.render.html import HtmlRenderer
from digest_assets.render.machine import MachineRenderer
from digest_assets.render.rows import Data, Post, PostRow
from digest_assets.render.twins import TwinRenderer
from digest_assets.settings import SiteSettings


class Renderer(Protocol):
    """Posts are rendered first, as rows or cards; a page is given those pieces ready-made."""

    @property
    def suffixes(self) -> tuple[str, ...]:
        """How this output's file names end."""

    @property
    def mark(self) -> bytes:
        """What tells this output's files from other people's."""

    def row(self, post: PostRow) -> str: ...

    def card(self, post: Post) -> str: ...

    def page(self, kind: str, path: str, data: Data, pieces: list[str]) -> str: ...


_RENDERERS: dict[str, Callable[[SiteSettings], Renderer]] = {
    "html": HtmlRenderer,
    "twins": TwinRenderer,
    "feeds": MachineRenderer,
}


@lru_cache(maxsize=3)
def renderer_for(output: str, site: SiteSettings) -> Renderer:
    return _RENDERERS[output](site)


def static_files() -> list[str]:
    return sorted(f"static/{file.name}" for file in (FOLDER / "static").glob("[!.]*"))
