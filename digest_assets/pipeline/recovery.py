"""Tells a home that has lost its state from a new one, and says how to get the state back."""

import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from digest_assets.errors import DamagedStateError, StateError, is_shortage
from digest_assets.home import Home
from digest_assets.warehouse.connection import DatabaseError
from digest_assets.warehouse.store import noticing_damage

_SHORTAGE = "Nothing is lost: make room on the disk, or raise the limit, and try again."


def kept_backups(home: Home) -> list[Path]:
    """Oldest first, by serial number, which a wrong clock cannot disorder."""
    return sorted(home.backups.glob("[0-9]" * 6 + "-*.tar.gz"))


def unfinished_restore(home: Home) -> Path:
    """There while a restore moves files, and holds the command that finishes it."""
    return home.state / "unfinished-restore"


def require_state(home: Home) -> None:
    """An empty state would replace the archive with what the feeds carry today."""
    if (mark := unfinished_restore(home)).exists():
        raise StateError(f"a restore was interrupted; nothing is lost. Run `{os.fsdecode(mark.read_bytes())}` again.")
    traces = (home.snapshot, home.site / "articles", *kept_backups(home))
    if not home.database.exists() and any(trace.exists() for trace in traces):
        raise StateError(
            f"{home.database} is missing, but this home has published before; nothing was changed. "
            f"{_advice(home)} To give up the archive instead, run `digest refresh --start-empty`."
        )


@contextmanager
def advising_restore(home: Home) -> Iterator[None]:
    try:
        with noticing_damage(home.database):
            yield
    except (DamagedStateError, DatabaseError) as error:
        if is_shortage(error):
            raise StateError(f"{str(error).rstrip('.')}. {_SHORTAGE}") from error
        if isinstance(error, DamagedStateError):
            raise StateError(f"{str(error).rstrip('.')}. The site is unchanged. {_advice(home)}") from error
        raise


def _advice(home: Home) -> str:
    where = f"--state-only --home {shlex.quote(str(home.root))}"
    if backups := kept_backups(home):
        return f"Run `digest restore {where}` to go on from the newest backup, {backups[-1].name}."
    return f"Run `digest restore FILE {where}` with a backup."
