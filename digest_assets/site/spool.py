"""The lines and cards that earlier builds rendered, in one file that is only appended to."""

import mmap
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from digest_assets.files import write_atomically
from digest_assets.site.render.rows import Piece, Pieces
from digest_assets.site.scratch import DamagedScratchError, Manifest
from digest_assets.text.tokens import Array

# A span is where a piece starts in the spool, with its length in these low bits.
_LENGTH_BITS = 24
_LENGTH_MASK = (1 << _LENGTH_BITS) - 1
# The spool starts afresh once it holds more outdated pieces than this, and more than current ones.
_MOST_OUTDATED_BYTES = 8 << 20


def places_in(known: bytes, versions: Array) -> Array:
    """Where each version stands among the known ones, or -1."""
    places, old = np.full(len(versions), -1), np.frombuffer(known, versions.dtype)
    if len(old):
        by_old, by_new = old.argsort(), versions.argsort()
        nearest = by_old.take(old[by_old].searchsorted(versions[by_new]), mode="clip")
        places[by_new] = np.where(old[nearest] == versions[by_new], nearest, -1)
    return places


class Spool:
    """`rows` and `cards` give the span of each post's piece, or 0 where it has none that is current."""

    def __init__(self, file: Path, rows: Array, cards: Array, last: Manifest) -> None:
        self.file, self._versions = file, np.concatenate([rows, cards])
        self._spans = np.append(np.frombuffer(last.spans, np.int64), 0)[places_in(last.pieces, self._versions)]
        self.rows, self.cards = np.split(self._spans, 2)
        sizes = self._spans & _LENGTH_MASK
        end = ((self._spans >> _LENGTH_BITS) + sizes).max(initial=0)
        self.is_usable = file.is_file() and 0 < end <= file.stat().st_size <= 2 * sizes.sum() + _MOST_OUTDATED_BYTES

    def empty(self) -> None:
        self._spans[:] = 0
        write_atomically(self.file, b"\0")  # an empty file cannot be mapped

    def add(self, spans: Array, pieces: dict[int, bytes]) -> None:
        """Appends these posts' pieces, and notes them in `spans`, which is `rows` or `cards`."""
        sizes = np.fromiter(map(len, pieces.values()), np.int64)
        with self.file.open("ab") as file:
            spans[list(pieces)] = file.tell() + sizes.cumsum() - sizes << _LENGTH_BITS | sizes
            file.write(b"".join(pieces.values()))

    def note_in(self, manifest: Manifest) -> None:
        is_held = self._spans != 0
        manifest.pieces, manifest.spans = self._versions[is_held].tobytes(), self._spans[is_held].tobytes()


def pack(piece: Piece) -> bytes:
    return "".join([text.replace("\0", "") + "\0" for text in piece]).encode(errors="replace")


class Reader:
    def __init__(self, spool: Path) -> None:
        with spool.open("rb") as file:
            self._content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def read(self, spans: Sequence[int]) -> Pieces:
        content = self._content
        packed = [content[(start := span >> _LENGTH_BITS) : start + (span & _LENGTH_MASK)] for span in spans]
        *texts, rest = b"".join(packed).decode(errors="replace").split("\0")
        if rest or len(texts) != 3 * len(spans):
            raise DamagedScratchError
        return texts[::3], texts[1::3], texts[2::3]
