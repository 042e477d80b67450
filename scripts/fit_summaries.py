"""Fits the summariser's weights: `python -m scripts.fit_summaries ARTICLES.jsonl`. Needs the `fit` extra.

Each line of the file is an article: `url`, `title`, `description` and `blocks` (each with `kind`, `text`
and `rank`). Labels of articles that the file lacks are skipped.
"""

import json
import sys
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from sklearn.linear_model import LogisticRegression

from digest_assets.articles.batch import Batch
from digest_assets.articles.linear import Linear
from digest_assets.articles.summaries.places import Article
from digest_assets.articles.summaries.scoring import WEIGHTS_FILE, traits
from digest_assets.records import Block, Document

LABELS = Path(__file__).parent.parent / "labels" / "summary-theses.jsonl"
THESIS = {"thesis": 2, "passable": 1, "other": 0}


class Example(NamedTuple):
    url: str
    traits: dict[str, bool]
    grade: str


def examples(rows: dict[str, dict[str, Any]]) -> Iterator[Example]:
    for labels in map(json.loads, LABELS.read_text().splitlines()):
        if row := rows.get(labels.pop("url")):
            document = Document(row["title"], row["description"], tuple(Block(**b) for b in row["blocks"]))
            article = Article(Batch([document]), 0, document.body)
            grades = {checksum: grade for grade, checksums in labels.items() for checksum in checksums}
            for sentence in article.within(article.prose):
                if grade := grades.pop(crc32(article.texts(sentence.block)[sentence.nth].encode()), None):
                    yield Example(row["url"], traits(article, sentence), grade)


def matrix(found: list[Example]) -> Any:
    return np.array([list(each.traits.values()) for each in found], dtype=float)


def fit_thesis(found: list[Example]) -> Any:
    """Learns which of two sentences of one article is the better thesis."""
    by_article: dict[str, list[tuple[int, int]]] = {}
    for at, each in enumerate(found):
        by_article.setdefault(each.url, []).append((at, THESIS[each.grade]))
    pairs = [(a, b, x - y) for own in by_article.values() for (a, x), (b, y) in permutations(own, 2) if x != y]
    left, right, leads = map(list, zip(*pairs, strict=True))
    differences = matrix(found)[left] - matrix(found)[right]
    model = LogisticRegression(C=0.2, fit_intercept=False, max_iter=500)
    return model.fit(differences, [lead > 0 for lead in leads], [abs(lead) / 2 for lead in leads]).coef_[0]


def main(articles: Path) -> None:
    rows = {row["url"]: row for row in map(json.loads, articles.read_text().splitlines())}
    theses = list(examples(rows))
    Linear(["thesis"], list(theses[0].traits), fit_thesis(theses).round(2)).save(WEIGHTS_FILE)
    print(f"Fitted to {len({each.url for each in theses})} articles.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
