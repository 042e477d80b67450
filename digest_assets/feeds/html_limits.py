"""Spots HTML so deeply nested that parsing it by the standard's rules would take quadratic time."""

import re

MAX_HTML_DEPTH = 200

_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9-]*+)[^<>]*+")
# An innermost element adds nothing to the depth, and most elements are innermost.
_LEAF = re.compile(r"<([a-z]++)(?: [^<>]*+)?>[^<]*+</\1>")
_NEVER_NEST = frozenset(
    """area base br col dd dt embed hr img input li link meta option p param source td th tr track wbr
    circle ellipse line path polygon polyline rect stop use""".split()  # noqa: SIM905
)


def is_too_deep(html: str) -> bool:
    if html.count("<") <= 5 * MAX_HTML_DEPTH:
        return False
    open_counts: dict[str, int] = {}
    depth = 0
    for match in _TAG.finditer(_LEAF.sub("", html)):
        slash, name = match.groups()
        if name.lower() in _NEVER_NEST:
            continue
        if not slash:
            open_counts[name] = open_counts.get(name, 0) + 1
            depth += 1
            if depth > 2 * MAX_HTML_DEPTH:
                return True
        elif open_counts.get(name):
            open_counts[name] -= 1
            depth -= 1
    return False
