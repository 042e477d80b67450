"""Ranked search, with the passages that answer. Only a filter loads DuckDB, which takes longer than a search."""

import os
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import date
from itertools import accumulate
from typing import Any, NamedTuple, TypeVar

import zstandard

from digest_assets.errors import StateError
from digest_assets.home import Home
from digest_assets.search.index import indexed_parts, is_damage, open_index, unpack, update_index
from digest_assets.search.terms import TOKENIZER, Query, parse_query, searchable
from digest_assets.warehouse.texts import part_stamps

# A line's sentences up to 280 characters, else its words, else (in an unspaced script) its characters.
_PASSAGE = re.compile(r"\S.{0,279}$|\S.{59,278}(?:[.!?](?= )|[。！？])|\S.{139,279}(?= )|\S.{0,279}", re.MULTILINE)
_FULL_LENGTH = 160
TITLE_WEIGHT = 6
MOST_SCORED = 10_000  # articles, since scoring is most of what a search costs
_HIT = ("article_id", "title", "url", "company", "published_at")
Answer = TypeVar("Answer")


def best_passages(text: str, query: Query, count: int = 1) -> list[str]:
    """The best first, by the index's own stemming and ranking; the opening where the text has none of the terms."""
    passages = _PASSAGE.findall(text)
    found = []
    if query.any_term:
        with closing(sqlite3.connect(":memory:")) as database:
            database.execute(f"create virtual table words using fts5(text, content = '', tokenize = '{TOKENIZER}')")
            database.executemany("insert into words (rowid, text) values (?, ?)", enumerate(map(searchable, passages)))
            scores = database.execute("select rowid, rank from words(?)", [query.any_term]).fetchall()
        # BM25 favours the shortest, but a heading or a table's cell tells less than a sentence.
        found = sorted(scores, key=lambda hit: (hit[1] * min(len(passages[hit[0]]), _FULL_LENGTH), hit[0]))
    return [passages[at] for at, _ in found[:count]] or passages[:count]


class Filters(NamedTuple):
    topic: str | None = None
    company: str | None = None
    kind: str | None = None
    since: date | None = None
    until: date | None = None


def search(
    home: Home, typed: str, limit: int = 10, filters: Filters | None = None, log: Callable[[str], object] = print
) -> list[dict[str, Any]]:
    """The best matches by BM25, each with a snippet."""
    query, allowed = parse_query(typed), None
    if filters and any(filters):
        from digest_assets.warehouse.subjects import filtered_ids

        allowed = filtered_ids(home.snapshot, *filters)
    # The plus keeps SQLite from running the match once for each allowed article.
    among = "and +rowid in (select articles.id from json_each(:allowed) cross join articles on article_id = value)"
    ranking = f"""
        select bm25(words, {TITLE_WEIGHT}, 1) as score, -rowid as age from words
        where words match :match {among if allowed else ""}
        order by score, age limit :limit
    """
    shown = f"select {', '.join(_HIT)}, packed from articles join texts using (id) where id = ?"

    def best(database: sqlite3.Connection) -> list[dict[str, Any]]:
        ids: dict[int, None] = {}
        for matches in _rounds(database, query):
            values = {"allowed": allowed, "limit": min(limit, 2**31)}
            wanted = (" NOT ".join([f"({match})", *query.unwanted]) for match in matches)
            scored = sorted(row for match in wanted for row in database.execute(ranking, values | {"match": match}))
            ids |= dict.fromkeys(-age for _, age in scored)
            if len(ids) >= limit:
                break
        hits = []
        for row_id in list(ids)[:limit]:
            *row, packed = database.execute(shown, [row_id]).fetchone()
            hit, passages = dict(zip(_HIT, row, strict=True)), best_passages(unpack(packed), query)
            hits.append(hit | {"snippet": passages[0] if passages else hit["title"]})
        return hits

    return _ask(home, best, log)


def _rounds(database: sqlite3.Connection, query: Query) -> Iterator[list[str]]:
    """What to match, in turn, until there are enough hits. The matches of one round are ranked together."""
    needed, optional = " AND ".join(query.required), query.optional
    if query.any_term and (query.is_keywords or not optional):
        yield [" AND ".join([*query.required, *optional])]
    if not optional or len(query.required) + len(optional) == 1:
        return
    if not needed:
        # A post with none but the commonest words hardly scores, so a large index starts from the rarest.
        counts = {term: database.execute("select count(*) from words(?)", [term]).fetchone()[0] for term in optional}
        optional = sorted(optional, key=counts.__getitem__)
        rare = max(1, sum(total <= MOST_SCORED for total in accumulate(map(counts.__getitem__, optional))))
        needed, optional = " OR ".join(optional[:rare]), optional[rare:]
    others = " OR ".join(optional)
    # FTS5 has no optional term, and would score one twice that is named twice.
    yield [f"({needed}) AND ({others})", f"({needed}) NOT ({others})"] if others else [needed]
    if others and not query.required:
        yield [f"({others}) NOT ({needed})"]


def advice(typed: str, filters: Filters) -> str:
    """What to try after a search that found nothing."""
    query, narrowed = parse_query(typed), [name for name, value in filters._asdict().items() if value]
    tries = [f"without the filter on {' and '.join(narrowed)}"] if narrowed else []
    if query.required or query.unwanted:
        tries.append("plain words, since quotes, *, OR, AND and a minus are strict")
    tries.append("another spelling, a broader word, or the start of a name followed by *")
    return f"No article matches. Try {'; or '.join(tries)}."


def passages_of(home: Home, article_id: str, typed: str, count: int, log: Callable[[str], object]) -> list[str]:
    sql = "select packed from articles join texts using (id) where article_id = ?"
    texts = _ask(home, lambda database: [unpack(packed) for (packed,) in database.execute(sql, [article_id])], log)
    return best_passages(texts[0], parse_query(typed), count) if texts else []


def _ask(home: Home, read: Callable[[sqlite3.Connection], Answer], log: Callable[[str], object]) -> Answer:
    """An index that is behind, missing or damaged is mended first."""
    index, may_write = home.text_index, os.access(home.data, os.W_OK)

    def answer() -> Answer:
        with closing(open_index(index)) as database:
            database.execute("begin")  # a refresh may be writing
            return read(database)

    stamps, indexed = part_stamps(home.texts), indexed_parts(index)
    if indexed != stamps:
        if may_write:
            if indexed is None:
                log("Building the search index")
            update_index(home.texts, index, wait=indexed is None)
        if indexed_parts(index) != stamps:
            log("The search index is not up to date yet, so some articles may be missing")
    try:
        return answer()
    except (sqlite3.DatabaseError, zstandard.ZstdError) as error:
        if not is_damage(error):
            raise StateError(f"{index} cannot be read: {error}") from None
        if not may_write:
            raise StateError(f"{index} cannot be read ({error}): delete it, and run `digest refresh`") from None
    log("The search index is damaged; building it anew")
    update_index(home.texts, index, anew=True)
    return answer()
