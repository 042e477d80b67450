"""Which items of a feed's document are entries that it has carried before."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from digest_assets.articles.identity.fingerprints import similar

EARLIEST_BELIEVABLE = datetime(1990, 1, 1)
CLOCK_SLACK = timedelta(days=2)  # a wrong zone or a post scheduled for tomorrow

GUID, LINK, TITLE, DATE, TEXT = range(5)
_WEIGHTS = (5, 4, 3, 1, 2)
_FEWEST_REBUILT = 3
_CROWD = 16  # more entries than this under one key are not compared one by one

Key = tuple[object, ...]


class Marks(NamedTuple):
    """The five fields that can agree, and what decides a doubtful case."""

    guid: str
    link_key: str
    title_key: str
    stated_at: datetime | None
    text_hash: str
    excerpt: str = ""


def believable(stated: datetime | None, now: datetime) -> datetime | None:
    return stated if stated and EARLIEST_BELIEVABLE <= stated <= now + CLOCK_SLACK else None


def is_home_page(link_key: str) -> bool:
    return not any(mark in link_key.rstrip("/") for mark in "/?#")


def distinct_items(items: Sequence[Marks]) -> list[int]:
    """Positions of the items that are not repeats: link, title and date agree, or else nothing at all differs."""
    titles_per_link = Counter(link for link, _ in {(item.link_key, item.title_key) for item in items})
    first: dict[Key, int] = {}
    for position, item in enumerate(items):
        key: Key = (item.link_key, item.title_key, item.stated_at)
        if not (item.title_key and _is_dated(item)) or is_home_page(item.link_key):
            key = (*key, item.text_hash, item.link_key or item.guid)
        elif titles_per_link[item.link_key] > 1:  # one page for all notices: two may share a title and a day
            key = (*key, item.text_hash)
        first.setdefault(key, position)
    return list(first.values())


def match_items(items: Sequence[Marks], known: Sequence[Marks]) -> dict[int, int]:
    """Item position to known position: one to one, best agreement first."""
    if not known:
        return {}
    matches = _unchanged(items, known)
    if len(matches) == len(items):
        return matches
    taken = set(matches.values())
    shared = _shared_values(items, known)
    index: defaultdict[Key, list[int]] = defaultdict(list)
    for candidate in reversed(range(len(known))):
        if candidate not in taken:
            for key in _lookup_keys(known[candidate], shared):
                index[key].append(candidate)
    lookups = {
        position: [index[key] for key in _lookup_keys(item, shared) if key in index]
        for position, item in enumerate(items)
        if position not in matches
    }

    ranked = [
        (rank, position, candidate)
        for position, groups in lookups.items()
        for candidate in {found for group in groups if len(group) <= _CROWD for found in group}
        if (rank := _rank(items[position], known[candidate], shared))
    ]
    for _, position, candidate in sorted(ranked):
        if position not in matches and candidate not in taken:
            matches[position] = candidate
            taken.add(candidate)
    # Nothing tells the rest of a crowd apart, so they pair off in order instead of each with each.
    for position, groups in lookups.items():
        for group in groups:
            while group and group[-1] in taken:
                group.pop()
            if position not in matches and group and _rank(items[position], known[group[-1]], shared):
                matches[position] = group.pop()
                taken.add(matches[position])
    return matches | _rebuilt(items, known, matches) if len(matches) < len(items) else matches


def _unchanged(items: Sequence[Marks], known: Sequence[Marks]) -> dict[int, int]:
    """Those that agree in all five fields, as most do."""
    free: defaultdict[Key, list[int]] = defaultdict(list)
    for candidate in reversed(range(len(known))):
        free[known[candidate][:5]].append(candidate)
    return {position: same.pop() for position, item in enumerate(items) if (same := free.get(item[:5]))}


def _rank(item: Marks, entry: Marks, shared: set[Key]) -> tuple[int, int, int] | None:
    """Lower is better; None where they are not one entry."""
    equal = {field for field in range(5) if item[field] and item[field] == entry[field]}
    agreed = {field for field in equal if (field, item[field]) not in shared}
    if not _same_entry(item, entry, equal, agreed, shared):
        return None
    return -len(agreed), -len(equal), -sum(_WEIGHTS[field] for field in equal)


def _rebuilt(items: Sequence[Marks], known: Sequence[Marks], matches: dict[int, int]) -> dict[int, int]:
    """One title and text under a new date is a series' next issue; most of a feed at once is a rebuilt site."""
    taken = set(matches.values())
    free: defaultdict[Key, list[int]] = defaultdict(list)
    for candidate in reversed(range(len(known))):
        if candidate not in taken:
            free[_wording(known[candidate])].append(candidate)
    found = {
        position: free[_wording(item)].pop()
        for position, item in enumerate(items)
        if position not in matches and all(_wording(item)) and free[_wording(item)]
    }
    redated = sum(items[position].stated_at != known[candidate].stated_at for position, candidate in matches.items())
    changed = redated + len({_wording(items[position]) for position in found})
    return found if changed >= max(_FEWEST_REBUILT, len(items) / 2) else {}


def _wording(marks: Marks) -> Key:
    return marks.title_key, marks.text_hash or marks.link_key


def _is_dated(marks: Marks) -> bool:
    """Generators write year 1 or 1970 for a post without a date."""
    return marks.stated_at is not None and marks.stated_at >= EARLIEST_BELIEVABLE


def _shared_values(items: Sequence[Marks], known: Sequence[Marks]) -> set[Key]:
    """Values that several entries have, and that therefore identify none. Also pairs of title and date."""
    shared: set[Key] = {(LINK, item.link_key) for item in items if is_home_page(item.link_key)}
    for group in (items, known):
        for field in range(5):
            shared |= {(field, value) for value, times in Counter(m[field] for m in group).items() if times > 1}
        shared |= {pair for pair, times in Counter((m.title_key, m.stated_at) for m in group).items() if times > 1}
    return shared


def _lookup_keys(marks: Marks, shared: set[Key]) -> list[Key]:
    """Keys under which any two matching entries meet, without pairing all those that share a value."""
    keys: list[Key] = [
        (field, marks[field]) for field in (GUID, LINK, TEXT) if marks[field] and (field, marks[field]) not in shared
    ]
    heading = (marks.title_key, marks.stated_at)
    if heading not in shared:
        return [*keys, heading]
    keys.append((*heading, marks.link_key, marks.text_hash))
    return [*keys, (*heading, marks.text_hash)] if marks.text_hash and marks.stated_at else keys


def _same_entry(item: Marks, entry: Marks, equal: set[int], agreed: set[int], shared: set[Key]) -> bool:
    dated = DATE in equal and _is_dated(item)
    if {TITLE, DATE, TEXT} <= equal or (dated and TITLE in equal and (item.title_key, item.stated_at) not in shared):
        return True
    # What makes a repeat within one document makes one across polls, shared or empty as the fields may be.
    if item[LINK:TEXT] == entry[LINK:TEXT] and (
        item.text_hash == entry.text_hash or similar(item.excerpt, entry.excerpt)
    ):
        return True
    if not agreed & {GUID, LINK}:
        return dated and TEXT in agreed
    # A recurring title or teaser still counts beside a GUID or link of the entry's own.
    if {GUID, LINK} <= agreed or equal & {TITLE, TEXT}:
        return True
    # Links are reused, and so are GUIDs that number a feed's items, so a date beside one must be telling.
    if GUID in agreed and dated and DATE in agreed:
        return True
    return DATE in equal and (similar(item.title_key, entry.title_key) or similar(item.excerpt, entry.excerpt))
