"""DuckDB connections that never download anything."""

from pathlib import Path
from typing import Any

import duckdb

from digest_assets.files import plain_path

Row = dict[str, Any]
Connection = duckdb.DuckDBPyConnection


def connect() -> Connection:
    """An in-memory connection. Files are attached to it, since DuckDB caches `connect(path)` past a rename."""
    connection = duckdb.connect(config={"autoinstall_known_extensions": False})
    connection.execute("set TimeZone = 'UTC'; set enable_progress_bar = false")
    return connection


def literal(text: str | Path) -> str:
    """For the few statements that take no parameter: ATTACH, COMMENT, COPY and SET."""
    return "'" + str(plain_path(text) if isinstance(text, Path) else text).replace("'", "''") + "'"


def fetch_rows(connection: Connection, sql: str, *parameters: object) -> list[Row]:
    result = connection.execute(sql, parameters)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]
