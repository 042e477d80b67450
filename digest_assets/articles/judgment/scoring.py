"""Scores an article with the weights that scripts/fit_judgment.py fitted.

The words give a first opinion. That, the shape of the text and the source's record each add log-odds to every
output. The record is added in article_scores.sql, since it depends on other articles.
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from digest_assets.articles.judgment.features import FIELDS, SHAPES, Features
from digest_assets.text.slugs import short_hash

if TYPE_CHECKING:
    from numpy.typing import NDArray

KINDS = ("engineering", "release", "corporate", "offtopic")
OUTPUTS = (*KINDS, "worth")
WORDS_FILE, MIXING_FILE = (Path(__file__).with_name(name) for name in ("words.tsv", "mixing.json"))
UNIT = 1000  # weights and scores are whole thousandths, so that no sum depends on its order
LEAST_WORDS = (6, 20, 100)  # by field: keeps a few words from speaking as loudly as many
TEASER_LEAN = 1.5  # how much more a teaser leans on its source's record
_RULES_VERSION = 1
_WORDS_SHOWN = 4


class Scores(NamedTuple):
    """Lists by OUTPUTS."""

    own: list[int]  # log-odds from the article alone
    vote: list[int]  # what it adds to its source's record
    lean: float  # how far it follows that record
    evidence: list[str]


class _Weights(NamedTuple):
    rows: tuple[dict[str, int], ...]  # by field: a word's row in `words`
    names: list[str]
    words: "NDArray[Any]"
    mixing: dict[str, "NDArray[Any]"]


@cache
def version() -> str:
    return short_hash(_RULES_VERSION, MIXING_FILE.read_text())


@cache
def _weights() -> _Weights:
    import numpy as np

    cells = [line.split("\t", 2) for line in WORDS_FILE.read_text("utf-8").splitlines()[1:]]
    rows = tuple({word: at for at, (field, word, _) in enumerate(cells) if field == name} for name in FIELDS)
    words = np.loadtxt([numbers for _, _, numbers in cells], np.int64)
    mixing = {name: np.array(values) for name, values in json.loads(MIXING_FILE.read_text()).items()}
    return _Weights(rows, [word for _, word, _ in cells], words, mixing)


def loudness(words: int, field: int) -> float:
    return float((words + LEAST_WORDS[field]) ** -0.5)


def score(seen: Features) -> Scores:
    import numpy as np

    weights = _weights()
    found = [
        sorted(map(rows.__getitem__, rows.keys() & words)) for rows, words in zip(weights.rows, seen.words, strict=True)
    ]
    places = [place for field in found for place in field]
    volume = np.repeat([loudness(len(field), at) for at, field in enumerate(found)], list(map(len, found)))
    opinions = weights.words[places] * volume[:, None]
    by_word = opinions @ weights.mixing["words"]
    by_shape = np.array(seen.shape)[:, None] * weights.mixing["shapes"] * UNIT
    own = by_word.sum(0) + by_shape.sum(0) + weights.mixing["base"] * UNIT
    vote = opinions.sum(0) @ weights.mixing["record"]
    names = [weights.names[place] for place in places]
    return Scores(
        own.round().astype(int).tolist(),
        vote.round().astype(int).tolist(),
        TEASER_LEAN if seen.shape[SHAPES.index("only a teaser")] else 1.0,
        _evidence(names, by_word, by_shape),
    )


def _evidence(names: Sequence[str], by_word: "NDArray[Any]", by_shape: "NDArray[Any]") -> list[str]:
    """What speaks most for each output."""
    strongest = (-by_word.T).argsort(kind="stable")[:, : _WORDS_SHOWN + 2].tolist()
    found = []
    for output, (places, shapes) in enumerate(zip(strongest, by_shape.T.tolist(), strict=True)):
        words = dict.fromkeys(f'"{names[place].lstrip("^ ")}"' for place in places if by_word[place, output] > 0)
        shaped = [name for name, weight in zip(SHAPES, shapes, strict=True) if weight > UNIT / 3]
        found.append(", ".join([*list(words)[:_WORDS_SHOWN], *shaped]))
    return found
