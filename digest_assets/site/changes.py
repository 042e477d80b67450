"""Plans the listings whose posts changed, and finds the pages that differ from those last published."""

import marshal
from collections.abc import Iterable, Iterator, Sequence, Set
from hashlib import blake2b

import numpy as np

from digest_assets.settings import Settings
from digest_assets.site.budget import search_files
from digest_assets.site.plan.catalogue import Catalogue, Listing
from digest_assets.site.plan.first_pages import facts_of
from digest_assets.site.plan.indexes import index_pages, redirect_pages
from digest_assets.site.plan.listings import feed_page, listing_pages
from digest_assets.site.queries.facts import read_facts
from digest_assets.site.queries.posts import Found, Posts
from digest_assets.site.queries.reader import Connection
from digest_assets.site.render.outputs import files_of
from digest_assets.site.render.rows import Page
from digest_assets.site.scratch import Manifest
from digest_assets.site.spool import places_in


class Changes:
    """`pages` and `articles` are to be rendered, and `manifest` describes the site once they are."""

    def __init__(
        self, connection: Connection, settings: Settings, static: Sequence[str], published: Set[str], last: Manifest
    ) -> None:
        self._static, self._published = static, published
        self.posts = posts = Posts(connection)

        def catalogue() -> Catalogue:
            facts = read_facts(connection, settings)
            return Catalogue(posts.columns, posts.pinned, posts.listings(), facts, settings.publication)

        self.catalogue = catalogue()
        if settings.site.max_files and posts.keep_pages(self._room(settings.site.max_files)):
            self.catalogue = catalogue()
        self.versions = posts.versions()

        with_page, slugs = posts.by_arrival()
        page_versions = self.versions.page[with_page]
        self.manifest = Manifest(slugs, page_versions.tobytes())
        self.articles: set[int] = set(with_page[places_in(last.articles, page_versions) < 0].tolist())

        self.pages: list[Page] = []
        self._last_pages = last.pages()
        self._compare_listings(last)
        self._compare("/", 0, self._other_pages(self.manifest.pages().keys(), with_page.data))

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
        row, card, versions = self.versions.row, self.versions.card, {}
        for page in pages:
            shown = [card.take(page.cards), *map(row.take, page.lines.values())]
            versions[page.address] = _digest((page.kind, page.data, shown))
            if self._last_pages.get(page.address) != versions[page.address]:
                self.pages.append(page)
        self.manifest.groups[group] = (version, versions)

    def _planned(self, listings: Iterable[Listing]) -> Iterator[tuple[Listing, list[Page]]]:
        by_number = {listing.number: listing for listing in listings}
        for number, found in self.posts.members(by_number):
            listing = by_number[number]
            yield listing, listing_pages(listing, found, facts_of(listing, self.catalogue), self.catalogue)

    def _other_pages(self, of_listings: Set[str], with_page: Sequence[int]) -> list[Page]:
        catalogue, home = self.catalogue, self.catalogue.home
        pages = listing_pages(home, Found(np.arange(self.posts.count).data), facts_of(home, catalogue), catalogue)
        pages += index_pages(catalogue, with_page)
        pages += (Page(path, "static", {}, (), {}) for path in self._static)
        planned = {*of_listings, *(page.address for page in pages)}
        return [*pages, *redirect_pages(self._published, planned, catalogue, self._feed_of)]

    def _feed_of(self, listing: Listing) -> Page:
        ((_, found),) = self.posts.members([listing.number])
        return feed_page(listing, found.posts, self.catalogue)

    def _room(self, max_files: int) -> int:
        """How many posts can have a page and a twin once every other file is counted."""
        addresses = {page.address for _, pages in self._planned(self.catalogue.listings.values()) for page in pages}
        addresses.update(page.address for page in self._other_pages(addresses, range(self.posts.count)))
        others = sum(len(files_of(address)) for address in addresses)
        return max(0, (max_files - others - search_files(self.posts.count)) // 2)


def _digest(value: object) -> int:
    # Version 2 writes equal values alike, whichever objects they share, and an array as its bytes.
    return int.from_bytes(blake2b(marshal.dumps(value, 2), digest_size=8).digest())  # type: ignore[arg-type]
