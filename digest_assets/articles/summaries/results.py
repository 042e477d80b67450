"""Finds the measured results that a sentence states: a before and after, a speed-up or a saving."""

import re
from typing import NamedTuple


class KeyFigure(NamedTuple):
    sentence: str
    value: float  # of a before and after, the after
    unit: str
    figure: str  # the sentence's own words


_GAIN = re.compile(
    r"(?:up to |about |over |nearly )?(?<![\w.,-])(\d+(?:\.\d+)?) ?(x|%) (?:faster|cheaper|smaller|speedup)\b"
)


def find_results(sentence: str) -> list[KeyFigure]:
    return [KeyFigure(sentence, float(found[1]), found[2], found[0]) for found in _GAIN.finditer(sentence)]
