"""Keeps the run history's SQLite connections open for the length of a run."""

from collections.abc import Iterator
from contextlib import contextmanager

import dagster as dg
from dagster._core.storage.event_log import SqliteEventLogStorage
from dagster._core.storage.sqlite import SQLITE_BUSY_TIMEOUT_SECONDS
from sqlalchemy import Connection, Engine, create_engine, event


@contextmanager
def lasting_connections(instance: dg.DagsterInstance) -> Iterator[None]:
    """Dagster connects, compiles its SQL and checkpoints anew for every event, which is most of an idle refresh."""
    storage = instance.event_log_storage
    if not isinstance(storage, SqliteEventLogStorage) or "_connect" in vars(storage):
        yield
        return
    first_connect = storage._connect
    engines: dict[str, Engine] = {}

    @contextmanager
    def connect(shard: str) -> Iterator[Connection]:
        if shard not in engines:
            with first_connect(shard):  # creates its tables
                pass
            options = {"timeout": SQLITE_BUSY_TIMEOUT_SECONDS}
            engines[shard] = create_engine(storage.conn_string_for_shard(shard), connect_args=options)
            # With SQLite's write-ahead log, a power cut can then lose the last events but damage nothing.
            event.listen(engines[shard], "connect", lambda raw, _: raw.execute("pragma synchronous = normal"))
        with storage._db_lock, engines[shard].begin() as connection:
            yield connection

    vars(storage)["_connect"] = connect
    try:
        yield
    finally:
        del vars(storage)["_connect"]
        for engine in engines.values():
            engine.dispose()
