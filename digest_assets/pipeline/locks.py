"""OS file locks, which die with their holder."""

import fcntl
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from digest_assets.files import ensure_folder
from digest_assets.home import Home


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
