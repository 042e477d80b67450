"""The HTML pages."""

from collections.abc import Callable
from functools import lru_cache
from html import escape

from markupsafe import Markup

from digest_assets.render import paging
from digest_assets.render.diagrams import NARROW, WIDE, Parts, diagram
from digest_assets.render.environment import FOLDER, environment
from digest_assets.render.links import Links, web_address
from digest_assets.render.rows import Data, Post, PostRow
from digest_assets.render.wording import day
from digest_assets.settings import SiteSettings

_FRAME = ("head", "masthead", "footer", "signup")


class HtmlRenderer:
    suffixes = (".html",)
    mark = b'<meta name="generator" content="Digest">'

    def __init__(self, site: SiteSettings) -> None:
        self._links = Links(site.base_url)
        self._template = lru_cache(maxsize=None)(environment(site).get_template)
        self._card: Callable[[Post], str] = vars(self._template("parts/posts.html").module)["card"]
        # The same on every page, so rendered once.
        self._frame = {name: Markup(self._template(f"parts/{name}.html").render()) for name in _FRAME}

    def row(self, post: PostRow) -> str:
        # Not a template: a large site has as many of these as articles, and they hold no logic.
        title, original = escape(post.title), escape(web_address(post.url))
        source = f' <a class="out" href="{original}">Original</a>' if original else ""
        return (
            f'<li><time datetime="{post.published_at.date()}">{day(post.published_at)}</time> '
            f'<a dir="auto" href="{escape(self._links.page(f"articles/{post.slug}"))}">{title}</a> '
            f"<span>{escape(post.company)}{source}</span></li>\n"
        )

    def card(self, post: Post) -> str:
        return str(self._card(post))

    def page(self, kind: str, path: str, data: Data, pieces: list[str]) -> str:
        if kind == "static":
            return (FOLDER / path).read_text(encoding="utf-8")
        return self._template(f"pages/{kind}.html").render(
            data, path=path, pieces=pieces, frame=self._frame, paging=paging, figure=_figure
        )


def _figure(explainer: Data, parts: Parts) -> Markup:
    """Both layouts; the style sheet shows the one that fits."""
    return Markup("".join(diagram(explainer["title"], explainer["shape"], parts, width) for width in (WIDE, NARROW)))
