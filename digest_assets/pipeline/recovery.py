"""Tells a home that has lost its state from a new one, and says how to get the state back."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from digest_assets.errors import DamagedStateError, StateError
from digest_assets.home import Home
from digest_assets.warehouse.store import noticing_damage


def kept_backups(home: Home) -> list[Path]:
    """Oldest first, by serial number, which a wrong clock cannot disorder."""
    return sorted(home.backups.glob("[0-9]" * 6 + "-*.tar.gz"))


def require_state(home: Home) -> None:
    """An empty state would replace the archive with what the feeds carry today."""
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
    except DamagedStateError as error:
        raise StateError(f"{str(error).rstrip('.')}. The site is unchanged. {_advice(home)}") from error


def _advice(home: Home) -> str:
    where = f"--state-only --home {shlex.quote(str(home.root))}"
    if backups := kept_backups(home):
        return f"Run `digest restore {where}` to go on from the newest backup, {backups[-1].name}."
    return f"Run `digest restore FILE {where}` with a backup."
