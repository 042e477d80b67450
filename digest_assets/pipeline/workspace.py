"""What every step works with: a home, its settings, the time, and the database under the lock."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from digest_assets.files import ensure_folder, remove
from digest_assets.home import Home, utc_now
from digest_assets.pipeline import locks
from digest_assets.pipeline.recovery import advising_restore, require_state
from digest_assets.settings import Settings, load_settings
from digest_assets.warehouse.marts import Marts, sql_variables
from digest_assets.warehouse.store import Store

# What a step tells the operator: counts, short texts, and lists of rows.
Report = dict[str, Any]
Log = Callable[[str], object]

WAITING = "Waiting for another run to finish with the warehouse"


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
    with locks.hold(locks.writer_lock(home), on_wait=lambda: log(WAITING)):
        settings = load_settings(home.settings_file)
        now = now or utc_now()
        if not start_empty:
            require_state(home)
        remove(spill := ensure_folder(home.scratch) / "spill")
        with advising_restore(home), closing(Store(home.database, spill, settings.scale.memory_megabytes)) as store:
            marts = Marts(store, **sql_variables(settings, now))
            yield Workspace(home, settings, now, store, marts, log)
