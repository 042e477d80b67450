"""The publication's posts and listings, by number: enough to tell what changed, and the rows behind what did."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from digest_assets.site.queries.reader import SQL, Connection, Row, in_chunks
from digest_assets.text.tokens import Array

# Posts whose lists and texts one query gathers; DuckDB cannot spill list aggregates to disk.
BATCH_ROWS = 25_000


class Columns(NamedTuple):
    """Each is indexed by a post's number. They are views of arrays, so `np.asarray` of one costs nothing."""

    leads: Sequence[bool]  # engineering, a release or pinned: it gets a full card
    merit: Sequence[float]
    company: Sequence[int]  # the company's listing
    month: Sequence[int]
    seconds: Sequence[int]
    covered: Sequence[int]
    event: Sequence[int]  # 0 for none
    place: Sequence[int]  # among its event's posts, the best first
    breadth: Sequence[int]  # the further companies that cover its event, up to three


class Versions(NamedTuple):
    """Each is indexed by a post's number, and changes with anything that its line, card or page shows."""

    row: Array
    card: Array
    page: Array


class Found(NamedTuple):
    """What the warehouse says of one listing's posts."""

    posts: Sequence[int]  # newest first
    companions: Sequence[tuple[int, int]] = ()  # other listings, with the posts that they share
    figures: Sequence[tuple[int, str, str, str, str, str]] = ()  # post, sentence, figure, metric, baseline, hardware
    mentions: Sequence[tuple[int, bool]] = ()  # other posts that name a technology, and whether each dwells on it


class Posts:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        connection.execute(_sql("posts"))
        connection.execute(f"CREATE TABLE post_columns AS {_sql('columns')}")
        self.columns = Columns(*(column.data for column in self._by_post("post_columns")))
        self.count = len(self.columns.leads)
        self.pinned: list[int] = self._arrays("SELECT post FROM posts WHERE pinned ORDER BY post")[0].tolist()

    def listings(self) -> list[Row]:
        """(listing, kind, path, name, has_page, the paths of its wider topics, posts labelled with it, posts shown)."""
        return self._connection.execute("""
            SELECT listing, kind, path, name, has_page, above, coalesce(labelled, 0) AS own, own + coalesce(more, 0)
            FROM listings
            LEFT JOIN label_counts USING (listing)
            LEFT JOIN (
                SELECT listing, count(*) AS more FROM (FROM inherited UNION ALL BY NAME FROM passing) GROUP BY listing
            ) USING (listing)
            ORDER BY listing
        """).fetchall()

    def keep_pages(self, most: int) -> int:
        """Takes the pages of all but `most` posts, and counts those posts. Four years of age outweigh any merit."""
        query = """
            UPDATE posts SET has_page = false
            WHERE has_link AND post IN (
                SELECT post FROM posts
                ORDER BY
                    has_link, NOT pinned,
                    merit + leads::INTEGER / 2 + (epoch(published_at) / 31557600 - undated::INTEGER * 4) / 4 DESC, post
                OFFSET ?
            )
        """
        return int(self._connection.execute(query, [most]).fetchall()[0][0])

    def versions(self) -> Versions:
        self._connection.execute(_sql("versions"))
        return Versions(*self._by_post("versions"))

    def listing_versions(self) -> dict[int, int]:
        """Changes with anything that a listing's pages take from its posts. Needs `versions`."""
        query = """
            WITH each AS (
                SELECT post, hash(hash(card_version), merit, covered, place, breadth) AS version
                FROM versions JOIN post_columns USING (post)
            )
            SELECT listing, digest_of(hash(version, role))
            FROM (SELECT *, 2 AS role FROM members UNION ALL SELECT listing, post, dwells::INTEGER FROM passing)
            JOIN each USING (post)
            GROUP BY listing
        """
        return dict(self._connection.execute(query).fetchall())

    def members(self, listings: Collection[int]) -> Iterator[tuple[int, Found]]:
        self._choose("chosen", "listing", listings)
        (pairs,) = self._arrays("SELECT (listing::BIGINT << 32) + post FROM members SEMI JOIN chosen USING (listing)")
        pairs.sort()
        posts = pairs & 0xFFFFFFFF
        companions, figures = self._by_listing(_sql("companions")), self._by_listing(_sql("figures"))
        query = "SELECT listing, list_sort(list((post, dwells))) FROM passing SEMI JOIN chosen USING (listing)"
        mentions = dict(self._connection.execute(f"{query} GROUP BY listing").fetchall())
        for each in listings:
            start, end = pairs.searchsorted([each << 32, each + 1 << 32])
            yield each, Found(posts[start:end].data, companions[each], figures[each], mentions.get(each, ()))

    def by_arrival(self) -> tuple[Array, list[str]]:
        """The posts that have a page, and their slugs in any order."""
        (posts,) = self._arrays("SELECT post FROM posts WHERE has_page ORDER BY first_seen_at, post DESC")
        return posts, self._arrays("SELECT slug FROM posts WHERE has_page")[0].tolist()

    def rows(self, posts: Collection[int], chunk: int) -> Iterator[list[Row]]:
        """(post, *the fields of its one line)."""
        self._choose("batch", "post", posts)
        query = """
            SELECT post, a.slug, a.title, a.url, a.company, a.published_at, a.undated, has_page
            FROM snapshot.articles AS a JOIN (FROM posts SEMI JOIN batch USING (post)) USING (article_id)
        """
        return in_chunks(self._connection.execute(query), chunk)

    def details(self, cards: set[int], pages: set[int], chunk: int) -> Iterator[list[Row]]:
        """The rows of details.sql, for the posts that need a card, a page or both."""
        wanted = sorted(cards | pages)
        for start in range(0, len(wanted), BATCH_ROWS):
            packed = (4 * post + 2 * (post in cards) + (post in pages) for post in wanted[start : start + BATCH_ROWS])
            self._choose("packed", "number", packed)
            self._connection.execute("""
                CREATE OR REPLACE TABLE batch AS
                SELECT number >> 2 AS post, number & 2 = 2 AS needs_card, number & 1 = 1 AS needs_page FROM packed
            """)
            yield from in_chunks(self._connection.execute(_sql("details")), chunk)

    def _choose(self, table: str, column: str, numbers: Iterable[int]) -> None:
        # As one text: DuckDB converts a Python list item by item.
        query = f"CREATE OR REPLACE TABLE {table} AS SELECT unnest('[{','.join(map(str, numbers))}]'::INTEGER[])"
        self._connection.execute(f"{query} AS {column}")

    def _by_post(self, table: str) -> list[Any]:
        """The table's columns after `post`, in the order of that."""
        posts, *columns = self._arrays(f"FROM {table}")
        order = np.argsort(posts)
        return [column[order] for column in columns]

    def _by_listing(self, query: str) -> dict[int, list[Row]]:
        groups = defaultdict(list)
        for row in self._connection.execute(query).fetchall():
            groups[row[0]].append(row[1:])
        return groups

    def _arrays(self, query: str) -> list[Any]:
        return list(self._connection.execute(query).fetchnumpy().values())


def _sql(name: str) -> str:
    return (SQL / f"{name}.sql").read_text(encoding="utf-8")
