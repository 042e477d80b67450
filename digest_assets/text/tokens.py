"""The tokeniser, and texts as arrays of word numbers, so that what depends on a word alone is worked out once.

A token is a word as written, or one mark. `C++`, `.NET`, `Node.js`, `GPT-3.5`, `1,200` and `don't` are words, and so
is a run of a script without spaces; `'s` stands apart. A word's number depends on what the process read before, so
no result may depend on it, or on the order of numbers.
"""

import os
import re
import sys
import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, count, islice, pairwise
from threading import RLock
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from digest_assets.text.blocks import UNSPACED
from digest_assets.text.words import plain_words

Array = NDArray[Any]

# Korean has spaces, but joins its particles to Latin names as Japanese does.
UNSPACED_LETTER = re.compile(rf"[{UNSPACED}\uac00-\ud7af]")
_PLAIN_MARKS = {"/": [], "&": ["and"]}
_SLOT_BITS = 19
_CHARACTERS_AT_ONCE = 50_000  # so that the arrays of characters stay in the processor's cache
_MOST_WORDS = 200_000  # in a vocabulary, before the next batch starts a new one
_SPACE, _LETTER, _UNSPACED, _MARK, _DIGIT, _S, _JOINT, _APOSTROPHE, _DOT, _COMMA, _SIGN, _BRACKET = (
    1 << n for n in range(12)
)
_MARKS = {
    **dict.fromkeys("-‐‑·", _JOINT),
    **dict.fromkeys("'’", _JOINT | _APOSTROPHE),
    **dict.fromkeys("+#♯＋＃", _SIGN),
    **dict.fromkeys('(["“/', _BRACKET),
    ".": _JOINT | _DOT,
    ",": _COMMA,
}
_CLASSES = np.zeros(sys.maxunicode + 1, np.uint16)  # by character, filled in on first sight
_MARGIN = "   "  # lets a rule look past either end of the text
# Random, so that nobody can write a word with another's hash; 5 modulo 8, so that its powers take long to repeat.
_BASE = int.from_bytes(os.urandom(8)) & ~7 | 5
_LOCK = RLock()


def _class_of(character: str) -> int:
    if character.isalnum() or character in "_\xad" or unicodedata.category(character) in ("Mn", "Mc"):
        if UNSPACED_LETTER.match(character):
            return _UNSPACED
        return _LETTER | _DIGIT * character.isdigit() | _S * (character in "sS")
    return _SPACE if character.isspace() else _MARK | _MARKS.get(character, 0)


def _token_bounds(characters: Array) -> tuple[Array, Array]:
    """Where each token starts and ends."""
    classes = _CLASSES.take(characters)
    if not classes.all():
        new = distinct(characters[classes == 0])
        _CLASSES[new] = [_class_of(chr(code)) for code in new.tolist()]
        classes = _CLASSES.take(characters)
    marks = np.flatnonzero(classes & _MARK != 0)
    around = {step: classes[marks + step] for step in range(-2, 4)}

    def has(step: int, wanted: int) -> Array:
        found: Array = around[step] & wanted != 0
        return found

    possessive = has(-1, _LETTER | _SIGN) & has(0, _APOSTROPHE) & has(1, _S) & ~has(2, _LETTER)
    is_in_word = (
        has(-1, _LETTER) & has(0, _JOINT) & has(1, _LETTER)
        | has(-1, _DIGIT) & has(0, _COMMA) & has(1, _DIGIT) & has(2, _DIGIT) & has(3, _DIGIT)
        | has(-1, _SPACE | _BRACKET) & has(0, _DOT) & has(1, _LETTER)
        | has(-1, _LETTER) & has(0, _SIGN) & ~has(1, _LETTER)
        | has(-2, _LETTER) & has(-1, _SIGN) & has(0, _SIGN)
        | possessive
    )
    classes[marks[is_in_word]] = _LETTER
    classes &= _SPACE | _LETTER | _UNSPACED | _MARK
    is_start = classes[1:] != classes[:-1]
    is_start[marks[possessive | ~is_in_word] - 1] = True
    bounds = np.flatnonzero(is_start) + 1
    tokens = np.flatnonzero(classes[bounds] != _SPACE)
    return bounds[tokens], bounds[tokens + 1]


@lru_cache(maxsize=1)
def _powers(size: int) -> list[Array]:
    return [np.full(size, base, np.uint64).cumprod() for base in (_BASE, pow(_BASE, -1, 2**64))]


def _hashes(characters: Array, starts: Array, ends: Array) -> Array:
    """Each token as a polynomial in _BASE, modulo 2**64."""
    powers, inverses = _powers(max(len(characters), 2**17))
    sums = (powers[: len(characters)] * characters).cumsum()
    hashes: Array = (sums[ends - 1] - sums[starts - 1]) * inverses[starts - 1]
    return hashes


class Vocabulary(defaultdict[str, int]):
    """Numbers each word on first sight. Tokens are looked up by their hashes, so few of them become strings."""

    def __init__(self) -> None:
        super().__init__(count(1).__next__, {"": 0})
        self._words: list[str] = []
        # Each slot holds the last word whose hash led to it.
        self._hashes, self._numbers = np.ones(1 << _SLOT_BITS, np.uint64), np.zeros(1 << _SLOT_BITS, np.int32)

    @property
    def words(self) -> list[str]:
        with _LOCK:
            self._words += reversed([*islice(reversed(self), len(self) - len(self._words))])
        return self._words

    def encode(self, lines: Sequence[str], offset: int) -> tuple[Array, Array, Array]:
        """Each token's number, and where it starts and ends in a text that has these lines from `offset` on."""
        text = "\n".join([_MARGIN, *lines, _MARGIN])
        characters = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
        starts, ends = _token_bounds(characters)
        hashes = _hashes(characters, starts, ends)
        slots = (hashes >> (64 - _SLOT_BITS)).view(np.int64)
        with _LOCK:
            ids, missed = self._numbers.take(slots), np.flatnonzero(self._hashes.take(slots) != hashes)
            spellings, spelling = np.unique(hashes[missed], return_inverse=True)
            new = np.empty(len(spellings), int)
            new[spelling] = missed
            found = [self[text[start:end]] for start, end in zip(starts[new].tolist(), ends[new].tolist(), strict=True)]
            ids[missed] = np.array(found, np.int32)[spelling]
            self._hashes[slots[new]], self._numbers[slots[new]] = spellings, ids[new]
        return ids, starts + (offset - len(_MARGIN) - 1), ends + (offset - len(_MARGIN) - 1)


_shared = Vocabulary()


def shared_vocabulary() -> Vocabulary:
    global _shared
    if len(_shared) > _MOST_WORDS:
        _shared = Vocabulary()
    return _shared


@dataclass(frozen=True, slots=True)
class Tokens:
    """Lines of text, as parallel arrays with an item for each token. Index it as one would an array."""

    vocabulary: Vocabulary
    ids: Array
    glued: Array  # no space parts it from the token before
    line: Array
    start: Array  # in characters, within its line

    @classmethod
    def of(cls, lines: Sequence[str], vocabulary: Vocabulary | None = None) -> "Tokens":
        vocabulary = vocabulary or shared_vocabulary()
        firsts = np.cumsum([0, *[len(line) + 1 for line in lines]])
        cuts = [0, *(np.flatnonzero(np.diff(firsts[1:] // _CHARACTERS_AT_ONCE)) + 1).tolist(), len(lines)]
        parts = [vocabulary.encode(lines[a:b], firsts[a]) for a, b in pairwise(cuts)]
        ids, starts, ends = map(np.concatenate, zip(*parts, strict=True))
        line = np.arange(len(lines)).repeat(np.diff(starts.searchsorted(firsts)))
        return cls(vocabulary, ids, starts == np.roll(ends, 1), line, starts - firsts[line])

    def others(self, ids: Array, line: Array | None = None) -> "Tokens":
        """Words of the same vocabulary that have no place in a text, for a `WordFact` to read."""
        nowhere = np.zeros(len(ids), bool)
        return Tokens(self.vocabulary, ids, nowhere, nowhere if line is None else line, nowhere)

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, which: Array | slice) -> "Tokens":
        if isinstance(which, np.ndarray) and which.dtype == bool:
            which = np.flatnonzero(which)
        return Tokens(self.vocabulary, self.ids[which], self.glued[which], self.line[which], self.start[which])

    def words(self) -> list[str]:
        return list(map(self.vocabulary.words.__getitem__, self.ids.tolist()))

    def shifted(self, step: int, places: Array | None = None) -> "Tokens":
        """For each token, or each of those at `places`, the one so many places on in its line, or else the word ""."""
        places = np.arange(len(self)) if places is None else places
        near, line = (places + step).clip(0, len(self) - 1), self.line[places]
        found = (near == places + step) & (self.line[near] == line)
        return Tokens(self.vocabulary, self.ids[near] * found, self.glued[near] & found, line, self.start[near])


class WordFact:
    """Makes a function of a word into one of Tokens, and calls it once for each word.

    With a `dtype` such as `(float, 3)` the function returns a tuple, and the result has a row for each token.
    """

    def __init__(self, fact: Callable[[str], Any], dtype: DTypeLike = bool) -> None:
        self._fact, self._dtype = fact, dtype
        self._vocabulary: Vocabulary | None = None

    def __call__(self, tokens: Tokens) -> Array:
        words = tokens.vocabulary.words
        with _LOCK:
            if self._vocabulary is not tokens.vocabulary:
                self._vocabulary, self._known, self._values = (
                    tokens.vocabulary,
                    np.zeros(0, bool),
                    np.zeros(0, self._dtype),
                )
            if len(self._known) < len(words):
                self._known = np.concatenate([self._known, np.zeros(len(words), bool)])
                self._values = np.concatenate([self._values, np.zeros(len(words), self._dtype)])
            if len(new := distinct(tokens.ids[~self._known[tokens.ids]])):
                self._values[new] = list(map(self._fact, map(words.__getitem__, new.tolist())))
                self._known[new] = True
            return self._values.take(tokens.ids, axis=0)


class WordParts:
    """Replaces each token by any number of words, such as its stem or the pieces of a compound, found once a word."""

    def __init__(self, parts: Callable[[str], Sequence[str]]) -> None:
        self._parts = parts
        self._vocabulary: Vocabulary | None = None

    def __call__(self, tokens: Tokens) -> tuple[Tokens, Array]:
        """The parts, and for each the place of its token."""
        vocabulary = tokens.vocabulary
        with _LOCK:
            if self._vocabulary is not vocabulary:
                self._vocabulary, self._spans, self._numbers = vocabulary, np.zeros((2, 0), np.int32), array("q")
            if self._spans.shape[1] < len(vocabulary):
                self._spans = np.hstack([self._spans, np.full((2, len(vocabulary)), -1, np.int32)])
            new = distinct(tokens.ids[self._spans[0].take(tokens.ids) < 0])
            parts = list(map(self._parts, map(vocabulary.words.__getitem__, new.tolist())))
            sizes = np.fromiter(map(len, parts), int, len(parts))
            self._spans[:, new] = len(self._numbers) + sizes.cumsum() - sizes, sizes
            self._numbers.extend(map(vocabulary.__getitem__, chain.from_iterable(parts)))
            starts, sizes = self._spans.take(tokens.ids, axis=1)
            source, places = spans(starts, sizes)
            ids = np.frombuffer(self._numbers, np.int64)[places]
        glued = tokens.glued[source] | (places > starts[source])
        return Tokens(vocabulary, ids, glued, tokens.line[source], tokens.start[source]), source


@WordParts
def plain(word: str) -> list[str]:
    """Its `plain_words`, or "" for a mark. In a script without spaces, each letter starts a word of two."""
    if UNSPACED_LETTER.match(word):
        return [word[at : at + 2] for at in range(len(word))]
    if word.isalnum():
        return [word.lower()]
    return _PLAIN_MARKS[word] if word in _PLAIN_MARKS else plain_words(word) or [""]


def spans(starts: Array, sizes: Array) -> tuple[Array, Array]:
    """Lays ranges end to end: for each item, which range it is from, and its value."""
    source = np.arange(len(sizes)).repeat(sizes)
    return source, np.arange(len(source)) + (starts - sizes.cumsum() + sizes)[source]


def distinct(numbers: Array) -> Array:
    """Sorted. Several times as fast as `np.unique`."""
    numbers = np.sort(numbers)
    return np.concatenate([numbers[:1], numbers[1:][numbers[1:] != numbers[:-1]]])
