"""The working database: migrations, bulk writes, transactions, and a version for every table."""

import json
import re
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

from digest_assets.errors import DamagedStateError, StateError, is_shortage
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse.catalog import SQL_FOLDER
from digest_assets.warehouse.connection import (
    Connection,
    Row,
    arrow_table,
    connect,
    fetch_rows,
    literal,
    log_of,
    room_for_log,
)

MIGRATIONS = tuple(sorted((SQL_FOLDER / "migrations").glob("[0-9]*")))
FORMAT_VERSION = len(MIGRATIONS)
# A quarter of DuckDB's default: dozens of small tables are rewritten all day, and each takes whole blocks.
BLOCK_SIZE = 65536
# Likewise. A group is read by one core, and the last one is written again whenever rows are added.
ROW_GROUP_SIZE = 32768
_LEAST_MEMORY_SHARE = 0.5
_ENTRIES_FOR_ALL_MEMORY = 200_000
_DAMAGE = re.compile("Corrupt database file|Could not read enough bytes|Failed to deserialize")
_NO_DAMAGE = re.compile("Could not set lock|Permission denied|No space left|Read-only file system|Out of Memory")


def migrate(connection: Connection, database: Path, migrations: tuple[Path, ...] = MIGRATIONS) -> None:
    """Applies each missing migration, a file or a folder of files, in a transaction of its own."""
    connection.execute("create table if not exists format_versions (version integer)")
    ((stored,),) = connection.execute("select coalesce(max(version), 0) from format_versions").fetchall()
    if stored > len(migrations):
        raise StateError(
            f"{database} has format {stored}, and this Digest knows formats up to {len(migrations)}: upgrade Digest"
        )
    for version, migration in enumerate(migrations[stored:], start=stored + 1):
        connection.begin()
        try:
            for part in sorted(migration.glob("*.sql")) if migration.is_dir() else [migration]:
                connection.execute(part.read_text(encoding="utf-8"))
            connection.execute("insert into format_versions values (?)", [version])
        except BaseException:
            connection.rollback()
            raise
        connection.commit()


@contextmanager
def noticing_damage(database: Path) -> Iterator[None]:
    """DuckDB finds a damaged block only when it reads it, which may be in any step."""
    try:
        yield
    except duckdb.Error as error:
        if _DAMAGE.search(str(error)):
            raise DamagedStateError(f"{database} is damaged: {error}") from error
        raise


def memory_allowance(configured_megabytes: int, entries: int) -> int:
    share = min(1, max(_LEAST_MEMORY_SHARE, entries / _ENTRIES_FOR_ALL_MEMORY))
    return max(min(256, configured_megabytes), int(share * configured_megabytes))


def _version_of(inputs: Sequence[object]) -> str:
    return short_hash(*inputs, length=24)


class Store:
    """Open it only under the writer's lock."""

    def __init__(self, database: Path, spill_folder: Path, memory_megabytes: int = 1024) -> None:
        self.connection = connect()
        self._memory_megabytes = memory_megabytes
        self._in_transaction = False
        self._open = ExitStack()
        try:
            self._open.enter_context(room_for_log(database))
            self.execute(f"set memory_limit = '{memory_megabytes}MB'; set temp_directory = {literal(spill_folder)}")
            if not database.exists():
                self._create(database)
            self.execute(f"attach {literal(database)} as working (row_group_size {ROW_GROUP_SIZE}); use working")
            migrate(self.connection, database)
            self.versions: dict[str, str] = dict(self.connection.execute("from versions").fetchall())
            self.fit_memory()
        except duckdb.Error as error:
            self.close()
            kind = StateError if _NO_DAMAGE.search(str(error)) or is_shortage(error) else DamagedStateError
            raise kind(f"{database} cannot be opened: {error}") from error
        except BaseException:
            self.close()
            raise

    def _create(self, database: Path) -> None:
        """By rename, since a file killed before its header is whole could never be opened."""
        draft = database.with_suffix(".new")
        draft.unlink(missing_ok=True)
        self.execute(f"attach {literal(draft)} as draft (block_size {BLOCK_SIZE}); detach draft")
        log_of(database).unlink(missing_ok=True)
        draft.rename(database)

    def fit_memory(self) -> None:
        """DuckDB fills whatever it is allowed, so the allowance follows the number of entries."""
        self.execute(f"set memory_limit = '{memory_allowance(self._memory_megabytes, self.count('entries'))}MB'")

    def close(self) -> None:
        with self._open:
            self.connection.close()

    def read_everything(self) -> None:
        """Has DuckDB verify the checksum of every block that cannot be rebuilt."""
        for table in self.column("select table_name from duckdb_tables() where schema_name = 'main'"):
            self.content_hash(f'main."{table}"')

    def execute(self, sql: str, *parameters: object) -> None:
        self.connection.execute(sql, parameters)

    def rows(self, sql: str, *parameters: object) -> list[Row]:
        return fetch_rows(self.connection, sql, *parameters)

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.connection.execute(sql, parameters).fetchall()]

    def value(self, sql: str, *parameters: object) -> Any:
        return self.column(sql, *parameters)[0]

    def table(self, name: str) -> list[Row]:
        return self.rows(f"from {name}")

    def has_table(self, name: str) -> bool:
        sql = "from duckdb_tables() where ? in (table_name, schema_name || '.' || table_name)"
        return bool(self.rows(sql, name))

    def count(self, name: str) -> int:
        return int(self.value(f"select count(*) from {name}"))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, versions included. An inner transaction joins the outer one."""
        if self._in_transaction:
            yield
            return
        before = dict(self.versions)
        self.connection.begin()
        self._in_transaction = True
        try:
            yield
            if self.versions != before:
                self.execute(
                    "create or replace table versions as "
                    "select unnest(?::varchar[]) as name, unnest(?::varchar[]) as version",
                    list(self.versions),
                    list(self.versions.values()),
                )
            self.connection.commit()
        except BaseException:
            self.versions = before
            with suppress(duckdb.Error):  # a failed commit has rolled back already
                self.connection.rollback()
            raise
        finally:
            self._in_transaction = False

    def set_version(self, name: str, version: str) -> None:
        if self.versions.get(name) != version:
            with self.transaction():
                self.versions[name] = version

    def touch(self, table: str) -> None:
        self.set_version(table, uuid.uuid4().hex)

    def inputs_changed(self, name: str, *inputs: object) -> bool:
        """Whether `name` was last made from other inputs. Ask in the transaction that makes it again."""
        assert self._in_transaction
        if changed := not self.is_made_from(name, *inputs):
            self.versions[f"inputs:{name}"] = _version_of(inputs)
        return changed

    def is_made_from(self, name: str, *inputs: object) -> bool:
        return self.versions.get(f"inputs:{name}") == _version_of(inputs)

    def content_hash(self, table: str, *parameters: object) -> str:
        sql = f"select count(*) || ':' || coalesce(sum(hash(each_row)), 0) from {table} each_row"
        return str(self.value(sql, *parameters))

    def replace(self, table: str, rows: Sequence[Mapping[str, Any]]) -> None:
        """Rewrites a small table whole, which leaves no dead rows; does nothing if the rows are the same."""
        # As JSON, since importing Arrow would be a tenth of a refresh that brings nothing.
        types = {row["column_name"]: row["column_type"] for row in self.rows(f"describe {table}")}
        text = json.dumps([{name: row.get(name) for name in types} for row in rows], default=str)
        incoming = (
            f"select unnest(each_row) from unnest(from_json_strict(?, {literal(json.dumps([types]))})) t(each_row)"
        )
        version = self.content_hash(f"({incoming})", text)
        if version != self.versions.get(table):
            with self.transaction():
                self.execute(f"create or replace table {table} as {incoming}", text)
                self.set_version(table, version)

    def upsert(self, table: str, rows: Sequence[Mapping[str, Any]], key: str = "") -> None:
        """Adds rows to a large table, in place of any with the same key."""
        if rows:
            self.upsert_arrow(table, arrow_table(rows, self.schema(table)), key)

    def upsert_arrow(self, table: str, rows: Any, key: str = "") -> None:
        with self.reading("incoming", rows), self.transaction():
            if key:
                self.execute(f"delete from {table} where {key} in (select {key} from incoming)")
            self.execute(f"insert into {table} by name from incoming")
            self.touch(table)

    def schema(self, table: str) -> Any:
        """As Arrow has it."""
        return self.connection.sql(f"from {table} limit 0").to_arrow_table().schema

    @contextmanager
    def reading(self, name: str, rows: Any) -> Iterator[None]:
        """Lets SQL read an Arrow table under this name."""
        self.connection.register(name, rows)
        try:
            yield
        finally:
            with suppress(duckdb.Error):  # an aborted transaction must not hide the error that aborted it
                self.connection.unregister(name)
