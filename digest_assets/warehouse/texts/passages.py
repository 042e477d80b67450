"""The few sentences of a text that answer a query."""

import re
import sqlite3
from contextlib import closing

from digest_assets.warehouse.texts.terms import TOKENIZER, Query, searchable

# A line's sentences up to 280 characters, else its words, else (in an unspaced script) its characters.
_PASSAGE = re.compile(r"\S.{0,279}$|\S.{59,278}(?:[.!?](?= )|[。！？])|\S.{139,279}(?= )|\S.{0,279}", re.MULTILINE)
_FULL_LENGTH = 160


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
