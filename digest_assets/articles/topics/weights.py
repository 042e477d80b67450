"""Weighs the evidence for each topic, by a logistic regression that scripts/fit_topics.py fits."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from digest_assets.articles.topics.features import Candidate

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
ENOUGH = 3.0  # points; one more multiplies the odds that a reader expects the topic by e
ENOUGH_ALONE = 2.2  # for the best topic of an article that would otherwise have none
CERTAIN = 4.0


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
