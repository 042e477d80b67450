"""Rendered pieces of pages, kept on disk: a post is rendered once however many pages show it."""

import os
from array import array
from collections.abc import Iterable, Sequence
from typing import BinaryIO

# A span is one integer, so that a million of them stay small and travel to a worker quickly.
_LENGTH_BITS = 24


class Spool:
    """One piece for each post, by its row number."""

    def __init__(self, file: BinaryIO, posts: int) -> None:
        self._file = file
        self._spans = array("q", bytes(8 * posts))

    def add(self, pieces: Sequence[tuple[int, bytes]]) -> None:
        offset = self._file.tell()
        for post, piece in pieces:
            self._spans[post] = offset << _LENGTH_BITS | len(piece)
            offset += len(piece)
        self._file.write(b"".join(piece for _, piece in pieces))
        self._file.flush()

    def spans(self, posts: Iterable[int]) -> list[int]:
        return list(map(self._spans.__getitem__, posts))


def read_pieces(file: BinaryIO, spans: Iterable[int]) -> list[str]:
    descriptor, length_mask = file.fileno(), (1 << _LENGTH_BITS) - 1
    return [os.pread(descriptor, span & length_mask, span >> _LENGTH_BITS).decode() for span in spans]
