"""A listing's pages: its newest posts as cards, its archives and its feed."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse, islice

import numpy as np

from digest_assets.site.plan.archives import ROWS_PER_PAGE, UNDATED, Archive, by_company, by_month, months_of
from digest_assets.site.plan.catalogue import Catalogue, Listing
from digest_assets.site.plan.choice import DAY, among, best_of, covered_by, notable_first, one_per_event, spread
from digest_assets.site.plan.first_pages import chart
from digest_assets.site.plan.technologies import with_mentions
from digest_assets.site.queries.posts import Found
from digest_assets.site.render.links import numbered, under
from digest_assets.site.render.rows import Data, Page
from digest_assets.text.tokens import distinct

CARDS_PER_PAGE = 20
FEED_ENTRIES = 30
# After this many cards, a listing goes on with one line a post.
CARDS = {"home": 200, "topic": 40, "technology": 20, "company": 20, "source": 10, "tag": 10}
WITH_FEED = ("home", "topic", "technology", "company")
_WITH_PINS = ("home", "topic")
_RESULT_COLUMNS = ("Metric", "Compared with", "Hardware")
# A publisher's own listing has a card for each of its posts on an event.
_PUBLISHERS = ("company", "source")
_FOLDED_PER_PAGE = 60
# So few cards, or lines, join the page before them.
_FEW_CARDS, _FEW_LINES = 5, 60
_LINES_AT_ONCE = 20


def listing_pages(listing: Listing, found: Found, facts: Data, catalogue: Catalogue) -> list[Page]:
    """`facts` is what the first page shows apart from its posts."""
    posts, columns = found.posts, catalogue.columns
    months = months_of(posts, catalogue)
    has_archive = len(posts) > (0 if listing.kind in ("home", "topic") else ROWS_PER_PAGE)
    archive = by_month(replace(listing, total=len(posts)), months) if has_archive else Archive()
    first, *later = _card_pages(listing, posts, archive, catalogue)
    pages = [first, *later, *archive.pages]
    data, lines = first.data, first.lines
    data |= facts | {
        "post_count": len(posts),
        "company_count": len(distinct(np.asarray(columns.company).take(posts))),
        "companions": [
            {"path": catalogue.labels[other].path, "name": catalogue.labels[other].name, "count": count}
            for other, count in found.companions
        ],
    }
    if listing.kind == "home":
        recent = bisect_left(posts, 30 * DAY, key=lambda post: columns.seconds[0] - columns.seconds[post])
        lines["best"] = best_of(posts[: min(recent, len(posts) - len(months.get(UNDATED, ())))], columns)
    if listing.kind == "topic":
        companies = by_company(listing, posts, catalogue) if posts else Archive()
        pages += companies.pages
        data |= {"months": chart(months, archive.places, catalogue), "writers": list(companies.places.values())[:8]}
        lines["best"] = best_of(posts, columns)
    if listing.kind == "technology":
        details = [dict(zip(_RESULT_COLUMNS, each[3:], strict=True)) for each in found.figures]
        data["figures"] = [(*each[1:3], its) for each, its in zip(found.figures, details, strict=True)]
        data["result_columns"] = [column for column in _RESULT_COLUMNS if any(its[column] for its in details)]
        lines |= {"best": best_of(posts, columns), "figures": [post for post, *_ in found.figures]}
        pages[:1] = with_mentions(first, listing, posts, found.mentions, catalogue)
    if listing.kind in WITH_FEED:
        pages.append(feed_page(listing, posts, catalogue))
    return pages


def feed_page(listing: Listing, posts: Sequence[int], catalogue: Catalogue) -> Page:
    """A feed says what is new, so it has no undated post. Only a company's own has that company's news."""
    columns = catalogue.columns
    wanted = iter(posts) if listing.kind == "company" else filter(columns.leads.__getitem__, posts)
    entries = [post for post in islice(wanted, FEED_ENTRIES) if columns.month[post] != UNDATED]
    data = {"listing": listing.link(), "updated": columns.seconds[entries[0]] if entries else 0}
    return Page(under(listing.path, "feed.xml"), "feed", data, entries, {})


def _card_pages(listing: Listing, posts: Sequence[int], archive: Archive, catalogue: Catalogue) -> Iterator[Page]:
    """A reader who follows "Older" meets each post once: cards, then lines up to where a page of the archive starts."""
    columns, is_home = catalogue.columns, listing.kind == "home"
    leads = columns.leads.__getitem__
    pins = among(catalogue.pinned, posts) if listing.kind in _WITH_PINS else []
    newest = list(islice(filter(leads, posts), 5 * ROWS_PER_PAGE)) if is_home else posts[:ROWS_PER_PAGE]
    leading = [post for post in filter(leads, newest) if post not in pins]
    if by_event := listing.kind not in _PUBLISHERS:
        leading = one_per_event(leading, columns, told=pins)
    room = CARDS[listing.kind]
    wanted = len(leading) if len(pins) + len(leading) <= room + _FEW_CARDS else max(0, room - len(pins))
    cards = [*pins, *(spread(notable_first(leading, columns), wanted, columns) if is_home else leading[:wanted])]
    order = "new and notable first" if is_home else "editor’s choice, then newest first" if pins else "newest first"
    starts = range(0, max(1, len(cards) - _FEW_CARDS), CARDS_PER_PAGE)
    covered = covered_by(cards, newest, columns) if by_event else set()
    folded = [post for post in filterfalse(leads, newest) if post not in covered]

    sheets: list[tuple[Sequence[int], dict[str, Sequence[int]]]] = []
    for start in starts:
        end = len(cards) if start == starts[-1] else start + CARDS_PER_PAGE
        # Company news stands on the page whose cards are of its time.
        by_date = end - len(pins)
        older = bisect_left(folded, leading[max(0, by_date)]) if by_date < len(leading) else len(folded)
        taken = min(older, _FOLDED_PER_PAGE)
        sheets.append((cards[start:end], {"news": folded[:taken]}))
        del folded[:taken]

    shown = {*cards, *(post for _, lines in sheets for post in lines["news"])}
    reached = bisect_left(posts, max(shown.difference(pins), default=0))
    place = bisect_left(archive.run, reached + 1, key=lambda page: page[0])
    end, onward = len(posts), None
    if place + 1 < len(archive.run):
        end, onward = archive.run[place][0], archive.run[place + 1][1]
    shown |= covered
    rest = [post for post in posts[:end] if post not in shown and (leads(post) or not is_home)]
    # A page of lines is counted from its oldest, so that it changes only once in so many new posts.
    joining = len(rest) % _LINES_AT_ONCE if len(rest) > _FEW_LINES else len(rest)
    sheets[-1][1]["brief"] = rest[:joining]
    if rest[joining:]:
        sheets.append(((), {"brief": rest[joining:]}))

    for page, (on_page, lines) in enumerate(sheets, 1):
        data = {
            "listing": {"kind": listing.kind, **listing.link()},
            "feed": under(listing.path if listing.kind in WITH_FEED else "", "feed.xml"),
            "order": order,
            "page": page,
            "pages": len(sheets),
            "previous": numbered(listing.path, page - 1) if page > 1 else None,
            "next": numbered(listing.path, page + 1) if page < len(sheets) else onward,
            "archive": under(listing.path, "archive") if archive.pages else None,
        }
        kind = listing.kind if page == 1 and listing.kind in ("home", "topic", "technology") else "listing"
        yield Page(numbered(listing.path, page), kind, data, on_page, {"news": (), "brief": (), **lines})
