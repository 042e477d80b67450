"""What Digest's own readers make of the sample."""

from datetime import datetime

import pytest

from digest_assets.articles.explainers.extraction import find_explainer
from digest_assets.articles.explainers.files import read_explainer_file
from digest_assets.articles.model.fact_check import unsupported
from digest_assets.errors import FeedError
from digest_assets.feeds.parse import parse_feed
from digest_assets.home import Home
from digest_assets.records import Document
from digest_assets.sample.build import write_sample

BROKEN = "data/sample/halfway.xml"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return Home(tmp_path_factory.mktemp("sample"))


@pytest.fixture(scope="module")
def feeds(home):
    rows = write_sample(home, datetime(2031, 3, 12))
    return {row.feed_url: (home.root / row.feed_url).read_bytes() for row in rows if not row.find_posts}


@pytest.fixture(scope="module")
def documents(feeds):
    entries = [entry for url, body in feeds.items() if url != BROKEN for entry in parse_feed(body, url).entries]
    return {entry.link: Document(entry.title, entry.description, entry.body, entry.categories) for entry in entries}


def test_the_broken_feed_fails(feeds):
    with pytest.raises(FeedError):
        parse_feed(feeds[BROKEN], BROKEN)


def test_posts_show_all_three_explainer_shapes(documents):
    found = {url: (it.shape, len(it.parts)) for url, document in documents.items() if (it := find_explainer(document))}
    assert found == {
        "https://ledgerbadger.example/engineering/widen-a-primary-key/": ("workflow", 5),
        "https://moatandotter.example/notes/default-deny-network-policy/": ("workflow", 4),
        "https://engineering.marmalade.example/feeding-the-gpus/": ("pipeline", 4),
        "https://engineering.marmalade.example/sharing-gpus-with-mig/": ("tradeoff", 7),
    }


def test_the_editors_explainer_passes_the_fact_check(home, documents):
    explainer, topics, _ = read_explainer_file(home.editorial / "explainers" / "more-from-one-gpu.md")
    assert (explainer.shape, topics, len(explainer.parts)) == ("tradeoff", ("gpu",), 6)
    for part in explainer.parts:
        text = " ".join(block.text for block in documents[part.article].body)
        assert part.passage in text
        assert unsupported(part.claim, text) == []
