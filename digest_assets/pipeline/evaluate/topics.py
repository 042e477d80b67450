"""Measures filing against publishers' own categories."""

from dataclasses import replace

from digest_assets.articles.topics.classifier import Classifier
from digest_assets.articles.topics.tags import tags_of
from digest_assets.articles.topics.taxonomy import Taxonomy
from digest_assets.records import Document
from digest_assets.text.language import language


def evaluate_topics(documents: list[tuple[str, Document]], taxonomy: Taxonomy) -> dict[str, float | int]:
    """Coverage and recall over the English documents, each given with its feed's name.

    A label is an article and a topic that one of its categories names by id, name or alias. It is found if the
    article is filed there with its categories hidden. A share with nothing to count is 0.
    """
    classifier = Classifier(taxonomy)
    english = [(feed, document) for feed, document in documents if language(document) == "en"]
    with_topic = assignments = 0
    outcomes: dict[str, list[bool]] = {}
    for feed, document in english:
        assigned = classifier.assign(document)
        with_topic += bool(assigned)
        assignments += len(assigned)
        named = {topic for slug, _ in tags_of(document.categories) if (topic := classifier.topic_named_by(slug))}
        if named:
            blind = {assignment.topic_id for assignment in classifier.assign(replace(document, categories=()))}
            outcomes.setdefault(feed, []).extend(topic in blind for topic in named)
    labels, found = sum(map(len, outcomes.values())), sum(map(sum, outcomes.values()))
    return {
        "articles": len(documents),
        "english_articles": len(english),
        "articles_with_topic": with_topic,
        "coverage": _share(with_topic, len(english)),
        "topics_per_filed_article": _share(assignments, with_topic),
        "category_labels": labels,
        "category_labels_found": found,
        "recall": _share(found, labels),
        "feeds_with_labels": len(outcomes),
        # One feed that tags every post would otherwise decide the figure.
        "mean_recall_per_feed": _share(sum(sum(hits) / len(hits) for hits in outcomes.values()), len(outcomes)),
    }


def _share(part: float, whole: int) -> float:
    return round(part / whole, 3) if whole else 0.0
