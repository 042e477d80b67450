"""HTML to blocks of plain text."""

import re
from html import unescape

from selectolax.lexbor import LexborHTMLParser, LexborNode

from digest_assets.feeds.characters import one_line
from digest_assets.records import Block, BlockKind

MAX_HTML_DEPTH = 200

# Stands for <br> while the text of an element is gathered in C.
_BREAK = "\u2028"
_BREAK_TAG = re.compile(r"<(?:br|BR|/br)(?:\s[^<>]{0,200})?/?>")
_BLANK_LINE = re.compile(r"\u2028[ \t\r\n\xa0]*+\u2028")
_ANY_TAG = re.compile(r"<[^<>]*>")
_UNSEEN = (
    "script,style,nav,form,button,select,textarea,svg,iframe,noscript,object,video,audio,canvas,template,title,rp,rt,"
    "annotation,annotation-xml,[hidden],[aria-hidden=true],[style*='display:none'],[style*='display: none'],"
    ".sr-only,.screen-reader-text,.visually-hidden,.headerlink,.hash-link,.footnote-ref,.footnote-backref,"
    ".reversefootnote,[role=doc-noteref],[role=doc-backlink],sup>a[href*='#'],.lineno,.linenos,.gutter,.rouge-gutter,"
    ".toc,#toc,#markdown-toc,#TableOfContents,.table-of-contents,.feedflare,.sharedaddy"
)
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_CONTAINERS = frozenset(
    """div section article main header footer aside figure figcaption caption blockquote center address details
    summary dl dt dd table thead tbody tfoot td th hr fieldset hgroup li""".split()  # noqa: SIM905
)
_KIND_OF_TAG: dict[str, BlockKind] = {"blockquote": "quote", "figcaption": "caption", "caption": "caption"}
_CLASS_HINT = re.compile(r"(caption)|\b(?:subscri(?:be|ption)|related-posts|author-(?:bio|box)|footnotes|yarpp)")


class _TooDeepError(Exception):
    pass


def html_blocks(html: str) -> list[Block]:
    html = _BREAK_TAG.sub(_BREAK, html.encode(errors="ignore").decode() if not html.isascii() else html)
    tree = LexborHTMLParser(html)
    if tree.body is None:
        return []
    for unseen in reversed(tree.body.css(_UNSEEN)):
        unseen.decompose(recursive=False)
    reader = _Reader()
    try:
        reader.read(tree.body, "paragraph", 0)
    except _TooDeepError:
        return [Block("paragraph", text)] if (text := one_line(unescape(_ANY_TAG.sub(" ", html)))) else []
    reader.flush("paragraph")
    return reader.blocks


class _Reader:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.pending: list[str] = []
        self.in_list = False

    def flush(self, kind: BlockKind) -> None:
        if self.pending:
            text = "".join(self.pending)
            self.pending.clear()
            if not text.isspace():
                self.add(kind, text)

    def add(self, kind: BlockKind, text: str) -> None:
        for part in _BLANK_LINE.split(text) if _BREAK in text else (text,):
            if line := one_line(part):
                self.blocks.append(Block(kind, line, 0))

    def read(self, parent: LexborNode, kind: BlockKind, depth: int) -> None:
        if depth > MAX_HTML_DEPTH:
            raise _TooDeepError
        for node in parent.iter(include_text=True):
            tag = node.tag
            if tag == "-text":
                self.pending.append(node.text_content or "")
            elif tag == "p":
                self.flush(kind)
                self.add(_hinted(node, kind), node.text())
            elif tag in _HEADINGS or tag == "pre":
                self.flush(kind)
                if text := one_line(node.text()):
                    self.blocks.append(_code_or_heading(tag, text, kind))
            elif tag in ("ul", "ol"):
                self.flush(kind)
                self.read_list(node, kind, depth + 1)
            elif tag == "tr":
                self.flush(kind)
                self.read_row(node, kind, depth + 1)
            elif tag in _CONTAINERS:
                self.flush(kind)
                inner = kind if kind == "boilerplate" else _hinted(node, _KIND_OF_TAG.get(tag, kind))
                self.read(node, inner, depth + 1)
                self.flush(inner)
            else:
                self.read(node, kind, depth + 1)

    def read_list(self, node: LexborNode, outer: BlockKind, depth: int) -> None:
        is_nested, self.in_list = self.in_list, True
        kind: BlockKind = "step" if node.tag == "ol" else "bullet"
        start = node.attributes.get("start") or ""
        position = max(1, int(start)) if start.isdecimal() and len(start) < 6 else 1
        for item in node.iter():
            first = len(self.blocks)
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


def _code_or_heading(tag: str, text: str, outer: BlockKind) -> Block:
    if outer == "boilerplate":
        return Block(outer, text)
    if tag == "pre":
        return Block("code", text)
    return Block("heading", text.removeprefix("# ").removesuffix(" #").strip(" ¶§🔗") or text, _HEADINGS[tag])


def _hinted(node: LexborNode, kind: BlockKind) -> BlockKind:
    classes = node.attributes.get("class")
    if not classes or not (hint := _CLASS_HINT.search(classes)):
        return kind
    return "caption" if hint[1] else "boilerplate"
