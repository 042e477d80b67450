"""The SQLite FTS5 index. It is made from the parts alone, so a refresh or a search can bring it up to date."""

import fcntl
import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Any

import zstandard

from digest_assets.errors import StateError
from digest_assets.search.terms import TOKENIZER, searchable
from digest_assets.warehouse.texts import part_stamps, read_part

FORMAT = 1
_SCHEMA = f"""
    pragma journal_mode = wal;
    begin;
    create table parts (name text primary key, stamp text);
    create table articles (
        id integer primary key, part text, version text,
        article_id text unique, title text, url text, company text, published_at text
    );
    create index articles_of_part on articles (part);
    create table texts (id integer primary key, packed blob);
    create virtual table words using fts5(title, text, content = '', tokenize = '{TOKENIZER}');
    -- A whole part is sorted in memory and written once.
    insert into words (words, rank) values ('hashsize', 67108864);
    pragma user_version = {FORMAT};
    commit;
"""
_SHOWN = ("article_id", "title", "url", "company")


def is_damage(error: Exception) -> bool:
    """As opposed to a full disk or a missing permission, which a new index would not cure."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)


def open_index(index: Path) -> sqlite3.Connection:
    # A reader of a write-ahead log creates a file beside it, which one without the permission cannot.
    sealed = not os.access(index.parent, os.W_OK) and not Path(f"{index}-wal").exists()
    return sqlite3.connect(index.as_uri() + ("?immutable=1" if sealed else ""), uri=True, timeout=30)


def unpack(packed: bytes) -> str:
    return zstandard.decompress(packed).decode()


def indexed_parts(index: Path) -> dict[str, str] | None:
    """None where there is no usable index."""
    if not index.exists():
        return None
    try:
        with closing(open_index(index)) as database:
            if database.execute("pragma user_version").fetchone()[0] == FORMAT:
                return dict(database.execute("select name, stamp from parts"))
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise StateError(f"{index} cannot be read: {error}") from None
    return None


def update_index(folder: Path, index: Path, wait: bool = True, anew: bool = False) -> int:
    """Returns the number of articles indexed. Without `wait`, it leaves the work to whoever is at it already."""
    if not anew and indexed_parts(index) == part_stamps(folder):
        return 0
    index.parent.mkdir(exist_ok=True)
    with index.with_suffix(".lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except BlockingIOError:
            return 0
        try:
            return _follow_parts(folder, index, None if anew else indexed_parts(index))
        except (sqlite3.DatabaseError, zstandard.ZstdError) as error:
            if not is_damage(error):
                raise StateError(f"{index} cannot be written: {error}") from None
        return _follow_parts(folder, index, None)


def _follow_parts(folder: Path, index: Path, indexed: dict[str, str] | None) -> int:
    stamps, added = part_stamps(folder), 0
    if indexed is None:
        for ending in ("", "-wal", "-shm"):
            Path(f"{index}{ending}").unlink(missing_ok=True)
    with closing(open_index(index)) as database:
        database.executescript("pragma synchronous = normal; pragma secure_delete = off; pragma cache_size = -32000")
        if indexed is None:
            database.executescript(_SCHEMA)
            indexed = {}
        for name in indexed.keys() - stamps.keys():
            with database:
                _remove(
                    database, [row[0] for row in database.execute("select id from articles where part = ?", [name])]
                )
                database.execute("delete from parts where name = ?", [name])
        for name, stamp in stamps.items():
            if indexed.get(name) != stamp:
                with database:
                    added += _follow_part(database, folder / name)
                    database.execute("replace into parts values (?, ?)", (name, stamp))
    return added


def _follow_part(database: sqlite3.Connection, part: Path) -> int:
    known = dict(database.execute("select version, id from articles where part = ?", [part.name]))
    versions, rows = read_part(part, list(known))
    outdated = {row_id for version, row_id in known.items() if version not in versions}
    ids = [row["article_id"] for row in rows]
    moved_here = database.execute(f"select id from articles where article_id in ({_marks(len(ids))})", ids)
    _remove(database, sorted(outdated.union(*moved_here)))
    if not rows:
        return 0
    first = database.execute("select coalesce(max(id), 0) + 1 from articles").fetchone()[0]
    # Few calls, each in bulk: beside a busy thread, every call waits milliseconds for Python's lock. The space
    # is there because an empty text is refused.
    packed: Any = zstandard.ZstdCompressor(1).multi_compress_to_buffer([(row["text"] or " ").encode() for row in rows])
    heads, texts, words = [], [], []
    for at, row in enumerate(rows):
        shown = (*(row[name] for name in _SHOWN), row["published_at"].isoformat(timespec="seconds"))
        heads.append((first + at, part.name, row["version"], *shown))
        texts.append((first + at, packed[at].tobytes()))
        words.append((first + at, searchable(row["title"]), searchable(row["text"])))
    for table, values in (("articles", heads), ("texts", texts), ("words (rowid, title, text)", words)):
        marks = ", ".join([f"({_marks(len(values[0]))})"] * len(values))
        database.execute(f"insert into {table} values {marks}", list(chain.from_iterable(values)))
    return len(rows)


def _remove(database: sqlite3.Connection, row_ids: Sequence[int]) -> None:
    for row_id in row_ids:
        sql = "select title, packed from articles join texts using (id) where id = ?"
        title, packed = database.execute(sql, [row_id]).fetchone()
        # An index that keeps no copy of the text must be told which words to forget.
        sql = "insert into words (words, rowid, title, text) values ('delete', ?, ?, ?)"
        database.execute(sql, (row_id, searchable(title), searchable(unpack(packed))))
        database.execute("delete from articles where id = ?", [row_id])
        database.execute("delete from texts where id = ?", [row_id])


def _marks(count: int) -> str:
    return ", ".join("?" * count)
