"""Finds the elements of a publisher's HTML that are not the article's running text."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Literal, NamedTuple

from selectolax.lexbor import LexborNode

from digest_assets.feeds.content.formulas import formula_text, script_text
from digest_assets.records import BlockKind

Role = Literal["unseen", "note", "footnotes", "caption", "boilerplate"]

_MAX_HINTED_CHARS = 1500
_MAX_CLASSES = 50
_MAX_TAG_CHARS = 5000
_MAX_CUES_CHECKED = 200

_UNSEEN_TAGS = "script|style|nav|form|button|svg|iframe|noscript|object|video|audio|title|rp|rt|select|textarea|dialog"
_STRUCK_TAGS = ("del", "strike", "s")
# `re.I` is far slower.
_RARE_TAG = re.compile(rf"<({_UNSEEN_TAGS}|{'|'.join(_STRUCK_TAGS)}|d-footnote|math|su[pb]|[A-Z]++)(?![\w-])")
_STYLING = re.compile(r"""<(?:/|)(?:span|code|strong|em|b|i|img)(?:>| [^<>"']*+(?:"[^<"]*+"[^<>"']*+)*+>)""")
_HIDING = {
    "hidden": "[hidden],[aria-hidden=true]",
    "display:": "[style*='display:none'],[style*='display: none']",
    "line-through": "[style*=line-through],.line-through",
}
_MASKED = "data-cfemail"  # Cloudflare masks whatever looks like a mail address, such as react@18.2.0
_CLASS_ATTRIBUTE = re.compile(r"""class=(?:"[^"<>]*+|'[^'<>]*+|[\w-]++)""")
_CLASS_NAME = re.compile(r"(?<![^\s\"'=])[A-Za-z_][\w-]*+(?!\S)", re.A)
_ROLE = re.compile(
    r"""(?P<unseen>sr-only|screen-reader-text|visually-?hidden|headerlink|hash-link|reversefootnote|feedflare
        |footnote-(?:ref|anchor|backref)|linenos?|lnt?|rouge-gutter|gutter|toc|table-of-contents|sharedaddy
        |field--name-(?:title|uid|created)|(?:side|margin)-?note-(?:number|ref|label|toggle)|margin-toggle
        |(?:kg-(?:audio|video)|powerpress|podcast|audio|video)[-_]player(?:-container)?|powerpress_\w*links
        |mejs-container|plyr|video-js|kg-(?:audio|bookmark|file|button|signup|product|cta)-card|wp-embedded-content
        |(?:bookmark|link|embed)[-_]?(?:card|preview)|graf--mixtapeEmbed|embedded-(?:post|publication)-wrap|onebox
        |digest-post-embed|blogcard|MathJax_Preview|strike-?(?:through|out))
    |(?P<note>(?:side|margin|inline-?foot|modern-footnotes-footnote__)[-_]?note(?:[-_]+(?:content|body|text))?)
    |(?P<footnotes>footnotes.*|footnote-(?:definition|content))
    |(?P<caption>.*caption.*)
    |(?P<boilerplate>.*(?:subscri(?:be|ption)\b|related-posts|author-(?:bio|box)|yarpp|share-buttons|social-share).*)
    """,
    re.X,
)
_INLINE_TAGS = ("span", "small", "label", "cite", "sup", "em", "i")
_NOTE_NUMBER = re.compile(r"\[?\d{1,3}(?:, ?\d{1,3})*\]?|[*†‡]")
_BEFORE_NOTE = re.compile(r"(?:[.,;:!? ”\"]|[a-z]{4})\Z")


class Suspects(NamedTuple):
    """What a text's source mentions. Matching a selector against every node is slow, so only these are asked for."""

    tags: set[str]
    hiding: list[str]  # selectors
    classes: dict[str, list[str]]  # selectors by role
    cues: set[str]  # source that marks an element for removal


def find_suspects(html: str) -> Suspects:
    tags = set(_RARE_TAG.findall(html))
    if any(map(str.isupper, tags)):
        tags = set(_RARE_TAG.findall(html.lower()))
    for tag in tags.intersection(_STRUCK_TAGS):
        lowered = html.lower()
        if lowered.count(f"<{tag}>") > lowered.count(f"</{tag}>"):  # a token or a type; it would strike all the rest
            tags.remove(tag)
    cues = {cue for cue in (*_HIDING, _MASKED) if cue in html}
    hiding = [_HIDING[cue] for cue in cues - {_MASKED}]
    classes: dict[str, list[str]] = {}
    for name, role in sorted({found for typed in set(_CLASS_ATTRIBUTE.findall(html)) for found in _roles(typed)}):
        if len(selectors := classes.setdefault(role, [])) < _MAX_CLASSES:
            selectors.append(f".{name}")
            if role in ("unseen", "note"):
                cues.add(name)
    return Suspects(tags, hiding, classes, cues)


def without_styling(html: str, suspects: Suspects) -> str:
    """Most tags only colour or stress a word. Unless one marks noise, they need not become nodes."""
    for cue in suspects.cues:
        if html.count(cue) > _MAX_CUES_CHECKED:
            return html
        at = 0
        while (at := html.find(cue, at + 1)) > 0:
            opening = html.rfind("<", max(0, at - _MAX_TAG_CHARS), at)
            if opening < 0 or ((tag := _STYLING.match(html, opening, at + _MAX_TAG_CHARS)) and tag.end() > at):
                return html
    return _STYLING.sub("", html)


def clear_noise(body: LexborNode, suspects: Suspects) -> dict[int, BlockKind]:
    """Removes what a reader would not read, spells out formulas, and gives the kinds that classes suggest, by node."""
    tags, hiding, classes, cues = suspects
    for node in reversed(body.css(f"[{_MASKED}]")) if _MASKED in cues else ():
        _unmask(node)
    if not (tags or hiding or classes):
        return {}

    def having(role: Role, *others: str) -> list[LexborNode]:
        selector = ",".join([*others, *classes.get(role, ())])
        return body.css(selector) if selector else []

    for node in reversed(having("unseen", *tags - {"math", "sup", "sub"}, *hiding)):
        if not (node.tag == "div" and "gutter" in (node.attributes.get("class") or "")):  # there, a page's layout
            node.decompose(recursive=False)
    hints: dict[int, BlockKind] = {}
    for node in reversed(having("note")):
        if node.tag in _INLINE_TAGS or node.parent is None or node.parent.tag in _INLINE_TAGS:
            node.decompose(recursive=False)
        else:
            hints[node.mem_id] = "boilerplate"
    for node in reversed(body.css("math")) if "math" in tags else ():
        node.replace_with(formula_text(node))
    for node in reversed(body.css("sup,sub")) if tags & {"sup", "sub"} else ():
        _spell_script(node)
    kinds: tuple[Literal["caption", "boilerplate"], ...] = ("caption", "boilerplate")
    for kind in kinds:  # unless the element is long enough to be the article itself
        hints |= {node.mem_id: kind for node in having(kind) if len(node.text()) <= _MAX_HINTED_CHARS}
    return hints | {node.mem_id: "boilerplate" for node in having("footnotes")}


@lru_cache(maxsize=8192)
def _roles(attribute: str) -> tuple[tuple[str, str], ...]:
    names = _CLASS_NAME.findall(attribute[:1000])
    return tuple([(name, role.lastgroup or "") for name in names if (role := _ROLE.fullmatch(name))])


def _unmask(node: LexborNode) -> None:
    """The first byte is the key to the others."""
    with suppress(ValueError):
        key, *masked = bytes.fromhex(node.attributes.get(_MASKED) or "")
        node.replace_with(bytes(byte ^ key for byte in masked).decode())


def _spell_script(node: LexborNode) -> None:
    """A superscript is a note's number, which goes, or part of a figure, which must not run into its base."""
    text, parent, previous = node.text().strip(), node.parent, node.prev
    before = previous.text()[-4:] if previous is not None else ""
    links = [link for link in (node.child, parent) if link is not None and link.tag == "a"]
    if node.tag == "sub":
        is_note = False
    elif any("#" in (link.attributes.get("href") or "") for link in links):
        is_note = True
    else:
        is_note = bool(_NOTE_NUMBER.fullmatch(text) and (text[0] == "[" or _BEFORE_NOTE.search(before)))
    if is_note:
        node.decompose(recursive=False)
    elif previous is not None and previous.tag == node.tag:  # one index, written digit by digit
        return
    elif (spelled := script_text(before, text, raised=node.tag == "sup")) != text:
        node.replace_with(spelled)
