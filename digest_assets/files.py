"""Writes that a crash cannot leave half done, and OS file locks, which die with their holder."""

import fcntl
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path

from digest_assets.home import Home


def replace_durably(draft: Path, target: Path) -> None:
    """Renames `draft` over `target` once its bytes are on the disk."""
    with draft.open("rb") as file:
        os.fsync(file.fileno())
    draft.replace(target)


def write_atomically(target: Path, content: bytes, durably: bool = False) -> None:
    """A file keeps its permissions, and a symbolic link stays one."""
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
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


def writer_lock(home: Home) -> Path:
    """Held by whoever has the working database open."""
    return home.locks / "writer.lock"


def spread_run_lock(home: Home) -> Path:
    """Held for the whole of a run on Celery, whose steps each take the writer's lock in turn."""
    return home.locks / "spread-run.lock"


@contextmanager
def hold(path: Path, on_wait: Callable[[], object] = lambda: None) -> Iterator[None]:
    ensure_folder(path.parent)
    with path.open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            on_wait()
            fcntl.flock(file, fcntl.LOCK_EX)
        yield


def is_held(path: Path) -> bool:
    try:
        with path.open() as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    except (FileNotFoundError, NotADirectoryError):
        pass
    return False


def is_busy(home: Home) -> bool:
    """Whether a run is writing. A slow job's moment with the lock does not count."""
    for _ in range(8):
        if not (is_held(writer_lock(home)) or is_held(spread_run_lock(home))):
            return False
        time.sleep(0.25)
    return True


@cache
def code_version(*paths: Path) -> str:
    """A hash of these files of Digest's own, and of all in these folders."""
    files = (file for path in paths for file in (path, *sorted(path.rglob("[!.]*"))))
    contents = (file.read_bytes() for file in files if file.is_file() and file.suffix != ".pyc")
    return blake2b(b"".join(contents), digest_size=8).hexdigest()
