import json
import re
from collections import Counter
from datetime import datetime, timedelta
from io import BytesIO
from urllib.parse import urlsplit

import feedparser
import lxml.html
import pytest
import yaml

from digest_assets.home import Home
from digest_assets.sample.build import load_blogs, write_sample

NOW = datetime(2031, 3, 12, 18, 30)
PLANET = "planet-backpressure"


def originals(now=NOW):
    """Each post once, beside the blog on whose own site it stands."""
    return [(blog, post) for blog in load_blogs(now) for post in blog.posts if post.url.startswith(blog.site_url)]


def text_of(post):
    return " ".join(re.sub(r"<[^<>]+>", "", post.html).split())


def is_example(url):
    return urlsplit(url).hostname.endswith((".example", ".example.com"))


def read_feed(path):
    """A feed's format and its (title, link, date) items, by parsers that are not ours."""
    if path.suffix == ".json":
        items = json.loads(path.read_bytes())["items"]
        return "json", [(i["title"], i["url"], datetime.fromisoformat(i["date_published"][:-1])) for i in items]
    if path.suffix == ".html":
        cards = [(card.find("h2/a"), card.find("time")) for card in lxml.html.parse(path).iter("article")]
        return "listing", [(a.text, a.get("href"), datetime.fromisoformat(at.get("datetime")[:-1])) for a, at in cards]
    feed = feedparser.parse(BytesIO(path.read_bytes()))
    items = [(entry.title, entry.link, datetime(*entry.published_parsed[:6])) for entry in feed.entries]
    return "broken" if feed.bozo else feed.version, items


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


def test_feeds_carry_every_post_in_four_formats_and_one_is_broken(home):
    rows = write_sample(home, NOW)
    formats = Counter()
    for row, blog in zip(rows, load_blogs(NOW), strict=True):
        kind, items = read_feed(home.root / row.feed_url)
        formats[kind] += 1
        assert items == [(post.title, post.url, post.published) for post in blog.posts]
        assert row.feed_url.startswith("data/sample/") and row.company and not row.full_text
    assert formats == {"rss20": 4, "atom10": 4, "json": 2, "listing": 1, "broken": 1}


def test_posts_are_substantial_but_for_two_sources_of_teasers():
    posts = originals()
    assert len({post.url for _, post in posts}) == len({post.title for _, post in posts}) == len(posts) == 44
    assert {blog.key for blog, post in posts if not post.html} == {"drizzlecast", "thimble"}
    for _, post in posts:
        assert 250 <= len(text_of(post).split()) <= 400 if post.html else post.description, post.title


def test_everything_is_plainly_fictional(home):
    write_sample(home, NOW)
    picks = yaml.safe_load((home.editorial / "picks.yaml").read_text(encoding="utf-8"))
    assert [pick["topic"] for pick in picks if is_example(pick["url"])] == ["gpu", "gpu"]
    for blog in load_blogs(NOW):
        assert is_example(blog.site_url)
        assert all(is_example(post.url) and post.author.endswith((" team", " editors")) for post in blog.posts)


def test_the_planet_has_one_duplicate_and_one_cross_post():
    by_title = {post.title: post for blog, post in originals() if blog.key != PLANET}
    planet = next(blog for blog in load_blogs(NOW) if blog.key == PLANET)
    (duplicate, first), (cross_post, second) = [(p, by_title[p.title]) for p in planet.posts if p.title in by_title]
    assert duplicate.url.startswith(f"{first.url}?utm_") and duplicate.published == first.published
    assert urlsplit(cross_post.url).hostname != urlsplit(second.url).hostname
    assert cross_post.html == second.html and cross_post.published - second.published == timedelta(days=2)


def test_dates_follow_now():
    later = originals(NOW + timedelta(days=400))
    shifts = {new.published - old.published for (_, old), (_, new) in zip(originals(), later, strict=True)}
    assert shifts == {timedelta(days=400)}


def test_no_post_is_dated_in_the_future_just_after_midnight():
    now = NOW.replace(hour=0, minute=1)
    assert max(post.published for _, post in originals(now)) <= now


@pytest.mark.parametrize("offset", range(7))
def test_the_last_complete_week_fills_a_digest_on_any_weekday(offset):
    now = NOW + timedelta(days=offset)
    monday = now.date() - timedelta(days=now.weekday())
    week = [blog.company for blog, post in originals(now) if 1 <= (monday - post.published.date()).days <= 7]
    assert len(week) >= 12 and len(set(week)) >= 6


def test_gpu_is_rising_in_feeds_that_cover_both_periods():
    gpu = [(blog.company, (NOW - post.published).days) for blog, post in originals() if "GPU" in post.categories]
    assert len({company for company, _ in gpu}) >= 4
    assert Counter(age // 28 for _, age in gpu) == {0: 8, 1: 1}
    assert all((NOW - blog.posts[-1].published).days > 60 for blog in load_blogs(NOW) if not blog.truncated)


def test_the_editors_explainer_quotes_its_sources_verbatim(home):
    write_sample(home, NOW)
    texts = {post.url: text_of(post) for _, post in originals()}
    (path,) = (home.editorial / "explainers").iterdir()
    pattern = r"^## (Gain|Cost): .+\n\n(.+)\n\n> (.+)\n\nSource: (\S+)$"
    parts = re.findall(pattern, path.read_text(encoding="utf-8"), re.MULTILINE)
    assert Counter(side for side, *_ in parts) == {"Gain": 3, "Cost": 3}
    for _, claim, passage, url in parts:
        assert passage in texts[url]
        assert set(re.findall(r"\d+", claim)) <= set(re.findall(r"\d+", passage))


def test_writing_again_redates_the_feeds_and_keeps_an_editors_changes(home):
    write_sample(home, NOW)
    (home.editorial / "picks.yaml").write_text("[]\n")
    later = NOW + timedelta(days=30)
    rows = write_sample(home, later)
    newest = max(date for row in rows for *_, date in read_feed(home.root / row.feed_url)[1])
    assert newest.date() == later.date()
    assert (home.editorial / "picks.yaml").read_text() == "[]\n"
