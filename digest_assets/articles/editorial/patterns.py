"""The patterns in an editor's rules, as regular expressions for DuckDB, whose engine takes linear time."""

import re
import unicodedata

LONGEST = 300
# Spelt out, since that engine's \b knows only ASCII.
_EDGE = r"[^\p{Latin}\p{Greek}\p{Cyrillic}\pN]"
_ALIKE = {mark: f"[{marks}]" for marks in ("'’‘", '"“”', "–—‑-") for mark in marks} | {"*": ".*", " ": r"[\s\pZ]+"}
_REGEX_SYNTAX = re.compile(r"\\|\.[*+]|\(\?|\w\|\w|\[\w-\w")


def title_regex(pattern: str) -> str:
    """Whole words anywhere in the title. `*` is any text, and `^` and `$` are its ends."""
    start, text, end = _anchored(unicodedata.normalize("NFC", pattern))
    start = start or (f"(^|{_EDGE})" if _is_spaced_letter(text[:1]) else "")
    end = end or (f"($|{_EDGE})" if _is_spaced_letter(text[-1:]) else "")
    return f"(?i){start}{_literal(text)}{end}"


def address_regex(pattern: str) -> str:
    """Any part of an address that has lost its scheme and `www.`."""
    start, text, end = _anchored(pattern)
    bare = re.sub(r"(?i)^(https?://(www\.)?|www\.)", "", text)
    return f"(?i){'^' if bare != text else start}{_literal(bare)}{end and '/?$'}"


def looks_like_regex(pattern: str) -> bool:
    return bool(_REGEX_SYNTAX.search(pattern))


def _anchored(pattern: str) -> tuple[str, str, str]:
    return "^" * pattern.startswith("^"), pattern.removeprefix("^").removesuffix("$"), "$" * pattern.endswith("$")


def _is_spaced_letter(letter: str) -> bool:
    return letter.isalnum() and letter < "\u0530"


def _literal(text: str) -> str:
    return "".join(_ALIKE.get(each) or (each if each.isalnum() else f"\\x{{{ord(each):x}}}") for each in text)
