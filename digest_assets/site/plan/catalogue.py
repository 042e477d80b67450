"""The listings and the small tables, in the shapes that pages use."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from zlib import crc32

import numpy as np

from digest_assets.settings import PublicationSettings
from digest_assets.site.queries.posts import Columns
from digest_assets.site.render.rows import Data, Label

HOME = 0


@dataclass(frozen=True, slots=True)
class Listing:
    """Any run of posts, newest first: the whole site, a topic, a technology, a tag, a source or a company."""

    number: int
    kind: str
    path: str
    name: str
    own: int  # without the posts that a heading takes from its subtopics
    total: int

    def link(self) -> Data:
        return {"path": self.path, "name": self.name}

    def counted(self) -> Data:
        return {"path": self.path, "name": self.name, "count": self.total}


class Catalogue:
    def __init__(
        self,
        columns: Columns,
        pinned: list[int],
        listings: Sequence[tuple[Any, ...]],
        facts: Mapping[str, list[Data]],
        scope: PublicationSettings,
    ) -> None:
        self.columns, self.pinned, self.facts, self.scope = columns, pinned, facts, scope
        is_narrow = any(names for key, names in vars(scope).items() if key != "languages")
        self.labels: dict[int, Label] = {}
        self.listings: dict[str, Listing] = {}
        for number, kind, path, name, has_page, above, own, total in listings:
            self.labels[number] = Label(kind, path, name, has_page, tuple(above))
            # A publication with a scope has no empty pages about what lies outside it.
            if has_page and (total or not is_narrow):
                self.listings[path] = Listing(number, kind, path, name, own, total)
        count = len(columns.leads)
        self.home = Listing(HOME, "home", "", "", count, count)
        self.this_month: int = facts["snapshot"][0]["month"]
        # Posts are in order of time, so a month ends at the first post of an earlier one.
        lasts = np.flatnonzero(np.diff(columns.month, append=-1)).tolist()
        self.month_ends = {columns.month[post]: post + 1 for post in lasts}
        self.companies = {each.number: (each.path.partition("/")[2], each.name) for each in self.of_kind("company")}
        # By listing: a number that looks random and outlasts the build.
        self.lots = np.array([0, *(crc32(label.path.encode()) for label in self.labels.values())])
        self._groups: dict[tuple[str, str], dict[str, list[Data]]] = {}

    def of_kind(self, kind: str) -> list[Listing]:
        return [listing for listing in self.listings.values() if listing.kind == kind]

    def rows(self, table: str, value: str, column: str = "path") -> list[Data]:
        """The rows of a small table that have this value, in the table's order."""
        if (table, column) not in self._groups:
            groups = self._groups[table, column] = defaultdict(list)
            for row in self.facts[table]:
                groups[row[column]].append(row)
        return self._groups[table, column].get(value, [])

    def with_posts(self, paths: Iterable[str | None]) -> list[Listing]:
        found = (self.listings.get(path or "") for path in dict.fromkeys(paths))
        return [listing for listing in found if listing and listing.total]

    def links(self, paths: Iterable[str | None]) -> list[Data]:
        return [listing.link() for listing in self.with_posts(paths)]

    def in_scope(self, topic: Listing) -> bool:
        family = {topic.path, *self.labels[topic.number].above}
        return not self.scope.topics or any(f"topics/{key.lower()}" in family for key in self.scope.topics)

    def explainers_of(self, topic: str) -> list[Data]:
        return [self.rows("explainers", filed["path"])[0] for filed in self.rows("explainer_topics", topic, "topic")]
