"""Measures how much of a set of feeds the taxonomy covers. Whether its topics are right takes labels."""

from digest_assets.articles.topics.classifier import Classifier
from digest_assets.articles.topics.taxonomy import Taxonomy
from digest_assets.records import Document
from digest_assets.text.language import language


def evaluate_topics(documents: list[tuple[str, Document]], taxonomy: Taxonomy) -> dict[str, float | int]:
    """Coverage of the English documents, each given with its feed's name. A share with nothing to count is 0."""
    classifier = Classifier(taxonomy)
    counts = [len(classifier.assign(document)) for _, document in documents if language(document) == "en"]
    with_topic = sum(map(bool, counts))
    return {
        "articles": len(documents),
        "english_articles": len(counts),
        "articles_with_topic": with_topic,
        "coverage": _share(with_topic, len(counts)),
        "topics_per_filed_article": _share(sum(counts), with_topic),
    }


def _share(part: float, whole: int) -> float:
    return round(part / whole, 3) if whole else 0.0
