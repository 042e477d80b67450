"""Questions put to the snapshot. They take no lock and never disturb a refresh."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from digest_assets.errors import UsageError
from digest_assets.warehouse.connection import Connection, Row, connect, fetch_rows, literal

if TYPE_CHECKING:
    import pandas


@contextmanager
def open_snapshot(path: Path) -> Iterator[Connection]:
    if not path.exists():
        raise UsageError(f"there is no warehouse at {path} yet: run `digest refresh`")
    with connect() as connection:
        try:
            connection.execute(f"attach {literal(path)} as warehouse (read_only); use warehouse")
            yield connection
        except duckdb.Error as error:
            raise UsageError(str(error)) from None


def run_query(path: Path, sql: str) -> tuple[list[str], list[tuple[Any, ...]]]:
    """Column names and rows. The query can read the snapshot, and read or write nothing else."""
    with open_snapshot(path) as connection:
        # The first setting alone would still let COPY and ATTACH at the snapshot's own path.
        connection.execute(
            "set enable_external_access = false; set disabled_filesystems = 'LocalFileSystem'; "
            "set lock_configuration = true"
        )
        if not connection.extract_statements(sql):
            raise UsageError("the query is empty")
        result = connection.execute(sql)
        return [column[0] for column in result.description], result.fetchall()


def export_parquet(connection: Connection, table: str, target: Path) -> None:
    connection.execute(f"copy (from {table}) to {literal(target)} (format parquet, compression zstd)")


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
