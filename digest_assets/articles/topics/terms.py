"""Finds every term of a taxonomy in one pass over a text."""

import codecs
import re
import unicodedata
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

import ahocorasick  # type: ignore[import-not-found]

from digest_assets.articles.topics.senses import EVERYDAY_WORDS, TECHNICAL_WORDS
from digest_assets.articles.topics.taxonomy import Topic


class Kind(IntEnum):
    """How far a term can be trusted. Where a topic lists a term twice, the higher kind holds."""

    KEYWORD = 0
    HINT = 1
    COMMON = 2  # ambiguous, in lower case: "agent"
    PROPER = 3  # ambiguous, with capitals: "Rust"
    IGNORE = 4


class Term(NamedTuple):
    topic_id: str
    kind: Kind
    label: str  # as typed in the taxonomy
    is_contextual: bool = False  # a hint that names the topic in the title of a post on its family


class Phrase(NamedTuple):
    """One spelling, with all that it can mean."""

    length: int
    terms: tuple[Term, ...]
    is_technical: bool  # a sign that the text is about computing
    is_everyday: bool  # a sign that it is not


_PUNCTUATION = {
    "’": "'",
    "‘": "'",
    "‐": "-",
    "‑": "-",
    "·": "-",
    "\xa0": " ",
    "\xad": "",
    "♯": "#",
    "＃": "#",
    "＋": "+",
}
_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "HANGUL")


class _Folding(dict[int, str]):
    """What each non-ASCII character is matched as, worked out on first sight."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        base = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", character)))
        if character in _PUNCTUATION:
            folded = _PUNCTUATION[character]
        elif unicodedata.category(character) == "Mn":
            folded = ""
        elif not character.isalnum():
            folded = " | "
        elif base.isascii():
            folded = base
        elif unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS):
            folded = f" {character} "  # no space marks these scripts' words, so each character stands alone
        else:
            folded = character.casefold()
        self[code] = folded
        return folded


_FOLDING = _Folding()


def _fold_run(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    return error.object[error.start : error.end].translate(_FOLDING).encode(), error.end


# As a codec's error handler, Python code runs only for the few characters that are not ASCII.
codecs.register_error("digest_fold", _fold_run)
_SYMBOL_NAMES = ((b"++", b"pp "), (b"C#", b"Csharp"), (b"c#", b"csharp"), (b"F#", b"Fsharp"), (b"f#", b"fsharp"))
_DOT_NET = re.compile(rb"\.(?:NET|Net|(?<![\w-]\.)net|(?<=[Aa][Ss][Pp]\.)net)(?![a-zA-Z])")
_JOINT = re.compile(r"(?<=\w)[-.](?=\w)")
_TO_WORDS = bytes(code if code > 127 else ord(chr(code).lower() if chr(code).isalnum() else " ") for code in range(256))


def fold(text: str) -> bytes:
    """The text with its case and punctuation kept, accents dropped, and C++, C# and .NET spelled as words."""
    folded = text.encode("ascii", "digest_fold")
    for symbol, name in _SYMBOL_NAMES:
        folded = folded.replace(symbol, name)
    return _DOT_NET.sub(b" dotnet ", folded).replace(b"  ", b" ")


def words_of(folded: bytes) -> str:
    """Lower-case words and spaces, offset for offset."""
    return folded.translate(_TO_WORDS).decode("latin-1")


class TermMatcher:
    def __init__(self, topics: Iterable[Topic]) -> None:
        meanings: dict[str, list[Term]] = {}
        for topic in topics:
            for spelling, term in _spellings(topic).items():
                meanings.setdefault(spelling, []).append(term)
        technical = {form for word in TECHNICAL_WORDS for form in (word, _plural(word))}
        everyday = {form for word in EVERYDAY_WORDS for form in (word, _plural(word))}
        self._automaton = ahocorasick.Automaton()
        for spelling in sorted((technical | everyday | meanings.keys()) - {""}):
            terms = tuple(meanings.get(spelling, ()))
            is_technical = spelling in technical or any(term.kind == Kind.KEYWORD for term in terms)
            self._automaton.add_word(f" {spelling} ", Phrase(len(spelling), terms, is_technical, spelling in everyday))
        self._automaton.make_automaton()

    def find(self, folded: bytes) -> Iterator[tuple[int, int, Phrase, tuple[Term, ...]]]:
        """Each match, last first: its start, its end, and the terms of the longer matches that enclose it."""
        matches = sorted(self._automaton.iter(words_of(folded)), reverse=True)  # by end, then by length
        outer_start, outer_terms = len(folded), ()
        for end, phrase in matches:
            start = end - phrase.length
            if start >= outer_start:
                yield start, end, phrase, outer_terms
            else:
                yield start, end, phrase, ()
                if phrase.terms:
                    outer_start, outer_terms = start, phrase.terms


def is_overruled(term: Term, enclosing: tuple[Term, ...]) -> bool:
    """A longer phrase explains the word ("React Native", "neural network"), or counts for the topic already."""
    return any(
        (outer.topic_id == term.topic_id and outer.kind in (Kind.KEYWORD, Kind.IGNORE))
        or (term.kind is not Kind.KEYWORD and outer.kind is Kind.KEYWORD)
        for outer in enclosing
    )


def _key(label: str) -> str:
    if label.isascii() and label.replace(" ", "").isalnum() and "  " not in label:  # most are; `fold` is slow to start
        return label.lower().strip(" ")
    return words_of(fold(label)).strip(" ")


def _spellings(topic: Topic) -> dict[str, Term]:
    listed = [
        *((Kind.KEYWORD, label) for label in (topic.name, *sorted(topic.aliases), *sorted(topic.keywords))),
        *((Kind.HINT, label) for label in sorted(topic.hints)),
        *((Kind.COMMON if label.islower() else Kind.PROPER, label) for label in sorted(topic.ambiguous)),
        *((Kind.IGNORE, label) for label in sorted(topic.ignore)),
    ]
    typed = {_key(label): Term(topic.topic_id, kind, label) for kind, label in listed}
    typed |= {_key(label): Term(topic.topic_id, Kind.HINT, label, is_contextual=True) for label in topic.contextual}
    derived: dict[str, Term] = {}
    for key, term in typed.items():
        if term.kind in (Kind.COMMON, Kind.PROPER):
            continue  # "window" is not Windows
        forms = [key]
        if ("-" in term.label or "." in term.label) and _JOINT.search(term.label):
            forms.append(_key(_JOINT.sub("", term.label)))  # "nodejs", "finetuning"
        if "&" in term.label:
            forms.append(_key(term.label.replace("&", "and")))
        if term.label == topic.name or term.label.split()[-1].islower():
            forms += [_singular(form) for form in forms]
        for form in (*forms, *map(_plural, forms)):
            derived.setdefault(form, term)
    return derived | typed


def _plural(key: str) -> str:
    if len(key) < 2 or not key[-1].isascii() or not key[-1].isalpha():
        return key
    if key.endswith(("ss", "x", "ch", "sh")):
        return f"{key}es"
    if key.endswith("y") and key[-2] not in "aeiou":
        return f"{key[:-1]}ies"
    return key if key.endswith("s") or len(key) < 3 else f"{key}s"


def _singular(key: str) -> str:
    if len(key.rpartition(" ")[2]) < 4 or not key.endswith("s") or key.endswith(("ss", "us", "is", "os", "ics")):
        return key
    if key.endswith("ies"):
        return f"{key[:-3]}y"
    return key[:-2] if key.endswith(("sses", "xes", "shes", "tches")) else key[:-1]
