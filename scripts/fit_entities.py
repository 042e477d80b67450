"""Fits names.tsv and subjects.tsv in articles/entities to labels/entity-names.tsv and labels/entity-subjects.jsonl.

    python -m scripts.fit_entities ARTICLES.jsonl

ARTICLES.jsonl holds the labelled feeds' entries, as labels/README.md says; only `fit` publishers are read.
Needs scikit-learn and SciPy.
"""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.feature_extraction import DictVectorizer

from digest_assets.articles.entities.features import Features
from digest_assets.articles.entities.lexicon import ordinariness
from digest_assets.articles.entities.scoring import NAME_WEIGHTS, SUBJECT_WEIGHTS, Weighed
from digest_assets.articles.entities.spellings import key_of
from digest_assets.articles.linear import Linear
from digest_assets.records import Block, Document

Values = dict[str, float]

LABELS = Path(__file__).parent.parent / "labels"
USES_PER_NAME = 5
OWN_WORDS = ("is:", "word:", "first:")


class Example(NamedTuple):
    features: Values
    label: bool
    weight: float
    name: str


def fit(examples: list[Example], penalty: float, least_names: int) -> Values:
    """Logistic regression, on the features that enough different names have."""
    names = Counter(feature for feature, _ in {(f, example.name) for example in examples for f in example.features})
    kept = {feature for feature, count in names.items() if count >= least_names or feature.startswith(OWN_WORDS)}
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform({f: float(v) for f, v in e.features.items() if f in kept} for e in examples)
    labels, weights = numpy.array([e.label for e in examples]), numpy.array([e.weight for e in examples])
    features = vectorizer.feature_names_
    penalties = numpy.array([penalty * (0.5 if feature.startswith(OWN_WORDS) else 1) for feature in features])

    def loss(model: numpy.ndarray) -> tuple[float, numpy.ndarray]:
        odds = matrix @ model
        value = weights @ (numpy.logaddexp(0, odds) - labels * odds) + penalties @ model**2 / 2
        return value, matrix.T @ (weights * (expit(odds) - labels)) + penalties * model

    bounds = [(None, 0 if is_coined(feature) else None) for feature in features]
    model = minimize(loss, numpy.zeros(len(features)), jac=True, method="L-BFGS-B", bounds=bounds).x
    return {feature: round(weight, 2) for feature, weight in zip(features, model, strict=True) if abs(weight) >= 0.03}


def is_coined(feature: str) -> bool:
    """A coined word may count against a name but never for it, so that the weights hold no list of technologies."""
    word = feature.partition(":")[2]
    return feature.startswith(("is:", "word:")) and len(word) > 3 and not ordinariness(word)


def values_of(features: Features) -> dict[int, Values]:
    found: dict[int, Values] = defaultdict(lambda: defaultdict(float))
    for candidate, feature, value in features:
        found[candidate][feature] += value
    return found


def name_examples(articles: Weighed, labels: dict[str, str]) -> list[Example]:
    uses = defaultdict(list)
    for candidate, values in sorted(values_of(articles.features).items()):
        if articles.votes[candidate] and (key := articles.found.keys[candidate]) in labels:
            uses[key].append(values)
    examples = []
    for key, found in uses.items():
        sample = found[:: max(1, len(found) // USES_PER_NAME)]
        weight = min(len(found), 25) ** 0.5
        # Votes are averaged over a name's articles, so the model is fitted on such averages, and on single uses too.
        mean: Values = defaultdict(float)
        for feature, value in (item for features in found for item in features.items()):
            mean[feature] += value / len(found)
        examples.append(Example(mean, labels[key] != "other", weight * 0.7, key))
        examples += [Example(features, labels[key] != "other", weight * 0.3 / len(sample), key) for features in sample]
    return examples


def subject_examples(articles: Weighed, labels: dict[str, str]) -> list[Example]:
    verdicts = {
        (line["url"], key_of(name)): part == "subjects"
        for line in map(json.loads, (LABELS / "entity-subjects.jsonl").read_text().splitlines())
        for part in ("others", "subjects")
        for name in line[part]
    }
    examples, found = [], articles.found
    for candidate, values in sorted(values_of(articles.about).items()):
        url, key = found.batch[found.owner[candidate]].url, found.keys[candidate]
        # What is no technology is dropped whatever this model says.
        if (url, key) in verdicts and labels.get(key, "other") != "other":
            examples.append(Example(values, verdicts[url, key], 1, key))
    return examples


def save(path: Path, **models: Values) -> None:
    features = sorted({feature for model in models.values() for feature in model})
    Linear(list(models), features, [[model.get(each, 0) for model in models.values()] for each in features]).save(path)
    Linear.load.cache_clear()


def read_labels() -> dict[str, str]:
    lines = (line.split("\t") for line in (LABELS / "entity-names.tsv").read_text().splitlines())
    return {key_of(name): label for name, label in sorted(lines, key=lambda line: line[1])}


def main(path: Path) -> None:
    articles = {}
    for row in sorted(map(json.loads, path.open()), key=lambda row: (row["url"], row["word_count"])):
        if row["split"] == "fit":
            body = tuple(Block(**block) for block in row["blocks"])
            articles[row["url"]] = Document(
                row["title"], row["description"], body, tuple(row["categories"]), row["url"]
            )
    labels, documents = read_labels(), list(articles.values())
    examples = name_examples(Weighed(documents), labels)
    vendors = [example._replace(label=labels[example.name] == "vendor") for example in examples if example.label]
    save(NAME_WEIGHTS, technology=fit(examples, 1.0, 3), vendor=fit(vendors, 1.0, 3))
    # The subject's features are made with those weights.
    save(SUBJECT_WEIGHTS, subject=fit(subject_examples(Weighed(documents), labels), 1.0, 4))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
