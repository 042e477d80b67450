"""Every post of a listing as one line: by month, and for a topic by company."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import groupby

from digest_assets.site.plan.catalogue import Catalogue, Listing
from digest_assets.site.render.links import numbered, under
from digest_assets.site.render.rows import Data, Page
from digest_assets.site.render.wording import MONTHS

ROWS_PER_PAGE = 400
UNDATED = 0
_COMPANIES_NAMED = 40

# A key, a label and the posts.
Section = tuple[str, str, Sequence[int]]


@dataclass
class Archive:
    pages: list[Page] = field(default_factory=list)
    # Where each month or company is: its label, count, path and anchor.
    places: dict[int, Data] = field(default_factory=dict)
    # The pages in order of time, each with the number of the listing's posts up to its end.
    run: list[tuple[int, str]] = field(default_factory=list)


def month_key(month: int) -> str:
    return "undated" if month == UNDATED else f"{month // 12:04}-{month % 12 + 1:02}"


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
    sheets: list[tuple[str, str, list[Section]]] = []
    is_short = listing.total <= ROWS_PER_PAGE
    for year, group in groupby(months, key=lambda month: "" if is_short else month_key(month).partition("-")[0]):
        sections = {month: (month_key(month), month_label(month), months[month]) for month in group}
        if sum(len(months[month]) for month in sections) <= ROWS_PER_PAGE:
            path = under(index, year) if year else index
            sheets.append((path, year.capitalize(), list(sections.values())))
            archive.places |= {month: _place(section, path, True) for month, section in sections.items()}
            continue
        for month, section in sections.items():
            archive.places[month] = _place(section, f"{index}/{section[0]}", False)
            sheets += _own_sheets(f"{index}/{section[0]}", section)
    directory = [{"key": month_key(month), **place} for month, place in archive.places.items()]
    if not is_short:
        archive.pages += _pages(listing, facet, [(index, "", [])], directory)
    archive.pages += _pages(listing, facet, sheets, directory if is_short else [])
    shown = 0
    for path, _, on_sheet in sheets:
        shown += sum(len(posts) for *_, posts in on_sheet)
        archive.run.append((shown, path))
    return archive


def by_company(listing: Listing, posts: Sequence[int], catalogue: Catalogue) -> Archive:
    """Companies in alphabetical order, as many to a page as fit. One that fills a page has pages of its own."""
    archive, index = Archive(), f"{listing.path}/companies"
    company_of = catalogue.columns.company.__getitem__
    sheets: list[tuple[str, str, list[Section]]] = [(index, "", [])]
    placed: list[tuple[int, Section, str, bool]] = []
    # A long list leaves its first page to the counts, which every new post changes.
    is_long = listing.total > ROWS_PER_PAGE
    filled = ROWS_PER_PAGE
    for company, group in groupby(sorted(posts, key=company_of), key=company_of):
        label = catalogue.labels[company]
        section = (label.path.removeprefix("companies/"), label.name, list(group))
        count = len(section[2])
        if count > ROWS_PER_PAGE:
            path = f"{listing.path}/company/{section[0]}"
            archive.pages += _pages(listing, "companies", list(_own_sheets(path, section)), [])
            placed.append((company, section, path, False))
            continue
        # Rounded up to a power of two, so that a new post seldom moves the breaks between pages.
        room = 1 << (count - 1).bit_length()
        if is_long and filled + room > ROWS_PER_PAGE:
            sheets.append((numbered(index, len(sheets) + 1), f"companies from {label.name}", []))
            filled = 0
        filled += room
        sheets[-1][2].append(section)
        placed.append((company, section, sheets[-1][0], True))
    named = max(_COMPANIES_NAMED, sum(not shared for *_, shared in placed))
    largest = nlargest(named, placed, key=lambda each: len(each[1][2]))
    archive.places = {company: _place(section, path, shared) for company, section, path, shared in largest}
    archive.pages += _pages(listing, "companies", sheets, list(archive.places.values()))
    return archive


def _place(section: Section, path: str, shared: bool) -> Data:
    key, label, posts = section
    return {"label": label, "count": len(posts), "path": path, "anchor": f"#at-{key}" if shared else ""}


def _own_sheets(path: str, section: Section) -> Iterator[tuple[str, str, list[Section]]]:
    """Filled from the oldest, so that a new post changes the first page alone until that page splits."""
    _, label, posts = section
    later = max(0, (len(posts) - ROWS_PER_PAGE // 2) // ROWS_PER_PAGE)
    start = 0
    for page in range(1, later + 2):
        end = len(posts) - (later + 1 - page) * ROWS_PER_PAGE
        yield numbered(path, page), label if page == 1 else f"{label}, page {page}", [("", "", posts[start:end])]
        start = end


def _pages(
    listing: Listing, facet: str, sheets: list[tuple[str, str, list[Section]]], directory: list[Data]
) -> Iterator[Page]:
    paths = [None, *(path for path, *_ in sheets), None]
    for place, (path, heading, sections) in enumerate(sheets):
        is_index = bool(directory) and place == 0
        data = {
            "listing": listing.link(),
            "facet": facet,
            "heading": heading,
            "total": listing.total if is_index else sum(len(posts) for *_, posts in sections),
            "directory": directory if is_index else [],
            "parts": [(each[0], each[2][0][1]) for each in sheets[1:]] if is_index and facet == "companies" else [],
            "sections": [(key, label, len(posts)) for key, label, posts in sections],
            "previous": paths[place],
            "next": paths[place + 2],
        }
        yield Page(path, "archive", data, (), {key: posts for key, _, posts in sections})
