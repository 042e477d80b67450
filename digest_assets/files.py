"""Writes that a crash cannot leave half done, and paths that nothing can trip over."""

import hashlib
import os
import re
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

# DuckDB and SQLAlchemy read these as a query, an escape or a pattern, and neither can be told not to.
_MISREAD = re.compile(r"[?%*\[\\]")


def replace_durably(draft: Path, target: Path) -> None:
    """Renames `draft` over `target` once its bytes are on the disk."""
    with draft.open("rb") as file:
        os.fsync(file.fileno())
    draft.replace(target)


def write_atomically(target: Path, content: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        draft.replace(target)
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


def plain_path(path: Path) -> Path:
    """The same file, by way of a link if the name of a folder above it would be misread."""
    if not _MISREAD.search(str(path.parent)):
        return path
    path = path.absolute()
    odd = next(folder for folder in path.parents if _MISREAD.search(folder.name))
    links = Path(tempfile.gettempdir(), f"digest-links-{os.getuid()}")
    links.mkdir(mode=0o700, exist_ok=True)
    if links.lstat().st_uid != os.getuid():
        raise PermissionError(f"{links} belongs to another user; set TMPDIR to a folder of your own")
    link = links / hashlib.sha256(bytes(odd)).hexdigest()[:16]
    with suppress(FileExistsError):
        link.symlink_to(odd)
    return link / path.relative_to(odd)
