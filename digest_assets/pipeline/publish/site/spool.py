"""Rendered lines and cards, kept on disk from run to run: a post is rendered once, however many pages show it."""

import marshal
import os
import zlib
from collections.abc import Iterable, Sequence
from typing import BinaryIO, cast

from digest_assets.render.rows import Piece

# A span is one integer, so that a million of them stay small and travel to a worker quickly.
_LENGTH_BITS = 24
_LENGTH_MASK = (1 << _LENGTH_BITS) - 1


class DamagedScratchError(Exception):
    """A file that the site keeps only for speed is not as it was written."""


def pack(value: object) -> bytes:
    content = marshal.dumps(value)  # type: ignore[arg-type]
    return zlib.crc32(content).to_bytes(4) + content


def unpack(packed: bytes) -> object:
    content = packed[4:]
    if not content or zlib.crc32(content).to_bytes(4) != packed[:4]:
        raise DamagedScratchError
    return marshal.loads(content)


def append_pieces(file: BinaryIO, pieces: Sequence[tuple[int, bytes]], spans: dict[int, int]) -> None:
    """Notes in `spans` where each piece went, by its version."""
    offset = file.tell()
    for version, piece in pieces:
        spans[version] = offset << _LENGTH_BITS | len(piece)
        offset += len(piece)
    file.write(b"".join(piece for _, piece in pieces))
    file.flush()


class Reader(dict[int, Piece]):
    """Reads each piece once, for a batch of pages that share many."""

    def __init__(self, file: BinaryIO) -> None:
        self._descriptor = file.fileno()

    def __missing__(self, span: int) -> Piece:
        piece = self[span] = cast(Piece, unpack(os.pread(self._descriptor, span & _LENGTH_MASK, span >> _LENGTH_BITS)))
        return piece

    def read(self, spans: Iterable[int]) -> list[Piece]:
        return list(map(self.__getitem__, spans))


def bytes_in(spans: Iterable[int]) -> int:
    return sum(map(_LENGTH_MASK.__and__, spans))
