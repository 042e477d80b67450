"""What the end-to-end checks share: running the command, and comparing two homes."""

import argparse
import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bench import synthetic
from bench.server import serve_folder
from digest_assets.home import Home, utc_now
from digest_assets.warehouse.reading import run_query

COMPARED_TABLES = ("articles", "article_sources", "article_topics", "article_tags", "topic_stats", "explainers")
# One clock for every home, since an undated article is dated when first seen.
ENVIRONMENT = os.environ | {"DIGEST_NOW": utc_now().isoformat()}


@contextmanager
def served_feeds(description: str | None, articles: int) -> Iterator[tuple[Path, Path]]:
    """A scratch folder, and a sources.csv for the feeds named on the command line or for synthetic ones."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--feeds", type=Path, help="a folder of feeds (default: synthetic ones)")
    feeds = parser.parse_args().feeds
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder).resolve()
        if not feeds:
            synthetic.write_feeds(feeds := work / "feeds", articles)
        with serve_folder(feeds, work / "sources.csv"):
            yield work, work / "sources.csv"


def start(*arguments: object, **options: Any) -> subprocess.Popen[str]:
    command = [sys.executable, "-m", "digest_assets", *map(str, arguments)]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT} | options
    return subprocess.Popen(command, env=ENVIRONMENT, text=True, **options)


def run(*arguments: object) -> str:
    process = start(*arguments)
    output: str = process.communicate()[0]
    if process.returncode:
        raise SystemExit(f"digest {arguments[0]} exited with {process.returncode}:\n{output[-3000:]}")
    return output


def new_home(folder: Path, sources: Path) -> Home:
    run("init", folder, "--sources", sources)
    return Home(folder)


def contents(home: Home) -> dict[str, object]:
    """The main tables and every page."""
    tables = {name: run_query(home.snapshot, f"from {name} order by all")[1] for name in COMPARED_TABLES}
    files = filter(Path.is_file, home.site.rglob("*"))
    return {**tables, **{str(file.relative_to(home.site)): hashlib.sha1(file.read_bytes()).digest() for file in files}}


def require_same(label: str, home: Home, expected: dict[str, object]) -> None:
    found = contents(home)
    if differing := sorted(name for name in found.keys() | expected.keys() if found.get(name) != expected.get(name)):
        raise SystemExit(f"{label}: {len(differing)} tables or pages differ, such as {differing[:5]}")
    print(f"{label}: the same articles and pages", flush=True)
