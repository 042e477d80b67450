"""An editor's introduction to an issue: links and emphasis are read as Markdown, and all else stays text."""

from collections.abc import Iterator
from functools import cache
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from digest_assets.site.render import markdown
from digest_assets.site.render.links import web_address
from digest_assets.site.render.wording import one_line

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


class Paragraph(NamedTuple):
    text: str
    html: str
    markdown: str


def paragraphs(introduction: str | None, is_markdown: bool, link_style: str = "") -> list[Paragraph]:
    lines = filter(None, map(one_line, (introduction or "").split("\n\n")))
    if not is_markdown:
        return [Paragraph(line, escape(line), markdown.text(line)) for line in lines]
    return [Paragraph(*map("".join, zip(*_pieces(line, link_style), strict=True))) for line in lines]


def _pieces(line: str, link_style: str) -> Iterator[tuple[str, str, str]]:
    address, style = "", f' style="{link_style}"' if link_style else ""
    for token in _parser().parseInline(line)[0].children or []:
        if token.type == "link_open":
            address = _address(str(token.attrs["href"]))
            yield "", f'<a href="{escape(address)}"{style}>', "["
        elif token.type == "link_close":
            shown = "" if token.markup == "autolink" else f" ({address.removeprefix('mailto:')})"
            yield shown, "</a>", markdown.link("", address)[1:] if address else "]()"
        elif token.tag in ("em", "strong"):
            yield "", f"<{'/' * (token.nesting < 0)}{token.tag}>", token.markup
        else:
            words = token.content.strip()
            # A ! before a link would make it an image.
            yield token.content, escape(token.content), token.content.replace(words, _inert(words), 1)


def _inert(words: str) -> str:
    return markdown.text(words.removesuffix("!")) + " " * words.endswith(" !") + "\\!" * words.endswith("!")


def _address(typed: str) -> str:
    """The parser has percent-encoded it already."""
    return typed if typed.startswith("mailto:") else web_address(typed)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    class Parser(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            """Any other link stays as it was typed, where the editor will see it."""
            return bool(_address(url))

    return Parser("zero").enable(["emphasis", "link", "autolink", "escape"])
