"""Texts and typed queries, in the form that FTS5 takes."""

import re
from typing import NamedTuple

from digest_assets.text.blocks import UNSPACED
from digest_assets.text.words import FUNCTION_WORDS

TOKENIZER = "porter unicode61 remove_diacritics 2"
MOST_TERMS = 40
MOST_KEYWORDS = 3  # more are read as a question, whose answer need not repeat them all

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
_CONTRACTION = re.compile(r"\w+n['’]t\b|(?<=\w)['’](?:s|m|d|re|ve|ll)\b", re.IGNORECASE)
_JOINT = re.compile(r"[-–—/,]")


class Query(NamedTuple):
    """Each part is an FTS5 expression."""

    required: list[str]
    optional: list[str]
    unwanted: list[str]
    is_keywords: bool

    @property
    def any_term(self) -> str:
        return " OR ".join([*self.required, *self.optional])


def searchable(text: str) -> str:
    """A change here needs a new `index.FORMAT`."""
    for mark, pattern, spelling in _SPELLED_OUT:
        if mark in text:
            text = pattern.sub(spelling, text)
    return text if text.isascii() else _UNSPACED_RUN.sub(lambda run: f" {' '.join(run[0])} ", text)


def parse_query(typed: str) -> Query:
    """Plain words are optional. A "phrase", a prefix* and what OR or AND joins are required, and -this is unwanted."""
    groups: list[list[str]] = []  # any one term of a group will do
    plain: dict[int, str] = {}  # the groups that are just a word
    unwanted: list[str] = []
    operator = ""
    for minus, phrase, word in _TERM.findall(_UNSTORABLE.sub(" ", typed).translate(_CURLY_QUOTES)):
        if word in ("OR", "AND") and groups:
            operator = word
        elif any(map(str.isalnum, text := phrase or word)):
            term = _quoted(text) + "*" * (is_prefix := word.rstrip("?,.").endswith("*"))
            if operator:
                plain.pop(len(groups) - 1, None)
            if minus and not word.startswith("-"):  # --verbose is a word
                unwanted.append(term)
            elif operator == "OR":
                groups[-1].append(term)
            else:
                if not (phrase or operator or is_prefix):
                    plain[len(groups)] = word
                groups.append([term])
            operator = ""
    if not groups:
        groups, unwanted = [[term] for term in unwanted], []
    required = [f"({' OR '.join(group[:MOST_TERMS])})" for at, group in enumerate(groups) if at not in plain]
    words = [word for typed in plain.values() if _is_telling(word := _CONTRACTION.sub("", typed))]
    if not words and not required:
        words = list(plain.values())
    if not (is_keywords := len(required) + len(words) <= MOST_KEYWORDS):
        words += [part for word in words for part in _JOINT.split(word) if _is_telling(part)]
    optional = list({term.lower(): term for term in map(_quoted, words)}.values())
    return Query(required[:MOST_TERMS], optional[:MOST_TERMS], unwanted[:MOST_TERMS], is_keywords)


def _quoted(text: str) -> str:
    """So that nothing typed is FTS5's syntax."""
    return '"' + searchable(re.sub(r"(?i)(?<!\w)\.net\b", ".NET", text.strip("?!,;:()"))) + '"'


def _is_telling(word: str) -> bool:
    """`IT` is, and `it` is not."""
    bare = word.strip("?!.,;:()'‘’")
    return any(map(str.isalnum, bare)) and (bare.lower() not in FUNCTION_WORDS or (len(bare) > 1 and bare.isupper()))
