"""Source that a publishing system left in a text: shortcodes that it never expanded, scripts stripped of their tags."""

import re
from itertools import groupby

from digest_assets.records import Block
from digest_assets.text.sentences import split_sentences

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
