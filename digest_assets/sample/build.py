"""Puts the sample into a home."""

from datetime import datetime
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from digest_assets.home import Home
from digest_assets.records import SourceRow
from digest_assets.sample.blogs import Blog, load_blogs
from digest_assets.sample.formats import feed_text


def write_sample(home: Home, now: datetime) -> list[SourceRow]:
    """Write the feeds, dated back from `now`, and any editorial file that is missing. Return the feeds' rows."""
    _copy_missing(files(__package__) / "editorial", home.editorial)
    return [_write_feed(home, blog) for blog in load_blogs(now)]


def _write_feed(home: Home, blog: Blog) -> SourceRow:
    suffix = {"json": "json", "listing": "html"}.get(blog.format, "xml")
    path = home.data / "sample" / f"{blog.key}.{suffix}"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(feed_text(blog).encode())
    rule = "auto" if blog.format == "listing" else ""
    return SourceRow(path.relative_to(home.root).as_posix(), blog.name, blog.company, blog.site_url, find_posts=rule)


def _copy_missing(folder: Traversable, target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    for child in folder.iterdir():
        if child.is_dir():
            _copy_missing(child, target / child.name)
        elif not (target / child.name).exists():
            (target / child.name).write_bytes(child.read_bytes())
