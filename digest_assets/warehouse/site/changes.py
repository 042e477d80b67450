"""The difference between the plan and what one output last published, and the rows needed to render it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from digest_assets.warehouse.site.plan import parquet, save
from digest_assets.warehouse.site.reader import BATCH_ROWS, SQL, Connection, Row, in_chunks, one_row, row_limit

Output = Literal["html", "twins", "feeds"]

# The file that a row of the plan becomes in each output, or NULL.
_FILES: dict[Output, str] = {
    "html": """CASE
        WHEN family = 'static' THEN path
        WHEN kind = 'missing' THEN '404.html'
        WHEN family = 'page' THEN under(path, 'index.html')
    END""",
    "twins": "CASE WHEN family = 'page' THEN coalesce(nullif(path, ''), 'index') || '.md' END",
    "feeds": "CASE WHEN family = 'machine' THEN path END",
}


class Changes:
    """Needs the view `plan`. Where `trusted` is false the manifest only says which files are ours."""

    def __init__(self, connection: Connection, output: Output, manifest: Path, salt: int, trusted: bool) -> None:
        self._connection, self._manifest = connection, manifest
        published = f"FROM {parquet(manifest)}" if manifest.exists() else "SELECT '' AS file, 0 AS version LIMIT 0"
        connection.execute(f"""
            CREATE VIEW wanted AS
            SELECT * REPLACE (hash(version, {salt}) AS version), {_FILES[output]} AS file
            FROM plan
            WHERE file IS NOT NULL;
            CREATE TABLE published AS {published};
            CREATE TABLE changed AS
            FROM wanted ANTI JOIN (FROM published WHERE {trusted}) USING (file, version);
            CREATE TABLE gone AS SELECT file FROM published ANTI JOIN wanted USING (file);
        """)
        self.total: int = one_row(connection, "SELECT count(*) FROM wanted")[0]
        self.row_limit = row_limit(connection)
        # The pages and posts to render: a measure of the work.
        self.size: int = one_row(connection, "SELECT count(*) + coalesce(sum(len(posts)), 0) FROM changed")[0]

    def rows(self, chunk: int) -> Iterator[list[Row]]:
        """(post, slug, title, url, company, published_at) of each post that a changed page shows as one line."""
        query = """
            SELECT rowid, slug, title, url, company, published_at
            FROM snapshot.articles
            WHERE rowid IN (SELECT unnest(posts) FROM changed WHERE NOT as_cards)
        """
        return in_chunks(self._connection.execute(query), chunk)

    def posts(self, chunk: int) -> Iterator[list[Row]]:
        """Each post that a changed page shows whole: (post, needs a card, related posts, file, data, *its fields).

        `related` is None unless the post's own page changed.
        """
        self._connection.execute("""
            CREATE TABLE needed AS
            SELECT post, cards.post IS NOT NULL AS needs_card, related, file, data
            FROM (SELECT DISTINCT unnest(posts) AS post FROM changed WHERE as_cards) AS cards
            FULL JOIN (
                SELECT subject AS post, coalesce(posts, []) AS related, file, data
                FROM changed
                WHERE subject IS NOT NULL
            ) USING (post)
        """)
        query = (SQL / "posts.sql").read_text(encoding="utf-8")
        for first in range(0, self.row_limit, BATCH_ROWS):
            last = first + BATCH_ROWS - 1
            self._connection.execute(
                f"CREATE OR REPLACE TABLE batch AS FROM needed WHERE post BETWEEN {first} AND {last}"
            )
            (mask,) = one_row(self._connection, f"SELECT bitstring_agg(post, {first}, {last})::VARCHAR FROM batch")
            if mask:
                bound = query.replace("$first", str(first)).replace("$last", str(last)).replace("$mask", f"'{mask}'")
                yield from in_chunks(self._connection.execute(bound), chunk)

    def pages(self, chunk: int) -> Iterator[list[Row]]:
        """(file, kind, path, data, posts, as_cards) of each changed page that is not an article's."""
        query = "SELECT file, kind, path, data, coalesce(posts, []), as_cards FROM changed WHERE subject IS NULL"
        return in_chunks(self._connection.execute(query), chunk)

    def gone(self) -> Iterator[str]:
        for rows in in_chunks(self._connection.execute("FROM gone"), 10_000):
            yield from (file for (file,) in rows)

    def unplanned(self, files: list[str]) -> list[str]:
        query = "FROM (SELECT unnest(string_split(?, chr(10))) AS file) ANTI JOIN wanted USING (file)"
        return [file for (file,) in self._connection.execute(query, ["\n".join(files)]).fetchall()]

    def witnesses(self, most: int) -> list[str]:
        """Files whose presence shows that the output is still there: a sample, and one of every top folder."""
        query = f"""
            (SELECT file FROM wanted ORDER BY hash(file) LIMIT {most})
            UNION SELECT min(file) FROM wanted GROUP BY split_part(file, '/', 1)
        """
        return sorted(file for (file,) in self._connection.execute(query).fetchall())

    def record_intent(self) -> None:
        """Claims every file that may exist while the changes are being moved in."""
        self._record("SELECT file, version FROM wanted UNION ALL SELECT file, NULL FROM gone")

    def record_done(self) -> None:
        if one_row(self._connection, "SELECT count(*) FROM gone")[0]:
            self._record("SELECT file, version FROM wanted")

    def _record(self, query: str) -> None:
        save(self._connection, query, self._manifest)
