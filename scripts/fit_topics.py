"""Fits the weights for topics: `python -m scripts.fit_topics ENTRIES.jsonl`. It needs the extra `fit`.

The labels hold no text, so ENTRIES.jsonl supplies it: one feed entry a line, with `url`, `title`, `description`,
`categories` and `blocks` (each with `kind`, `text` and `rank`). The split `held` is only measured.
"""

import json
import sys
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import optimize, sparse, special

from digest_assets.articles.topics.classifier import Classifier
from digest_assets.articles.topics.features import ENOUGH, WEIGHTS_FILE, Candidate, Weights, choose
from digest_assets.articles.topics.lineage import Lineage
from digest_assets.articles.topics.taxonomy import packaged_taxonomy
from digest_assets.records import Block, Document

LABELS = Path(__file__).parents[1] / "labels" / "topics.jsonl"
FOLDS = 5
MUST_WEIGHT = 2  # a topic that a reader would miss counts for two that a reader would accept
LEAST_LOG_ODDS = 0.8  # chosen across the folds, for a precision of 93%
FEATURE_PENALTY, TOPIC_PENALTY = 0.5, 3.0
# Features overlap, so that a free fit may give one an absurd sign. All others can only speak for a topic.
AGAINST = {"other_categories", "incidental", "lateness", "listed", "in_asides", "rivals", "rival_in_title"}


class Example(NamedTuple):
    label: dict[str, Any]
    candidates: list[Candidate]
    right: set[str]  # `must`, `may` and the topics that collect their posts


def read_examples(entries: Path, classifier: Classifier, lineage: Lineage) -> list[Example]:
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
        examples.append(Example(labels[url], classifier.candidates(document), right))
    return examples


def fit(examples: list[Example]) -> Weights:
    pairs = [(example, candidate) for example in examples for candidate in example.candidates]
    names = sorted({name for _, candidate in pairs for name in candidate.features})
    topics = sorted({candidate.topic_id for _, candidate in pairs})
    rows = [
        [1.0, *(candidate.features.get(name, 0) for name in names), *(candidate.topic_id == key for key in topics)]
        for _, candidate in pairs
    ]
    matrix = sparse.csr_matrix(np.array(rows, dtype=float))
    right = np.array([candidate.topic_id in example.right for example, candidate in pairs])
    worth = np.array([MUST_WEIGHT if each.topic_id in example.label["must"] else 1 for example, each in pairs])
    penalty = np.array([0] + [FEATURE_PENALTY] * len(names) + [TOPIC_PENALTY] * len(topics))

    def loss(weights: Any) -> tuple[float, Any]:
        odds = matrix @ weights
        value = worth @ (np.logaddexp(0, odds) - right * odds) + penalty @ weights**2 / 2
        return value, matrix.T @ (worth * (special.expit(odds) - right)) + penalty * weights

    signs = [(None, 0) if name in AGAINST else (0, None) for name in names]
    bounds = [(None, None), *signs, *[(None, None)] * len(topics)]
    found = optimize.minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds, method="L-BFGS-B").x
    start, *rest = (round(float(weight), 2) for weight in found)
    biases = {key: bias for key, bias in zip(topics, rest[len(names) :], strict=True) if abs(bias) >= 0.1}
    return Weights(round(start + ENOUGH - LEAST_LOG_ODDS, 2), dict(zip(names, rest, strict=False)), biases)


def measure(classifier: Classifier, cases: Iterable[tuple[Example, Weights]]) -> str:
    filed = right = wanted = found = 0
    for example, weights in cases:
        topics = {assignment.topic_id for assignment in classifier.filed(choose(example.candidates, weights))}
        filed, right = filed + len(topics), right + len(topics & example.right)
        wanted, found = wanted + len(example.label["must"]), found + len(topics & {*example.label["must"]})
    return f"{right} of {filed} topics are right; {found} of {wanted} under `must` are found"


def fold_of(example: Example) -> int:
    return zlib.crc32(example.label["publisher"].encode()) % FOLDS


def main(entries: Path) -> None:
    taxonomy = packaged_taxonomy()
    classifier = Classifier(taxonomy)
    examples = read_examples(entries, classifier, Lineage(taxonomy.topics))
    fitted = [example for example in examples if example.label["split"] == "fit"]
    without = [fit([example for example in fitted if fold_of(example) != fold]) for fold in range(FOLDS)]
    print("By publisher, across folds:", measure(classifier, ((each, without[fold_of(each)]) for each in fitted)))
    weights = fit(fitted)
    WEIGHTS_FILE.write_text(json.dumps(weights._asdict(), indent=1) + "\n", encoding="utf-8")
    print("Held:", measure(classifier, ((each, weights) for each in examples if each.label["split"] == "held")))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
