"""What one build leaves for the next: rendered pieces, the versions of its pages, and a note that it was whole."""

import json
import marshal
import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, cast

from digest_assets.files import write_atomically
from digest_assets.site.render.rows import Piece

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


@dataclass
class Manifest:
    # Each post's page by its slug, with its version.
    articles: dict[str, int] = field(default_factory=dict)
    # Pages are planned in groups, one for each listing: the group's version, and each page's by its address.
    groups: dict[str, tuple[int, dict[str, int]]] = field(default_factory=dict)
    # Where the spool holds each version of a line or a card.
    spans: dict[int, int] = field(default_factory=dict)

    @classmethod
    def read(cls, file: Path) -> "Manifest | None":
        try:
            return cls(**unpack(file.read_bytes()))  # type: ignore[arg-type]
        except (OSError, DamagedScratchError, ValueError, TypeError):
            return None

    def write(self, file: Path) -> None:
        write_atomically(file, pack(vars(self)))

    def pages(self) -> dict[str, int]:
        """The version of each page that is not a post's."""
        return {address: version for _, pages in self.groups.values() for address, version in pages.items()}

    def addresses(self) -> Iterator[str]:
        yield from self.pages()
        yield from (f"articles/{slug}/" for slug in self.articles)


@dataclass(frozen=True)
class Stamp:
    witnesses: dict[str, int]  # some of the site's files, with their sizes
    totals: dict[str, int]  # the files of each output
    changes: dict[str, list[int]]  # how many of each output's files this build wrote and removed
    warning: str
    look: str = ""  # the settings, the theme and the code
    content: str = ""  # of the snapshot

    @classmethod
    def read(cls, file: Path) -> "Stamp | None":
        try:
            return cls(**json.loads(file.read_bytes()))
        except (OSError, ValueError, TypeError):
            return None

    def write(self, file: Path) -> None:
        # A torn stamp reads as none, which is safe.
        file.write_text(json.dumps(vars(self)), encoding="utf-8")

    def describes(self, site: Path) -> bool:
        """False once the site has been deleted, or replaced by another copy."""
        try:
            return all(os.stat(f"{site}/{file}").st_size == size for file, size in self.witnesses.items())  # noqa: PTH116
        except OSError:
            return False
