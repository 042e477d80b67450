"""What one build leaves for the next: the versions of its pages and pieces, and a note that it was whole."""

import json
import marshal
import os
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from digest_assets.files import write_atomically


class DamagedScratchError(Exception):
    """A file that the site keeps only for speed is not as it was written."""


@dataclass
class Manifest:
    # The posts that have a page, and those pages' versions. Each `bytes` is an array of 64-bit integers.
    slugs: list[str] = field(default_factory=list)
    articles: bytes = b""
    # Pages are planned in groups, one for each listing: the group's version, and each page's by its address.
    groups: dict[str, tuple[int, dict[str, int]]] = field(default_factory=dict)
    # The versions of the lines and cards in the spool, and their spans.
    pieces: bytes = b""
    spans: bytes = b""

    @classmethod
    def read(cls, file: Path) -> "Manifest | None":
        try:
            packed = memoryview(file.read_bytes())
            return cls(**marshal.loads(packed[4:])) if zlib.crc32(packed[4:]).to_bytes(4) == packed[:4] else None
        except (OSError, EOFError, ValueError, TypeError):
            return None

    def write(self, file: Path) -> None:
        content = marshal.dumps(vars(self), 2)
        write_atomically(file, zlib.crc32(content).to_bytes(4) + content)

    def pages(self) -> dict[str, int]:
        """The version of each page that is not a post's."""
        return {address: version for _, pages in self.groups.values() for address, version in pages.items()}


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
