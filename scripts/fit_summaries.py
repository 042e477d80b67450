"""Fits the summariser's weights: `python -m scripts.fit_summaries ARTICLES.jsonl`. Needs the `fit` extra.

Each line of the file has an article's `url`, `title`, `publisher`, `language`, `word_count`, `split` and `blocks`.
Only the `fit` split is read. The labels name an article by its address and a sentence by the CRC-32 of its text.
"""

import json
import sys
from collections import Counter, defaultdict
from math import log
from pathlib import Path
from typing import Any
from zlib import crc32

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import Ridge

from digest_assets.articles.summaries.candidates import Article
from digest_assets.articles.summaries.scoring import WEIGHTS_FILE, tokens, traits
from digest_assets.records import Block
from digest_assets.text.reading import Reading
from digest_assets.text.words import FUNCTION_WORDS

LABELS_FILE = Path(__file__).parent.parent / "labels/summary-sentences.jsonl"
TARGETS = {
    "worth": {"opener": 1.0, "key": 1.0, "fair": 0.0, "unfit": -1.0},
    "opener": {"opener": 1.0, "key": 0.1, "fair": 0.0, "unfit": -0.2},
}
PENALTY = 5.0
WORD_SCALE = 0.25  # words are many and each is seldom seen, so they are held closer to zero than the traits
PUBLISHERS_LEAST = 4
ARTICLES_PER_PUBLISHER = 20


def reading(article: dict[str, Any]) -> Reading:
    return Reading(Block(**block) for block in article["blocks"])


def word_rarity(articles: list[dict[str, Any]]) -> dict[str, float]:
    """Inverse document frequency of the words that many publishers use."""
    by_publisher: dict[str, list[set[str]]] = defaultdict(list)
    for article in articles:
        own = by_publisher[article["publisher"]]
        if article["language"] == "en" and article["word_count"] >= 300 and len(own) < ARTICLES_PER_PUBLISHER:
            own.append(set(reading(article).counts))
    texts = list(by_publisher.values())
    uses = Counter(word for own in texts for words in own for word in words)
    users = Counter(word for own in texts for word in set().union(*own))
    total = sum(map(len, texts))
    common = {word: round(log(total / count), 1) for word, count in uses.items() if users[word] >= 10}
    return dict(sorted((common | dict.fromkeys(FUNCTION_WORDS, 0.0)).items()))


def main(articles_file: Path) -> None:
    rows = sorted(map(json.loads, articles_file.read_text().splitlines()), key=lambda row: row["word_count"])
    articles = {row["url"]: row for row in rows if row["split"] == "fit"}
    rarity = word_rarity([articles[url] for url in sorted(articles, key=lambda url: crc32(url.encode()))])
    examples, users = [], defaultdict(set)
    for labels in map(json.loads, LABELS_FILE.read_text().splitlines()):
        row = articles[labels.pop("url")]
        article = Article(row["title"], reading(row), rarity)
        grades = {checksum: grade for grade, checksums in labels.items() for checksum in checksums}
        for at in article.usable:
            if grade := grades.pop(crc32(article.reading.sentences[at].encode()), None):
                candidate = article.candidate(at)
                examples.append((traits(article, candidate), tokens(candidate), grade))
                for token in tokens(candidate):
                    users[token].add(row["publisher"])
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(
        {f"#{at}": float(value) for at, value in enumerate(values)}
        | {token: WORD_SCALE for token in found if len(users[token]) >= PUBLISHERS_LEAST}
        for values, found, _ in examples
    )
    stored: dict[str, Any] = {"rarity": rarity}
    for name, targets in TARGETS.items():
        fitted = Ridge(PENALTY, fit_intercept=False).fit(matrix, [targets[grade] for *_, grade in examples])
        weights = dict(zip(vectorizer.feature_names_, fitted.coef_, strict=True))
        stored[name] = {
            "traits": [round(weights.pop(f"#{at}"), 3) for at in range(len(examples[0][0]))],
            "words": {word: round(value * WORD_SCALE, 3) for word, value in weights.items() if abs(value) >= 0.02},
        }
    WEIGHTS_FILE.write_text(json.dumps(stored, ensure_ascii=False, separators=(",", ":")) + "\n")
    print(f"Fitted to {len(examples)} sentences")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
