"""DuckDB connections that never download anything, and rows in the forms that pass in and out of them."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import duckdb

Row = dict[str, Any]
Connection = duckdb.DuckDBPyConnection
DatabaseError = duckdb.Error


def connect() -> Connection:
    """An in-memory connection. Files are attached to it, since DuckDB caches `connect(path)` past a rename."""
    connection = duckdb.connect(config={"autoinstall_known_extensions": False})
    connection.execute("set TimeZone = 'UTC'; set enable_progress_bar = false")
    return connection


def literal(text: str | Path) -> str:
    """For the few statements that take no parameter: ATTACH, COMMENT, COPY and SET."""
    return "'" + str(text).replace("'", "''") + "'"


def log_of(database: Path) -> Path:
    """DuckDB's write-ahead log. It takes a `?` for the start of a query, and puts `.wal` before the first."""
    start, mark, rest = str(database.resolve()).partition("?")
    return Path(f"{start}.wal{mark}{rest}")


@contextmanager
def room_for_log(database: Path) -> Iterator[None]:
    """Under a folder with a `?` in its name, the log's folder is another one, which has to be made."""
    folder = log_of(database).parent
    made = [each for each in (folder, *folder.parents) if ".wal?" in str(each)]
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        yield
    finally:
        with suppress(OSError):  # not empty
            for each in made:
                each.rmdir()


def fetch_rows(connection: Connection, sql: str, *parameters: object) -> list[Row]:
    result = connection.execute(sql, parameters)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def arrow_table(rows: Sequence[Mapping[str, Any]], schema: Any) -> Any:
    return _pyarrow().Table.from_pylist(rows, schema=schema)


@cache
def _pyarrow() -> Any:
    """Arrow looks for pandas at its first conversion, and again only when asked for a DataFrame."""
    import pyarrow

    sys.meta_path.insert(0, finder := _NoPandas())
    try:
        pyarrow.array([])
    finally:
        sys.meta_path.remove(finder)
    return pyarrow


class _NoPandas:
    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)
