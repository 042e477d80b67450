"""Linear models, and the file that holds one.

The file is tab-separated: `feature` and the outputs' names, then a feature and its weights on each line.
Sums are taken in whole numbers, so that no score depends on their order, on the batch or on the processor.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import repeat
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from digest_assets.text.tokens import Array

_WEIGHT_UNIT = 1000
_VALUE_UNIT = 10_000


class Linear:
    """Every score is an array with a row for each thing scored and a column for each output."""

    def __init__(self, outputs: Sequence[str], features: Sequence[str], weights: ArrayLike) -> None:
        self.outputs = tuple(outputs)
        self._rows = dict(zip(features, range(1, len(features) + 1), strict=True))
        self._weights = np.zeros((len(features) + 1, len(outputs)), np.int64)
        self._weights[1:] = _whole(weights, _WEIGHT_UNIT).reshape(-1, len(outputs))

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

    def dense(self, columns: Mapping[str, ArrayLike]) -> Array:
        """Scores things that all have a value for each named feature."""
        values = _whole(np.array(list(columns.values()), float), _VALUE_UNIT)
        scores: Array = values.T @ self._weights[self.rows(columns)] / (_WEIGHT_UNIT * _VALUE_UNIT)
        return scores

    def sparse(self, rows: Array, owners: Array, count: int, values: ArrayLike = 1) -> Array:
        """Scores `count` things: thing `owners[i]` has the feature in `rows[i]`, with the value `values[i]`."""
        terms = self._weights.take(rows, axis=0).T * _whole(values, _VALUE_UNIT)
        return np.stack([np.bincount(owners, each, count) for each in terms], axis=1) / (_WEIGHT_UNIT * _VALUE_UNIT)


def _whole(values: ArrayLike, unit: int) -> Array:
    whole: Array = np.rint(np.asarray(values, float) * unit).astype(np.int64)
    return whole
