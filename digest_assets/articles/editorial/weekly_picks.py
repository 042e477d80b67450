"""Chooses the articles of a weekly issue."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

FEWEST, MOST, PER_COMPANY = 10, 15, 2
_KIND_MERIT = {"article": 1.0, "tutorial": 0.9, "comparison": 0.9, "opinion": 0.6, "release": 0.3, "news": 0.1}


class Contender(NamedTuple):
    article_id: str
    company: str
    topics: Sequence[str]  # the strongest first
    content_type: str
    language: str
    word_count: int
    source_count: int
    has_overview: bool
    pinned: bool
    in_week: bool  # else from the weeks before, to fill a thin one


def pick_stories(contenders: Sequence[Contender]) -> list[str]:
    """Greedily by merit, marking down topics and companies that the issue has already."""
    if not any(contender.in_week for contender in contenders):
        return []
    picked: list[str] = []
    companies: Counter[str] = Counter()
    topics: Counter[str] = Counter()

    languages = Counter(contender.language for contender in contenders if contender.language != "und")
    usual = {"und", *(language for language, _ in languages.most_common(1))}

    def worth(contender: Contender) -> tuple[float, str]:
        repeats = sum(topics[topic] / rank for rank, topic in enumerate(contender.topics[:3], start=1))
        marked_down = 0.8 * repeats + 0.5 * companies[contender.company] + 5 * (contender.language not in usual)
        return _merit(contender) - marked_down, contender.article_id

    # An article with no topic is likely not about engineering, so it only helps to reach the fewest.
    wanted = [c for c in contenders if c.in_week and (c.topics or c.pinned)]
    spare = [c for c in contenders if c.in_week and not (c.topics or c.pinned)]
    earlier = [c for c in contenders if not c.in_week]
    for left, limit in ((wanted, MOST), (spare, FEWEST), (earlier, FEWEST)):
        while len(picked) < limit and (left := [c for c in left if companies[c.company] < PER_COMPANY]):
            best = max(left, key=worth)
            left.remove(best)
            picked.append(best.article_id)
            companies[best.company] += 1
            topics.update(best.topics[:2])
    return picked


def _merit(contender: Contender) -> float:
    depth = min(math.log10(contender.word_count + 1) / 3, 1.0)
    carried = 0.3 * min(contender.source_count - 1, 3)
    basics = 100 * contender.pinned + 20 * bool(contender.topics) + 3 * contender.has_overview
    return basics + _KIND_MERIT.get(contender.content_type, 0.5) + depth + carried
