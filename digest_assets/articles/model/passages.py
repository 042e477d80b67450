"""The sentences of an article that a model is shown and may cite."""

import math
from collections import Counter
from typing import NamedTuple

from digest_assets.articles.model.figures import find_figures
from digest_assets.articles.summaries.extractive import summary_and_figures
from digest_assets.records import BlockKind, Document
from digest_assets.text.reading import read
from digest_assets.text.sentences import count_words
from digest_assets.text.words import FUNCTION_WORDS, plain_words, stem

# Anything longer is a flattened list or table, and would back almost any claim.
_PASSAGE_WORDS = 100
_PASSAGE_CHARACTERS = 1000
_MEASUREMENTS_MOST = 10


class Passage(NamedTuple):
    text: str
    kind: BlockKind
    place: int  # among all the article's sentences, so that a gap shows


def passages(document: Document, max_words: int) -> list[Passage]:
    """The title and the sentences, in order. Over the limit, the most telling from all parts of the article."""
    reading = read(document)
    found = {document.title: Passage(document.title, "heading", 0)}
    for place, (text, block) in enumerate(zip(reading.sentences, reading.places, strict=True), start=1):
        found.setdefault(text, Passage(text, reading.blocks[block].kind, place))
    every = [p for p in found.values() if 0 < len(p.text) <= _PASSAGE_CHARACTERS]
    every = [p for p in every if count_words(p.text) <= _PASSAGE_WORDS]
    if words_in(every) <= max_words:
        return every
    kept, room = [], max_words
    for passage in _most_telling_first(every, document):
        if (words := count_words(passage.text)) <= room:
            kept.append(passage)
            room -= words
    return sorted(kept, key=lambda passage: passage.place)


def words_in(shown: list[Passage]) -> int:
    return sum(count_words(passage.text) for passage in shown)


def terms(text: str) -> set[str]:
    """Stems, or pairs of characters where a script has no spaces."""
    found: set[str] = set()
    for word in plain_words(text):
        if count_words(word) > 1:
            found.update(word[at : at + 2] for at in range(len(word) - 1))
        elif word not in FUNCTION_WORDS:
            found.add(stem(word)[:6])
    return found


def _most_telling_first(every: list[Passage], document: Document) -> list[Passage]:
    """What the extracted summary and the key figures hold, then measurements, then the article's recurring terms."""
    summary, figures = summary_and_figures(document)
    chosen = " ".join([document.title, summary.summary, *(figure.sentence for figure in figures)])
    held = {passage: terms(passage.text) for passage in every}
    counts = Counter(term for found in held.values() for term in found)

    with_units = (it for it in every if any(figure.units != {""} for figure in find_figures(it.text)))
    # The cap leaves room for the problem and the mechanism in a post that is all benchmarks.
    measured = set(list(with_units)[-_MEASUREMENTS_MOST:])

    def worth(passage: Passage) -> tuple[bool, bool, float]:
        weight = sum(math.log(counts[term]) for term in held[passage]) / (len(held[passage]) + 5)
        return passage.text in chosen, passage in measured, weight

    return sorted(every, key=worth, reverse=True)
