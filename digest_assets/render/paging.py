"""What a page and its twin both work out from the plan's values."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from digest_assets.render.rows import Data

_FACETS = {"archive": "by month", "companies": "by company"}


def listing_name(listing: Data) -> str:
    return str(listing["name"] or "All posts")


def archive_title(listing: Data, facet: str, heading: str | None, sections: Sequence[Data] | None) -> str:
    name = listing_name(listing)
    if not heading:
        return f"{name} {_FACETS[facet]}"
    return f"{name}: companies under {heading}" if facet == "companies" and sections else f"{name}: {heading}"


def sectioned(sections: Sequence[Data] | None, rows: Sequence[str]) -> Iterator[tuple[Data | None, list[str]]]:
    """Each section with its share of the rows; a page with no sections is one run of rows."""
    if not sections and rows:
        yield None, list(rows)
    remaining = iter(rows)
    for section in sections or ():
        yield section, list(islice(remaining, section["count"]))


def by_year(months: Sequence[Data]) -> list[tuple[str, list[Data]]]:
    return [(year, list(group)) for year, group in groupby(months, key=lambda month: str(month["key"][:4]))]


def topic_families(topics: Sequence[Data]) -> list[tuple[Data, list[Data]]]:
    """Each top-level topic with all that descend from it, in the given order."""
    parents = {topic["key"]: topic["parent"] for topic in topics}

    def root_of(key: str) -> str:
        ancestors = [key]
        while (parent := parents[ancestors[-1]]) in parents:
            if parent in ancestors:
                return key
            ancestors.append(parent)
        return ancestors[-1]

    roots = {key: root_of(key) for key in parents}
    return [
        (root, [topic for topic in topics if roots[topic["key"]] == root["key"] and topic is not root])
        for root in topics
        if roots[root["key"]] == root["key"]
    ]
