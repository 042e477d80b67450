"""Authors and categories as people would write them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from digest_assets.feeds.content.markup import to_line
from digest_assets.feeds.formats.raw import RawText

MAX_NAME_CHARS = 100
MAX_AUTHORS = 30
MAX_CATEGORIES = 50

_ADDRESS = re.compile(r"(?<![^\s(<\[,])[(<\[]?(?:(?:mailto:)?[\w.+-]+@[\w-]+(?:\.[\w-]+)*|https?://[^\s)>\]]+)[)>\]]?")
_NAME_IN_RECORD = re.compile(r"""name["']? ?(?:=>|:) ?["']([^"']+)""")
_BYLINE = re.compile(r"(?:(?:written|posted) )?by:? ", re.I)
_JOINER = re.compile(r" ?[;、] ?|,? (?:and|&|und) |, ?")
_NOT_A_PERSON = re.compile(
    r"\b(?:team|inc|ltd|llc|gmbh|jr|sr|ph\.?d|engineer(?:ing)?|manager|director|officer|scientist|architect|lead|head"
    r"|president|founder|advocate|developer|research|development|university|foundation|vp|ceo|cto)\b",
    re.I,
)
_NOBODY = frozenset({"", "unknown", "anonymous", "admin", "administrator", "none", "null", "undefined", "n/a"})


def clean_authors(written: Iterable[str]) -> tuple[str, ...]:
    return _distinct((name for text in written for name in _people(text[:1000])), MAX_AUTHORS)


@lru_cache(maxsize=2048)
def _people(written: str) -> tuple[str, ...]:
    """Mail addresses are left out, since authors are published."""
    text = to_line(RawText(written))
    if text.startswith("{"):  # a template printed the author's whole record
        text = ", ".join(_NAME_IN_RECORD.findall(text))
    elif text.startswith('["'):
        text = "; ".join(text.split('"')[1::2])
    if "@" in text or "://" in text:
        text = " ".join(_ADDRESS.sub("", text).split())
    text = text.strip(' ,;-"')
    if text.startswith("(") and text.endswith(")"):
        text = text[1:-1].strip()
    if byline := _BYLINE.match(text):
        text = text[byline.end() :]
    names = [name.strip(' "') for name in _JOINER.split(text)]
    # "Doe, Jane", "Smith & Sons" and "Jane Doe, Staff Engineer" are each one author.
    is_list = len(names) > 2 or ";" in text or "、" in text or all(" " in name for name in names)
    if not is_list or _NOT_A_PERSON.search(text) or any(name.count("(") != name.count(")") for name in names):
        names = [text]
    return tuple(name[:MAX_NAME_CHARS].rstrip() for name in names if name.lower() not in _NOBODY)


def clean_categories(written: Iterable[str]) -> tuple[str, ...]:
    return _distinct((name for text in written for name in _labels(text[:1000])), MAX_CATEGORIES)


@lru_cache(maxsize=8192)
def _labels(written: str) -> tuple[str, ...]:
    text = to_line(RawText(written))
    # "a,b,c" and "a, b, c" are lists; "Security, Identity, & Compliance" is one name.
    is_list = "," in text and not any(joiner in text for joiner in (" & ", " and ", "("))
    labels = [label.strip().removeprefix("#") for label in (text.split(",") if is_list else [text])]
    return tuple(label for label in labels if 0 < len(label) <= MAX_NAME_CHARS and "://" not in label)


def _distinct(names: Iterable[str], most: int) -> tuple[str, ...]:
    found: dict[str, str] = {}
    for name in names:
        found.setdefault(name.casefold(), name)
        if len(found) == most:
            break
    return tuple(found.values())
