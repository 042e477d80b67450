from digest_assets.articles.topics.taxonomy import Topic, taxonomy_of
from digest_assets.operations.evaluate import evaluate_topics
from digest_assets.records import Document

TAXONOMY = taxonomy_of((Topic("gpu", "GPU", keywords=("VRAM",)), Topic("redis", "Redis")))


def test_coverage_counts_english_articles():
    documents = [
        ("a", Document("Saving VRAM", "", (), ("GPUs", "Company"))),
        ("b", Document("Notes from the week", "", (), ("GPU", "Redis"))),
        ("b", Document("Our new office", "", ())),
        ("c", Document("Redisの運用について", "", (), ("Redis",))),
    ]
    assert evaluate_topics(documents, TAXONOMY) == {
        "articles": 4,
        "english_articles": 3,
        "articles_with_topic": 2,
        "coverage": 0.667,
        "topics_per_filed_article": 1.5,
    }


def test_no_documents_give_zeros():
    assert set(evaluate_topics([], TAXONOMY).values()) == {0}
