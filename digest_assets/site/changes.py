"""Plans the listings whose posts changed, and finds the pages that differ from those last published."""

import marshal
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from hashlib import blake2b
from itertools import chain
from typing import Any

from digest_assets.settings import Settings
from digest_assets.site.budget import search_files
from digest_assets.site.plan.catalogue import Catalogue, Listing
from digest_assets.site.plan.first_pages import facts_of
from digest_assets.site.plan.indexes import index_pages, redirect_pages
from digest_assets.site.plan.listings import Found, feed_page, listing_pages
from digest_assets.site.queries.facts import read_facts
from digest_assets.site.queries.posts import Posts
from digest_assets.site.queries.reader import Connection
from digest_assets.site.render.outputs import files_of
from digest_assets.site.render.rows import Page
from digest_assets.site.scratch import Manifest


class Changes:
    """`pages` and `articles` are to be rendered, and `manifest` describes the site once they are."""

    def __init__(
        self, connection: Connection, settings: Settings, static: Sequence[str], published: Set[str], last: Manifest
    ) -> None:
        self._static, self._published = static, published
        self.posts = posts = Posts(connection)

        def catalogue() -> Catalogue:
            facts = read_facts(connection, needs_approval(settings))
            return Catalogue(posts.columns, posts.pinned, posts.listings(), facts, settings.publication)

        self.catalogue = catalogue()
        pageless: set[int] = set()
        if settings.site.max_files and (pageless := posts.keep_pages(self._room(settings.site.max_files))):
            self.catalogue = catalogue()
        self.versions = posts.versions()

        slugs = posts.columns.slug
        self.manifest = Manifest(dict(zip(slugs, self.versions.page, strict=True)))
        for post in pageless:
            del self.manifest.articles[slugs[post]]
        before = map(last.articles.get, slugs)
        self.articles = {
            post for post, (old, new) in enumerate(zip(before, self.versions.page, strict=True)) if old != new
        }
        self.articles -= pageless

        self.pages: list[Page] = []
        self._last_pages = last.pages()
        self._compare_listings(last)
        self._compare("/", 0, self._other_pages(self.manifest.pages().keys()))

    def _compare_listings(self, last: Manifest) -> None:
        of_posts, versions = self.posts.listing_versions(), {}
        for listing in self.catalogue.listings.values():
            facts = facts_of(listing, self.catalogue)
            version = _digest((of_posts.get(listing.number), listing.name, facts))
            if last.groups.get(listing.path, (None,))[0] == version:
                self.manifest.groups[listing.path] = last.groups[listing.path]
            else:
                versions[listing] = version
        for listing, pages in self._planned(versions):
            self._compare(listing.path, versions[listing], pages)

    def _compare(self, group: str, version: int, pages: Iterable[Page]) -> None:
        row, card = self.versions.row.__getitem__, self.versions.card.__getitem__
        versions = {}
        for page in pages:
            lines = tuple(map(row, chain.from_iterable(page.lines.values())))
            shape = _digest((page.kind, page.data, list(map(len, page.lines.values()))))
            versions[page.address] = hash((shape, tuple(map(card, page.cards)), lines))
            if self._last_pages.get(page.address) != versions[page.address]:
                self.pages.append(page)
        self.manifest.groups[group] = (version, versions)

    def _planned(self, listings: Iterable[Listing]) -> Iterator[tuple[Listing, list[Page]]]:
        if not (by_number := {listing.number: listing for listing in listings}):
            return
        companions, figures = _grouped(self.posts.companions(by_number)), _grouped(self.posts.figures(by_number))
        mentions = self.posts.mentions(by_number)
        for number, posts in self.posts.members(by_number):
            listing = by_number[number]
            found = Found(posts, companions[number], figures[number], mentions.get(number, ()))
            yield listing, listing_pages(listing, found, facts_of(listing, self.catalogue), self.catalogue)

    def _other_pages(self, of_listings: Set[str]) -> list[Page]:
        catalogue, home = self.catalogue, self.catalogue.home
        pages = listing_pages(home, Found(range(self.posts.count)), facts_of(home, catalogue), catalogue)
        pages += index_pages(catalogue, self.posts.by_arrival())
        pages += (Page(path, "static", {}, (), {}) for path in self._static)
        planned = {*of_listings, *(page.address for page in pages)}
        return [*pages, *redirect_pages(self._published, planned, catalogue, self._feed_of)]

    def _feed_of(self, listing: Listing) -> Page:
        ((_, posts),) = self.posts.members([listing.number])
        return feed_page(listing, posts, self.catalogue)

    def _room(self, max_files: int) -> int:
        """How many posts can have a page and a twin once every other file is counted."""
        addresses = {page.address for _, pages in self._planned(self.catalogue.listings.values()) for page in pages}
        addresses.update(page.address for page in self._other_pages(addresses))
        others = sum(len(files_of(address)) for address in addresses)
        return max(0, (max_files - others - search_files(self.posts.count)) // 2)


def needs_approval(settings: Settings) -> bool:
    """Whether an issue is a draft until it is approved. In a home that mails nobody, none waits for anything."""
    return settings.email.require_approval and settings.email.is_configured


def _digest(value: object) -> int:
    # Version 2 writes equal values alike, whichever objects they share.
    return int.from_bytes(blake2b(marshal.dumps(value, 2), digest_size=8).digest())  # type: ignore[arg-type]


def _grouped(rows: Iterable[tuple[Any, ...]]) -> Mapping[int, list[Any]]:
    groups = defaultdict(list)
    for listing, *rest in rows:
        groups[listing].append(tuple(rest))
    return groups
