"""Fits the weights for topics: `python -m scripts.fit_topics ENTRIES.jsonl`. It needs the extra `fit`.

The labels hold no text, so ENTRIES.jsonl supplies it: one feed entry a line, with `url`, `title`, `description`,
`categories` and `blocks` (each with `kind`, `text` and `rank`). The split `held` is only measured.
"""

import json
import sys
import zlib
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import optimize, special

from digest_assets.articles.linear import Linear
from digest_assets.articles.topics.classifier import ENOUGH, WEIGHTS_FILE, Classifier
from digest_assets.articles.topics.lineage import Lineage
from digest_assets.articles.topics.taxonomy import packaged_taxonomy
from digest_assets.records import Block, Document

LABELS = Path(__file__).parents[1] / "labels" / "topics.jsonl"
FOLDS = 5
MUST_WEIGHT = 2  # a topic that a reader would miss counts for two that a reader would accept
LEAST_LOG_ODDS = 0.8  # chosen across the folds, for a precision of 93%
FEATURE_PENALTY, TOPIC_PENALTY = 0.5, 3.0
# Features overlap, so that a free fit may give one an absurd sign. All others can only speak for a topic.
AGAINST = {"other_categories", "incidental", "lateness", "in_asides", "rivals"}


class Example(NamedTuple):
    label: dict[str, Any]
    document: Document
    right: set[str]  # `must`, `may` and the topics that collect their posts


def read_examples(entries: Path, lineage: Lineage) -> list[Example]:
    labels = {label["url"]: label for label in map(json.loads, LABELS.read_text(encoding="utf-8").splitlines())}
    with entries.open(encoding="utf-8") as lines:
        labelled = [entry for entry in map(json.loads, lines) if entry["url"] in labels]
    longest = {entry["url"]: entry for entry in sorted(labelled, key=lambda entry: len(str(entry["blocks"])))}
    examples = []
    for url, entry in sorted(longest.items()):
        body = tuple(Block(**block) for block in entry["blocks"])
        document = Document(entry["title"], entry["description"], body, tuple(entry["categories"]), url)
        named = labels[url]["must"] + labels[url]["may"]
        right = {*named, *(implied for topic_id in named for implied in lineage.implied[topic_id])}
        examples.append(Example(labels[url], document, right))
    return examples


def fit(classifier: Classifier, examples: list[Example]) -> Linear:
    found, features = classifier.candidates([example.document for example in examples])
    articles, topics = found.article[found.is_meant], found.topic[found.is_meant]
    pairs = [(examples[at], classifier.topic_ids[topic]) for at, topic in zip(articles, topics, strict=True)]
    biases = [f"topic:{topic_id}" for topic_id in classifier.topic_ids]
    matrix = np.c_[np.array(list(features.values()), float).T[found.is_meant], np.eye(len(biases))[topics]]
    right = np.array([topic_id in example.right for example, topic_id in pairs])
    worth = np.array([MUST_WEIGHT if topic_id in example.label["must"] else 1 for example, topic_id in pairs])
    penalty = np.array([FEATURE_PENALTY * (name != "base") for name in features] + [TOPIC_PENALTY] * len(biases))

    def loss(weights: Any) -> tuple[float, Any]:
        odds = matrix @ weights
        value = worth @ (np.logaddexp(0, odds) - right * odds) + penalty @ weights**2 / 2
        return value, matrix.T @ (worth * (special.expit(odds) - right)) + penalty * weights

    signs = [(None if name in AGAINST | {"base"} else 0, 0 if name in AGAINST else None) for name in features]
    bounds = [*signs, *[(None, None)] * len(biases)]
    fitted = optimize.minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds, method="L-BFGS-B").x
    weights = dict(zip([*features, *biases], fitted.round(2), strict=True))
    weights["base"] += ENOUGH - LEAST_LOG_ODDS
    kept = {name: weight for name, weight in weights.items() if name in features or abs(weight) >= 0.1}
    return Linear(["points"], list(kept), list(kept.values()))


def measure(classifier: Classifier, *cases: tuple[list[Example], Linear]) -> str:
    filed = right = wanted = found = 0
    for examples, weights in cases:
        assigned = classifier.assign_all([example.document for example in examples], weights)
        for example, assignments in zip(examples, assigned, strict=True):
            topics = {assignment.topic_id for assignment in assignments}
            filed, right = filed + len(topics), right + len(topics & example.right)
            wanted, found = wanted + len(example.label["must"]), found + len(topics & {*example.label["must"]})
    return f"{right} of {filed} topics are right; {found} of {wanted} under `must` are found"


def fold_of(example: Example) -> int:
    return zlib.crc32(example.label["publisher"].encode()) % FOLDS


def main(entries: Path) -> None:
    taxonomy = packaged_taxonomy()
    classifier = Classifier(taxonomy)
    examples = read_examples(entries, Lineage(taxonomy.topics))
    fitted = [example for example in examples if example.label["split"] == "fit"]
    folds = [[each for each in fitted if fold_of(each) == fold] for fold in range(FOLDS)]
    without = [fit(classifier, [each for each in fitted if fold_of(each) != fold]) for fold in range(FOLDS)]
    print("By publisher, across folds:", measure(classifier, *zip(folds, without, strict=True)))
    weights = fit(classifier, fitted)
    weights.save(WEIGHTS_FILE)
    print("Held:", measure(classifier, ([each for each in examples if each.label["split"] == "held"], weights)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
