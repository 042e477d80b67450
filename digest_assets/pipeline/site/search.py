"""Builds the search index with Pagefind, from previews of the snapshot's articles."""

import fcntl
import json
import shutil
import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from digest_assets.errors import DigestError
from digest_assets.home import Home
from digest_assets.parallel import parallel_map
from digest_assets.pipeline.site.stamp import code_version
from digest_assets.pipeline.site.workers import write_previews
from digest_assets.render.search import SearchTopic, catalogue
from digest_assets.settings import Settings
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse.site.previews import previews, search_companies, search_topics
from digest_assets.warehouse.site.reader import article_count, identify, open_snapshot

_FOLDER = "pagefind"
# The search page reads this first. It is inside the index, so the two are swapped in together.
_CATALOGUE = "catalogue.json"


def build_search_index(home: Home, settings: Settings) -> int:
    """Returns the number of articles indexed. Needs no writer lock; two of these at once queue."""
    work, index = home.scratch / "search", home.site / _FOLDER
    home.scratch.mkdir(parents=True, exist_ok=True)
    with (home.scratch / "search.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        shutil.rmtree(work, ignore_errors=True)
        try:
            with open_snapshot(home.snapshot, work / "spill", settings.scale.memory_megabytes) as connection:
                version, total = short_hash(identify(connection).content, code_version()), article_count(connection)
                if _version_of(index) == version:
                    return total
                topics = {row[0]: SearchTopic(*row) for row in search_topics(connection)}
                description = catalogue(version, total, list(topics.values()), search_companies(connection))
                write = partial(write_previews, str(work / "previews"), topics)
                sum(parallel_map(write, previews(connection, 5000), settings.scale.processes))
            (work / _FOLDER).mkdir()
            if total:
                _run_pagefind(work)
            (work / _FOLDER / _CATALOGUE).write_text(description, encoding="utf-8")
            _swap_in(work / _FOLDER, index)
        finally:
            shutil.rmtree(work, ignore_errors=True)
    return total


def ensure_search_placeholder(home: Home) -> None:
    """An empty catalogue, so that before the first index the search page meets no missing file."""
    if (home.site / _FOLDER / _CATALOGUE).exists():
        return
    # An index that is being swapped in at this moment wins.
    with suppress(FileExistsError, FileNotFoundError):
        (home.site / _FOLDER).mkdir(exist_ok=True)
        with (home.site / _FOLDER / _CATALOGUE).open("x", encoding="utf-8") as file:
            file.write(catalogue("", 0, [], []))


def _version_of(index: Path) -> object:
    try:
        return json.loads((index / _CATALOGUE).read_bytes())["version"]
    except (OSError, ValueError, KeyError):
        return None


def _run_pagefind(work: Path) -> None:
    command = [sys.executable, "-m", "pagefind", "--site", "previews", "--output-path", _FOLDER, "--quiet"]
    # One language, because the search page would otherwise see only the articles in its own.
    command += ["--force-language", "en"]
    done = subprocess.run(command, cwd=work, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode or not (work / _FOLDER / "pagefind.js").exists():
        raise DigestError(f"Pagefind could not build the search index: {(done.stderr or done.stdout).strip()[-500:]}")
    for unused in (*(work / _FOLDER).glob("pagefind-*ui.*"), *(work / _FOLDER).glob("pagefind-highlight.js")):
        unused.unlink()


def _swap_in(built: Path, index: Path) -> None:
    arriving, leaving = index.with_name(f".{_FOLDER}-new"), index.with_name(f".{_FOLDER}-old")
    index.parent.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(arriving, ignore_errors=True)
    shutil.move(built, arriving)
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
