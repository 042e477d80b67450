"""What a technology's pages add to a listing of the posts about it: those that only name it."""

from collections.abc import Mapping, Sequence
from itertools import filterfalse

from digest_assets.site.plan.archives import UNDATED, by_company, by_month, months_of
from digest_assets.site.plan.catalogue import Catalogue, Listing
from digest_assets.site.plan.first_pages import chart
from digest_assets.site.render.rows import Data, Page

_CARDS, _LINES = 20, 40
_LEAST_CHARTED, _LEAST_MONTHS = 10, 3
_QUIET_MONTHS, _MOST_FEEDS = 3, 0.75


def with_mentions(
    first: Page, listing: Listing, about: Sequence[int], mentions: Sequence[tuple[int, bool]], catalogue: Catalogue
) -> list[Page]:
    """The first page, filled up with posts that name it, and every post by month and by company."""
    passing = dict(mentions)
    columns, posts = catalogue.columns, sorted([*about, *passing])
    months = months_of(posts, catalogue)
    archive, companies = by_month(listing, months, "all"), by_company(listing, posts, catalogue)
    leading = list(filter(columns.leads.__getitem__, passing))
    # A summary would not show why a post that names it once is here.
    # Company news stays folded, unless one of the page's results is from it.
    cards = sorted(filter(passing.get, {*leading, *first.lines["figures"]}))[: max(0, _CARDS - len(first.cards))]
    bars = chart(months, archive.places, catalogue)
    earliest = [post for post in _earliest(months, catalogue) if post not in passing]
    data = {
        "named_count": len(posts),
        "company_count": len(set(map(columns.company.__getitem__, posts))),
        "own_cards": len(first.cards),
        "months": bars if _is_telling(bars) else [],
        "writers": list(companies.places.values())[:8],
    }
    lines = {
        "mentions": [post for post in leading if post not in cards][:_LINES],
        "mentions_news": [post for post in filterfalse(columns.leads.__getitem__, passing) if post not in cards][
            :_LINES
        ],
        "first": earliest,
    }
    page = first._replace(data=first.data | data, cards=[*first.cards, *cards], lines=first.lines | lines)
    return [page, *archive.pages, *companies.pages]


def _is_telling(bars: Sequence[Data]) -> bool:
    """Bars for months that the feeds hardly cover show the feeds' reach, and not the interest."""
    counts = [bar["count"] for bar in bars if not bar["incomplete"]]
    return 2 * len(counts) >= len(bars) and sum(counts) >= _LEAST_CHARTED and sum(map(bool, counts)) >= _LEAST_MONTHS


def _earliest(months: Mapping[int, Sequence[int]], catalogue: Catalogue) -> Sequence[int]:
    """The first post to name it, if several companies do, and their feeds were silent on it for a while before."""
    if not months or UNDATED in months:
        return ()
    columns, month = catalogue.columns, min(months)
    feeds = {(columns.company[post], columns.covered[post] // 1_000_000) for run in months.values() for post in run}
    silent = [company for company, since in feeds if 0 < since <= month - _QUIET_MONTHS]
    return months[month][-1:] if len(set(silent)) > 1 and len(silent) >= _MOST_FEEDS * len(feeds) else ()
