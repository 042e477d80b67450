"""Fits the weights for kind and merit: `python -m scripts.fit_judgment ENTRIES.jsonl`.

It needs the extra `fit`. The labels hold no text, so ENTRIES.jsonl supplies it:
one feed entry a line, with `url`, `source`, `publisher`,
`split`, `published_at`, `title`, `description`, `categories` and `blocks` (each with `kind`, `text` and `rank`).
Entries without a label count too, for the vocabulary and for their source's record. Only the split `fit` is read.
"""

import json
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import compress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse
from sklearn.linear_model import LogisticRegression

from digest_assets.articles.batch import Batch
from digest_assets.articles.judgment import scoring
from digest_assets.articles.judgment.features import Features, features
from digest_assets.articles.linear import Linear
from digest_assets.records import KINDS, Block, Document
from digest_assets.text.slugs import short_hash
from scripts.word_vectors import embed

Array = NDArray[Any]
Entry = dict[str, Any]

LABELS = Path(__file__).parent.parent / "labels"
MEANINGS_MODEL = "Xenova/all-MiniLM-L6-v2"
LEAST_PUBLISHERS = {"title": 2, "opening": 3, "body": 6}  # a word of fewer publishers says who wrote, and not what
FIELD_WEIGHTS = {"title": 1, "opening": 1.5, "body": 1.5}
VIEW_WEIGHTS = (1, 0.5, 0.5)  # words, meanings, cues
LEAST_WEIGHT = 0.2  # a word with less to say is not shipped
WORTH = (0, 0.3, 0.85, 1.1)
# By output: the weight of a source's record beside the article's own words. Fitted freely, it learns the quirks of a
# hundred publishers, such as that good sources announce more.
RECORD_SHARES = (0.6, 0.4, 0.6, 1.2, 0.4)
FOLDS = 10


class Field(NamedTuple):
    vocabulary: list[str]
    matrix: Any  # entries by words
    views: list[Any]  # each is words by dimensions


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


@cache
def meanings(words: tuple[str, ...], saved: Path) -> Array:
    """A vector for each word, by which a word that the labels lack borrows from those like it."""
    known = dict(np.load(saved)) if saved.exists() else {"words": np.array([]), "vectors": np.zeros((0, 384))}
    vectors = dict(zip(known["words"].tolist(), known["vectors"], strict=True))
    if missing := sorted((word for word in words if word not in vectors), key=len):
        vectors |= dict(zip(missing, embed(MEANINGS_MODEL, missing), strict=True))
        np.savez(saved, words=list(vectors), vectors=np.array(list(vectors.values()), np.int8))
    found = np.array([vectors[word] for word in words], np.float32)
    found -= found.mean(0)
    return found / np.linalg.norm(found, axis=1, keepdims=True)


def spread(entries: list[Entry], words: Iterable[set[str]]) -> Counter[str]:
    """How many publishers use each word."""
    by_publisher = defaultdict(set[str])
    for entry, each in zip(entries, words, strict=True):
        by_publisher[entry["publisher"]] |= each
    return Counter(word for each in by_publisher.values() for word in each)


def words_of(seen: Features, field: str) -> list[set[str]]:
    tokens, pairs, _ = seen.fields[field]
    found = list(map(set, pairs))
    for at, word in zip(tokens.line.tolist(), tokens.words(), strict=True):
        found[at].add(word)
    return found


def word_field(entries: list[Entry], seen: Features, field: str, labelled: Array, saved: Path) -> Field:
    """Two entries are alike by the words that they share, by their words' meanings and by the lines of cues.txt."""
    lines = [line for line in (LABELS / "cues.txt").read_text().splitlines() if not line.startswith("#")]
    cues = [set(line.partition(":")[2].split()) for line in lines]
    anywhere = spread(entries, map(set.union, words_of(seen, "opening"), words_of(seen, "body")))
    plain = {word for word, count in anywhere.items() if count >= 3 and word.isascii() and word.isalpha()}
    plain |= set[str]().union(*cues)
    words = words_of(seen, field)
    here = spread(entries, words)
    common = {word for word, count in here.items() if count >= LEAST_PUBLISHERS[field]}
    vocabulary = sorted(common | plain)
    columns = {word: at for at, word in enumerate(vocabulary)}
    rows = [sorted(columns[word] for word in each if word in columns) for each in words]
    sizes = list(map(len, rows))
    values = np.repeat(seen.fields[field].loudness, sizes)
    places = ([at for row in rows for at in row], np.cumsum([0, *sizes]))
    matrix = sparse.csr_matrix((values, *places), shape=(len(words), len(vocabulary)), dtype=np.float32)
    rarity = np.log(len(entries) / (matrix.getnnz(axis=0) + 2), dtype=np.float32)

    by_word = sparse.diags(rarity * [word in common for word in vocabulary], dtype=np.float32)
    by_meaning = np.zeros((len(vocabulary), 384), np.float32)
    by_meaning[[columns[word] for word in sorted(plain)]] = meanings(tuple(sorted(plain)), saved)
    by_meaning *= rarity[:, None] ** 0.7
    by_cue = np.array([[word in line for line in cues] for word in vocabulary], np.float32)
    by_cue /= (matrix @ by_cue).std(0) ** 0.5
    views = []
    for view, weight in zip((by_word, by_meaning, by_cue), VIEW_WEIGHTS, strict=True):
        norms = np.asarray(sparse.csr_matrix(matrix[labelled] @ view).power(2).sum(1))
        views.append(view * float(weight * FIELD_WEIGHTS[field] / norms[norms > 0].mean()) ** 0.5)
    return Field(vocabulary, matrix, views)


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


def fit(entries: list[Entry], labels: dict[str, Entry], saved: Path) -> None:
    seen = features(Batch([document(entry) for entry in entries]))
    labelled = np.array([at for at, entry in enumerate(entries) if entry["url"] in labels])
    kinds = np.array([KINDS.index(labels[entries[at]["url"]]["kind"]) for at in labelled])
    worths = np.array([labels[entries[at]["url"]]["worth"] for at in labelled])
    targets = np.c_[np.eye(len(KINDS))[kinds], np.array(WORTH)[worths]]
    targets -= targets.mean(0)

    # Ridge regression on the words, solved over pairs of entries since there are fewer of those than of words.
    fields = [word_field(entries, seen, field, labelled, saved) for field in seen.fields]
    alike = np.ones((len(entries), len(labelled)), np.float32)
    for placed in (field.matrix @ view for field in fields for view in field.views):
        product = placed @ placed[labelled].T
        alike += product.toarray() if sparse.issparse(product) else product
    # A publisher with many labels counts less for each.
    per_publisher = Counter(entries[at]["publisher"] for at in labelled)
    doubt = np.array([2 + per_publisher[entries[at]["publisher"]] / 30 for at in labelled])

    def solve(known: Array) -> Array:
        return linalg.solve(alike[labelled[known]][:, known] + np.diag(doubt[known]), targets[known], assume_a="pos")

    # The mixing is fitted to what the words say of publishers that they have not seen, as in use.
    folds = np.array([int(short_hash(entry["publisher"]), 16) % FOLDS for entry in entries])
    opinions = np.zeros((len(entries), len(scoring.OUTPUTS)))
    for fold in range(FOLDS):
        known = folds[labelled] != fold
        opinions[folds == fold] = 4 * alike[folds == fold][:, known] @ solve(known)
    shapes = np.array(list(seen.shapes.values()), float).T
    lean = np.where(seen.shapes["only a teaser"][:, None], scoring.TEASER_LEAN, 1)
    inputs = np.c_[opinions + records(entries, opinions) * lean * RECORD_SHARES, shapes][labelled]
    technical = kinds < 2
    kind = LogisticRegression(C=0.3, max_iter=1000).fit(inputs, kinds)
    worth = LogisticRegression(C=0.3, max_iter=1000).fit(inputs[technical], worths[technical] >= 2)
    own = np.c_[np.r_[kind.coef_, worth.coef_], np.r_[kind.intercept_, worth.intercept_]].T
    votes = own * np.pad(RECORD_SHARES, (0, len(own) - len(RECORD_SHARES)))[:, None]
    outputs = [*scoring.OUTPUTS, *(f"vote:{output}" for output in scoring.OUTPUTS)]
    inputs_named = [*(f"opinion:{output}" for output in scoring.OUTPUTS), *seen.shapes, "base"]
    Linear(outputs, inputs_named, np.c_[own, votes]).save(scoring.WEIGHTS / "mixing.tsv")

    solution = 4 * solve(np.ones(len(labelled), bool))
    for name, (vocabulary, matrix, views) in zip(seen.fields, fields, strict=True):
        pull = matrix[labelled].T @ solution
        weights = np.sum([view @ (view.T @ pull) for view in views], axis=0)
        kept = abs(weights).max(1) >= LEAST_WEIGHT
        Linear(scoring.OUTPUTS, list(compress(vocabulary, kept)), weights[kept]).save(scoring.WEIGHTS / f"{name}.tsv")
        print(f"fitted {kept.sum():,} words of the {name} to {len(labelled):,} labels")


if __name__ == "__main__":
    every_label = map(json.loads, (LABELS / "kinds.jsonl").read_text("utf-8").splitlines())
    of_posts = {each["url"]: each for each in every_label if each["kind"] in KINDS}
    fit(read_entries(Path(sys.argv[1])), of_posts, Path(tempfile.gettempdir()) / "digest-word-meanings.npz")
