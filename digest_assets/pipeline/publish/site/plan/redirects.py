"""Keeps published addresses alive: those of a renamed listing, and the pages that a listing no longer fills."""

from collections.abc import Callable, Iterable, Iterator, Set

from digest_assets.pipeline.publish.site.plan.catalogue import Catalogue, Listing
from digest_assets.render.links import under
from digest_assets.render.rows import Page

_LISTING_FOLDERS = ("topics", "technologies", "tags", "companies", "sources")


def is_lasting(address: str) -> bool:
    """Whether an address is remembered once published. A post's or an explainer's goes when that is unpublished."""
    return address.partition("/")[0] in (*_LISTING_FOLDERS, "archive", "page")


def redirect_pages(
    published: Iterable[str], planned: Set[str], catalogue: Catalogue, feed_of: Callable[[Listing], Page]
) -> Iterator[Page]:
    moved = {row["path"]: row["target"] for row in catalogue.facts["moved"]}
    renamed = (row["path"] for row in catalogue.facts["moved"] if row["always"] and row["target"] in catalogue.listings)
    addresses = {*published, *(f"{path}/{name}" for path in renamed for name in ("", "feed.xml"))}
    for address in sorted(addresses - planned):
        folder, _, inside = address.partition("/")
        if folder in _LISTING_FOLDERS:
            key, _, inside = inside.partition("/")
            old = f"{folder}/{key}"
            listing = catalogue.listings.get(old) or catalogue.listings.get(moved.get(old, ""))
        else:
            listing, inside = catalogue.home, address
        if inside == "feed.xml":
            # A static host cannot redirect a feed reader, so the old address carries the posts too.
            nothing = {"listing": {"path": folder, "name": ""}, "updated": 0}
            yield feed_of(listing)._replace(path=address) if listing else Page(address, "feed", nothing, (), {})
            continue
        target, title = folder, folder.capitalize()
        if listing:
            facet = "companies/" if inside.startswith("compan") else "archive/" if inside.startswith(("a", "p")) else ""
            nearest = (under(listing.path, each) for each in (inside, facet) if each)
            target = next((each[:-1] for each in nearest if each in planned), listing.path)
            title = listing.name or "All posts"
        yield Page(address[:-1], "redirect", {"title": title, "target": target, "url": None}, (), {})
