"""Scores articles with the weights that scripts/fit_judgment.py fitted.

The words give a first opinion. That, the shape of the text and the source's record each add log-odds to every
output. The record is added in article_scores.sql, since it depends on other articles.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache
from itertools import chain, compress
from pathlib import Path

import numpy as np

from digest_assets.articles.batch import Batch
from digest_assets.articles.judgment.features import features
from digest_assets.articles.linear import Linear
from digest_assets.records import KINDS, Document
from digest_assets.text.tokens import WordFact
from digest_assets.warehouse.connection import Row

# A model for each field gives its words' opinion on each output. The model `mixing` gives the same outputs from those
# opinions and the shapes, and then each again as the article's vote in its source's record.
WEIGHTS = Path(__file__).with_name("weights")
OUTPUTS = (*KINDS, "worth")
TEASER_LEAN = 1.5  # how much more a teaser leans on its source's record
_WORDS_SHOWN = 5


def _model(name: str) -> Linear:
    return Linear.load(WEIGHTS / f"{name}.tsv")


@cache
def _rows(field: str) -> WordFact:
    return WordFact(_model(field).row, np.int32)


def score(documents: Sequence[Document]) -> list[Row]:
    """The columns of tables.sql. Log-odds are in whole thousandths, so that no sum of them depends on its order."""
    fields, shapes = features(Batch.of(documents))
    opinions = np.zeros((len(documents), len(OUTPUTS)))
    for name, (words, pairs, loudness) in fields.items():
        rows = np.r_[_rows(name)(words), _model(name).rows(chain.from_iterable(pairs))]
        owners = np.r_[words.line, np.arange(len(pairs)).repeat(list(map(len, pairs)))]
        opinions += loudness[:, None] * _model(name).sparse(rows, owners, len(documents))
    inputs = {f"opinion:{output}": values for output, values in zip(OUTPUTS, opinions.T, strict=True)}
    scores = _model("mixing").dense(inputs | shapes | {"base": np.ones(len(documents))})
    own, votes = np.hsplit(np.rint(1000 * scores).astype(int), 2)
    leans = np.where(shapes["only a teaser"], TEASER_LEAN, 1)
    traits = [",".join(compress(shapes, row)) for row in (np.array(list(shapes.values())).T > 0.7).tolist()]
    columns = zip(own.tolist(), votes.tolist(), leans.tolist(), traits, strict=True)
    return [{"own": own, "vote": vote, "lean": lean, "traits": traits} for own, vote, lean, traits in columns]


def evidence(document: Document, traits: Collection[str], output: str) -> list[str]:
    """The words, in quotes, and the traits that speak most for an output."""
    mixing, column = _model("mixing"), OUTPUTS.index(output)
    mix = mixing.weights(f"opinion:{each}" for each in OUTPUTS)[:, column]
    pulls: dict[str, float] = defaultdict(float)
    for name, (tokens, [pairs], [loudness]) in features(Batch([document])).fields.items():
        for word in sorted([*tokens.words(), *pairs]):
            pulls[f'"{word.removeprefix("^ ")}"'] += loudness * _model(name).weights([word])[0] @ mix
    strongest = sorted(pulls, key=pulls.__getitem__, reverse=True)[:_WORDS_SHOWN]
    # These mark what is missing, and only make up for the shapes that it lacks.
    shown = [name for name in traits if name not in ("only a teaser", "no text", "a long title")]
    return [word for word in strongest if pulls[word] > 0] + [*compress(shown, mixing.weights(shown)[:, column] > 0.15)]
