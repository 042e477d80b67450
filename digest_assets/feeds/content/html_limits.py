"""Spots HTML so deeply nested that parsing it by the standard's rules would take quadratic time or memory."""

import re

from digest_assets.text.words import word_set

MAX_HTML_DEPTH = 200

_ALWAYS_QUICK_TAGS = 1000
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9-]*+)(?:[^<>]*+(?<=/)(>))?")
# An innermost element adds nothing to the depth, and most elements are innermost.
_LEAF = re.compile(r"<(?!option)([a-z]++)(?: [^<>]*+)?>[^<]*+</\1>")
# In HTML. In a drawing or a formula, any element nests unless its tag ends with a slash.
_NEVER_NEST = word_set(
    "area base br col dd dt embed hr img input li link meta option p param source td th tr track wbr"
)
_ENDS_A_DRAWING = word_set(
    """b big blockquote body br center code dd div dl dt em embed h1 h2 h3 h4 h5 h6 head hr i img li listing menu meta
    nobr ol p pre ruby s small span strike strong sub sup table tt u ul var"""
)
_ITEM_KINDS = {"li": "li", "dd": "dd", "dt": "dd"}
# A parser copies each of these that is left open into every later paragraph.
_REOPENED = frozenset("a b big code em font i nobr s small strike strong tt u".split())  # noqa: SIM905
_CROWDED_TAG = re.compile(r"""<[a-zA-Z][^\s<>]*+(?:\s++(?:[^\s<>"']|"[^"<]*+"|'[^'<]*+')++){500}""")
_OPTION = re.compile(r"<opt(?:ion|group)\b[^<>]*+>[^<]*+", re.I)


def without_options(html: str) -> str:
    """A menu's choices are not text, and the parser walks the whole `<select>` again for each."""
    return _OPTION.sub("", html)


def is_too_deep(html: str) -> bool:
    tags = html.count("<")
    if any(html.find("<", at, at + 5000) < 0 for at in range(0, len(html) - 5000, 5000)) and _CROWDED_TAG.search(html):
        return True  # each attribute is compared with all before it
    if tags <= MAX_HTML_DEPTH or (tags <= _ALWAYS_QUICK_TAGS and tags - 2 * html.count("</") < 100):
        return False
    open_counts: dict[str, int] = {}
    depth = left_open = copies = options = 0
    last_item, in_drawing = "", False
    for slash, written, self_closed in _TAG.findall(_LEAF.sub("", html)):
        name = written.lower()
        copies += left_open
        options += name == "option"
        if name in ("ul", "ol", "dl") or (slash and name in _ITEM_KINDS):
            last_item = ""
        elif kind := _ITEM_KINDS.get(name):  # items of two kinds nest in each other
            depth += last_item not in ("", kind)
            last_item = kind
        if depth > 2 * MAX_HTML_DEPTH or options > _ALWAYS_QUICK_TAGS:
            return True
        if name in ("svg", "math"):
            in_drawing = not (slash or self_closed) or open_counts.get(name, 0) > bool(slash)
        elif name in _ENDS_A_DRAWING:
            in_drawing = False
        elif slash and name == "foreignobject":
            in_drawing = True
        never_nests = self_closed if in_drawing or name in ("svg", "math") else name in _NEVER_NEST
        if not open_counts.get(name) if slash else never_nests:
            continue
        step = -1 if slash else 1
        open_counts[name] = open_counts.get(name, 0) + step
        depth += step
        left_open += step if name in _REOPENED else 0
    return max(copies, left_open * tags) > 20 * tags
