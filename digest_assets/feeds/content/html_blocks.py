"""HTML to blocks of plain text."""

import re
from html import unescape

from selectolax.lexbor import LexborHTMLParser, LexborNode

from digest_assets.feeds.characters import one_line
from digest_assets.feeds.content.html_limits import MAX_HTML_DEPTH, is_too_deep
from digest_assets.records import Block, BlockKind

# Stands for <br> while the text of an element is gathered in C.
_BREAK = "\u2028"
_BREAK_TAG = re.compile(r"<(?:br|BR|/br)(?:\s[^<>]{0,200})?/?>")
# Flattened as it is, 10<sup>6</sup> would become the figure 106.
_EXPONENT = re.compile(r"<sup>([-−]?\d{1,4})</sup>")
_NOTE_NUMBER = re.compile(r"<sup>(?:(?<=[.,;:!? ]<sup>)|(?<=[a-z]{4}<sup>))\[?\d{1,3}\]?</sup>")
_DOUBLE_BREAK = re.compile(r"\u2028[ \t\r\n\xa0]*+\u2028")
# WordPress and others leave paragraphs unwrapped, with a blank line between them.
_BLANK_LINE = re.compile(r"""(?<=[.!?:"”。\]])[ \r]*+\n[ \t\r]*+\n""")
_ANY_TAG = re.compile(r"<(script|style)\b.*?(?:</\1>|\Z)|<(/?(?:p|div|li|h\d|tr)\b)?[^<>]*+>", re.S | re.I)
_UNSEEN = (
    "script,style,nav,form,button,svg,iframe,noscript,object,video,audio,title,rp,rt,annotation,"
    "[hidden],[aria-hidden=true],[style]:is([style*='display:none'],[style*='display: none']),sup:has(>a[href*='#']),"
    "[class]:is(.sr-only,.screen-reader-text,.visually-hidden,.headerlink,.hash-link,.footnote-ref,.footnote-anchor,"
    ".footnote-backref,.reversefootnote,.lineno,.linenos,td.gutter,.rouge-gutter,.toc,.table-of-contents,.feedflare,"
    ".sharedaddy,.field--name-title,.field--name-uid,.field--name-created)"
)
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_CONTAINERS = frozenset(
    """div section article main header footer aside figure figcaption caption blockquote center address details
    summary dl dt dd table thead tbody tfoot td th hr fieldset hgroup li""".split()  # noqa: SIM905
)
_BLOCK_TAGS = _CONTAINERS | {"p", "pre", "ul", "ol", "tr", *_HEADINGS}
_KIND_OF_TAG: dict[str, BlockKind] = {"blockquote": "quote", "figcaption": "caption", "caption": "caption"}
_CLASS_HINT = re.compile(
    r"(caption)|((?<![\w-])footnotes)|subscri(?:be|ption)\b|related-posts|author-(?:bio|box)|yarpp"
)
_MAX_HINTED_CHARS = 1500


class _TooDeepError(Exception):
    pass


def html_blocks(html: str) -> list[Block]:
    html = _BREAK_TAG.sub(_BREAK, html)
    if "<sup>" in html:
        html = _EXPONENT.sub(r"^\1", _NOTE_NUMBER.sub("", html))
    if is_too_deep(html):
        return _without_structure(html)
    if (body := LexborHTMLParser(html.encode(errors="ignore")).body) is None:
        return []
    for unseen in reversed(body.css(_UNSEEN)):
        unseen.decompose(recursive=False)
    reader = _Reader()
    try:
        reader.read(body, "paragraph", 0)
    except _TooDeepError:
        return _without_structure(html)
    reader.flush("paragraph")
    return reader.blocks


def _without_structure(html: str) -> list[Block]:
    reader = _Reader()
    reader.add("paragraph", unescape(_ANY_TAG.sub(lambda tag: 2 * _BREAK if tag[2] else "", html)))
    return reader.blocks


class _Reader:
    def __init__(self) -> None:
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
                self.blocks.append(Block(kind, line, 0))

    def read(self, parent: LexborNode, kind: BlockKind, depth: int) -> None:
        if depth > MAX_HTML_DEPTH:
            raise _TooDeepError
        pending = self.pending
        for node in parent.iter(include_text=True):
            tag = node.tag
            if tag == "-text":
                text = node.text_content or ""
                if not text.isspace():
                    pending.append(text if depth or "\n" not in text else _BLANK_LINE.sub(2 * _BREAK, text))
                elif pending:
                    pending.append(text)
            elif tag not in _BLOCK_TAGS:
                self.read(node, kind, depth + 1)
            else:
                if pending:
                    self.flush(kind)
                if tag == "p":
                    self.add(_hinted(node, kind), node.text())
                elif tag in _CONTAINERS:
                    inner = _hinted(node, _KIND_OF_TAG.get(tag, kind)) if kind != "boilerplate" else kind
                    self.read(node, inner, depth + 1)
                    self.flush(inner)
                elif tag in ("ul", "ol"):
                    self.read_list(node, kind, depth + 1)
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


def _code_or_heading(tag: str | None, text: str, outer: BlockKind) -> Block:
    if outer == "boilerplate":
        return Block(outer, text)
    if tag not in _HEADINGS:
        return Block("code", text)
    return Block("heading", text.removeprefix("# ").removesuffix(" #").strip(" ¶§🔗") or text, _HEADINGS[tag])


def _hinted(node: LexborNode, kind: BlockKind) -> BlockKind:
    """The kind that a class name suggests, unless the element is long enough to be the article itself."""
    classes = node.attributes.get("class")
    if not classes or not (hint := _CLASS_HINT.search(classes)):
        return kind
    if not hint[2] and len(node.text()) > _MAX_HINTED_CHARS:
        return kind
    return "caption" if hint[1] else "boilerplate"
