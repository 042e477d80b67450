"""Three linear models of a sentence: is it the post's thesis, is it worth a place, does it make sense alone.

`scripts/fit_summaries.py` fits them to the labels in `labels/` and writes `weights.json`.
"""

import json
from bisect import bisect_left
from functools import cache
from itertools import pairwise
from math import log
from operator import mul
from pathlib import Path
from typing import NamedTuple

from digest_assets.articles.summaries.candidates import Article, Candidate
from digest_assets.text.words import FINITE_VERBS, FUNCTION_WORDS

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_SYMBOLS = frozenset("bcefghjknpqruvwxyz012")


class Model(NamedTuple):
    traits: list[float]  # in the order of `traits()`
    words: dict[str, float]  # of `tokens()`

    def score(self, values: list[float], tokens: list[str]) -> float:
        """Rounded, so that the order of a set cannot break a tie."""
        return round(sum(map(mul, self.traits, values), sum(filter(None, map(self.words.get, tokens)))), 6)


class Weights(NamedTuple):
    thesis: Model
    worth: Model
    alone: Model
    rarity: dict[str, float]


@cache
def load_weights() -> Weights:
    stored = json.loads(WEIGHTS_FILE.read_bytes())
    return Weights(Model(**stored["thesis"]), Model(**stored["worth"]), Model(**stored["alone"]), stored["rarity"])


def tokens(candidate: Candidate) -> list[str]:
    """Its words, and the pairs that it opens with."""
    opening = ["^", *candidate.words[:4]]
    return [*candidate.terms, *map(" ".join, pairwise(opening))]


def traits(article: Article, candidate: Candidate, known: set[str]) -> list[float]:
    """`known` holds the terms that the reader has met: the title's, and the thesis's once there is one."""
    text, terms, words, size, at = candidate.text, candidate.terms, candidate.words, candidate.size, candidate.at
    blocks, places = article.reading.blocks, article.reading.places
    place, position = places[at], max(0, bisect_left(article.long, at) - article.start)
    block = blocks[place]
    weights = [*filter(None, map(article.weights.get, terms))]
    weight = sum(weights)
    is_first = not at or places[at - 1] != place
    is_verbless = FINITE_VERBS.isdisjoint(terms) and "ed " not in text
    return [
        1.0,
        at < article.start,
        at == 0 < article.start,
        position == 0 and at >= article.start,
        3 / (3 + position),
        at / len(places),
        at in article.closing,
        is_first,
        is_first and place > 0 and blocks[place - 1].kind == "heading",
        place > 0 and blocks[place - 1].kind == "code",
        place + 1 < len(blocks) and blocks[place + 1].kind == "code",
        block.kind != "paragraph",
        block.kind != "paragraph" and is_first and not text.startswith(("We ", "The ", "You ", "I ")),
        len(block.text) == len(text),
        is_verbless,
        is_verbless and len(block.text) == len(text),
        len(terms & article.title_terms) / (len(article.title_terms) + 1),
        not known.isdisjoint(words[:3]),
        min(len(terms & known), 6) / 3,
        text.startswith("The ") and known.isdisjoint(words[:4]),
        log(len(article.usable)) / 3,
        max(weights, default=0),
        min(weight, 6) / 3,
        weight * 5 / (len(terms) + 8),
        min(size, 12) / 6,
        min(size, 24) / 12,
        max(0, size - 35) / 20,
        candidate.result is not None,
        "%" in text,
        text.endswith("!"),
        ":" in text[:30],
        "_" in text or "()" in text or "::" in text or " --" in text,
        len(terms & _SYMBOLS) > 1,
    ]


def as_thesis(article: Article, candidate: Candidate) -> float:
    return load_weights().thesis.score(traits(article, candidate, article.title_terms), tokens(candidate))


def score(article: Article, candidates: list[Candidate], thesis: Candidate) -> None:
    weights, known = load_weights(), (article.title_terms | thesis.terms) - FUNCTION_WORDS
    for each in candidates:
        described = traits(article, each, known), tokens(each)
        each.worth, each.alone = weights.worth.score(*described), weights.alone.score(*described)
