"""What the first page of each kind of listing shows apart from its posts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

from digest_assets.site.plan.archives import UNDATED, month_label
from digest_assets.site.plan.catalogue import Catalogue, Listing
from digest_assets.site.plan.choice import DAY
from digest_assets.site.render.rows import Data

_MONTHS = 12
# A month is incomplete when the feeds that do not cover it write more than this share of a usual month's posts.
_MOST_MISSING = 0.25
_NEW_DAYS = 90
_TILES = 3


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


def facts_of(listing: Listing, catalogue: Catalogue) -> Data:
    path = listing.path
    if listing.kind == "home":
        return _home(catalogue)
    if listing.kind == "topic":
        return _topic(listing, catalogue)
    if listing.kind == "technology":
        return _technology(listing, catalogue)
    source = next(iter(catalogue.rows("sources", path)), {})
    return {
        "sources": catalogue.links(row["path"] for row in catalogue.rows("sources", path, "company")),
        "company": next(iter(catalogue.links([source.get("company")])), None),
        "site_url": source.get("site_url"),
        "feed_url": source.get("feed_url"),
    }


def _home(catalogue: Catalogue) -> Data:
    topics = [topic for topic in catalogue.of_kind("topic") if topic.total]
    featured = next((each for each in catalogue.facts["explainers"] if each["featured"]), None)
    return {
        "topic_count": len(topics),
        "featured": featured and {**featured, "parts": catalogue.rows("explainer_parts", featured["path"])},
        "is_featured_first": bool(featured and _is_fresh_or_chosen(featured, catalogue)),
        "rising": [
            row | topic.link()
            for row in catalogue.facts["rising"]
            for topic in catalogue.with_posts([row["path"]])
            if catalogue.in_scope(topic)
        ][:6],
        "topics": [topic.counted() for topic in sorted(topics, key=lambda topic: -topic.total)[:12]],
        "technologies": [each.counted() for each in _new_technologies(catalogue)[:8]],
        "last_issue": next((issue for issue in catalogue.facts["issues"] if not issue["is_draft"]), None),
    }


def _is_fresh_or_chosen(explainer: Data, catalogue: Catalogue) -> bool:
    """An explainer that is featured only for being the newest gives up the top of the page when it grows old."""
    is_chosen = explainer["origin"] == "editor" or explainer is not catalogue.facts["explainers"][0]
    return is_chosen or explainer["seconds"] > catalogue.columns.seconds[0] - _NEW_DAYS * DAY


def _new_technologies(catalogue: Catalogue) -> list[Listing]:
    """Those that nobody had named until lately and that several companies write about, the most written about first."""
    seconds = catalogue.columns.seconds
    new = [
        row
        for row in catalogue.facts["technologies"]
        if row["leading"] >= 2
        and row["companies"] >= 2
        and not row["is_vendor"]
        and seconds[row["first_post"]] > max(0, seconds[0] - _NEW_DAYS * DAY)
    ]
    return catalogue.with_posts(row["path"] for row in sorted(new, key=lambda row: -row["leading"]))


def _topic(listing: Listing, catalogue: Catalogue) -> Data:
    (row,) = catalogue.rows("topics", listing.path)
    parent = catalogue.listings.get(row["parent"])
    explainers = catalogue.explainers_of(listing.path)
    chosen = [filed["path"] for filed in catalogue.rows("explainer_topics", listing.path, "topic") if filed["featured"]]
    # A banner is for what the tiles have no room for, and for the site's featured explainer.
    is_crowded = len(explainers) > _TILES
    banner = next((each for each in explainers if each["path"] in chosen and (is_crowded or each["featured"])), None)
    return {
        "description": row["description"],
        "parent": parent and parent.link(),
        "own_count": listing.own,
        "children": catalogue.links(child["path"] for child in catalogue.rows("topics", listing.path, "parent")),
        "related": _related(listing.path, catalogue),
        "picks": catalogue.rows("picks", listing.path),
        "explainers": [each for each in explainers if not (is_crowded and each is banner)][:_TILES],
        "explainer_count": len(explainers),
        "banner": banner,
        "this_month": catalogue.this_month,
    }


def _technology(listing: Listing, catalogue: Catalogue) -> Data:
    (row,) = catalogue.rows("technologies", listing.path)
    parts = catalogue.with_posts(part["path"] for part in catalogue.rows("technologies", listing.path, "family"))
    kin = {row["family"], *(part.path for part in parts)}
    return {
        "definition": next(iter(catalogue.rows("definitions", listing.path)), None),
        "aliases": [alias for alias in row["aliases"] if not _is_version(alias, listing.name)][:6],
        "family": next(iter(catalogue.links([row["family"]])), None),
        "parts": [part.counted() for part in sorted(parts, key=lambda part: -part.total)],
        "related": [each for each in _related(listing.path, catalogue) if each["path"] not in kin],
        "this_month": catalogue.this_month,
    }


def _is_version(alias: str, name: str) -> bool:
    """Such an alias, or the name in another case, tells a reader nothing."""
    return alias.lower() == name.lower() or any(map(str.isdigit, alias.partition(name)[2]))


def _related(path: str, catalogue: Catalogue) -> list[Data]:
    return catalogue.links(row["other"] for row in catalogue.rows("related", path))[:12]
