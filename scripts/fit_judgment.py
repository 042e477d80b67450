"""Fits the weights for kind and merit: `python -m scripts.fit_judgment ENTRIES.jsonl`. Needs the `fit` extra.

The labels hold no text, so ENTRIES.jsonl supplies it: one feed entry a line, with `url`, `source`, `publisher`,
`split`, `published_at`, `title`, `description`, `categories` and `blocks` (each with `kind`, `text` and `rank`).
Entries without a label count too, for the vocabulary and for their source's record. Only the split `fit` is read.
"""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from digest_assets.articles.judgment import scoring
from digest_assets.articles.judgment.features import FIELDS, SHAPES, Features, features
from digest_assets.records import Block, Document
from digest_assets.text.slugs import short_hash

Array = NDArray[Any]
Entry = dict[str, Any]

LABELS = Path(__file__).parent.parent / "labels" / "kinds.jsonl"
LEAST_PUBLISHERS = (2, 3, 6)  # by field: a word of fewer publishers says who wrote, and not what
FIELD_WEIGHTS = (1, 2, 2)
WORTH = (0, 0.3, 0.85, 1.1)
FOLDS = 8


def read_entries(path: Path) -> list[Entry]:
    """The fullest entry for each address, oldest first."""
    with path.open(encoding="utf-8") as lines:
        entries = [entry for entry in map(json.loads, lines) if entry["split"] == "fit"]
    entries.sort(key=lambda entry: sum(len(block["text"]) for block in entry["blocks"]))
    fullest = {entry["url"]: entry for entry in entries}
    return sorted(fullest.values(), key=lambda entry: (entry["published_at"] or "", entry["url"]))


def document(entry: Entry) -> Document:
    body = tuple(Block(**block) for block in entry["blocks"])
    return Document(entry["title"], entry["description"], body, tuple(entry["categories"]), entry["url"])


def word_matrix(entries: list[Entry], seen: list[Features], field: int) -> tuple[list[str], Any, Array]:
    """A field's vocabulary, its entries by words, and how rare each word is."""
    by_publisher = defaultdict(set[str])
    for entry, each in zip(entries, seen, strict=True):
        by_publisher[entry["publisher"]] |= each.words[field]
    spread = Counter(word for words in by_publisher.values() for word in words)
    vocabulary = sorted(word for word, count in spread.items() if count >= LEAST_PUBLISHERS[field])
    columns = {word: at for at, word in enumerate(vocabulary)}
    rows = [sorted(columns[word] for word in each.words[field] if word in columns) for each in seen]
    sizes = list(map(len, rows))
    values = np.repeat([scoring.loudness(size, field) for size in sizes], sizes)
    matrix = sparse.csr_matrix((values, [at for row in rows for at in row], np.cumsum([0, *sizes])))
    rarity = np.log(len(entries) / matrix.getnnz(axis=0))
    return vocabulary, matrix, rarity / rarity.mean()


def records(entries: list[Entry], opinions: Array) -> Array:
    """Each entry's source's record, as article_scores.sql takes it."""
    by_source = defaultdict(list)
    for at, entry in enumerate(entries):
        by_source[entry["source"]].append(at)
    found = np.zeros_like(opinions)
    for places in by_source.values():
        for rank, at in enumerate(places):
            window = places[max(0, rank - 20) : max(rank + 1, 10)]
            found[at] = opinions[window].sum(0) / (len(window) + 3)
    return found


def fit(entries: list[Entry], labels: dict[str, Entry]) -> None:
    seen = [features(document(entry)) for entry in entries]
    labelled = np.array([at for at, entry in enumerate(entries) if entry["url"] in labels])
    kinds = np.array([scoring.KINDS.index(labels[entries[at]["url"]]["kind"]) for at in labelled])
    worths = np.array([labels[entries[at]["url"]]["worth"] for at in labelled])
    targets = np.c_[np.eye(len(scoring.KINDS))[kinds], np.array(WORTH)[worths]]
    targets -= targets.mean(0)

    # Ridge regression on the words, solved over pairs of entries since there are fewer of those than of words.
    fields = [word_matrix(entries, seen, field) for field in range(len(FIELDS))]
    leaning = [
        sparse.diags(weight * rarity**2) @ matrix[labelled].T
        for weight, (_, matrix, rarity) in zip(FIELD_WEIGHTS, fields, strict=True)
    ]
    alike = sum((matrix @ each).toarray() for (_, matrix, _), each in zip(fields, leaning, strict=True))

    def solve(known: Array) -> Array:
        return np.linalg.solve(alike[labelled[known]][:, known] + np.eye(known.sum()), targets[known])

    # The mixing is fitted to what the words say of publishers that they have not seen, as in use.
    folds = np.array([int(short_hash(entry["publisher"]), 16) % FOLDS for entry in entries])
    opinions = np.zeros((len(entries), len(scoring.OUTPUTS)))
    for fold in range(FOLDS):
        known = folds[labelled] != fold
        opinions[folds == fold] = 4 * alike[folds == fold][:, known] @ solve(known)
    shapes = np.array([each.shape for each in seen])
    lean = np.where(shapes[:, [SHAPES.index("only a teaser")]], scoring.TEASER_LEAN, 1)
    inputs = np.c_[opinions, records(entries, opinions) * lean, shapes][labelled]
    technical = kinds < 2
    kind = LogisticRegression(max_iter=1000).fit(inputs, kinds)
    worth = LogisticRegression(max_iter=1000).fit(inputs[technical], worths[technical] >= 2)
    words, record, shape = np.split(np.r_[kind.coef_, worth.coef_].T, [5, 10])

    solution = 4 * scoring.UNIT * solve(np.ones(len(labelled), bool))
    lines = ["\t".join(("field", "word", *scoring.OUTPUTS))]
    for name, (vocabulary, _, _), each in zip(FIELDS, fields, leaning, strict=True):
        for word, weights in zip(vocabulary, (each @ solution).round().astype(int), strict=True):
            lines.append("\t".join((name, word, *map(str, weights))))
    scoring.WORDS_FILE.write_text("\n".join(lines) + "\n", "utf-8")
    mixing = {"words": words, "record": record, "shapes": shape, "base": np.r_[kind.intercept_, worth.intercept_]}
    saved = {name: values.round(3).tolist() for name, values in mixing.items()} | {"words_hash": short_hash(*lines)}
    scoring.MIXING_FILE.write_text("{\n" + ",\n".join(f'"{k}": {json.dumps(v)}' for k, v in saved.items()) + "\n}\n")
    print(f"fitted {len(lines) - 1:,} words to {len(labelled):,} labels")


if __name__ == "__main__":
    every_label = map(json.loads, LABELS.read_text("utf-8").splitlines())
    fit(read_entries(Path(sys.argv[1])), {each["url"]: each for each in every_label if each["kind"] in scoring.KINDS})
