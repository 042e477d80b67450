"""Reduces titles and texts to keys that survive cosmetic edits."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property

from digest_assets.records import Block
from digest_assets.text.blocks import count_words

COPY_WORDS = 150  # shorter texts are too alike by chance to be called copies
SKETCH_SIZE = 32
_COMPARED_CHARACTERS = 16_000

_TITLE_WORD = re.compile(r"\w+(?:\+\+|#)?")
# Also the bytes of curly quotes, dashes and no-break spaces, which platforms swap for plain ones.
_PUNCTUATION = bytes(b for b in range(128) if not chr(b).isalnum()) + "‘’“”–—…\xa0".encode()
_TO_SPACE = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))


def title_key(title: str) -> str:
    folded = unicodedata.normalize("NFKC", title).casefold()
    return " ".join(_TITLE_WORD.findall(folded)) or folded.strip()


def text_of(body: Sequence[Block]) -> str:
    """Boilerplate is included: whether a block counts as such depends on the entries beside it."""
    return " ".join([block.text for block in body])


def words_of(text: str) -> list[bytes]:
    return text[:_COMPARED_CHARACTERS].lower().encode().translate(_TO_SPACE).split()


class TextPrint:
    """Most items of a polled feed are known already, and of those only the hash is asked for."""

    def __init__(self, body: Sequence[Block]) -> None:
        self._text = text_of(body)
        self._plain = b" ".join(words_of(self._text))
        whole = self._plain + self._text[_COMPARED_CHARACTERS:].encode()
        self.text_hash = hashlib.sha1(whole, usedforsecurity=False).hexdigest()[:20] if self._plain else ""

    @cached_property
    def word_count(self) -> int:
        return count_words(self._text) if self._plain else 0

    @property
    def sketch(self) -> list[int]:
        """The smallest shingle hashes, in order."""
        return _sketch(self._plain) if self.word_count >= COPY_WORDS else []


def _sketch(plain: bytes) -> list[int]:
    """Bottom-k MinHash over the 24 bytes that follow each word's start, vectorised since it reads every text."""
    import numpy as np

    if len(plain) < 64:
        return []
    octets = np.frombuffer(plain, np.uint8)[:-24]
    starts = np.flatnonzero((octets == 32) | (octets >= 0xE0))
    eights = np.ndarray((len(plain) - 7,), "<u8", plain, strides=(1,))
    mixed = np.zeros(len(starts), np.uint64)
    for offset in (0, 8, 16):
        mixed = (mixed ^ eights[offset:][starts]) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(29)
    hashes = (mixed >> np.uint64(32)).astype(np.uint32)
    hashes.sort()
    return list(dict.fromkeys(hashes[: 8 * SKETCH_SIZE].tolist()))[:SKETCH_SIZE]


def similar(one: str, other: str) -> bool:
    """Whether two short texts share at least half their words."""
    these, those = set(words_of(one)), set(words_of(other))
    return bool(these and those) and 2 * len(these & those) >= len(these | those)
