"""Tells markup from text that only looks like it, and removes the source that a publishing system left in a text."""

import re
from html import unescape
from html.entities import html5
from itertools import groupby

from digest_assets.feeds.characters import one_line
from digest_assets.feeds.content.excerpts import Anchor
from digest_assets.feeds.content.html_blocks import html_blocks
from digest_assets.feeds.content.text_blocks import text_anchors, text_blocks
from digest_assets.feeds.formats.raw import RawText
from digest_assets.records import Block
from digest_assets.text.sentences import split_sentences

MAX_TEXT_CHARS = 2_000_000

_INLINE = "a|abbr|b|big|cite|code|del|em|font|i|ins|kbd|mark|q|s|samp|small|span|strike|strong|sub|sup|time|tt|u|var"
_BLOCK = "p|div|h[1-6]|ul|ol|li|dl|pre|blockquote|table|tr|td|figure|section|article|script|style|iframe|video|svg"
# A closing tag or an attribute is needed, since prose about the web names opening tags.
_SURELY_HTML = re.compile(
    rf"<(?:/(?:{_INLINE}|{_BLOCK})>|(?:{_INLINE}|{_BLOCK}|img|br|hr)\s+[\w-]+=|(?:br|hr) ?/?>|p>|!--)", re.I
)
_ESCAPED_HTML = re.compile(r"&lt;(?:/(?:p|a|div|li|h[1-6]|strong|em|code)&gt;|(?:img|a|p|div) [\w-]+=|p&gt;\w)")
_CUT_TAG = re.compile(r"""<(?:[a-z]+\d? (?:/|[\w-]+=)|/[a-z])[^<>]*+$""")
# The `<T>` of `Option<T>`, which an HTML parser would swallow.
_TYPE_PARAMETER = re.compile(
    rf"<(?<=\w<)(?!(?i:{_INLINE}|{_BLOCK}|br|hr|wbr|img|th|dt|dd)>)(?=(?:[A-Z]\w*|[iuf]\d+|str|int|bool|string)[>,<\[])"
)
_INLINE_FILE = re.compile(r";base64,[\w+/=]+")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|([A-Za-z][A-Za-z0-9]{1,31}));")
_TAG = re.compile(r"<(/?)([A-Za-z][A-Za-z0-9]*)((?:\s[^<>]*|/)?)>")
_STRUCK = re.compile(r"<(del|strike|s)(?: [^<>]*)?>[^<]+</\1>", re.I)
_TITLE_TAGS = frozenset(_INLINE.split("|")) | {"p", "div", "h1", "h2", "h3", "h4", "nobr"}
_CDATA = re.compile(r"\s*<!\[CDATA\[(.*)\]\]>\s*", re.S)
_ATTRIBUTE = r"""[\w-]++=(?:["'“”″‘’′][^"“”″\]]{0,500}+["“”″]?|[^\s\]]{1,500}+)"""
_BARE = r"(?:vc|et_pb|fusion|su|av)_\w++|caption|embed|gallery|toc|ez-toc|audio|video|youtube|vimeo|tweet|powerpress"
_SHORTCODE = re.compile(
    r"\[(?<![\w`#]\[)(?:"
    r"(?P<wrapper>caption|embed|youtube|video|audio)\b[^\[\]]{0,500}+\][^\[\]]{0,500}+\[/(?P=wrapper)\]"
    rf"|[a-z][\w-]{{1,40}}+(?: {_ATTRIBUTE})++ ?/?\]|(?:{_BARE})(?:[ =]https?:[^\s\]]{{1,500}}+)? ?/?\])"
    rf"|\[/(?:{_BARE}|code|sourcecode|[a-z]+_\w+)\]"
    r"|\[(?<=\S\[)\^(?:\d{1,3}|[a-z]{3}[\w-]{2,40})\](?![*+{])"  # a Markdown footnote's mark
)
# Only where they open a paragraph: further in, a post about templates may be naming them.
_TEMPLATE_TAGS = re.compile(r"(?:(?:\{\{[<%].{1,500}?[>%]\}\}|\{%.{1,500}?%\})(?: (?![a-z])|$|(?=\{)))++")
_SCRIPT = re.compile(
    r"(?:window|document)\.[\w.]+ ?[(=]|[(!] ?function ?\w*\(|\(\(\) ?=>"
    r"|function \w+ ?\([\w, ]*\) ?\{|(?:var|let|const) \w+ ?="
    r"""|(?:\$|jQuery|hbspt\.[\w.]+)\(|if ?\(.{1,80}\) ?\{|\{ ?"@context"|@(?:media|import|font-face)\b.{0,200}[{;]"""
    r"|(?:/\*.{0,200}?\*/ ?)?[a-z.#:*][\w.#:*>,\[\]=() -]{0,120}\{ ?[a-z-]+ ?:[^{}]{1,300}[;}]"
)
_SCRIPT_END = re.compile(r"(?:\}[)\s;]*|\);)\s*(?=[A-Z][a-z’']* [\w’'-]+,? \w)")
_GAP_BEFORE_STOP = re.compile(r" (?=[.,](?: |$))")
_MASK = "[email protected]"
_SCRIPT_BLOCKS = 3  # further down, a post may be quoting a script


def to_blocks(text: RawText, anchors: list[Anchor] | None = None) -> list[Block]:
    """The text's links are added to `anchors`, if given."""
    value = _unwrapped(text.value)
    if len(value) > MAX_TEXT_CHARS:  # usually pictures inside the text
        value = _INLINE_FILE.sub("", value)[:MAX_TEXT_CHARS]
    if "<" not in value and _is_escaped_twice(value, text):
        value = unescape(value)
    if (last_tag := value.rfind("<")) >= 0 and len(value) - last_tag < 500 and _CUT_TAG.match(value, last_tag):
        value = value[:last_tag]  # a teaser that was cut inside a tag
    if "<" in value and _is_html(value, text):
        blocks = html_blocks(_TYPE_PARAMETER.sub("&lt;", value) if len(value) < 5000 else value, anchors)
    else:
        value = _unescaped(value)
        if anchors is not None:
            anchors += text_anchors(value)
        blocks = text_blocks(value)
    return without_leftovers(blocks)


def _is_escaped_twice(value: str, text: RawText) -> bool:
    return bool(_ESCAPED_HTML.search(value)) and (text.markup == "unknown" or value.lstrip().startswith("&lt;"))


def _is_html(value: str, text: RawText) -> bool:
    if text.markup == "text":  # mislabelled only where it is markup from its first character to its last
        return value.lstrip().startswith("<") and value.rstrip().endswith(">") and bool(_SURELY_HTML.search(value))
    return bool(_SURELY_HTML.search(value)) or (text.markup == "html" and value.lstrip().startswith("<"))


def to_line(text: RawText, max_chars: int = 2000) -> str:
    """A title or a name. Only known tags that are closed count as markup."""
    value = _unwrapped(text.value.strip()[:max_chars])
    if "<" in value and text.markup != "text":
        value = _STRUCK.sub("", value).strip() or value
        tags = _TAG.findall(value)
        closed = {name.lower() for slash, name, _ in tags if slash} & _TITLE_TAGS
        value = _TAG.sub(lambda tag: _tag_as_text(tag, closed), value)
    return one_line(_unescaped(value))


def _tag_as_text(tag: re.Match[str], closed: set[str]) -> str:
    name = tag[2].lower()
    if name in closed or (name == "img" and "=" in tag[3]):
        return ""
    is_named_in_prose = tag.string[tag.start() - 1 : tag.start()] in ("", " ") and not tag[3]
    return " " if name == "br" and not is_named_in_prose else tag[0]


def _unwrapped(value: str) -> str:
    """Without a CDATA wrapper that was itself escaped."""
    wrapped = _CDATA.fullmatch(value) if "<![CDATA[" in value[:100] else None
    return wrapped[1] if wrapped else value


def _unescaped(value: str) -> str:
    """Entities become characters, also where escaped twice. `&copy=1` is not one."""
    for _ in range(2):
        if "&" in value:
            value = _ENTITY.sub(
                lambda found: html5.get(f"{found[1]};", found[0]) if found[1] else unescape(found[0]), value
            )
    return value


def without_leftovers(blocks: list[Block]) -> list[Block]:
    kept: list[Block] = []
    for block in blocks:
        text, is_opening = block.text, len(kept) < _SCRIPT_BLOCKS
        if _MASK in text and block.kind != "code":
            kept += _without_masked(block)
        elif ("[" in text or "{" in text or (is_opening and ";" in text)) and block.kind != "code":
            kept += _cleared(block, is_opening)
        else:
            kept.append(block)
    return kept


def _without_masked(block: Block) -> list[Block]:
    """A sentence whose masked name could not be restored is not fit to quote."""
    runs = groupby(split_sentences(block.text), key=lambda sentence: _MASK in sentence)
    return [
        Block("boilerplate", " ".join(run)) if masked else block._replace(text=" ".join(run)) for masked, run in runs
    ]


def _cleared(block: Block, is_opening: bool) -> list[Block]:
    kind, text, rank = block
    if kind == "paragraph" and (tags := _TEMPLATE_TAGS.match(text)):
        text = text[tags.end() :]
    text, shortcodes = _SHORTCODE.subn(" ", text)
    if shortcodes:
        text = _GAP_BEFORE_STOP.sub("", " ".join(text.split()))
    script = ""
    if is_opening and kind == "paragraph" and ("{" in text or ");" in text) and _SCRIPT.match(text):
        end = found.end() if (found := _SCRIPT_END.search(text, 0, 20_000)) else len(text)
        script, text = text[:end].rstrip(), text[end:]
    return [part for part in (Block("code", script), Block(kind, text, rank)) if part.text]
