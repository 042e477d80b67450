"""HTML to blocks of plain text."""

import re
from functools import partial
from html import unescape

from selectolax.lexbor import LexborHTMLParser, LexborNode

from digest_assets.feeds.characters import one_line
from digest_assets.feeds.content.excerpts import MAX_ANCHORS, Anchor
from digest_assets.feeds.content.html_limits import MAX_HTML_DEPTH, is_too_deep, without_options
from digest_assets.feeds.content.html_noise import clear_noise, find_suspects, without_styling
from digest_assets.records import Block, BlockKind

# Stands for <br> while the text of an element is gathered in C.
_BREAK = "\u2028"
_BREAK_TAG = re.compile(r"<(?:br|BR|/br)(?:\s[^<>]{0,200})?/?>")
_DOUBLE_BREAK = re.compile(r"\u2028[ \t\r\n\xa0]*+\u2028")
# WordPress and others leave paragraphs unwrapped, with a blank line between them.
_BLANK_LINE = re.compile(r"""(?<=[.!?:"”。\]])[ \r]*+\n[ \t\r]*+\n""")
_ANY_TAG = re.compile(
    r"<(script|style)\b.*?(?:</\1>|\Z)|<(?:(/?(?:p|div|li|h\d|tr)\b)|(sup\b)|(sub\b|t[dh]\b|m[nio]\b))?[^<>]*+>",
    re.S | re.I,
)
_JUMP = re.compile(r"""href=["']?#""")
_CONTEXT_CHARS = 20
_new_block = partial(tuple.__new__, Block)  # a third of the time that `Block(…)` takes
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_CONTAINERS = frozenset(
    """div section article main header footer aside figure figcaption caption blockquote center address details
    summary dl dt dd table thead tbody tfoot td th hr fieldset hgroup li""".split()  # noqa: SIM905
)
_BLOCK_TAGS = _CONTAINERS | {"p", "pre", "ul", "ol", "tr", *_HEADINGS}
_KIND_OF_TAG: dict[str, BlockKind] = {"blockquote": "quote", "figcaption": "caption", "caption": "caption"}


class _TooDeepError(Exception):
    pass


def html_blocks(html: str, anchors: list[Anchor] | None = None) -> list[Block]:
    """The text's links are added to `anchors`, if given."""
    suspects = find_suspects(html)
    html = without_options(_BREAK_TAG.sub(_BREAK, without_styling(html, suspects)))
    if is_too_deep(html):
        return _without_structure(html)
    if (body := LexborHTMLParser(html.encode(errors="ignore")).body) is None:
        return []
    reader = _Reader(clear_noise(body, suspects), has_jumps=bool(_JUMP.search(html)))
    try:
        reader.read(body, "paragraph", 0)
    except _TooDeepError:
        return _without_structure(html)
    reader.flush("paragraph")
    if anchors is not None and "href" in html:
        anchors += anchors_in(body)
    return reader.blocks


def anchors_in(root: LexborNode, selector: str = "a") -> list[Anchor]:
    return list(filter(None, map(_anchor, root.css(selector)[:MAX_ANCHORS])))


def _anchor(node: LexborNode) -> Anchor | None:
    href, text = node.attributes.get("href"), node.text()
    if not href or not text.strip():  # a picture's link is no citation
        return None
    before, after = node.prev, node.next
    left = (before.text_content or "")[-_CONTEXT_CHARS:] if before is not None else ""
    right = (after.text_content or "")[:_CONTEXT_CHARS] if after is not None else ""
    return Anchor(href, left + text + right)


def _without_structure(html: str) -> list[Block]:
    reader = _Reader({})
    reader.add("paragraph", unescape(_ANY_TAG.sub(_tag_as_gap, html)))
    return reader.blocks


def _tag_as_gap(tag: re.Match[str]) -> str:
    return 2 * _BREAK if tag[2] else "^" if tag[3] else " " if tag[4] else ""


class _Reader:
    def __init__(self, hints: dict[int, BlockKind], has_jumps: bool = False) -> None:
        self.hints = hints
        self.has_jumps = has_jumps
        self.blocks: list[Block] = []
        self.pending: list[str] = []  # inline text that no block has claimed yet
        self.in_list = False

    def flush(self, kind: BlockKind) -> None:
        if self.pending:
            self.add(kind, "".join(self.pending))
            self.pending.clear()

    def add(self, kind: BlockKind, text: str) -> None:
        for part in _DOUBLE_BREAK.split(text) if _BREAK in text else (text,):
            if line := one_line(part):
                self.blocks.append(_new_block((kind, line, 0)))

    def read(self, parent: LexborNode, kind: BlockKind, depth: int) -> None:
        if depth > MAX_HTML_DEPTH:
            raise _TooDeepError
        pending, hints = self.pending, self.hints
        for node in parent.iter(include_text=True):
            tag = node.tag
            if tag == "-text":
                text = node.text_content or ""
                if not text.isspace():
                    pending.append(text if depth or "\n" not in text else _BLANK_LINE.sub(2 * _BREAK, text))
                elif pending:
                    pending.append(text)
            elif tag not in _BLOCK_TAGS:
                if (inner_text := _only_text(node)) is None:
                    self.read(node, kind, depth + 1)
                elif pending or not inner_text.isspace():
                    pending.append(inner_text)
            else:
                if pending:
                    self.flush(kind)
                if tag == "p":
                    self.add(hints.get(node.mem_id, kind) if hints else kind, node.text())
                elif tag in _CONTAINERS:
                    inner = kind if kind == "boilerplate" else hints.get(node.mem_id) or _KIND_OF_TAG.get(tag, kind)
                    self.read(node, inner, depth + 1)
                    self.flush(inner)
                elif tag in ("ul", "ol"):
                    is_contents = self.has_jumps and not self.in_list and _only_jumps(node)
                    self.read_list(node, "boilerplate" if is_contents else hints.get(node.mem_id, kind), depth + 1)
                elif tag == "tr":
                    self.read_row(node, kind, depth + 1)
                elif text := one_line(node.text()):
                    self.blocks.append(_code_or_heading(tag, text, kind))

    def read_list(self, node: LexborNode, outer: BlockKind, depth: int) -> None:
        if depth > MAX_HTML_DEPTH:
            raise _TooDeepError
        is_nested, self.in_list = self.in_list, True
        kind: BlockKind = "step" if node.tag == "ol" else "bullet"
        start = node.attributes.get("start") or ""
        position = max(1, int(start)) if start.isdecimal() and len(start) < 6 else 1
        before = len(self.blocks)
        for item in node.iter():
            first = len(self.blocks)
            if item.tag in ("ul", "ol"):  # editors nest a list beside its item rather than inside it
                self.read_list(item, outer, depth + 1)
                continue
            if outer == "paragraph" and (text := _only_text(item)) is not None and _BREAK not in text:
                if line := one_line(text):
                    self.blocks.append(_new_block((kind, line, 0 if is_nested else position)))
                    position += 1
                continue
            self.read(item, outer, depth + 1)
            self.flush(outer)
            if outer != "paragraph" or len(self.blocks) == first or self.blocks[first].kind != "paragraph":
                continue
            # An item is one block, however many paragraphs open it.
            last = first + 1
            while last < len(self.blocks) and self.blocks[last].kind == "paragraph":
                last += 1
            text = " ".join([block.text for block in self.blocks[first:last]])
            self.blocks[first:last] = [Block(kind, text, 0 if is_nested else position)]
            position += 1
        self.in_list = is_nested
        if len(self.blocks) == before:  # text straight inside the list, which some use to indent
            self.add(outer, node.text())

    def read_row(self, row: LexborNode, kind: BlockKind, depth: int) -> None:
        first = len(self.blocks)
        self.read(row, kind, depth)
        cells = self.blocks[first:]
        # A table that only lays out a page (newsletters do this) holds prose, not rows.
        is_data = 1 < len(cells) <= 2 * sum(1 for _ in row.iter()) and all(
            cell.kind in (kind, "bullet") and len(cell.text) < 400 for cell in cells
        )
        if is_data:
            self.blocks[first:] = [Block("row", " | ".join([cell.text for cell in cells]))]


def _only_jumps(listed: LexborNode) -> bool:
    """A table of contents has no words but its links to places in the text."""
    jumps = listed.css("a[href^='#']")
    return len(jumps) > 1 and sum(_letters(jump) for jump in jumps) >= _letters(listed)


def _letters(node: LexborNode) -> int:
    return sum(map(str.isalpha, node.text()))


def _only_text(node: LexborNode) -> str | None:
    """The text of an element that holds nothing else, as most do."""
    child = node.first_child
    return child.text_content if child is not None and child.next is None else None


def _code_or_heading(tag: str | None, text: str, outer: BlockKind) -> Block:
    if outer == "boilerplate":
        return Block(outer, text)
    if tag not in _HEADINGS:
        return Block("code", text)
    return Block("heading", text.removeprefix("# ").removesuffix(" #").strip(" ¶§🔗") or text, _HEADINGS[tag])
