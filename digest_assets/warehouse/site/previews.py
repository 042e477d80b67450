"""What the search index is made from."""

from collections.abc import Iterator, Sequence

from digest_assets.warehouse.site.reader import SQL, Connection, Row, in_chunks


def list_posts(connection: Connection, with_page: Sequence[str] | None) -> None:
    """Notes what the site shows, for the queries below. A post whose slug is not `with_page` links to its publisher."""
    query = """
        CREATE TABLE listed AS
        SELECT
            article_id, slug, company, first_seen_at,
            if($1::VARCHAR[] IS NULL OR slug IN (SELECT unnest($1::VARCHAR[])), NULL, url) AS link
        FROM snapshot.articles SEMI JOIN snapshot.publication_articles USING (article_id)
    """
    connection.execute(query, [with_page])


def membership(connection: Connection, through: str | None = None) -> tuple[int, str | None, str]:
    """How many posts were first seen up to a time, that time, and a hash of where they lead."""
    query = """
        SELECT count(*), max(first_seen_at)::VARCHAR, coalesce(sum(hash(slug, link)), 0)::VARCHAR
        FROM listed WHERE coalesce(first_seen_at <= ?::TIMESTAMP, true)
    """
    count, newest, members = connection.execute(query, [through]).fetchall()[0]
    return count, newest, members


def search_topics(connection: Connection) -> list[Row]:
    """(topic_id, name, aliases) of each topic that has posts."""
    return connection.execute("""
        SELECT topic_id, name, coalesce(aliases, [])
        FROM snapshot.topics
        SEMI JOIN (FROM snapshot.article_topics SEMI JOIN listed USING (article_id)) USING (topic_id)
        ORDER BY lower(name), topic_id
    """).fetchall()


def search_companies(connection: Connection) -> list[str]:
    query = "SELECT company FROM listed GROUP BY company ORDER BY lower(company), company"
    return [company for (company,) in connection.execute(query).fetchall()]


def split_into_parts(connection: Connection, size: int) -> dict[int, int]:
    """Each part's number and the version of its previews, newest first."""
    connection.execute((SQL / "search_parts.sql").read_text(encoding="utf-8"), {"size": size})
    return dict(connection.execute("SELECT part, sum(version) FROM search_parts GROUP BY 1 ORDER BY 1 DESC").fetchall())


def previews(connection: Connection, part: int) -> Iterator[Row]:
    """A part's articles, in the order of `render.search.Preview`."""
    query = (SQL / "previews.sql").read_text(encoding="utf-8")
    for rows in in_chunks(connection.execute(query, {"part": part}), 2000):
        yield from rows
