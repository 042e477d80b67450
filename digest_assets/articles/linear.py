"""Linear models, and the file that holds one.

The file is tab-separated: `feature` and the outputs' names, then a feature and its weights on each line.
Sums are taken in whole numbers, so that no score depends on their order, on the batch or on the processor.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import repeat
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from digest_assets.text.tokens import Array, Tokens, WordFact

_WEIGHT_UNIT = 1000
_VALUE_UNIT = 10_000


class Linear:
    """Every score is an array with a row for each thing scored and a column for each output."""

    def __init__(self, outputs: Sequence[str], features: Sequence[str], weights: ArrayLike) -> None:
        self.outputs = tuple(outputs)
        self._rows = dict(zip(features, range(1, len(features) + 1), strict=True))
        self._weights = np.zeros((len(features) + 1, len(outputs)), np.int64)
        self._weights[1:] = _whole(weights, _WEIGHT_UNIT).reshape(-1, len(outputs))
        self._by_word: dict[object, WordFact] = {}

    @staticmethod
    @cache
    def load(path: Path) -> "Linear":
        head, *lines = path.read_text("utf-8").rstrip("\n").split("\n")
        outputs = head.split("\t")[1:]
        weights = np.loadtxt(lines, delimiter="\t", comments=None, usecols=range(1, len(outputs) + 1))
        return Linear(outputs, [line[: line.index("\t")] for line in lines], weights)

    def save(self, path: Path) -> None:
        weights = (self._weights[1:] / _WEIGHT_UNIT).tolist()
        lines = [[name, *map("{:g}".format, row)] for name, row in zip(self._rows, weights, strict=True)]
        path.write_text("".join("\t".join(line) + "\n" for line in [["feature", *self.outputs], *lines]), "utf-8")

    def row(self, feature: str) -> int:
        """Where a feature's weights are. An unknown one has row 0, which weighs nothing."""
        return self._rows.get(feature, 0)

    def rows(self, features: Iterable[str]) -> Array:
        return np.fromiter(map(self._rows.get, features, repeat(0)), np.intp)

    def weights(self, features: Iterable[str]) -> Array:
        return self._weights[self.rows(features)] / _WEIGHT_UNIT

    def dense(self, columns: Mapping[str, ArrayLike], classes: Sequence[str] = ("",), chosen: ArrayLike = 0) -> Array:
        """Scores things that all have a value for each named feature. A `{}` in a name is the thing's chosen class."""
        values = _whole(np.array(list(columns.values()), float), _VALUE_UNIT)
        weights = np.array([self._weights[self.rows(name.format(each) for name in columns)] for each in classes])
        terms = values.T[:, None, :] @ weights[np.asarray(chosen)]
        scores: Array = terms[:, 0] / (_WEIGHT_UNIT * _VALUE_UNIT)
        return scores

    def sparse(self, rows: Array, owners: Array, count: int) -> Array:
        """Scores `count` things: thing `owners[i]` has the feature in `rows[i]`."""
        return _summed(self._weights.take(rows, axis=0), owners, count) / _WEIGHT_UNIT

    def by_word(
        self, features_of: Callable[[str], Iterable[str]], words: Tokens, owners: Array, count: int, values: Array
    ) -> Array:
        """Thing `owners[i]` has the features of `words[i]`, with the value `values[i]`. A word is weighed only once."""
        if features_of not in self._by_word:
            columns = [column.__getitem__ for column in self._weights.T.tolist()]

            def weigh(word: str) -> list[int]:
                rows = list(filter(None, map(self._rows.get, features_of(word))))
                return [sum(map(column, rows)) for column in columns]

            self._by_word[features_of] = WordFact(weigh, (np.int64, (len(columns),)))
        terms = self._by_word[features_of](words) * _whole(values, _VALUE_UNIT)[:, None]
        return _summed(terms, owners, count) / (_WEIGHT_UNIT * _VALUE_UNIT)


def _summed(terms: Array, owners: Array, count: int) -> Array:
    return np.stack([np.bincount(owners, each, count) for each in terms.T], axis=1)


def _whole(values: ArrayLike, unit: int) -> Array:
    whole: Array = np.rint(np.asarray(values, float) * unit).astype(np.int64)
    return whole
