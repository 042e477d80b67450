"""The plan: every page of the site with a version of its inputs. The three outputs share one, kept on disk."""

from collections.abc import Sequence
from pathlib import Path

from digest_assets.warehouse.connection import literal
from digest_assets.warehouse.site.reader import SQL, Connection


def attach_plan(connection: Connection, file: Path, static_files: Sequence[str]) -> None:
    """Makes the view `plan`, from `file` where an earlier output left it. Other plans beside it are deleted."""
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        for stale in file.parent.iterdir():
            stale.unlink()
        _write_plan(connection, file, static_files)
    connection.execute(f"CREATE VIEW plan AS FROM {parquet(file)}")


def parquet(file: Path) -> str:
    """The table function that reads one file, whatever its folders are called."""
    escaped = "".join(f"[{character}]" if character in "*?[" else character for character in str(file))
    return f"read_parquet({literal(Path(escaped))}, hive_partitioning = false)"


def save(connection: Connection, query: str, file: Path) -> None:
    """Writes a result to a Parquet file, whole or not at all."""
    partial = file.with_suffix(".partial")
    connection.execute(f"COPY ({query}) TO {literal(partial)} (FORMAT parquet, ROW_GROUP_SIZE 20000)")
    partial.replace(file)


def _write_plan(connection: Connection, file: Path, static_files: Sequence[str]) -> None:
    # A schema of their own lets all the work tables go at once.
    connection.execute("CREATE SCHEMA planning; SET search_path = 'planning,main'")
    for step in sorted((SQL / "plan").glob("*.sql")):
        connection.execute(step.read_text(encoding="utf-8"))
    for path in static_files:
        connection.execute(f"INSERT INTO pages (path, kind, family) VALUES ({literal(Path(path))}, 'static', 'static')")
    save(connection, "SELECT * EXCLUDE (posts_version), hash(kind, data, posts_version) AS version FROM pages", file)
    connection.execute("RESET search_path; DROP SCHEMA planning CASCADE")
