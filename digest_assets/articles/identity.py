"""Which items of a feed's document are entries that it has carried before."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from digest_assets.articles.fingerprints import similar

EARLIEST_BELIEVABLE = datetime(1990, 1, 1)
CLOCK_SLACK = timedelta(days=2)  # a wrong zone or a post scheduled for tomorrow

GUID, LINK, TITLE, DATE, TEXT = range(5)
_WEIGHTS = (5, 4, 3, 1, 2)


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
    first: dict[tuple[object, ...], int] = {}
    for position, item in enumerate(items):
        key = (item.link_key, item.title_key, item.stated_at)
        first.setdefault(key if all(key) else (*key, item.text_hash, item.link_key or item.guid), position)
    return list(first.values())


def match_items(items: Sequence[Marks], known: Sequence[Marks]) -> dict[int, int]:
    """Item position to known position: one to one, best agreement first."""
    if not known:
        return {}
    shared = _shared_values(items, known)
    index: defaultdict[tuple[object, ...], list[int]] = defaultdict(list)
    for position, entry in enumerate(known):
        for key in _lookup_keys(entry, shared):
            index[key].append(position)

    ranked, rebuilt = [], []
    for position, item in enumerate(items):
        for candidate in {found for key in _lookup_keys(item, shared) for found in index.get(key, ())}:
            entry = known[candidate]
            equal = {field for field in range(5) if item[field] and item[field] == entry[field]}
            agreed = {field for field in equal if (field, item[field]) not in shared}
            if _same_entry(item, entry, equal, agreed):
                ranked.append((-len(agreed), -len(equal), -sum(_WEIGHTS[f] for f in equal), position, candidate))
            elif {TITLE, TEXT} <= agreed:
                rebuilt.append((0, 0, 0, position, candidate))
    # One title and text under a new link and date is a series' next issue; most of a feed at once is a rebuilt site.
    if len(rebuilt) >= max(3, len(items) / 2):
        ranked += rebuilt

    matches: dict[int, int] = {}
    taken = set()
    for *_, position, candidate in sorted(ranked):
        if position not in matches and candidate not in taken:
            matches[position] = candidate
            taken.add(candidate)
    return matches


def _shared_values(items: Sequence[Marks], known: Sequence[Marks]) -> set[tuple[int, object]]:
    """Values that several entries have, and that therefore identify none."""
    shared: set[tuple[int, object]] = {(LINK, item.link_key) for item in items if is_home_page(item.link_key)}
    for group in (items, known):
        for field in (GUID, LINK, TITLE, TEXT):
            shared |= {(field, value) for value, times in Counter(m[field] for m in group).items() if times > 1}
    return shared


def _lookup_keys(marks: Marks, shared: set[tuple[int, object]]) -> list[tuple[object, ...]]:
    """Keys under which any two matching entries meet, without pairing all those that share a value."""
    keys: list[tuple[object, ...]] = [
        (field, marks[field]) for field in (GUID, LINK, TEXT) if marks[field] and (field, marks[field]) not in shared
    ]
    if marks.stated_at and marks.title_key:
        crowded = (TITLE, marks.title_key) in shared
        keys.append((marks.title_key, marks.stated_at, marks.text_hash if crowded else ""))
    if (TITLE, marks.title_key) in shared and (LINK, marks.link_key) in shared and not marks.stated_at:
        return [*keys, (marks.link_key, marks.title_key, marks.text_hash, None)]
    return [*keys, (marks.link_key, marks.title_key, marks.stated_at, None)]


def _same_entry(item: Marks, entry: Marks, equal: set[int], agreed: set[int]) -> bool:
    # What makes a repeat within one document makes one across polls, shared or empty as the fields may be.
    unmoved = item[LINK:TEXT] == entry[LINK:TEXT]
    if unmoved and (item.stated_at or item.text_hash == entry.text_hash or similar(item.excerpt, entry.excerpt)):
        return bool(item.title_key) or item.text_hash == entry.text_hash
    # A recurring title or teaser still counts beside a GUID or link of the entry's own.
    if agreed & {GUID, LINK}:
        agreed = agreed | (equal & {TITLE, TEXT})
    if {TITLE, DATE, TEXT} <= equal:
        return True
    if agreed == {LINK, DATE}:
        return similar(item.title_key, entry.title_key) or similar(item.excerpt, entry.excerpt)
    return len(agreed) >= 2 and agreed != {TITLE, TEXT}
