"""Which posts come first."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from digest_assets.site.queries.posts import Columns

DAY = 86_400
# A company has at most this many of any run of cards, while others have posts nearly as new.
_MOST_IN_RUN, _RUN, _SPREAD_DAYS = 2, 10, 90
_BEST = 5
# A post of this merit or more stays ahead of a worthless one that is this many days newer.
_NOTABLE, _FRESH_DAYS = 0.5, 14
# What a post gains for each further company that covers its event.
_BREADTH_MERIT, _BREADTH_DAYS = 0.15, 3
COVERAGE_SHOWN = 9  # a card names the posts in so many of its event's places


def notable_first(posts: Iterable[int], columns: Columns) -> list[int]:
    """Newest first, but merit and wide coverage keep a post fresh for longer."""
    seconds, merit, breadth = columns.seconds, columns.merit, columns.breadth

    def fresh_until(post: int) -> float:
        return seconds[post] + (min(1, merit[post] / _NOTABLE) * _FRESH_DAYS + breadth[post] * _BREADTH_DAYS) * DAY

    return sorted(posts, key=fresh_until, reverse=True)


def one_per_event(posts: Sequence[int], columns: Columns, told: Iterable[int] = ()) -> list[int]:
    """In their order, with only the best post of each event, and none on the events of the posts in `told`."""
    event = columns.event
    in_events = sorted(filter(event.__getitem__, posts), key=columns.place.__getitem__, reverse=True)
    best = {event[post]: post for post in (*in_events, *told)}
    return [post for post in posts if not event[post] or best[event[post]] == post]


def covered_by(cards: Iterable[int], posts: Iterable[int], columns: Columns) -> set[int]:
    """The posts that these cards name under "Also covered by"."""
    events = {columns.event[card] for card in cards} - {0}
    return {post for post in posts if columns.event[post] in events and columns.place[post] <= COVERAGE_SHOWN}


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
    """The highest in merit and coverage, two at most from one company. A short listing has no need of them."""
    leading = np.compress(np.asarray(columns.leads).take(posts), posts).astype(int)
    if in_events := leading[np.asarray(columns.event)[leading] != 0].tolist():
        leading = leading[~np.isin(leading, list(set(in_events).difference(one_per_event(in_events, columns))))]
    if len(leading) < 2 * _BEST:
        return []
    worth = np.asarray(columns.merit)[leading] + np.asarray(columns.breadth)[leading] * _BREADTH_MERIT
    shown: Counter[int] = Counter()
    best = []
    for post in leading[np.argsort(-worth, kind="stable")[: 4 * _BEST]].tolist():
        shown[columns.company[post]] += 1
        if shown[columns.company[post]] <= 2:
            best.append(post)
    return best[:_BEST]


def among(wanted: Iterable[int], posts: Sequence[int]) -> list[int]:
    return [post for post in wanted if (place := bisect_left(posts, post)) < len(posts) and posts[place] == post]
