"""Puts the sample into a home. Its blogs are one YAML file each under blogs/.

A post's `body` is HTML in blocks divided by blank lines; a block that opens with no tag is a paragraph.
A post with `copy_of: BLOG/SLUG` repeats that post, with its own keys (such as `url`) replacing the original's.
"""

import zlib
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import Any

import yaml

from digest_assets.files import write_atomically
from digest_assets.home import Home
from digest_assets.records import SourceRow
from digest_assets.sample.formats import Blog, Post, feed_text

_FOLDER = Path(__file__).parent


def write_sample(home: Home, now: datetime) -> list[SourceRow]:
    """Write the feeds, dated back from `now`, and any editorial file that is missing. Return the feeds' rows."""
    for file in (_FOLDER / "editorial").rglob("*.*"):
        if not (target := home.data / file.relative_to(_FOLDER)).exists():
            write_atomically(target, file.read_bytes())
    return [_write_feed(home, blog) for blog in load_blogs(now)]


def _write_feed(home: Home, blog: Blog) -> SourceRow:
    suffix = {"json": "json", "listing": "html"}.get(blog.format, "xml")
    write_atomically(path := home.data / "sample" / f"{blog.key}.{suffix}", feed_text(blog).encode())
    rule = "auto" if blog.format == "listing" else ""
    return SourceRow(path.relative_to(home.root).as_posix(), blog.name, blog.company, blog.site_url, find_posts=rule)


def load_blogs(now: datetime) -> list[Blog]:
    """Every blog, its posts dated back from `now`."""
    blogs = {path.stem: yaml.safe_load(path.read_bytes()) for path in sorted(_FOLDER.glob("blogs/*.yaml"))}
    originals = {
        f"{key}/{post['slug']}": {"url": f"{blog['site_url']}{post['slug']}/", **post}
        for key, blog in blogs.items()
        for post in blog["posts"]
        if "copy_of" not in post
    }
    for key, blog in blogs.items():
        posts = [
            _post(now, **originals[post.get("copy_of") or f"{key}/{post['slug']}"] | post) for post in blog["posts"]
        ]
        blog["posts"] = sorted(posts, key=lambda post: post.published, reverse=True)
    return [Blog(key, **blog) for key, blog in blogs.items()]


def _post(now: datetime, slug: str, days_ago: int, body: str = "", copy_of: str = "", **given: Any) -> Post:
    return Post(published=_published(slug, days_ago, now), html=_html(body), **given)


def _published(slug: str, days_ago: int, now: datetime) -> datetime:
    """A time in that day's office hours, the same for a post and its copies, and never after `now`."""
    morning = datetime.combine(now.date() - timedelta(days=days_ago), time(8))
    return min(morning + timedelta(minutes=zlib.crc32(slug.encode()) % (9 * 60)), now.replace(microsecond=0))


def _html(body: str) -> str:
    blocks = filter(None, (block.strip() for block in body.split("\n\n")))
    return "\n".join(block if block.startswith("<") else f"<p>{' '.join(block.split())}</p>" for block in blocks)
