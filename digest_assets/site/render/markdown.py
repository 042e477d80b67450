"""Markdown in which other people's text stays text."""

import re

from digest_assets.site.render.wording import one_line

# `<` and `&` become entities because not every Markdown dialect honours a backslash before them.
_ESCAPES = (
    *(("\\", "\\\\"), ("`", "\\`"), ("*", "\\*"), ("~", "\\~"), ("[", "\\["), ("]", "\\]")),
    *(("](", "]\\("), ("<", "&lt;"), (" #", " \\#")),
)
_SPECIAL = re.compile(r"[\\`*~\[\]<#&_]")
_ENTITY = re.compile(r"&(?=#?\w{1,32};)")
_EMPHASIS = re.compile(r"_(?:(?<![^\W_]_)|(?![^\W_]))")
_PIPE = re.compile(r"(?<!\\)((?:\\\\)*)\|")  # one that is not escaped yet
_BLOCK_START = re.compile(r"\d{1,9}(?=[.)](?: |$))|(?=[#>+=|-])")


def text(value: str) -> str:
    """One line that reads the same in any position: a paragraph, a heading, a list item or a link."""
    value = one_line(value)
    if value[:1].isalpha() and not _SPECIAL.search(value):
        return value
    if "&" in value:
        value = _ENTITY.sub("&amp;", value)
    for character, escaped in _ESCAPES:
        if character in value:
            value = value.replace(character, escaped)
    if "_" in value:
        value = _EMPHASIS.sub(r"\\_", value)
    if start := _BLOCK_START.match(value):
        return f"{start[0]}\\{value[start.end() :]}"
    return value


def link(label: str, address: str) -> str:
    """`address` comes from `Links` or `web_address`. Without one, the label stands alone."""
    if "&" in address:
        address = _ENTITY.sub("&amp;", address)
    return f"[{text(label)}](<{address}>)" if address else text(label)


def blocks(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def section(heading: str, *parts: str) -> str:
    """A heading with its content, or nothing where there is no content."""
    return blocks(heading, *parts) if any(parts) else ""


def bullets(items: list[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def table(headings: list[str], rows: list[list[str]]) -> str:
    """Of cells that are Markdown already; nothing where there are no rows."""
    lines = [headings, ["---"] * len(headings), *rows] if rows else []
    return "\n".join("| " + " | ".join(_PIPE.sub(r"\1\\|", cell) for cell in line) + " |" for line in lines)


def field(label: str, values: list[str]) -> str:
    return f"{label}: {', '.join(values)}" if values else ""
