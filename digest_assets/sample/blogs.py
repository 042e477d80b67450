"""Reads the sample's blogs, one YAML file each under blogs/.

A post's `body` is HTML in blocks divided by blank lines; a block that opens with no tag is a paragraph.
A post with `copy_of: BLOG/SLUG` repeats that post, with its own keys (such as `url`) replacing the original's.
"""

import zlib
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from importlib.resources import files
from typing import Any, Literal

import yaml


@dataclass(frozen=True, slots=True)
class Post:
    title: str
    url: str
    author: str
    published: datetime
    categories: tuple[str, ...]
    description: str  # plain text, or ""
    html: str  # "" where the blog gives only teasers


@dataclass(frozen=True, slots=True)
class Blog:
    key: str
    name: str
    company: str
    site_url: str
    tagline: str
    format: Literal["rss", "atom", "json", "listing"]
    truncated: bool
    posts: tuple[Post, ...]  # newest first


def load_blogs(now: datetime) -> list[Blog]:
    """Every blog, its posts dated back from `now`."""
    paths = sorted((files(__package__) / "blogs").iterdir(), key=lambda path: path.name)
    blogs = {
        path.name.removesuffix(".yaml"): yaml.safe_load(path.read_text(encoding="utf-8"))
        for path in paths
        if path.name.endswith(".yaml")
    }
    originals = {
        f"{key}/{post['slug']}": {"url": f"{blog['site_url']}{post['slug']}/", **post}
        for key, blog in blogs.items()
        for post in blog["posts"]
        if "copy_of" not in post
    }
    return [_blog(key, blog, originals, now) for key, blog in blogs.items()]


def _blog(key: str, blog: dict[str, Any], originals: dict[str, dict[str, Any]], now: datetime) -> Blog:
    posts = [_post(originals[post.get("copy_of") or f"{key}/{post['slug']}"] | post, now) for post in blog["posts"]]
    return Blog(
        key=key,
        name=blog["name"],
        company=blog["company"],
        site_url=blog["site_url"],
        tagline=blog["tagline"],
        format=blog["format"],
        truncated=blog.get("truncated", False),
        posts=tuple(sorted(posts, key=lambda post: post.published, reverse=True)),
    )


def _post(post: dict[str, Any], now: datetime) -> Post:
    return Post(
        title=post["title"],
        url=post["url"],
        author=post["author"],
        published=_published(post["slug"], post["days_ago"], now),
        categories=tuple(post.get("categories", ())),
        description=post.get("description", ""),
        html=_html(post.get("body", "")),
    )


def _published(slug: str, days_ago: int, now: datetime) -> datetime:
    """A time in that day's office hours, the same for a post and its copies, and never after `now`."""
    morning = datetime.combine(now.date() - timedelta(days=days_ago), time(8))
    return min(morning + timedelta(minutes=zlib.crc32(slug.encode()) % (9 * 60)), now.replace(microsecond=0))


def _html(body: str) -> str:
    blocks = filter(None, (block.strip() for block in body.split("\n\n")))
    return "\n".join(block if block.startswith("<") else f"<p>{' '.join(block.split())}</p>" for block in blocks)
