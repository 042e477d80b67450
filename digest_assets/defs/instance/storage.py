"""Opens a home's Dagster instance. Its SQLite history is disposable, so a damaged one is set aside."""

import os
import re
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import dagster as dg
from dagster._core.instance import InstanceRef
from dagster._core.scheduler.instigation import SensorInstigatorData
from dagster._core.storage.event_log.sqlite.sqlite_event_log import INDEX_SHARD_NAME, SqliteEventLogStorage
from sqlalchemy import Engine, create_engine, event, inspect

from digest_assets.errors import UsageError
from digest_assets.files import ensure_folder, hold, remove
from digest_assets.home import Home
from digest_assets.text.slugs import short_hash
from digest_assets.text.typed_files import read_yaml
from digest_assets.workspace import Log

# Each folder, with the tables that its shared databases must have.
_TABLES = {"history": {"runs.db": "runs", "runs/index.db": "event_logs"}, "schedules": {"schedules.db": "instigators"}}


class OpenEventLog(SqliteEventLogStorage):
    """The default event log and its files, but with lasting connections.

    For each event the default connects, asks what tables there are, compiles its SQL and checkpoints.
    """

    @classmethod
    def from_config_value(cls, inst_data: Any, config_value: Any) -> Self:
        return cls(inst_data=inst_data, **config_value)

    @cached_property
    def layout(self) -> dict[str, list[str]]:
        """Each table's columns. They change only when Dagster is upgraded, and never during a run."""
        with self.index_connection() as connection:
            tables = inspect(connection).get_multi_columns().items()
        return {table: [column["name"] for column in columns] for (_, table), columns in tables}

    def has_table(self, table_name: str) -> bool:
        return table_name in self.layout

    def _has_asset_key_col_on_connection(self, conn: Any, column_name: str) -> bool:
        return column_name in self.layout["asset_keys"]

    @cached_property
    def engines(self) -> dict[str, Engine]:
        return {}

    def run_connection(self, run_id: str | None = None) -> Any:
        shard = run_id or INDEX_SHARD_NAME
        if shard not in self.engines:
            with super().run_connection(shard):  # creates its tables
                pass
            self.engines[shard] = create_engine(self.conn_string_for_shard(shard), connect_args={"timeout": 30})
            # With SQLite's write-ahead log, a power cut can then lose the last events but damage nothing.
            event.listen(self.engines[shard], "connect", lambda raw, _: raw.execute("pragma synchronous = normal"))
        return self.engines[shard].begin()

    def index_connection(self) -> Any:
        return self.run_connection()

    def dispose(self) -> None:
        while self.engines:
            self.engines.popitem()[1].dispose()
        super().dispose()


def open_instance(home: Home) -> dg.DagsterInstance:
    folder = _plain_path(home.root)
    os.environ.update(DIGEST_HOME=str(home.root), DAGSTER_HOME=folder, DAGSTER_DISABLE_TELEMETRY="1")
    with hold(home.locks / "dagster.lock"):
        is_new = _keeps_its_own(home) and not (home.root / "history").is_dir()
        if is_new:
            _create_history(home)
        try:
            log = {
                "module": __name__,
                "class": OpenEventLog.__name__,
                "config": {"base_dir": f"{folder}/history/runs/"},
            }
            overrides = {"event_log_storage": log} if _keeps_its_own(home) else None
            instance = dg.DagsterInstance.from_ref(InstanceRef.from_dir(folder, overrides=overrides))
        except dg.DagsterError as error:
            raise UsageError(f"{home.dagster_file}: {error}") from None
        if is_new:
            _rewind_failure_sensor(instance)
        return instance


def _plain_path(folder: Path) -> str:
    """Dagster puts the path in a URL and a glob unescaped, so an odd one is reached through a link."""
    if not re.search(r"[?%*\[]", str(folder)):
        return str(folder)
    links = Path(tempfile.gettempdir(), f"digest-links-{os.getuid()}")
    links.mkdir(mode=0o700, exist_ok=True)
    if links.lstat().st_uid != os.getuid():
        raise UsageError(f"{links} belongs to another user; set TMPDIR to a folder of your own")
    link = links / short_hash(str(folder), length=16)
    with suppress(FileExistsError):
        link.symlink_to(folder)
    return str(link)


def _keeps_its_own(home: Home) -> bool:
    return not home.dagster_file.exists() or not {"storage", "event_log_storage"} & set(
        read_yaml(home.dagster_file).mapping()
    )


def _create_history(home: Home) -> None:
    """By rename: Dagster never finishes setting up a database whose creation was killed."""
    draft = ensure_folder(home.scratch) / "dagster"
    remove(draft)
    draft.mkdir()
    (draft / "dagster.yaml").write_text("telemetry: {enabled: false}")
    with dg.DagsterInstance.from_config(_plain_path(draft)) as instance:
        _ = instance.run_storage, instance.event_log_storage, instance.schedule_storage
    for name in ("schedules", "history"):
        if not (home.root / name).is_dir():
            remove(home.root / name)
            (draft / name).chmod(0o700)  # no other user has business with what runs have logged
            shutil.move(draft / name, home.root / name)
    shutil.rmtree(draft)


def _rewind_failure_sensor(instance: dg.DagsterInstance) -> None:
    """Its cursor is an event's number, and a new history counts from 1: it would stay silent for weeks."""
    for state in instance.all_instigator_state():
        if state.name == "failure_sensor" and isinstance(data := state.instigator_data, SensorInstigatorData):
            instance.update_instigator_state(state.with_data(data._replace(cursor=None)))


def set_aside_damaged_history(home: Home, log: Log) -> bool:
    """Reads every database whole, so it is for a server's start and for after a failure. True if any was damaged."""
    with hold(home.locks / "dagster.lock"):
        damaged = [name for name in _TABLES if _keeps_its_own(home) and _is_damaged(home.root / name)]
        for name in damaged:
            remove(aside := home.root / f"{name}.damaged")
            (home.root / name).rename(aside)
            log(f"Dagster's {name}/ was damaged, and starts afresh; no article is affected. The old one is {aside}")
    return bool(damaged)


def _is_damaged(folder: Path) -> bool:
    tables = {folder / name: table for name, table in _TABLES[folder.name].items()}
    in_the_way = (path for file in tables for path in (folder, file.parent) if path.exists() and not path.is_dir())
    return any(in_the_way) or not all(_is_sound(file, tables.get(file)) for file in folder.rglob("*.db"))


def _is_sound(database: Path, table: str | None) -> bool:
    try:
        with closing(sqlite3.connect(f"{database.as_uri()}?mode=rw", uri=True, timeout=30)) as connection:
            connection.execute(f"select 1 from {table or 'sqlite_master'} limit 1").fetchall()
            return bool(connection.execute("pragma quick_check(1)").fetchone()[0] == "ok")
    except sqlite3.DatabaseError as error:
        # A full disk, a lock or a missing permission is no damage.
        return database.is_file() and not error.sqlite_errorname.startswith(
            ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")
        )
