"""Questions put to the snapshot. They take no lock and never disturb a refresh."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from digest_assets.errors import DigestError, UsageError
from digest_assets.home import Home
from digest_assets.warehouse.connection import Connection, Row, connect, fetch_rows, literal
from digest_assets.warehouse.texts import as_dataset

if TYPE_CHECKING:
    import pandas

TEXTS = "article_texts"


def attach_snapshot(path: Path, name: str, failure: type[DigestError] = UsageError) -> Connection:
    """A new in-memory database, with the snapshot attached under this name."""
    if not path.exists():
        raise failure(f"there is no warehouse at {path} yet: run `digest refresh`")
    connection = connect()
    try:
        return connection.execute(f"attach {literal(path)} as {name} (read_only)")
    except duckdb.Error as error:
        connection.close()
        raise failure(str(error)) from None


@contextmanager
def open_snapshot(path: Path) -> Iterator[Connection]:
    """For questions. An error of DuckDB's is taken to be the asker's."""
    with attach_snapshot(path, "warehouse") as connection:
        try:
            connection.execute("use warehouse")
            yield connection
        except duckdb.Error as error:
            raise UsageError(str(error)) from None


def add_texts(connection: Connection, snapshot: Path) -> None:
    connection.register(TEXTS, as_dataset(Home(snapshot.parents[1]).texts))


@contextmanager
def ask(path: Path, sql: str, *settings: str) -> Iterator[Connection]:
    """A query's result. It can read the snapshot and the texts, and read or write nothing else."""
    with open_snapshot(path) as connection:
        if TEXTS in sql.lower():  # only then, since importing Arrow takes longer than most queries
            add_texts(connection, path)
        # The first setting alone would still let COPY and ATTACH at the snapshot's own path.
        sealed = ("enable_external_access = false", "disabled_filesystems = 'LocalFileSystem'")
        connection.execute("; ".join(f"set {each}" for each in (*settings, *sealed, "lock_configuration = true")))
        if not connection.extract_statements(sql):
            raise UsageError("the query is empty")
        yield connection.execute(sql)


def run_query(path: Path, sql: str) -> tuple[list[str], list[tuple[Any, ...]]]:
    """Column names and rows."""
    with ask(path, sql) as result:
        return [column[0] for column in result.description], result.fetchall()


def export_parquet(connection: Connection, table: str, target: Path) -> None:
    connection.execute(f"copy (from {table}) to {literal(target)} (format parquet, compression zstd)")


def text_columns(connection: Connection, table: str) -> list[str]:
    return [name for name, kind, *_ in connection.execute(f"describe {table}").fetchall() if kind.startswith("VARCHAR")]


def frames(connection: Connection, table: str) -> Iterator["pandas.DataFrame"]:
    """A table in pieces (always one, for the header), with lists joined by semicolons."""
    import pandas

    described = connection.execute(f"describe {table}").fetchall()
    columns = (f"array_to_string({n}, '; ') as {n}" if kind.endswith("[]") else f'"{n}"' for n, kind, *_ in described)
    reader = connection.sql(f"select {', '.join(columns)} from {table}").to_arrow_reader(50_000)
    yield reader.schema.empty_table().to_pandas()
    for batch in reader:
        yield batch.to_pandas(types_mapper=pandas.ArrowDtype)


def overview(path: Path) -> Row:
    with open_snapshot(path) as connection:
        sql = """
            select
                built_at,
                (select count(*) from articles) as articles,
                (select count(*) from sources) as sources,
                (select count(*) from company_stats where post_count > 0) as companies,
                (select count(*) from topic_stats where post_count > 0) as topics,
                (select count(*) from explainers) as explainers
            from snapshot_info
        """
        return fetch_rows(connection, sql)[0]


def health(path: Path) -> list[Row]:
    with open_snapshot(path) as connection:
        return fetch_rows(connection, "from sources join feed_health using (source_id) order by lower(name)")


def set_aside(path: Path) -> list[Row]:
    """Nothing for a snapshot of an earlier format, which stands until the first refresh after an upgrade."""
    with open_snapshot(path) as connection:
        if not fetch_rows(connection, "from duckdb_tables() where table_name = 'set_aside'"):
            return []
        sql = "select article_id, title, work, cause from set_aside join articles using (article_id) order by all"
        return fetch_rows(connection, sql)


def page_progress(path: Path) -> list[Row]:
    """Like `set_aside`, nothing for a snapshot of an earlier format."""
    with open_snapshot(path) as connection:
        is_there = fetch_rows(connection, "from duckdb_tables() where table_name = 'page_progress'")
        return fetch_rows(connection, "from page_progress") if is_there else []


def has_issue(path: Path, week: date) -> bool:
    """An unsent issue that was picked before its week ended is a draft, and does not count."""
    if not path.exists():
        return False
    with open_snapshot(path) as connection:
        sql = "from digest_issues where week = ? and (sent_at is not null or picked_at >= week + 7)"
        return bool(fetch_rows(connection, sql, week))


def find_articles(connection: Connection, entry_id: str, link: str, text: str) -> list[Row]:
    """By id, address or title, else by a part of the title. An unpublished article comes with its `reason`."""
    bare = "regexp_replace({}, '^https?://(www[.])?|/+$', '', 'g')"
    same_link = f"{bare.format('url')} = {bare.format('$2')}"
    exact = f"""
        article_id = $1 or {same_link} or lower(title) = lower($3)
        or article_id in (select article_id from article_redirects where $1 != '' and ends_with(old_slug, $1))
        or article_id in (select article_id from article_sources where {same_link})
    """
    sql = """
        from (from articles union all by name from unpublished_articles)
        where {} order by published_at desc, article_id limit 10
    """
    found = fetch_rows(connection, sql.format(exact), entry_id, link, text)
    return found or fetch_rows(connection, sql.format("contains(lower(title), lower(?))"), text)


def reasons(connection: Connection, article_id: str) -> tuple[list[Row], list[Row]]:
    """Why an article has its topics, and its sources."""
    topics = "from article_topics join topics using (topic_id) where article_id = ? order by score desc, topic_id"
    sources = "from article_sources join sources using (source_id) where article_id = ? order by is_original desc, name"
    return fetch_rows(connection, topics, article_id), fetch_rows(connection, sources, article_id)
