"""A read-only view of the snapshot, with room for work tables."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from digest_assets.errors import StateError
from digest_assets.warehouse.connection import literal
from digest_assets.warehouse.reading import attach_snapshot

SQL = Path(__file__).parent / "sql"
DUCKDB_VERSION = duckdb.__version__  # its hashes may differ in another
_ARTICLES_PER_MEGABYTE = 400

Connection = duckdb.DuckDBPyConnection
Row = tuple[Any, ...]


@contextmanager
def open_snapshot(snapshot: Path, spill: Path, memory_megabytes: int) -> Iterator[Connection]:
    """An in-memory database with the snapshot attached as `snapshot`."""
    with attach_snapshot(snapshot, "snapshot", StateError) as connection:
        shutil.rmtree(spill, ignore_errors=True)
        spill.parent.mkdir(parents=True, exist_ok=True)
        connection.execute(f"SET temp_directory = {literal(spill)}; SET preserve_insertion_order = false")
        articles = one_row(connection, "SELECT count(*) FROM snapshot.articles")[0]
        connection.execute(f"SET memory_limit = '{memory_limit(memory_megabytes, articles)}MB'")
        yield connection


def memory_limit(configured_megabytes: int, articles: int) -> int:
    """A third of the setting, as the state is open too; more for a large site, whose lists cannot spill."""
    return max(256, configured_megabytes // 3, articles // _ARTICLES_PER_MEGABYTE)


def content_version(connection: Connection) -> str:
    """The same for two snapshots that make the same site."""
    return str(one_row(connection, "SELECT content_version FROM snapshot.snapshot_info")[0])


def one_row(connection: Connection, query: str) -> Row:
    return connection.execute(query).fetchall()[0]


def in_chunks(result: Connection, size: int) -> Iterator[list[Row]]:
    while rows := result.fetchmany(size):
        yield rows
