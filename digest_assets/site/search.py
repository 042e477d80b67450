"""Keeps the site's search index in step with its posts. Each part is a folder named for its content."""

import glob
import re
import shutil
from collections.abc import Iterator
from itertools import chain, groupby
from typing import Any

from digest_assets.errors import UsageError
from digest_assets.files import code_version, hold
from digest_assets.home import Home
from digest_assets.parallel import parallel_map
from digest_assets.settings import Settings
from digest_assets.site.budget import POSTS_PER_CARD_FILE, POSTS_PER_WORD_FILE, part_file_count
from digest_assets.site.files import Stage
from digest_assets.site.queries.posts import Posts
from digest_assets.site.queries.reader import SQL, Connection, open_snapshot
from digest_assets.site.render.search import BROWSER_WORD, Post, compact, keys_of, part_files
from digest_assets.text.slugs import short_hash
from digest_assets.text.words import FUNCTION_WORDS
from digest_assets.warehouse.catalog import PACKAGE
from digest_assets.warehouse.texts import part_stamps, read_manifest

_FOLDER = "search/data"
_OLD_FOLDER = "pagefind"  # 0.2's index, which would keep posts that were withdrawn since
# The search page reads this first, and it arrives last, so it names only parts that are whole.
CATALOGUE = f"{_FOLDER}/catalogue.json"

_TEXTS = """
    INSERT INTO search_texts
    SELECT article_id, file_index, $1[file_index::INTEGER + 1] + file_row_number, hash(version)
    FROM read_parquet($2, hive_partitioning = false)
"""
_PAGES = """
    SELECT kind, key, name, coalesce(aliases, [])
    FROM listings LEFT JOIN (SELECT topic_id, aliases FROM snapshot.topics) ON kind = 'topic' AND topic_id = key
    WHERE kind = 'technology' AND has_page OR kind = 'topic' AND path IN (
        SELECT unnest([path] || above) FROM listings SEMI JOIN label_counts USING (listing)
    )
    ORDER BY lower(name), path
"""


def build_search_index(home: Home, settings: Settings) -> int:
    """Mends the index outside a refresh, and returns the number of posts in it. Needs no writer lock."""
    if (home.site / _OLD_FOLDER).exists():
        raise UsageError("the site was built by an earlier release: run `digest refresh`, which writes the index too")
    spill = home.scratch / "search-spill"
    with hold(home.locks / "search.lock"), open_snapshot(home.snapshot, spill, settings.scale.memory_megabytes) as db:
        count = Posts(db).count
        if settings.site.max_files:
            with_page = [page.name for page in (home.site / "articles").glob("*")]
            db.execute("UPDATE posts SET has_page = NOT has_link OR slug IN (SELECT unnest(?::VARCHAR[]))", [with_page])
        _update(db, home, settings.scale.processes)
    return count


def update_search(connection: Connection, home: Home, processes: int) -> None:
    """The connection has the tables that `Posts` makes."""
    with hold(home.locks / "search.lock"):
        _update(connection, home, processes)
    shutil.rmtree(home.site / _OLD_FOLDER, ignore_errors=True)


def _update(connection: Connection, home: Home, processes: int) -> None:
    connection.execute("CREATE TABLE search_texts (article_id VARCHAR, file INTEGER, place BIGINT, version UBIGINT)")
    names = list(part_stamps(home.texts)) if read_manifest(home.texts).parts else []
    if texts := [glob.escape(str(home.texts / name)) for name in names]:
        # A file of the texts has at most 1,000 rows, and its number in its name.
        connection.execute(_TEXTS, [[1024 * int(re.sub(r"\D", "", name)) for name in names], texts])
    connection.execute((SQL / "search_parts.sql").read_text(encoding="utf-8"))
    query = "SELECT part, count(*), sum(version) FROM search_parts GROUP BY part ORDER BY part"
    code, parts = [code_version(PACKAGE / folder) for folder in ("site", "text")], {}
    stage = Stage(str(home.site), str(home.scratch / "search"))
    stage.clear()
    for part, count, version in connection.execute(query).fetchall():
        parts[name := short_hash(version, *code)] = count
        if len(list((home.site / _FOLDER / name).glob("*"))) != part_file_count(count):
            rows = connection.execute((SQL / "search_posts.sql").read_text(encoding="utf-8"), [part]).fetchall()
            posts = list(map(Post._make, rows))
            found = chain.from_iterable(parallel_map(_keys_of_each, _with_texts(connection, posts, texts), processes))
            files = ((f"{_FOLDER}/{name}/{file}", text) for file, text in part_files(posts, found))
            stage.move_in(stage.write_all(files))
    stage.move_in(stage.write_all([(CATALOGUE, compact(_catalogue(connection, parts)))]))
    for folder in (home.site / _FOLDER).iterdir():
        if folder.is_dir() and folder.name not in parts:
            shutil.rmtree(folder)


def _with_texts(connection: Connection, posts: list[Post], files: list[str]) -> Iterator[list[tuple[Post, str]]]:
    """The posts in order, a file of the texts at a time."""
    query = "SELECT article_id, text FROM read_parquet(?, hive_partitioning = false)"
    for file, group in groupby(posts, key=lambda post: post.file):
        texts = {} if file is None else dict(connection.execute(query, [files[file]]).fetchall())
        yield [(post, texts.get(post.article_id, "")) for post in group]


def _keys_of_each(posts: list[tuple[Post, str]]) -> list[dict[str, int]]:
    return [keys_of(post, text) for post, text in posts]


def _catalogue(connection: Connection, parts: dict[str, int]) -> dict[str, Any]:
    pages = connection.execute(_PAGES).fetchall()
    companies = connection.execute("SELECT company FROM posts GROUP BY 1 ORDER BY lower(company), 1").fetchall()
    return {
        "articles": sum(parts.values()),
        "parts": [{"folder": name, "posts": count} for name, count in parts.items()],
        "postsPerFile": {"words": POSTS_PER_WORD_FILE, "cards": POSTS_PER_CARD_FILE},
        "word": BROWSER_WORD,
        "functionWords": sorted(FUNCTION_WORDS),
        "topics": [{"key": key, "name": name, "aliases": more} for kind, key, name, more in pages if kind == "topic"],
        "technologies": [{"key": key, "name": name} for kind, key, name, _ in pages if kind != "topic"],
        "companies": [company for (company,) in companies],
    }
