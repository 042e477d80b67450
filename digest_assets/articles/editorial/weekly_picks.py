"""Chooses the articles of a weekly issue."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from digest_assets.articles.editorial.same_story import StoryMatcher

MOST, PER_COMPANY = 12, 2
# As a share of the publication's highest merit, which is near 1 unless all its feeds carry teasers.
MERIT_FLOOR = 0.5
# What a story loses for each one in the issue already that has its company, or its main topic.
_SAME_COMPANY, _SAME_TOPIC = 0.08, 0.04
# And for being a later part of a series, which most readers have not begun.
_LATER_PART, _SEQUEL = 0.1, re.compile(r"\b(?:part|pt\.?) (?:[2-9]|\d\d|two|three|four|five|ii+|iv)\b", re.IGNORECASE)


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
