"""Every table's columns, read from an empty warehouse in memory, and where each model's columns come from."""

from datetime import datetime
from functools import cache
from pathlib import Path

import duckdb

from digest_assets.errors import InputError
from digest_assets.settings import Settings
from digest_assets.warehouse import lineage
from digest_assets.warehouse.catalog import Column, Model, annotation_tables, models
from digest_assets.warehouse.connection import connect
from digest_assets.warehouse.marts import sql_variables
from digest_assets.warehouse.store import migrate


@cache
def table_columns() -> dict[str, list[Column]]:
    """State tables and models, by name."""
    with connect() as connection:
        migrate(connection, Path(":memory:"))
        connection.execute("create schema marts; create schema annotations")
        connection.execute("set search_path = 'main,marts'")
        for file in annotation_tables():
            connection.execute(file.read_text(encoding="utf-8-sig"))
        for name, value in sql_variables(Settings(), datetime(2026, 1, 1)).items():
            connection.execute(f"set variable {name} = ?", [value])
        for model in models().values():
            try:
                connection.execute(f"create table marts.{model.name} as {model.select} limit 0")
            except duckdb.Error as error:
                raise InputError(model.path, None, str(error)) from None
        sql = """
            select if(schema_name = 'annotations', 'annotations.', '') || table_name, column_name, data_type
            from duckdb_columns() where not internal order by column_index
        """
        rows = connection.execute(sql).fetchall()
    described = {
        (model.name, column.name): column.description for model in models().values() for column in model.columns
    }
    tables: dict[str, list[Column]] = {}
    for table, name, data_type in rows:
        tables.setdefault(table, []).append(Column(name, data_type, described.get((table, name), "")))
    return tables


def column_origins(model: Model) -> lineage.Relation:
    """The (table, column) pairs behind each of its columns."""

    def stored(table: str) -> lineage.Relation:
        name = table.removeprefix("marts.")
        return {column.name.lower(): {(name, column.name)} for column in table_columns().get(name, ())}

    found = lineage.column_origins(model.tree, stored)
    return {column.name: found.get(column.name.lower(), set()) for column in table_columns()[model.name]}
