"""What the search index is made from."""

from collections.abc import Iterator

from digest_assets.warehouse.site.reader import BATCH_ROWS, SQL, Connection, Row, in_chunks, row_limit


def search_topics(connection: Connection) -> list[Row]:
    """(topic_id, name, aliases) of each topic that has posts."""
    return connection.execute("""
        SELECT topic_id, name, coalesce(aliases, [])
        FROM snapshot.topics JOIN snapshot.topic_stats USING (topic_id)
        WHERE post_count > 0
        ORDER BY lower(name), topic_id
    """).fetchall()


def search_companies(connection: Connection) -> list[str]:
    query = "SELECT company FROM snapshot.articles GROUP BY company ORDER BY lower(company), company"
    return [company for (company,) in connection.execute(query).fetchall()]


def previews(connection: Connection, chunk: int) -> Iterator[list[Row]]:
    """(slug, title, company, published_at, authors, overview, summary, topic ids) of every article."""
    query = (SQL / "previews.sql").read_text(encoding="utf-8")
    for first in range(0, row_limit(connection), BATCH_ROWS):
        yield from in_chunks(connection.execute(query, {"first": first, "last": first + BATCH_ROWS - 1}), chunk)
