"""Seeded feeds of any size: the sample's sentences, shuffled, about the taxonomy's topics."""

import random
import re
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from functools import cache
from html import unescape
from itertools import accumulate
from pathlib import Path
from xml.sax.saxutils import escape

from digest_assets.articles.topics.taxonomy import load_taxonomy
from digest_assets.operations.homes import starter_folder
from digest_assets.sample.build import load_blogs
from digest_assets.text.sentences import split_sentences

MOST_FEEDS, LEAST_PER_FEED = 1000, 100
SENTENCES = 12
HISTORY = timedelta(days=5 * 365)
NOW = datetime.now(UTC).replace(minute=0, second=0, microsecond=0)


def write_feeds(folder: Path, articles: int, sentences: int = SENTENCES) -> None:
    feeds = max(1, min(MOST_FEEDS, articles // LEAST_PER_FEED))
    per_feed = articles // feeds
    folder.mkdir(parents=True)
    for feed in range(feeds):
        items = (_item(feed, n, HISTORY * (n + 1) / per_feed, sentences) for n in range(per_feed))
        head = f'<rss version="2.0"><channel><title>Blog {feed}</title><link>https://blog{feed}.example/</link>'
        (folder / f"blog-{feed:04}.xml").write_text("\n".join([head, *items, "</channel></rss>"]), encoding="utf-8")


def add_posts(folder: Path, count: int, round_number: int) -> None:
    """One new post at the top of `count` feeds, which show their newest hundred from then on."""
    paths = sorted(folder.iterdir())
    for number in range(count):
        path = paths[number % len(paths)]
        head, *items, end = path.read_text(encoding="utf-8").split("\n")
        new = _item(number % len(paths), -1 - number - count * round_number, timedelta())
        path.write_text("\n".join([head, new, *items[: LEAST_PER_FEED - 1], end]), encoding="utf-8")


def _item(feed: int, number: int, age: timedelta, length: int = SENTENCES) -> str:
    pick = random.Random(f"{feed}:{number}")
    names, weights = _topics()
    first, second = pick.choices(names, cum_weights=weights, k=2)
    sentences = pick.sample(sample_sentences(), length)
    title = f"{first} and {second}: {' '.join(sentences[0].split()[:6])}"
    body = "".join(f"<p>{escape(' '.join(sentences[at : at + 3]))}</p>" for at in range(0, length, 3))
    date = format_datetime(NOW - age - timedelta(minutes=pick.randrange(600)))
    link = f"https://blog{feed}.example/posts/{number}"
    return (
        f"<item><title>{escape(title)}</title><link>{link}</link><guid>{link}</guid><pubDate>{date}</pubDate>"
        f"<category>{escape(first)}</category><description>{escape(body)}</description></item>"
    )


@cache
def _topics() -> tuple[list[str], list[float]]:
    """A few topics are common and most are rare."""
    names = [topic.name for topic in load_taxonomy(starter_folder() / "data/topics.yaml").topics]
    random.Random(0).shuffle(names)
    return names, list(accumulate(1 / (rank + 5) for rank in range(len(names))))


@cache
def sample_sentences() -> list[str]:
    html = "".join(post.html for blog in load_blogs(NOW.replace(tzinfo=None)) for post in blog.posts)
    paragraphs = (" ".join(unescape(text).split()) for text in re.findall("<p>([^<]+)</p>", html))
    return sorted({sentence for paragraph in paragraphs for sentence in split_sentences(paragraph)})
