"""Scores an article with the weights that scripts/fit_judgment.py fitted.

The words give a first opinion. That, the shape of the text and the source's record each add log-odds to every
output. The record is added in article_scores.sql, since it depends on other articles.
"""

import json
from collections.abc import Collection, Sequence
from functools import cache
from itertools import repeat
from operator import mul
from pathlib import Path
from typing import Any, NamedTuple

from digest_assets.articles.judgment.features import FIELDS, SHAPES, Features

KINDS = ("engineering", "release", "corporate", "offtopic")
OUTPUTS = (*KINDS, "worth")
WORDS_FILE, MIXING_FILE = (Path(__file__).with_name(name) for name in ("words.tsv", "mixing.json"))
UNIT = 1000  # weights and scores are whole thousandths, so that no sum depends on its order
TEASER_LEAN = 1.5  # how much more a teaser leans on its source's record
_LEAST_WORDS = (8, 20, 100)  # by field: keeps a few words from speaking as loudly as many
_WORDS_SHOWN = 5
# A word's five weights are lanes of one integer, so that one `sum` adds them all.
_LANE = 32
_SHIFTS = range(0, _LANE * len(OUTPUTS), _LANE)
_ZERO = 1 << (_LANE - 1)
_ZEROS = sum(_ZERO << shift for shift in _SHIFTS)


class Scores(NamedTuple):
    own: list[int]  # by OUTPUTS: log-odds from the article alone
    vote: list[int]  # what it adds to its source's record
    lean: float  # how far it follows that record
    traits: str  # the SHAPES that it clearly has


def loudness(words: int, field: int) -> float:
    return float((words + _LEAST_WORDS[field]) ** -0.5)


def score(seen: Features) -> Scores:
    opinion = [0.0] * len(OUTPUTS)
    for field, (weights, words) in enumerate(zip(_word_weights(), seen.words, strict=True)):
        volume, summed = loudness(len(words), field), _lanes(sum(map(weights.get, words, repeat(0))))
        opinion = [so_far + volume * lane for so_far, lane in zip(opinion, summed, strict=True)]
    mixing = _mixing()
    return Scores(
        [
            round(_dot(words, opinion) + UNIT * (_dot(shapes, seen.shape) + base))
            for words, shapes, base in zip(mixing["words"], mixing["shapes"], mixing["base"], strict=True)
        ],
        [round(_dot(record, opinion)) for record in mixing["record"]],
        TEASER_LEAN if seen.shape[SHAPES.index("only a teaser")] else 1.0,
        ",".join([name for name, value in zip(SHAPES, seen.shape, strict=True) if value > 0.7]),
    )


def evidence(seen: Features, traits: Collection[str], output: str) -> list[str]:
    """The words, in quotes, and the traits that speak most for an output."""
    mixing, at = _mixing(), OUTPUTS.index(output)
    pulls: dict[str, float] = {}
    for field, (weights, words) in enumerate(zip(_word_weights(), seen.words, strict=True)):
        for word in sorted(weights.keys() & words):
            pull = loudness(len(words), field) * _dot(mixing["words"][at], _lanes(weights[word]))
            shown = f'"{word.removeprefix("^ ")}"'
            pulls[shown] = pulls.get(shown, 0) + pull
    strongest = sorted(pulls, key=pulls.__getitem__, reverse=True)[:_WORDS_SHOWN]
    shapes = dict(zip(SHAPES, mixing["shapes"][at], strict=True))
    # These mark what is missing, and only make up for the shapes that it lacks.
    shapes["only a teaser"] = shapes["no text"] = shapes["a long title"] = 0
    return [word for word in strongest if pulls[word] > 0] + [name for name in traits if shapes.get(name, 0) > 0.15]


@cache
def _word_weights() -> list[dict[str, int]]:
    fields: dict[str, dict[str, int]] = {name: {} for name in FIELDS}
    for line in WORDS_FILE.read_text("utf-8").split("\n")[1:-1]:
        field, word, a, b, c, d, e = line.split("\t")
        fields[field][word] = int(a) + (int(b) + (int(c) + (int(d) + (int(e) << _LANE) << _LANE) << _LANE) << _LANE)
    return list(fields.values())


@cache
def _mixing() -> Any:
    return json.loads(MIXING_FILE.read_text())


def _lanes(packed: int) -> list[int]:
    packed += _ZEROS
    return [(packed >> shift) % (2 * _ZERO) - _ZERO for shift in _SHIFTS]


def _dot(these: Sequence[float], those: Sequence[float]) -> float:
    return float(sum(map(mul, these, those)))
