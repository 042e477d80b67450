"""The note that the site was published whole, and from what."""

import json
import os
import sys
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from pathlib import Path

_PACKAGE = Path(__file__).parents[3]


@dataclass(frozen=True)
class Stamp:
    witnesses: dict[str, int]  # some of the site's files, with their sizes
    totals: dict[str, int]  # the files of each output
    unreported: dict[str, list[int]]  # the files written and removed, until that output's asset has reported them
    warning: str
    look: str = ""  # the settings, the theme and the code
    content: str = ""  # of the snapshot
    snapshot: str = ""  # the very file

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


@cache
def code_version() -> str:
    """Changes with the templates, static files, queries and code that make the site."""
    digest = blake2b(sys.version.encode(), digest_size=8)
    for folder in ("render", "warehouse/site", "pipeline/publish/site"):
        for file in sorted((_PACKAGE / folder).rglob("*.*")):
            if file.is_file() and "__pycache__" not in file.relative_to(_PACKAGE).parts:
                digest.update(file.read_bytes())
    return digest.hexdigest()
