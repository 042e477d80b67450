"""The pages that belong to no listing: indexes, explainers, the weekly digest, and redirects from old addresses."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from heapq import nlargest

from digest_assets.site.plan.catalogue import Catalogue, Listing
from digest_assets.site.render.links import numbered, under
from digest_assets.site.render.rows import Data, Page

_LISTING_FOLDERS = ("topics", "technologies", "tags", "companies", "sources")
SITEMAP_ENTRIES = 5000
_EXPLAINERS_PER_PAGE = 30
_ISSUES_IN_FEED = 12
_DIRECTORIES = (
    ("company", "companies", None),
    ("source", "sources", None),
    ("technology", "technologies", 3000),
    ("tag", "tags", 1000),
)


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


def index_pages(catalogue: Catalogue, by_arrival: Sequence[int]) -> list[Page]:
    pages = [*_directories(catalogue), *_explainers(catalogue), *_issues(catalogue)]
    listed = ["", *catalogue.listings, *(page.path for page in pages if _is_listed(page))]
    enabled = [row for row in catalogue.facts["sources"] if row["enabled"] and row["path"] in catalogue.listings]
    return [
        *pages,
        *_sitemaps(sorted(listed), by_arrival),
        *(_page(row["path"], "redirect", _moved_post(row)) for row in catalogue.facts["merged"]),
        _page("sources.opml", "opml", {"sources": enabled}),
        _page("robots.txt", "robots", {}),
        _page("search", "search", {}),
        _page("404", "missing", {}),
    ]


def _page(path: str, kind: str, data: Data) -> Page:
    return Page(path, kind, data, (), {})


def _is_listed(page: Page) -> bool:
    return page.address.endswith("/") and "/page/" not in page.path and not page.data.get("is_draft")


def _moved_post(row: Data) -> Data:
    return {"title": row["title"], "target": row["page"], "url": row["url"]}


def _directories(catalogue: Catalogue) -> Iterator[Page]:
    topics = [
        row | catalogue.listings[row["path"]].counted()
        for row in catalogue.facts["topics"]
        if row["path"] in catalogue.listings
    ]
    yield _page("topics", "topics", {"topics": topics})
    with_posts = [{**topic, "count": None} for topic in topics if topic["count"]]
    yield _page("llms.txt", "llms", {"topics": with_posts})
    for kind, path, most in _DIRECTORIES:
        listings = catalogue.of_kind(kind)
        shown = nlargest(most or len(listings), listings, key=lambda listing: listing.total)
        entries = [each.counted() for each in sorted(shown, key=lambda listing: (listing.name.lower(), listing.path))]
        largest = [each.counted() for each in shown[:20]] if len(shown) > 60 else []
        yield _page(path, "directory", {"noun": kind, "total": len(listings), "entries": entries, "largest": largest})


def _explainers(catalogue: Catalogue) -> Iterator[Page]:
    for explainer in catalogue.facts["explainers"]:
        path = explainer["path"]
        data: Data = {"explainer": explainer, "parts": catalogue.rows("explainer_parts", path)}
        topics = catalogue.links(filed["topic"] for filed in catalogue.rows("explainer_topics", path))
        yield _page(path, "explainer", data | {"topics": topics})
        yield _page(f"{path}/diagram.svg", "diagram", data)
    for listing in (catalogue.home, *catalogue.of_kind("topic")):
        explainers = catalogue.explainers_of(listing.path) if listing.path else catalogue.facts["explainers"]
        index = under(listing.path, "explainers")
        starts = range(0, len(explainers) if listing.path else max(1, len(explainers)), _EXPLAINERS_PER_PAGE)
        for page, start in enumerate(starts, 1):
            data = {
                "listing": listing.link(),
                "total": len(explainers),
                "explainers": explainers[start : start + _EXPLAINERS_PER_PAGE],
                "page": page,
                "pages": len(starts),
                "previous": numbered(index, page - 1) if page > 1 else None,
                "next": numbered(index, page + 1) if page < len(starts) else None,
            }
            yield _page(numbered(index, page), "explainers", data)


def _issues(catalogue: Catalogue) -> Iterator[Page]:
    issues: list[Data] = [
        issue | {"path": f"digest/{issue['week']}", "stories": catalogue.rows("stories", issue["week"], "week")}
        for issue in catalogue.facts["issues"]
    ]
    yield from (_page(issue["path"], "issue", issue) for issue in issues)
    listed = [
        issue | {"stories": [story["title"] for story in issue["stories"] if story["form"] in ("story", "brief")]}
        for issue in issues
    ]
    yield _page("digest", "issues", {"issues": listed})
    # To put an issue in the feed is to send it.
    sent = [issue for issue in issues if not issue["is_draft"]]
    yield _page("digest/feed.xml", "issues_feed", {"issues": sent[:_ISSUES_IN_FEED]})


def _sitemaps(paths: list[str], posts: Sequence[int]) -> Iterator[Page]:
    """Posts fill sitemaps in the order of their arrival, so a new one changes the last file alone."""
    size = SITEMAP_ENTRIES
    if len(paths) + len(posts) <= 2 * size:
        yield Page("sitemap.xml", "sitemap", {"paths": paths}, (), {"posts": posts})
        return
    parts = [
        Page(f"sitemap-{name}-{start // size + 1}.xml", "sitemap", {"paths": of_paths}, (), {"posts": of_posts})
        for name, total in (("pages", len(paths)), ("posts", len(posts)))
        for start in range(0, total, size)
        for of_paths, of_posts in [
            (paths[start : start + size], ()) if name == "pages" else ([], posts[start : start + size])
        ]
    ]
    yield from parts
    yield _page("sitemap.xml", "sitemap_index", {"files": [part.path for part in parts]})
