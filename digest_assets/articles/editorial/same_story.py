"""Tells whether two different posts of one week cover the same story, such as one model's launch."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence

from digest_assets.text.words import FUNCTION_WORDS, stem

_ALIKE = 0.33
_TITLE_WEIGHT = 2
_WORD = re.compile(r"\w+(?:[.-]\d+)*")
# Kimi K3, Qwen3.5, DeepSeek-V4, PostgreSQL 18; but not 2026, 10x or 40%.
_VERSIONED_NAME = re.compile(r"\b([A-Za-z]{3,})[ -]?([A-Za-z]?\d{1,2}(?:\.\d+)?)(?![\w%]|,\d|\.\d+[x%])")
_COUNTING_WORDS = FUNCTION_WORDS | {"part", "day", "week", "top", "step", "episode", "chapter", "issue", "phase"}


class StoryMatcher:
    """Made from the week's posts, by id: each one's title, overview and the ids that it cites."""

    def __init__(self, posts: Mapping[str, tuple[str, str, Sequence[str]]]) -> None:
        counts = {key: Counter(_TITLE_WEIGHT * _terms(title) + _terms(text)) for key, (title, text, _) in posts.items()}
        spread = Counter(term for terms in counts.values() for term in terms)
        rarity = {term: math.log((len(posts) + 1) / (among - 0.5)) for term, among in spread.items()}
        self._weights = {key: {term: n * rarity[term] for term, n in terms.items()} for key, terms in counts.items()}
        self._lengths = {key: math.hypot(*weights.values()) or 1 for key, weights in self._weights.items()}
        self._names = {key: _versioned_names(title) for key, (title, _, _) in posts.items()}
        self._cites = {key: cites for key, (_, _, cites) in posts.items()}

    def same(self, one: str, other: str) -> bool:
        if self._names[one] & self._names[other]:
            return True
        # A link alone may be in passing, so it only lowers the bar.
        is_linked = one in self._cites[other] or other in self._cites[one]
        return self.likeness(one, other) >= (_ALIKE / 2 if is_linked else _ALIKE)

    def likeness(self, one: str, other: str) -> float:
        ours, theirs = self._weights[one], self._weights[other]
        shared = sum(weight * theirs[term] for term, weight in ours.items() if term in theirs)
        return shared / self._lengths[one] / self._lengths[other]


def _terms(text: str) -> list[str]:
    return [stem(word) for word in _WORD.findall(text.lower()) if word not in FUNCTION_WORDS]


def _versioned_names(title: str) -> set[str]:
    found = _VERSIONED_NAME.findall(title)
    return {(name + v).lower() for name, v in found if not name.islower() and name.lower() not in _COUNTING_WORDS}
