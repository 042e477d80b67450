"""Every post of a listing as one line: by month, and for a topic by company."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate, groupby
from typing import NamedTuple

import numpy as np

from digest_assets.site.plan.catalogue import Catalogue, Listing
from digest_assets.site.render.links import numbered, under
from digest_assets.site.render.rows import Data, Page
from digest_assets.site.render.wording import MONTHS
from digest_assets.text.tokens import Array

ROWS_PER_PAGE = 400
UNDATED = 0
_COMPANIES_NAMED = 40

# A key, a label and the number of posts.
Section = tuple[str, str, int]


class Sheet(NamedTuple):
    path: str
    heading: str
    sections: Sequence[Section] = ()
    posts: Sequence[int] = ()  # of all its sections


@dataclass
class Archive:
    pages: list[Page] = field(default_factory=list)
    # Where each month or company is: its label, count, path and anchor.
    places: dict[int, Data] = field(default_factory=dict)
    # The pages in order of time, each with the number of the listing's posts up to its end.
    run: list[tuple[int, str]] = field(default_factory=list)


@cache
def month_key(month: int) -> str:
    return "undated" if month == UNDATED else f"{month // 12:04}-{month % 12 + 1:02}"


@cache
def month_label(month: int) -> str:
    return "Undated" if month == UNDATED else f"{MONTHS[month % 12]} {month // 12}"


def months_of(posts: Sequence[int], catalogue: Catalogue) -> dict[int, Sequence[int]]:
    months, start = {}, 0
    while start < len(posts):
        month = catalogue.columns.month[posts[start]]
        end = bisect_left(posts, catalogue.month_ends[month], start)
        months[month], start = posts[start:end], end
    return months


def by_month(listing: Listing, months: dict[int, Sequence[int]], facet: str = "archive") -> Archive:
    """One page if the months fit on it, else a page per year, else pages per month. Each leads on to the next."""
    archive, index = Archive(), under(listing.path, facet)
    sheets: list[Sheet] = []
    is_short = listing.total <= ROWS_PER_PAGE
    for year, group in groupby(months, key=lambda month: "" if is_short else month_key(month).partition("-")[0]):
        sections = {month: (month_key(month), month_label(month), len(months[month])) for month in group}
        if sum(count for *_, count in sections.values()) <= ROWS_PER_PAGE:
            path, posts = under(index, year) if year else index, [post for month in sections for post in months[month]]
            sheets.append(Sheet(path, year.capitalize(), list(sections.values()), posts))
            archive.places |= {month: _place(section, path, True) for month, section in sections.items()}
            continue
        for month, section in sections.items():
            archive.places[month] = _place(section, f"{index}/{section[0]}", False)
            sheets += _own_sheets(f"{index}/{section[0]}", section[1], months[month])
    directory = [{"key": month_key(month), **place} for month, place in archive.places.items()]
    if not is_short:
        archive.pages += _pages(listing, facet, [Sheet(index, "")], directory)
    archive.pages += _pages(listing, facet, sheets, directory if is_short else [])
    archive.run = list(zip(accumulate(len(each.posts) for each in sheets), (each.path for each in sheets), strict=True))
    return archive


def by_company(listing: Listing, posts: Sequence[int], catalogue: Catalogue) -> Archive:
    """Companies in alphabetical order, several to a page. One that fills a page has pages of its own."""
    archive, index = Archive(), f"{listing.path}/companies"
    pairs = np.sort(np.asarray(catalogue.columns.company).take(posts).astype(int) << 32 | posts)
    companies, starts, counts = np.unique(pairs >> 32, return_index=True, return_counts=True)
    ordered, is_shared = pairs & 0xFFFFFFFF, counts <= ROWS_PER_PAGE
    sections = [(*catalogue.companies[each], count) for each, count in np.c_[companies, counts].tolist()]
    paths = [""] * len(sections)
    for at in np.flatnonzero(~is_shared).tolist():
        paths[at], own = f"{listing.path}/company/{sections[at][0]}", ordered[starts[at] :][: counts[at]].data
        archive.pages += _pages(listing, "companies", list(_own_sheets(paths[at], sections[at][1], own)), [])
    # A long list leaves its first page to the counts, which every new post changes.
    sheets = [Sheet(index, "")] if listing.total > ROWS_PER_PAGE else []
    sharing, rest = np.flatnonzero(is_shared), ordered[is_shared.repeat(counts)].data
    for members in _filled(sharing, counts[sharing], catalogue.lots[companies[sharing]]):
        path, on_sheet, size = numbered(index, len(sheets) + 1), [sections[at] for at in members], counts[members].sum()
        sheets.append(Sheet(path, f"companies from {on_sheet[0][1]}" if sheets else "", on_sheet, rest[:size]))
        rest = rest[size:]
        for at in members:
            paths[at] = path
    largest = np.argsort(-counts, kind="stable")[: max(_COMPANIES_NAMED, len(sections) - len(sharing))].tolist()
    archive.places = {int(companies[at]): _place(sections[at], paths[at], is_shared[at]) for at in largest}
    archive.pages += _pages(listing, "companies", sheets, list(archive.places.values()))
    return archive


def _filled(items: Array, sizes: Array, lots: Array) -> Iterator[list[int]]:
    """Runs that fit a page. Each ends at the highest lot in its second half, so a new post seldom moves a break."""
    ends, start, before = sizes.cumsum(), 0, 0
    while start < len(items):
        half, end = ends.searchsorted([before + ROWS_PER_PAGE // 2, before + ROWS_PER_PAGE], "right")
        if half < end < len(items):
            end = half + lots[half:end].argmax() + 1
        yield items[start:end].tolist()
        start, before = end, ends[end - 1]


def _place(section: Section, path: str, shared: bool) -> Data:
    key, label, count = section
    return {"label": label, "count": count, "path": path, "anchor": f"#at-{key}" if shared else ""}


def _own_sheets(path: str, label: str, posts: Sequence[int]) -> Iterator[Sheet]:
    """Filled from the oldest, so that a new post changes the first page alone until that page splits."""
    later = max(0, (len(posts) - ROWS_PER_PAGE // 2) // ROWS_PER_PAGE)
    start = 0
    for page in range(1, later + 2):
        end = len(posts) - (later + 1 - page) * ROWS_PER_PAGE
        heading = label if page == 1 else f"{label}, page {page}"
        yield Sheet(numbered(path, page), heading, [("", "", end - start)], posts[start:end])
        start = end


def _pages(listing: Listing, facet: str, sheets: list[Sheet], directory: list[Data]) -> Iterator[Page]:
    paths = [None, *(path for path, *_ in sheets), None]
    for place, (path, heading, sections, posts) in enumerate(sheets):
        is_index = bool(directory) and place == 0
        data = {
            "listing": listing.link(),
            "facet": facet,
            "heading": heading,
            "total": listing.total if is_index else len(posts),
            "directory": directory if is_index else [],
            "parts": [(each.path, each.sections[0][1]) for each in sheets[1:]]
            if is_index and facet == "companies"
            else [],
            "sections": sections,
            "previous": paths[place],
            "next": paths[place + 2],
        }
        yield Page(path, "archive", data, (), {"posts": posts})
