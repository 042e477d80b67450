"""Two linear models of a sentence: its worth in a summary, and how well it says what the post is about.

`scripts/fit_summaries.py` fits them to `labels/summary-sentences.jsonl` and writes `weights.json`.
"""

import json
import re
from bisect import bisect_left
from functools import cache
from math import log
from operator import mul
from pathlib import Path
from typing import NamedTuple

from digest_assets.articles.summaries.candidates import Article, Candidate
from digest_assets.text.words import FINITE_VERBS

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_NAME = re.compile(" [A-Z]")
_SYMBOLS = frozenset("bcefghjknpqruvwxyz012")


class Model(NamedTuple):
    traits: list[float]  # in the order of `traits()`
    words: dict[str, float]  # of `tokens()`

    def score(self, values: list[float], tokens: list[str]) -> float:
        return sum(map(mul, self.traits, values), sum(filter(None, map(self.words.get, tokens))))


class Weights(NamedTuple):
    worth: Model
    opener: Model
    rarity: dict[str, float]


@cache
def load_weights() -> Weights:
    stored = json.loads(WEIGHTS_FILE.read_bytes())
    return Weights(Model(**stored["worth"]), Model(**stored["opener"]), stored["rarity"])


def tokens(candidate: Candidate) -> list[str]:
    """Its words, and once more those that it opens with."""
    return [*candidate.terms, f"^{''.join(candidate.words[:1])}", f"^{' '.join(candidate.words[:2])}"]


def traits(article: Article, candidate: Candidate) -> list[float]:
    text, terms, size, at = candidate.text, candidate.terms, candidate.size, candidate.at
    blocks, places = article.reading.blocks, article.reading.places
    place, position = places[at], bisect_left(article.usable, at)
    block = blocks[place]
    weights = list(filter(None, map(article.weights.get, terms)))
    weight = sum(weights)
    shared = len(terms & article.title_terms)
    is_first = not at or places[at - 1] != place
    is_verbless = FINITE_VERBS.isdisjoint(terms) and "ed " not in text
    return [
        1.0,
        position == 0,
        3 / (3 + position),
        position / len(article.usable),
        at in article.closing,
        is_first,
        is_first and place > 0 and blocks[place - 1].kind == "heading",
        place > 0 and blocks[place - 1].kind == "code",
        block.kind != "paragraph",
        block.kind != "paragraph" and is_first and not text.startswith(("We ", "The ", "You ", "I ")),
        len(block.text) == len(text),
        is_verbless,
        is_verbless and len(block.text) == len(text),
        shared / (len(article.title_terms) + 1),
        not article.title_terms.isdisjoint(candidate.words[:6]),
        log(len(article.usable)) / 3,
        max(weights, default=0),
        min(weight, 6) / 3,
        weight * 5 / (len(terms) + 8),
        min(size, 24) / 12,
        max(0, size - 35) / 20,
        candidate.result is not None,
        "%" in text,
        text.endswith(("?", "？")),
        text.endswith("!"),
        ":" in text[:30],
        text[1:].islower(),
        min(len(_NAME.findall(text)), 6) / 3,
        place + 1 < len(blocks) and blocks[place + 1].kind == "code",
        text.startswith("The ") and not shared,
        len(terms & _SYMBOLS) > 1,
    ]


def score(article: Article, candidates: list[Candidate], openers: int) -> None:
    """Rounded, so that the order of a set cannot break a tie."""
    worth, opener, _ = load_weights()
    for number, candidate in enumerate(candidates):
        described = traits(article, candidate), tokens(candidate)
        candidate.worth = round(worth.score(*described), 6)
        if number < openers:
            candidate.as_opener = round(opener.score(*described), 6)
