"""Plain text and light Markdown to blocks."""

import re
from itertools import islice

from digest_assets.feeds.characters import one_line
from digest_assets.feeds.content.excerpts import MAX_ANCHORS, Anchor
from digest_assets.records import Block, BlockKind

_WIDEST_WRAP = 140
_HEADING = re.compile(r"(#{1,6}) +(?=\S)")
_ITEM = re.compile(r"(?:[-*+•]|(\d{1,3})[.)]) +(?=\S)")
_RULE = re.compile(r"[-=*_|: ]{3,}")
_IMAGE = re.compile(r"!\[[^\[\]]{0,300}\]\([^()]{1,500}\)")
_LINK = re.compile(r"\[([^\[\]]{0,300})\]\((?:https?:|[/#.])[^()]{0,500}\)")
_STRUCK = re.compile(r"(?<![^\s(])~~(?![\s~])[^~`]{1,500}+(?<!\s)~~(?![\w~])")
_EMPHASIS = re.compile(r"(?<![\w*])\*\*(?=\S)([^*]{1,300})\*\*(?![\w*])|`([^`]{1,300})`")
_ADDRESS = re.compile(
    r"!\[[^\[\]]{0,300}\]\([^()]{1,500}\)|\[([^\[\]]{1,300})\]\(((?:https?:|[/.])[^()\s]{1,500})"
    r"|(https?://(?:[^\s<>()\[\]\"`]|\(\w{1,50}\))++)"
)


def text_anchors(text: str) -> list[Anchor]:
    """Markdown links and bare addresses. One that a teaser cut short leads nowhere."""
    if "://" not in text and "](" not in text:
        return []
    return [
        Anchor(found[2], found[1]) if found[2] else Anchor(bare := found[3].rstrip(".,;:!?'’”*"), bare)
        for found in islice(_ADDRESS.finditer(text), MAX_ANCHORS)
        if found.lastindex and not found[0].endswith(("…", "..."))
    ]


def text_blocks(text: str) -> list[Block]:
    text = text.strip("\r\n").rstrip()
    if "\n" not in text and "\r" not in text and not text.lstrip().startswith(("# ", "## ", "> ")):
        return [Block("paragraph", line)] if (line := one_line(_without_marks(text))) else []
    return _from_lines(_dedented(text))


def _from_lines(typed_lines: list[str]) -> list[Block]:
    is_wrapped = max(map(len, typed_lines)) <= _WIDEST_WRAP
    blocks: list[Block] = []
    lines: list[str] = []
    kind: BlockKind = "paragraph"
    rank = position = 0

    def start(next_kind: BlockKind = "paragraph", next_rank: int = 0) -> None:
        nonlocal kind, rank
        joined = " ".join(lines)
        if line := one_line(joined if kind == "code" else _without_marks(joined)):
            blocks.append(Block(kind, line, rank))
        lines.clear()
        kind, rank = next_kind, next_rank

    for typed in typed_lines:
        line = typed.strip()
        if line.startswith(("```", "~~~")) and line.count("```") < 2:
            start("paragraph" if kind == "code" else "code")
        elif kind == "code":
            lines.append(line)
        elif not line or _RULE.fullmatch(line):
            if line[:3] in ("===", "---") and kind == "paragraph" and len(lines) == 1 and len(lines[0]) < 80:
                kind, rank = "heading", 1 if line[0] == "=" else 2
            start()
        elif heading := _HEADING.match(line):
            start("heading", len(heading[1]))
            lines.append(line[heading.end() :].removesuffix(" " + heading[1]))
            start()
        elif (item := _ITEM.match(line)) and not (lines and kind == "paragraph" and item[1] not in (None, "1")):
            start()
            is_nested = typed.startswith(("  ", "\t"))
            if not is_nested:
                position = int(item[1] or (position + 1 if blocks and blocks[-1].kind in ("bullet", "step") else 1))
            start("step" if item[1] else "bullet", 0 if is_nested else position)
            lines.append(line[item.end() :])
        elif line[0] == "|" == line[-1]:
            start("row")
            lines.append(line.strip("| "))
            start()
        elif line.startswith("> ") or line == ">":
            if kind != "quote":
                start("quote")
            lines.append(line[2:])
        else:
            if lines and not is_wrapped and not line[0].islower() and _ends_paragraph(lines[-1]):
                start()
            lines.append(line)
    start()
    return blocks


def _ends_paragraph(line: str) -> bool:
    """In text that was not wrapped, a line is a paragraph unless it plainly runs on."""
    return not line.endswith(",") and (len(line) < 60 or not line[-1].islower())


def _dedented(text: str) -> list[str]:
    """Lines without the indentation of the XML around them."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    indent = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    return [line[indent:] for line in lines] if indent else lines


def _without_marks(text: str) -> str:
    if "~~" in text:
        text = _STRUCK.sub("", text)
    if "](" in text:
        text = _LINK.sub(r"\1", _IMAGE.sub("", text))
    return _EMPHASIS.sub(lambda mark: mark[1] or mark[2], text) if "`" in text or "**" in text else text
