from digest_assets.articles.topics.taxonomy import Topic, taxonomy_of
from digest_assets.pipeline.evaluate.topics import evaluate_topics
from digest_assets.records import Document

TAXONOMY = taxonomy_of((Topic("gpu", "GPU", keywords=("VRAM",)), Topic("redis", "Redis")))


def test_recall_hides_the_categories_and_coverage_does_not():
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
        "category_labels": 3,
        "category_labels_found": 1,
        "recall": 0.333,
        "feeds_with_labels": 2,
        "mean_recall_per_feed": 0.5,
    }


def test_no_documents_give_zeros():
    assert set(evaluate_topics([], TAXONOMY).values()) == {0}
