import pytest

from digest_assets.articles.judgment.content_type import content_type
from digest_assets.records import Block, Document


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Lantern 2.4 released", "release"),
        ("Lantern v3.0.0-rc1", "release"),
        ("Lantern 2.4: smaller indexes", "release"),
        ("Introducing Lantern", "release"),
        ("Announcing our fellowship program", "news"),
        ("Lantern raises $20M", "news"),
        ("This month in Lantern", "news"),
        ("How to shard a queue", "tutorial"),
        ("Getting started with Lantern 2.4", "tutorial"),
        ("Queues vs. logs", "comparison"),
        ("Retries considered harmful", "opinion"),
        ("Stop mocking the database", "opinion"),
        ("How we sharded our queue", "article"),
        ("Upgrading to Lantern 2.4", "article"),
        ("Cutting p99 from 4.2 seconds", "article"),
        ("Debugging in VS Code", "article"),
        ("", "article"),
    ],
)
def test_by_title(title, expected):
    assert content_type(Document(title, "", ())) == expected


def test_categories_opening_and_address_decide_a_plain_title():
    opening = (Block("paragraph", "In this tutorial we shard a queue."),)
    assert content_type(Document("Queues", "", (), ("Opinion",))) == "opinion"
    assert content_type(Document("Queues", "", opening)) == "tutorial"
    assert content_type(Document("Queues", "", (), url="https://example.com/news/queues")) == "news"
    assert content_type(Document("How queues fail", "", (), url="https://example.com/news/queues")) == "article"
