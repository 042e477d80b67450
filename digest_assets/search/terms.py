"""Texts and typed queries, in the form that FTS5 takes."""

import re
from typing import NamedTuple

from digest_assets.text.blocks import UNSPACED

TOKENIZER = "porter unicode61 remove_diacritics 2"
MOST_TERMS = 40

# What the tokenizer would lose or glue together: a mark to look for, where it counts, and what it is indexed as.
_SPELLED_OUT = (
    ("+", re.compile(r"\+\+(?<=\w\+\+)"), "plusplus "),
    ("#", re.compile(r"#(?<=\b[CcFf]#)"), "sharp "),
    (".NET", re.compile(r"\.NET\b"), " dotnet"),
    ("×", re.compile(r"×(?<=\d×)"), "x "),
    ("x", re.compile(r"x(?<=\dx)(?=[A-Za-z]+\d\d)"), "x "),  # 8xH100
)
# Each of these characters is a token, and a word is a phrase of them. Korean glues particles to its words.
_UNSPACED = f"[{UNSPACED}\uac00-\ud7a3]"
_UNSPACED_RUN = re.compile(f"{_UNSPACED}{_UNSPACED}*")  # scanned for several times as fast as with +
_TERM = re.compile(r'(-?)(?:"([^"]*)"?|([^\s"]+))')
_CURLY_QUOTES = str.maketrans("“”„«»「」＂", '"' * 8)
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class Query(NamedTuple):
    match: str  # empty where nothing could match
    any_term: str


def searchable(text: str) -> str:
    """A change here needs a new `index.FORMAT`."""
    for mark, pattern, spelling in _SPELLED_OUT:
        if mark in text:
            text = pattern.sub(spelling, text)
    return text if text.isascii() else _UNSPACED_RUN.sub(lambda run: f" {' '.join(run[0])} ", text)


def parse_query(typed: str) -> Query:
    """Words, "phrases", prefix*, -unwanted and OR. Each term is quoted, so nothing typed is FTS5's syntax."""
    groups: list[list[str]] = []  # all are required, and any one term of each
    unwanted: list[str] = []
    either = False
    for minus, phrase, word in _TERM.findall(_UNSTORABLE.sub(" ", typed).translate(_CURLY_QUOTES))[:MOST_TERMS]:
        if word in ("OR", "AND") and groups:
            either = word == "OR"
        elif any(map(str.isalnum, text := phrase or word)):
            term = '"' + searchable(re.sub(r"(?i)(?<!\w)\.net\b", ".NET", text)) + '"' + "*" * word.endswith("*")
            if minus and not word.startswith("-"):  # --verbose is a word
                unwanted.append(term)
            elif either:
                groups[-1].append(term)
            else:
                groups.append([term])
            either = False
    if not groups:
        groups, unwanted = [[term] for term in unwanted], []
    match = " AND ".join(f"({' OR '.join(group)})" for group in groups)
    if unwanted:
        match = f"({match}) NOT ({' OR '.join(unwanted)})"
    return Query(match, " OR ".join(term for group in groups for term in group))
