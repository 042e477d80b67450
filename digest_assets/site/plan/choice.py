"""Which posts come first."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from heapq import nlargest

from digest_assets.site.queries.posts import Columns

DAY = 86_400
# A company has at most this many of any run of cards, while others have posts nearly as new.
_MOST_IN_RUN, _RUN, _SPREAD_DAYS = 2, 10, 90
_BEST = 5
# A post of this merit or more stays ahead of a worthless one that is this many days newer.
_NOTABLE, _FRESH_DAYS = 0.5, 14


def notable_first(posts: Iterable[int], columns: Columns) -> list[int]:
    """Newest first, but merit keeps a post fresh for longer."""
    seconds, merit = columns.seconds, columns.merit
    return sorted(posts, key=lambda post: -seconds[post] - min(1, merit[post] / _NOTABLE) * _FRESH_DAYS * DAY)


def spread(posts: Iterable[int], count: int, columns: Columns) -> list[int]:
    """The first `count`, except that a company that has had its share waits behind posts a little older."""
    waiting, company, seconds = list(posts), columns.company, columns.seconds
    chosen: list[int] = []
    while waiting and len(chosen) < count:
        recent = [company[post] for post in chosen[1 - _RUN :]]
        oldest, best, fewest = seconds[waiting[0]] - _SPREAD_DAYS * DAY, 0, _RUN
        for place, post in enumerate(waiting):
            if seconds[post] < oldest:
                break
            if (shown := recent.count(company[post])) < fewest:
                best, fewest = place, shown
                if shown < _MOST_IN_RUN:
                    break
        chosen.append(waiting.pop(best))
    return chosen


def best_of(posts: Sequence[int], columns: Columns) -> list[int]:
    """The highest in merit, with two at most from one company. A short listing has no need of them."""
    leading = list(filter(columns.leads.__getitem__, posts))
    if len(leading) < 2 * _BEST:
        return []
    shown: Counter[int] = Counter()
    best = []
    for post in nlargest(4 * _BEST, leading, key=columns.merit.__getitem__):
        shown[columns.company[post]] += 1
        if shown[columns.company[post]] <= 2:
            best.append(post)
    return best[:_BEST]


def among(wanted: Iterable[int], posts: Sequence[int]) -> list[int]:
    return [post for post in wanted if (place := bisect_left(posts, post)) < len(posts) and posts[place] == post]
