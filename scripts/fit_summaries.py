"""Fits the summariser's weights: `python -m scripts.fit_summaries ARTICLES.jsonl`. Needs the `fit` extra.

Each line of the file has an article's `url`, `title`, `description`, `publisher`, `language`, `word_count`,
`split` and `blocks`. Only the `fit` split is read. `labels/README.md` describes the labels.
"""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import permutations
from math import log
from pathlib import Path
from typing import Any
from zlib import crc32

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression, Ridge

from digest_assets.articles.summaries.candidates import Article, Candidate, open_article
from digest_assets.articles.summaries.scoring import WEIGHTS_FILE, Model, tokens, traits
from digest_assets.records import Block, Document
from digest_assets.text.words import FUNCTION_WORDS

LABELS = Path(__file__).parent.parent / "labels"
THESIS = {"thesis": 2, "passable": 1, "other": 0}
WORTH = {"opener": 1.0, "key": 1.0, "fair": 0.0, "unfit": -0.5}
ALONE = {"opener": 1.0, "key": 1.0, "fair": 1.0, "unfit": 0.0}
WORD_SCALE = 0.25  # words are many and each is seldom seen, so they are held closer to zero than the traits
PUBLISHERS_LEAST = 4
ARTICLES_PER_PUBLISHER = 20

Rows = dict[str, dict[str, Any]]
Example = tuple[str, list[float], list[str]]  # publisher, traits, tokens


def article_of(row: dict[str, Any], rarity: dict[str, float]) -> Article:
    return open_article(Document(row["title"], row["description"], tuple(Block(**b) for b in row["blocks"])), rarity)


def word_rarity(articles: list[dict[str, Any]]) -> dict[str, float]:
    """Inverse document frequency of the words that many publishers use."""
    by_publisher: dict[str, list[set[str]]] = defaultdict(list)
    for article in articles:
        own = by_publisher[article["publisher"]]
        if article["language"] == "en" and article["word_count"] >= 300 and len(own) < ARTICLES_PER_PUBLISHER:
            own.append(set(article_of(article, {}).reading.counts))
    texts = list(by_publisher.values())
    uses = Counter(word for own in texts for words in own for word in words)
    users = Counter(word for own in texts for word in set().union(*own))
    total = sum(map(len, texts))
    common = {word: round(log(total / count), 1) for word, count in uses.items() if users[word] >= 10}
    return dict(sorted((common | dict.fromkeys(FUNCTION_WORDS, 0.0)).items()))


def labelled(name: str, rows: Rows, rarity: dict[str, float]) -> Iterator[tuple[str, Article, dict[Candidate, str]]]:
    for labels in map(json.loads, (LABELS / name).read_text().splitlines()):
        row = rows[labels.pop("url")]
        article = article_of(row, rarity)
        grades = {checksum: grade for grade, checksums in labels.items() for checksum in checksums}
        found = ((at, grades.pop(crc32(article.reading.sentences[at].encode()), None)) for at in article.usable)
        yield row["publisher"], article, {article.candidate(at): grade for at, grade in found if grade}


def vectorized(examples: list[Example]) -> tuple[list[str], Any]:
    users = Counter(token for token, _ in {(token, publisher) for publisher, _, found in examples for token in found})
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(
        {f"#{at:02}": float(value) for at, value in enumerate(values)}
        | {token: WORD_SCALE for token in found if users[token] >= PUBLISHERS_LEAST}
        for _, values, found in examples
    )
    return vectorizer.feature_names_, matrix


def model(names: list[str], values: Any) -> Model:
    pairs = list(zip(names, values, strict=True))
    words = {name: round(value * WORD_SCALE, 3) for name, value in pairs if name[0] != "#" and abs(value) >= 0.02}
    return Model([round(value, 3) for name, value in pairs if name[0] == "#"], words)


def fit_thesis(rows: Rows, rarity: dict[str, float]) -> Model:
    """Learns which of two sentences of one article is the better thesis."""
    examples: list[Example] = []
    pairs = []
    for publisher, article, grades in labelled("summary-theses.jsonl", rows, rarity):
        ranks = enumerate((THESIS[grade] for grade in grades.values()), len(examples))
        pairs += [(a, b, first - second) for (a, first), (b, second) in permutations(ranks, 2) if first != second]
        examples += [(publisher, traits(article, each, article.title_terms), tokens(each)) for each in grades]
    names, matrix = vectorized(examples)
    left, right, leads = map(list, zip(*pairs, strict=True))
    fitted = LogisticRegression(C=0.3, fit_intercept=False, max_iter=500)
    fitted.fit(matrix[left] - matrix[right], [lead > 0 for lead in leads], [abs(lead) / 2 for lead in leads])
    return model(names, fitted.coef_[0])


def fit_body(rows: Rows, rarity: dict[str, float]) -> list[Model]:
    examples: list[Example] = []
    found: list[str] = []
    for publisher, article, grades in labelled("summary-sentences.jsonl", rows, rarity):
        opener = next((each.terms for each, grade in grades.items() if grade == "opener"), set[str]())
        known = (article.title_terms | opener) - FUNCTION_WORDS
        body = {each: grade for each, grade in grades.items() if each.terms is not opener}
        examples += [(publisher, traits(article, each, known), tokens(each)) for each in body]
        found += body.values()
    names, matrix = vectorized(examples)
    fits = (Ridge(5.0, fit_intercept=False).fit(matrix, list(map(target.get, found))) for target in (WORTH, ALONE))
    return [model(names, fitted.coef_) for fitted in fits]


def main(articles_file: Path) -> None:
    every = sorted(map(json.loads, articles_file.read_text().splitlines()), key=lambda row: row["word_count"])
    rows = {row["url"]: row for row in every if row["split"] == "fit"}
    rarity = word_rarity([rows[url] for url in sorted(rows, key=lambda url: crc32(url.encode()))])
    models = zip(("thesis", "worth", "alone"), (fit_thesis(rows, rarity), *fit_body(rows, rarity)), strict=True)
    stored = {"rarity": rarity} | {name: fitted._asdict() for name, fitted in models}
    WEIGHTS_FILE.write_text(json.dumps(stored, ensure_ascii=False, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
