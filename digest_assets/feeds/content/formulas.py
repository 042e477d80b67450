"""Powers, indices and fractions on one line. Merely flattened, ten to the sixth would become the figure 106."""

import re

from selectolax.lexbor import LexborNode

_MAX_DEPTH = 30
_MAX_SCRIPT_CHARS = 20
_ONE_TERM = re.compile(r"[-−+]?[\w.]+|.|\([^()]*\)")
_SUFFIX = re.compile(r"st|nd|rd|th|e|er|re|ème|[oaºª°]|TM|SM|[™®©+*†‡]+", re.I)
_SMALL_PRINT = re.compile(r"\[?[^\W\d]{2,}(?: [^\W\d]+)+\]?")
_SHAPES = {
    "msup": "{}^{}",
    "msub": "{}_{}",
    "msubsup": "{}_{}^{}",
    "munderover": "{}_{}^{} ",
    "munder": "{}_{} ",
    "mfrac": "{}/{}",
    "mroot": "{}^(1/{})",
}
_SEPARATORS = {"mtable": "; ", "mtr": ", ", "mmultiscripts": " "}
_INVISIBLE_OPERATORS = str.maketrans("\u2061\u2062\u2063\u2064", "    ")


def script_text(before: str, text: str, raised: bool) -> str:
    """What a `<sup>` or `<sub>` reads as after `before`: `10^6` and `101_2`, but `4th` and `H2O`."""
    if not text or len(text) > _MAX_SCRIPT_CHARS or not before[-1:].strip() or _SUFFIX.fullmatch(text):
        return text
    if not before[-1].isdigit() and _SMALL_PRINT.fullmatch(text):
        return " " + text
    if raised:
        return "^" + _grouped(text)
    return "_" + _grouped(text) if before[-1].isdigit() else text


def formula_text(node: LexborNode, depth: int = 0) -> str:
    """MathML as one would type it."""
    tag = node.tag or ""
    if tag in ("annotation", "annotation-xml", "mphantom") or depth > _MAX_DEPTH:
        return ""
    parts = [formula_text(child, depth + 1) for child in node.iter()]
    if not parts:
        return node.text().translate(_INVISIBLE_OPERATORS) if tag == "mtext" else _token(node.text())
    if (shape := _SHAPES.get(tag)) and shape.count("{}") == len(parts):
        return shape.format(*[_grouped(part.strip()) for part in parts])
    if tag == "msqrt":
        return "√" + _grouped(_joined(parts))
    return _SEPARATORS[tag].join(parts) if tag in _SEPARATORS else _joined(parts)


def _token(text: str) -> str:
    return text.strip().translate(_INVISIBLE_OPERATORS)


def _joined(parts: list[str]) -> str:
    """Two numbers side by side, as in a mixed fraction, stay two."""
    parts = [part for part in parts if part]
    pairs = zip(["", *parts], parts, strict=False)
    return "".join([f" {part}" if last[-1:].isdigit() and part[0].isdigit() else part for last, part in pairs])


def _grouped(text: str) -> str:
    return text if not text or _ONE_TERM.fullmatch(text) else f"({text})"
