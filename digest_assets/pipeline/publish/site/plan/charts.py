"""Posts per month, with the months marked that the feeds do not cover."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

from digest_assets.pipeline.publish.site.plan.archives import UNDATED, month_label
from digest_assets.pipeline.publish.site.plan.catalogue import Catalogue
from digest_assets.render.rows import Data

_MONTHS = 12
# A month is incomplete when the feeds that do not cover it write more than this share of a usual month's posts.
_MOST_MISSING = 0.25


def chart(months: Mapping[int, Sequence[int]], places: Mapping[int, Data], catalogue: Catalogue) -> list[Data]:
    """The twelve months up to now; for a listing that has been quiet for longer, those up to its last post."""
    newest = next(iter(months), UNDATED)
    if newest == UNDATED:
        return []
    last = catalogue.this_month if newest > catalogue.this_month - _MONTHS else newest
    shown = range(last - _MONTHS + 1, last + 1)
    posts = chain.from_iterable(months.get(month, ()) for month in shown)
    rates = []
    for covered, count in Counter(map(catalogue.columns.covered.__getitem__, posts)).items():
        first, until = divmod(covered, 1_000_000)
        whole = range(max(first, shown.start), min(until + 1, shown.stop))
        rates.append((whole, count / (len(whole) + 1)))
    rates.sort(key=lambda each: each[1])
    usual = sum(rate for _, rate in rates)
    return [
        {
            "label": month_label(month),
            "count": len(months.get(month, ())),
            "place": places.get(month),
            "incomplete": month >= catalogue.this_month
            or sum(rate for whole, rate in rates if month not in whole) > _MOST_MISSING * usual,
        }
        for month in shown
    ]
