"""Ranked search, with the passages that answer. Only a filter loads DuckDB, which takes longer than a search."""

import os
import re
import sqlite3
from collections.abc import Callable
from contextlib import closing
from datetime import date
from typing import Any, NamedTuple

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
_HIT = ("article_id", "title", "url", "company", "published_at")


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
    sql = f"""
        select {", ".join(_HIT)}, packed
        from (
            select rowid as id, bm25(words, {TITLE_WEIGHT}, 1) as score from words
            where words match :match {among if allowed else ""}
            order by score, id desc limit :limit
        )
        cross join articles using (id) cross join texts using (id)
        order by score, id desc
    """
    values = {"match": query.match or '""', "allowed": allowed, "limit": min(limit, 2**31)}
    rows = _ask(home, sql, values, log)
    hits = [(dict(zip(_HIT, row, strict=True)), best_passages(text, query)) for *row, text in rows]
    return [hit | {"snippet": passages[0] if passages else hit["title"]} for hit, passages in hits]


def passages_of(home: Home, article_id: str, typed: str, count: int, log: Callable[[str], object]) -> list[str]:
    rows = _ask(
        home, "select packed from articles join texts using (id) where article_id = :id", {"id": article_id}, log
    )
    return best_passages(rows[0][0], parse_query(typed), count) if rows else []


def _ask(home: Home, sql: str, values: dict[str, Any], log: Callable[[str], object]) -> list[list[Any]]:
    """Rows that end in a text. An index that is behind, missing or damaged is mended first."""
    index, may_write = home.text_index, os.access(home.data, os.W_OK)

    def rows() -> list[list[Any]]:
        with closing(open_index(index)) as database:
            return [[*row, unpack(packed)] for *row, packed in database.execute(sql, values)]

    stamps, indexed = part_stamps(home.texts), indexed_parts(index)
    if indexed != stamps:
        if may_write:
            if indexed is None:
                log("Building the search index")
            update_index(home.texts, index, wait=indexed is None)
        if indexed_parts(index) != stamps:
            log("The search index is not up to date yet, so some articles may be missing")
    try:
        return rows()
    except (sqlite3.DatabaseError, zstandard.ZstdError) as error:
        if not is_damage(error):
            raise StateError(f"{index} cannot be read: {error}") from None
        if not may_write:
            raise StateError(f"{index} cannot be read ({error}): delete it, and run `digest refresh`") from None
    log("The search index is damaged; building it anew")
    update_index(home.texts, index, anew=True)
    return rows()
