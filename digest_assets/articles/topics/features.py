"""Describes an article's evidence for each topic in numbers, and weighs them as scripts/fit_topics.py fitted."""

import json
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from functools import cache
from math import log1p
from pathlib import Path
from typing import NamedTuple

from digest_assets.articles.topics.address import AddressTerm, Clue
from digest_assets.articles.topics.evidence import BODY, LEAD, LEAD_LENGTH, TITLE, Mention, Reading
from digest_assets.articles.topics.lineage import Lineage
from digest_assets.articles.topics.meaning import meant_topics
from digest_assets.articles.topics.senses import Sense
from digest_assets.articles.topics.terms import Kind

MENTIONS_IN_A_TITLE = 5
COMMON_WORD_SHARE = 0.5  # what "agent" counts for beside "AI agent"
_TITLE_FEATURES = {Kind.KEYWORD: "title_keyword", Kind.PROPER: "title_name", Kind.COMMON: "title_word"}
_ADDRESS_FEATURES = {clue: f"address_{clue.name.lower()}" for clue in Clue}
WEIGHTS_FILE = Path(__file__).with_name("weights.json")
ENOUGH = 3.0  # points; one more multiplies the odds that a reader expects the topic by e
ENOUGH_ALONE = 2.2  # for the best topic of an article that would otherwise have none
CERTAIN = 4.0


@dataclass(slots=True)
class Candidate:
    topic_id: str
    address: AddressTerm | None = None
    category: str = ""
    mentions: list[Mention] = field(default_factory=list)  # without hints
    features: dict[str, float] = field(default_factory=dict)
    volume: float = 0  # its mentions, those in the title counting for more
    is_headline: bool = False
    points: float = 0


def candidates_of(
    reading: Reading, categories: Mapping[str, str], category_count: int, lineage: Lineage, incidental: Container[str]
) -> list[Candidate]:
    """The topics that the article mentions. `categories` gives the tag that speaks for a topic."""
    candidates = []
    for topic_id in meant_topics(reading, categories, lineage):
        candidate = Candidate(topic_id, reading.address.get(topic_id), categories.get(topic_id, ""))
        features = candidate.features
        _describe_text(candidate, reading)
        if candidate.category:
            features["category"] = 1
            features["other_categories"] = log1p(category_count - 1)
        if candidate.address:
            features[_ADDRESS_FEATURES[candidate.address.clue]] = 1
        if topic_id in incidental and not candidate.is_headline:
            features["incidental"] = 1
        candidates.append(candidate)
    _describe_company(candidates, lineage)
    return candidates


def _describe_text(candidate: Candidate, reading: Reading) -> None:
    """A subject comes up early, in prose and throughout; what an article passes over comes late, once or in lists."""
    features = candidate.features
    occurrences = 0.0
    hints = hint_terms = total = in_asides = last = 0
    first, is_listed, is_sure = reading.length, True, False
    for mention in reading.mentions.get(candidate.topic_id, ()):
        counts, kind = mention.counts, mention.term.kind
        in_text = counts[LEAD] + counts[BODY]
        if kind is Kind.HINT:
            hints, hint_terms = hints + in_text, hint_terms + 1
            if counts[TITLE]:
                features["title_hint"] = 1
            continue
        candidate.mentions.append(mention)
        if counts[TITLE]:
            features[_TITLE_FEATURES[kind]] = 1
            candidate.is_headline = True
        is_sure = is_sure or kind is Kind.KEYWORD or mention.sense >= Sense.LIKELY
        if in_text:
            occurrences += in_text * COMMON_WORD_SHARE if kind is Kind.COMMON else in_text
            total, in_asides = total + in_text, in_asides + mention.in_asides
            first, last = min(first, mention.first), max(last, mention.last)
            is_listed = is_listed and mention.is_listed
    candidate.volume = occurrences + MENTIONS_IN_A_TITLE * candidate.is_headline
    if hint_terms:
        features["hints"], features["hint_terms"] = log1p(hints), log1p(hint_terms)
    if total:
        features["mentions"] = log1p(occurrences)
        features["density"] = log1p(1000 * occurrences / (reading.length + LEAD_LENGTH))
        features["terms"] = log1p(len(candidate.mentions) - 1)
        features["spread"] = (last - first) / (reading.length + LEAD_LENGTH)
        features["sure_term"] = is_sure
        if not candidate.is_headline:
            features["lateness"] = log1p(first / LEAD_LENGTH)
            features["listed"] = is_listed
            features["in_asides"] = in_asides / total


def _describe_company(candidates: list[Candidate], lineage: Lineage) -> None:
    """Mentions of a topic's relatives speak for it, and mentions of other families against it."""
    of_children: dict[str, float] = {}
    of_family: dict[str, float] = {}
    headlined = set()
    for candidate in candidates:
        family = lineage.family[candidate.topic_id]
        of_family[family] = of_family.get(family, 0) + candidate.volume
        for ancestor in lineage.ancestors[candidate.topic_id]:
            of_children[ancestor] = of_children.get(ancestor, 0) + candidate.volume
        if candidate.is_headline:
            headlined.add(family)
    total, most = sum(of_family.values()), max((candidate.volume for candidate in candidates), default=0)
    for candidate in candidates:
        features, family = candidate.features, lineage.family[candidate.topic_id]
        features["children"] = log1p(of_children.get(candidate.topic_id, 0))
        features["rivals"] = log1p(max(0, total - of_family[family]))
        features["share_of_most"] = candidate.volume / (most + 1)
        if headlined and not candidate.is_headline:
            features["relative_in_title" if family in headlined else "rival_in_title"] = 1


class Weights(NamedTuple):
    start: float
    features: dict[str, float]
    topics: dict[str, float]  # how much more or less a mention of the topic means than one of any other


@cache
def load_weights() -> Weights:
    return Weights(**json.loads(WEIGHTS_FILE.read_bytes()))


def choose(candidates: list[Candidate], weights: Weights) -> list[Candidate]:
    """The topics with enough points, best first."""
    for candidate in candidates:
        points = weights.start + weights.topics.get(candidate.topic_id, 0)
        for name, value in candidate.features.items():
            points += weights.features[name] * value
        # An operator who adds a keyword can count on a title that holds it.
        candidate.points = max(points, CERTAIN) if "title_keyword" in candidate.features else points
    ranked = sorted(candidates, key=lambda candidate: (-candidate.points, candidate.topic_id))
    kept = [candidate for candidate in ranked if candidate.points >= ENOUGH]
    return kept or [best for best in ranked[:1] if best.points >= ENOUGH_ALONE]
