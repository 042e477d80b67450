"""Writes that a crash cannot leave half done, and clearing of what is disposable."""

import os
import shutil
from contextlib import suppress
from pathlib import Path


def replace_durably(draft: Path, target: Path) -> None:
    """Renames `draft` over `target` once its bytes are on the disk."""
    with draft.open("rb") as file:
        os.fsync(file.fileno())
    draft.replace(target)


def write_atomically(target: Path, content: bytes, durably: bool = False) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        (replace_durably if durably else Path.replace)(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def remove(path: Path) -> None:
    """Whatever is there, if anything."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)


def ensure_folder(path: Path) -> Path:
    """For a disposable folder: a file in its place is deleted."""
    if not path.is_dir():
        with suppress(IsADirectoryError):  # another process has just made it
            path.unlink(missing_ok=True)
        path.mkdir(parents=True, exist_ok=True)
    return path
