"""Brings stored state up to the format that this code knows."""

from pathlib import Path

from digest_assets.errors import StateError
from digest_assets.warehouse.catalog import SQL_FOLDER
from digest_assets.warehouse.connection import Connection

MIGRATIONS = tuple(sorted((SQL_FOLDER / "migrations").glob("[0-9]*")))
FORMAT_VERSION = len(MIGRATIONS)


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
