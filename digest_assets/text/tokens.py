"""The tokeniser, and texts as arrays of word numbers, so that what depends on a word alone is worked out once.

A word's number depends on what the process read before. Never let a result depend on it, or on its order.
"""

import re
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from struct import pack
from threading import RLock
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]

UNSPACED = r"\u0e01-\u0e4e\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af"
# \w lacks the soft hyphen, accents, and the vowel signs of Arabic and of India's scripts.
_LETTERS = rf"(?:[^\W{UNSPACED}]++|[\xad\u0300-\u036f\u064b-\u065f\u0900-\u0963\u0966-\u0dff])++"
_JOINT = r"(?:[-‐‑.·]|['’](?![sS]\b)|(?<=\d),(?=\d{3}))"
_TOKEN = re.compile(
    rf"(?<=[\w+#])['’][sS]\b|(?:(?<![\w.)])\.(?=[A-Za-z]))?{_LETTERS}(?:{_JOINT}{_LETTERS})*+"
    rf"(?:\+\+(?:\d\d\b)?|[+#](?![A-Za-z0-9]))?|[{UNSPACED}]++|\S"
)
_MOST_BYTES = 30_000_000  # of a vocabulary, roughly, before the next text starts a new one
_LOCK = RLock()


def split_tokens(text: str) -> list[str]:
    """Words as written, and single marks. `C++`, `Node.js`, `GPT-4`, `3.5` and `don't` are one token; `'s` is its own.

    So is a run of a script without spaces.
    """
    return _TOKEN.findall(text)


class Vocabulary(dict[str, bytes]):
    """Maps what stands between two spaces to its tokens, packed: twice a word's number, plus one if it is glued."""

    def __init__(self) -> None:
        self.words = [""]
        self.numbers = {"": 0}
        self.size = 0

    def __missing__(self, chunk: str) -> bytes:
        if chunk.isascii() and chunk.isalnum():
            packed = pack("i", 2 * self.number(chunk))
        else:
            codes = [2 * self.number(token) + 1 for token in _TOKEN.findall(chunk)]
            packed = pack(f"{len(codes)}i", codes[0] - 1, *codes[1:])
        self[chunk] = packed
        self.size += 130 + 2 * len(chunk)
        return packed

    def number(self, word: str) -> int:
        if (number := self.numbers.get(word)) is None:
            number = self.numbers[word] = len(self.words)
            self.words.append(word)
            self.size += 100
        return number

    def encode(self, lines: Sequence[str]) -> list[bytes]:
        with _LOCK:
            return [b"".join(map(self.__getitem__, line.split())) for line in lines]


_shared = Vocabulary()


def shared_vocabulary() -> Vocabulary:
    global _shared
    if _shared.size > _MOST_BYTES:
        _shared = Vocabulary()
    return _shared


@dataclass(frozen=True, slots=True)
class Tokens:
    """Lines of text, as parallel arrays with an item for each token. Index it as one would an array."""

    vocabulary: Vocabulary
    ids: Array
    glued: Array  # no space parts it from the token before
    line: Array

    @classmethod
    def of(cls, lines: Sequence[str]) -> "Tokens":
        vocabulary = shared_vocabulary()
        return cls.decode(vocabulary, vocabulary.encode(lines))

    @classmethod
    def decode(cls, vocabulary: Vocabulary, lines: Sequence[bytes]) -> "Tokens":
        codes = np.frombuffer(b"".join(lines), np.int32).astype(np.intp)
        sizes = np.fromiter(map(len, lines), np.intp, len(lines)) // 4
        return cls(vocabulary, codes >> 1, (codes & 1).astype(bool), np.arange(len(lines)).repeat(sizes))

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, which: Array | slice) -> "Tokens":
        return Tokens(self.vocabulary, self.ids[which], self.glued[which], self.line[which])

    def words(self) -> list[str]:
        return list(map(self.vocabulary.words.__getitem__, self.ids.tolist()))

    def shifted(self, step: int) -> "Tokens":
        """For each token, the one so many places on in its line, or else the word ""."""
        at = np.arange(step, len(self) + step)
        near = at.clip(0, len(self) - 1)
        found = (near == at) & (self.line[near] == self.line)
        return replace(self, ids=self.ids[near] * found, glued=self.glued[near] & found)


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
                self._values[new] = [self._fact(words[number]) for number in new.tolist()]
                self._known[new] = True
            return self._values.take(tokens.ids, axis=0)


class WordParts:
    """Replaces each token by any number of words, such as its stem or the pieces of a compound, found once a word."""

    def __init__(self, parts: Callable[[str], Sequence[str]]) -> None:
        self._parts = parts
        self._vocabulary: Vocabulary | None = None

    def __call__(self, tokens: Tokens) -> tuple[Tokens, Array]:
        """The parts, and for each the place of its token."""
        with _LOCK:
            if self._vocabulary is not tokens.vocabulary:
                self._vocabulary, self._spans = tokens.vocabulary, WordFact(self._span, (np.int32, 2))
                self._numbers = array("q")
            starts, sizes = self._spans(tokens).T
            source, places = spans(starts, sizes)
            ids = np.frombuffer(self._numbers, np.int64)[places]
        return Tokens(
            tokens.vocabulary, ids, tokens.glued[source] | (places > starts[source]), tokens.line[source]
        ), source

    def _span(self, word: str) -> tuple[int, int]:
        assert self._vocabulary is not None
        start, parts = len(self._numbers), self._parts(word)
        self._numbers.extend(map(self._vocabulary.number, parts))
        return start, len(parts)


def spans(starts: Array, sizes: Array) -> tuple[Array, Array]:
    """Lays ranges end to end: for each item, which range it is from, and its value."""
    source = np.arange(len(sizes)).repeat(sizes)
    return source, np.arange(len(source)) + (starts - sizes.cumsum() + sizes)[source]


def distinct(numbers: Array) -> Array:
    """Sorted. Several times as fast as `np.unique`."""
    numbers = np.sort(numbers)
    return np.concatenate([numbers[:1], numbers[1:][numbers[1:] != numbers[:-1]]])
