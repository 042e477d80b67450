"""The site's three outputs, rendered together: HTML, Markdown twins, and feeds with the other files for programs."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import islice
from pathlib import Path

from digest_assets.settings import SiteSettings
from digest_assets.site.render import html, machine, twins
from digest_assets.site.render.posts import filed
from digest_assets.site.render.rows import SINGLE_FILES, Around, Page, Piece, Pieces, Post, PostRow
from digest_assets.site.render.theme import Theme, templates_for

_MARKS = {"html": html.MARK, "twins": twins.MARK, "feeds": machine.MARK}
OUTPUTS = tuple(_MARKS)
_ODD_FILES = {"/": ("index.html", "index.md"), "404/": ("404.html", "404.md")}


class Renderer:
    """Posts are rendered first, as lines or cards; a page is given those pieces ready-made."""

    def __init__(self, site: SiteSettings, theme: Theme) -> None:
        templates = templates_for(site, theme)
        self._theme = theme
        self._html, self._machine = html.HtmlRenderer(site, templates), machine.MachineRenderer(site, templates)
        self._twins = twins.TwinRenderer(site)

    def row(self, post: PostRow) -> Piece:
        return self._html.row(post), self._twins.row(post), self._machine.row(post)

    def card(self, post: Post) -> Piece:
        labels = filed(post)
        return self._html.card(post, labels), self._twins.card(post, labels), self._machine.card(post, labels)

    def article(self, post: Post, around: Around) -> Iterator[tuple[str, str]]:
        labels = filed(post)
        yield f"articles/{post.slug}/index.html", self._html.article(post, labels, around)
        yield f"articles/{post.slug}.md", self._twins.article(post, labels, around)

    def page(self, page: Page, cards: Pieces, lines: Mapping[str, Pieces]) -> Iterator[tuple[str, str | bytes]]:
        def part(output: int) -> tuple[list[str], dict[str, list[str]]]:
            runs = {name: run[output] for name, run in lines.items()}
            if page.kind == "archive":
                rows = iter(runs["posts"])
                runs = {key: list(islice(rows, count)) for key, _, count in page.data["sections"]}
            return cards[output], runs

        if page.kind == "static":
            yield page.path, self._theme.static(page.path)
        elif page.kind in SINGLE_FILES:
            yield page.path, self._machine.page(page, *part(2))
        else:
            texts = self._html.page(page, *part(0)), self._twins.page(page, *part(1))
            yield from zip(files_of(page.address), texts, strict=True)


@lru_cache(maxsize=2)
def renderer_for(site: SiteSettings, theme: Theme) -> Renderer:
    return Renderer(site, theme)


def files_of(address: str) -> tuple[str, ...]:
    """An address that ends in a slash is a page with a twin; any other is one file."""
    if not address.endswith("/"):
        return (address,)
    return _ODD_FILES.get(address) or (f"{address}index.html", f"{address[:-1]}.md")


def address_of(file: str) -> str:
    return f"{file[:-3]}/" if file.endswith(".md") else file.removesuffix("index.html")


def output_of(file: str) -> str:
    if file.endswith(".html") or file.startswith(("static/", ".")):
        return "html"
    return "twins" if file.endswith(".md") else "feeds"


def is_ours(file: str, site: Path) -> bool:
    """Whether a file bears the mark that tells ours from other people's."""
    return _MARKS[output_of(file)] in (site / file).read_bytes()
