"""What a page and its twin both work out from the plan's values."""

from collections.abc import Sequence
from itertools import groupby

from digest_assets.render.posts import without_label
from digest_assets.render.rows import Data

_FACETS = {"archive": "by month", "companies": "by company"}


def listing_name(listing: Data) -> str:
    return str(listing["name"] or "All posts")


def archive_title(data: Data) -> str:
    name = listing_name(data["listing"])
    return f"{name}: {data['heading']}" if data["heading"] else f"{name} {_FACETS[data['facet']]}"


def by_year(data: Data) -> list[tuple[str, list[Data]]]:
    months = data["directory"] if data["facet"] == "archive" else []
    return [(year, list(group)) for year, group in groupby(months, key=lambda month: month["key"].partition("-")[0])]


def claims(parts: Sequence[Data]) -> list[Data]:
    """An explainer's parts, saying nothing twice. A run of passages from one article is credited once, at its end."""
    shown = []
    for part, following in zip(parts, [*parts[1:], None], strict=False):
        label, claim, passage = part["label"], part["claim"], part["passage"]
        is_told = claim.rstrip(".") in passage or claim.rstrip(".") == label
        shown.append(
            part
            | {
                "claim": "" if is_told else without_label(claim, label),
                "passage": without_label(passage, label),
                "is_credited": following is None or following["title"] != part["title"],
            }
        )
    return shown


def topic_families(topics: Sequence[Data]) -> list[tuple[Data, list[Data]]]:
    """Each top-level topic with all that descend from it, in the given order."""
    parents = {topic["path"]: topic["parent"] for topic in topics}

    def root_of(path: str) -> str:
        ancestors = [path]
        while (parent := parents[ancestors[-1]]) in parents:
            if parent in ancestors:
                return path
            ancestors.append(parent)
        return ancestors[-1]

    roots = {path: root_of(path) for path in parents}
    return [
        (root, [topic for topic in topics if roots[topic["path"]] == root["path"] and topic is not root])
        for root in topics
        if roots[root["path"]] == root["path"]
    ]
