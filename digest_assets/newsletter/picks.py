"""Chooses the articles of a weekly issue."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from digest_assets.text.words import FUNCTION_WORDS, stem

_ALIKE = 0.33
_TITLE_WEIGHT = 2
_WORD = re.compile(r"\w+(?:[.-]\d+)*")
# Kimi K3, Qwen3.5, DeepSeek-V4, PostgreSQL 18; but not 2026, 10x or 40%.
_VERSIONED_NAME = re.compile(r"\b([A-Za-z]{3,})[ -]?([A-Za-z]?\d{1,2}(?:\.\d+)?)(?![\w%]|,\d|\.\d+[x%])")
_COUNTING_WORDS = FUNCTION_WORDS | {"part", "day", "week", "top", "step", "episode", "chapter", "issue", "phase"}
MOST, PER_COMPANY = 12, 2
# As a share of the publication's highest merit, which is near 1 unless all its feeds carry teasers.
MERIT_FLOOR = 0.5
# What a story loses for each one in the issue already that has its company, or its main topic.
_SAME_COMPANY, _SAME_TOPIC = 0.08, 0.04
# And for being a later part of a series, which most readers have not begun.
_LATER_PART, _SEQUEL = 0.1, re.compile(r"\b(?:part|pt\.?) (?:[2-9]|\d\d|two|three|four|five|ii+|iv)\b", re.IGNORECASE)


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


class Contender(NamedTuple):
    article_id: str
    company: str
    title: str
    overview: str
    merit: float
    kind: str = "engineering"
    topics: Sequence[str] = ()  # the strongest first
    cites: Sequence[str] = ()  # ids of the articles that it links to
    pinned: bool = False
    in_scope: bool = True
    in_language: bool = True
    undated: bool = False
    dropped: bool = False
    added: bool = False
    in_other_issue: bool = False


def objection(contender: Contender, best_merit: float = 1.0) -> str:
    """Why an article cannot be picked; "" where it can. A pin answers the objections that are matters of taste."""
    firm = {
        "undated": contender.undated,
        "outside the publication's scope": not contender.in_scope,
        "dropped by the editor": contender.dropped,
        "in another issue": contender.in_other_issue,
    }
    of_taste = {
        "corporate": contender.kind == "corporate",
        "off-topic": contender.kind == "offtopic",
        "without text": not contender.overview,
        "in another language": not contender.in_language,
        "of too little merit": contender.merit < MERIT_FLOOR * best_merit,
    }
    return next((reason for reason, holds in (firm if contender.pinned else firm | of_taste).items() if holds), "")


def pick_stories(contenders: Sequence[Contender], best_merit: float = 1.0) -> list[str]:
    """Best first, around those that the editor added. A thin week makes a short issue."""
    matcher = StoryMatcher({c.article_id: (c.title, c.overview, c.cites) for c in contenders})
    issue = [c for c in contenders if c.added]
    left = [c for c in contenders if not objection(c, best_merit)]
    picked: list[str] = []

    def worth(contender: Contender) -> tuple[bool, float, str]:
        others = [story for story in issue if story is not contender]
        topics = Counter(topic for story in others for topic in story.topics[:2])
        repeats = sum(topics[topic] for topic in contender.topics[:2]) / 2
        colleagues = sum(story.company == contender.company for story in others)
        marked_down = _SAME_TOPIC * repeats + _SAME_COMPANY * colleagues
        marked_down += _LATER_PART * bool(_SEQUEL.search(contender.title))
        return contender.pinned, contender.merit - marked_down, contender.article_id

    def has_room(contender: Contender) -> bool:
        return contender.added or (
            len(issue) < MOST
            and sum(story.company == contender.company for story in issue) < PER_COMPANY
            and (contender.pinned or not any(matcher.same(contender.article_id, s.article_id) for s in issue))
        )

    while left := list(filter(has_room, left)):
        left.remove(best := max(left, key=worth))
        picked.append(best.article_id)
        issue += [] if best.added else [best]
    return picked
