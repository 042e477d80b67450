"""What the search index is made from."""

from collections.abc import Iterator

from digest_assets.warehouse.site.reader import SQL, Connection, Row, in_chunks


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


def split_into_parts(connection: Connection, size: int) -> dict[int, int]:
    """Each part's number and the version of its previews, newest first."""
    connection.execute((SQL / "search_parts.sql").read_text(encoding="utf-8"), {"size": size})
    return dict(connection.execute("SELECT part, sum(version) FROM search_parts GROUP BY 1 ORDER BY 1 DESC").fetchall())


def previews(connection: Connection, part: int) -> Iterator[Row]:
    """(slug, title, company, published_at, authors, overview, its method, summary, topic ids) of a part's articles."""
    query = (SQL / "previews.sql").read_text(encoding="utf-8")
    for rows in in_chunks(connection.execute(query, {"part": part}), 2000):
        yield from rows
