"""What every step works with: a home, its settings, the time, and the database under the lock."""

import os
import shlex
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from digest_assets.errors import DamagedStateError, StateError, is_shortage
from digest_assets.files import ensure_folder, hold, remove, writer_lock
from digest_assets.home import Home, utc_now
from digest_assets.settings import Settings, load_settings
from digest_assets.warehouse.connection import DatabaseError
from digest_assets.warehouse.marts import Marts, sql_variables
from digest_assets.warehouse.store import Store, noticing_damage

_SHORTAGE = "Nothing is lost: make room on the disk, or raise the limit, and try again."
# What a step tells the operator: counts, short texts, and lists of rows.
Report = dict[str, Any]
Log = Callable[[str], object]

WAITING = "Waiting for another run to finish with the warehouse"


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


@dataclass
class Workspace:
    home: Home
    settings: Settings
    now: datetime
    store: Store
    marts: Marts
    log: Log
    force: bool = False  # poll sources that are not due
    allow_unpublish: bool = False  # publish even if most of the site goes


@contextmanager
def open_workspace(
    home: Home, log: Log = lambda _: None, now: datetime | None = None, start_empty: bool = False
) -> Iterator[Workspace]:
    """Waits for the writer's lock and holds it until the end of the block."""
    home.require()
    with hold(writer_lock(home), on_wait=lambda: log(WAITING)):
        settings = load_settings(home.settings_file)
        now = now or utc_now()
        if not start_empty:
            require_state(home)
        remove(spill := ensure_folder(home.scratch) / "spill")
        with advising_restore(home), closing(Store(home.database, spill, settings.scale.memory_megabytes)) as store:
            marts = Marts(store, **sql_variables(settings, now))
            yield Workspace(home, settings, now, store, marts, log)
