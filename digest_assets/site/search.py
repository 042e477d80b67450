"""Builds the search index with Pagefind, from previews of the snapshot's articles."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from digest_assets.errors import DigestError
from digest_assets.files import code_version, hold
from digest_assets.home import Home
from digest_assets.settings import Settings
from digest_assets.site.budget import PART_ARTICLES, preview_files, search_files
from digest_assets.site.files import checked, write_file
from digest_assets.site.queries.reader import Connection, open_snapshot
from digest_assets.site.render.search import (
    Preview,
    SearchTopic,
    catalogue,
    list_posts,
    membership,
    preview_page,
    previews,
    search_companies,
    search_topics,
    split_into_parts,
)
from digest_assets.text.slugs import short_hash

_FOLDER = "pagefind"
# The search page reads this first. It is inside the index, so the two are swapped in together.
_CATALOGUE = "catalogue.json"


def build_search_index(home: Home, settings: Settings) -> int:
    """Returns the number of articles indexed. Needs no writer lock; two of these at once queue."""
    with _listed_posts(home, settings) as (connection, work):
        count = _update(connection, work, home.site / _FOLDER)
    most, share = settings.site.max_files, search_files(count)
    # Pagefind alone decides how many files the words take, so the share is checked against the real ones.
    taken = sum(file.is_file() for file in (home.site / _FOLDER).rglob("*")) if most else 0
    if taken > share and (total := sum(file.is_file() for file in home.site.rglob("*"))) > most:
        raise DigestError(
            f"the search index takes {taken:,} files where {share:,} were left for it, so the site has {total:,} and "
            f"site.max_files is {most:,}. Raise it, or narrow the site with [publication]."
        )
    return count


def withdraw_from_search(home: Home, settings: Settings) -> None:
    """New posts can wait for the next index. One that was hidden, or lost its page, must not be found meanwhile."""
    built = _catalogue_of(home.site / _FOLDER)
    if built.get("articles"):
        with _listed_posts(home, settings) as (connection, work):
            if membership(connection, built.get("through"))[2] != built.get("members"):
                _update(connection, work, home.site / _FOLDER)


@contextmanager
def _listed_posts(home: Home, settings: Settings) -> Iterator[tuple[Connection, Path]]:
    work = home.scratch / "search"
    with hold(home.locks / "search.lock"):
        shutil.rmtree(work, ignore_errors=True)
        with_page = [page.name for page in (home.site / "articles").glob("*")] if settings.site.max_files else None
        try:
            with open_snapshot(home.snapshot, work / "spill", settings.scale.memory_megabytes) as connection:
                list_posts(connection, with_page)
                yield connection, work
        finally:
            shutil.rmtree(work, ignore_errors=True)


def ensure_search_placeholder(home: Home) -> None:
    """An empty catalogue, so that before the first index the search page meets no missing file."""
    if (home.site / _FOLDER / _CATALOGUE).exists():
        return
    # An index that is being swapped in at this moment wins.
    with suppress(FileExistsError, FileNotFoundError):
        (home.site / _FOLDER).mkdir(exist_ok=True)
        with (home.site / _FOLDER / _CATALOGUE).open("x", encoding="utf-8") as file:
            file.write(catalogue("", 0, [], [], []))


def _update(connection: Connection, work: Path, index: Path) -> int:
    """The newest part is the index's own folder, and each older part a folder in it named for its content."""
    parts = split_into_parts(connection, PART_ARTICLES)
    folders = {
        part: f"part-{short_hash(content, code_version(Path(__file__).parent))}" for part, content in parts.items()
    }
    version, older = short_hash(*folders.values()), list(folders.values())[1:]
    kept = [folder for folder in older if (index / folder).is_dir()]
    count, through, members = membership(connection)
    if _catalogue_of(index).get("version") == version and kept == older:
        return count
    built = work / _FOLDER
    built.mkdir()
    topics = {row[0]: SearchTopic(*row) for row in search_topics(connection)}
    for part, folder in folders.items():
        if folder not in kept:
            posts = list(map(Preview._make, previews(connection, part)))
            _index_part(posts, topics, work, built / folder if folder in older else built)
    companies = search_companies(connection)
    text = catalogue(version, count, older, list(topics.values()), companies, through=through, members=members)
    (built / _CATALOGUE).write_text(text, encoding="utf-8")
    _swap_in(built, index, kept)
    return count


def _catalogue_of(index: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((index / _CATALOGUE).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _index_part(posts: Sequence[Preview], topics: dict[str, SearchTopic], work: Path, output: Path) -> None:
    pages = work / "previews"
    for post in posts:
        file = checked(f"articles/{post.slug}/index.html")
        write_file(f"{pages}/{file}", preview_page(post, topics).encode(errors="replace"))
    command = [sys.executable, "-m", "pagefind", "--site", pages.name, "--output-path", str(output.relative_to(work))]
    # One language, because the search page would otherwise see only the articles in its own.
    command += ["--force-language", "en", "--max-fragments", str(preview_files(len(posts))), "--quiet"]
    done = subprocess.run(command, cwd=work, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode or not (output / "pagefind.js").exists():
        raise DigestError(f"Pagefind could not build the search index: {(done.stderr or done.stdout).strip()[-500:]}")
    for unused in (*output.glob("pagefind-*ui.*"), *output.glob("pagefind-highlight.js")):
        unused.unlink()
    shutil.rmtree(pages)


def _swap_in(built: Path, index: Path, kept: list[str]) -> None:
    arriving, leaving = index.with_name(f".{_FOLDER}-new"), index.with_name(f".{_FOLDER}-old")
    index.parent.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(arriving, ignore_errors=True)
    shutil.move(built, arriving)
    for folder in kept:
        (index / folder).rename(arriving / folder)
    # A refresh may put its placeholder between the two renames; it does so once.
    for is_last_try in (False, True):
        shutil.rmtree(leaving, ignore_errors=True)
        with suppress(FileNotFoundError):
            index.rename(leaving)
        try:
            arriving.rename(index)
            break
        except OSError:
            if is_last_try:
                raise
    shutil.rmtree(leaving, ignore_errors=True)
