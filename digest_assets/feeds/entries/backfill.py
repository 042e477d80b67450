"""Walks a source's archive: RFC 5005 links, JSON Feed's next_url, WordPress's paging, or a listing and its sitemap."""

import asyncio
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from digest_assets.clients.bodies import read_file
from digest_assets.clients.http import open_client
from digest_assets.clients.responses import Response
from digest_assets.errors import DigestError, FeedError, FetchError
from digest_assets.feeds import queries
from digest_assets.feeds.entries.step import load_feeds
from digest_assets.feeds.lists.addresses import is_web
from digest_assets.feeds.polling.raw_bodies import read_limited
from digest_assets.feeds.sites.memory import Site, load_memories, save_memories
from digest_assets.feeds.sites.visit import Visit, Visitor
from digest_assets.feeds.sources.admin import find_source
from digest_assets.feeds.sources.private import read_feed
from digest_assets.feeds.sources.step import sync_sources
from digest_assets.feeds.stored import Source, load_sources, load_states
from digest_assets.home import Home
from digest_assets.records import ParsedFeed
from digest_assets.settings import FetchSettings
from digest_assets.text.links import host_of
from digest_assets.warehouse.connection import Row
from digest_assets.workspace import Log, Report, open_workspace

PAGES_PER_COMMIT = 10
PAUSE_SECONDS = 0.25
# The newest archive pages often repeat the feed, so one page with nothing new is not yet the end.
MOST_FRUITLESS_PAGES = 5
END = "reached the end"
TAKEN_OVER = {"pages": 1, "new": 0, "ended": "the feed looks taken over; a refresh will hold it for review"}


def backfill_sources(home: Home, names: list[str], max_pages: int, log: Log) -> Report:
    """With no names, every enabled source. The lock is taken only to read and to commit."""
    with open_workspace(home, log) as workspace:
        sync_sources(workspace)
        settings, states = workspace.settings.fetch, load_states(workspace.store)
        listed = [source for source in load_sources(workspace.store).values() if source.listed]
        sources = [find_source(workspace, name) for name in names] or [s for s in listed if s.enabled]
    outcomes = []
    for source in sources:
        state = states[source.source_id]
        if state.gone or state.suspect_reason:
            outcome: Row = {"pages": 0, "new": 0, "ended": "the source is gone or held for review"}
        elif source.find_posts:
            outcome = asyncio.run(_walk_site(home, settings, source, max_pages, log))
        else:
            start = state.moved_to or source.feed_url
            outcome = asyncio.run(_walk(home, settings, source, start, max_pages, log))
        outcomes.append({"source_id": source.source_id} | outcome)
        log(f"{source.source_id}: {outcome['new']} new entries in {outcome['pages']} pages; {outcome['ended']}")
    return {"new": sum(outcome["new"] for outcome in outcomes), "sources": outcomes}


async def _walk(home: Home, settings: FetchSettings, source: Source, url: str, max_pages: int, log: Log) -> Row:
    unsaved: list[ParsedFeed] = []
    seen_items: set[tuple[str, ...]] = set()
    seen_urls: set[str] = set()
    pages = new = fruitless = 0
    ended = f"stopped at the limit of {max_pages} pages"
    guessed = False
    async with open_client(settings) as client:
        while pages < max_pages:
            seen_urls.add(url)
            try:
                if is_web(url) or pages:
                    response = await client.get(url, {host_of(source.feed_url)})
                else:
                    response = Response(url, read_file(Path(home.root, url), settings.max_megabytes))
                feed = _read_page(response, source)
            except DigestError as error:
                past_the_end = guessed and (not isinstance(error, FetchError) or error.status in (400, 404))
                ended = END if past_the_end else source.credentials(url).mask(f"stopped at {url}: {error}")
                break
            # Without GUIDs and dates, which some servers make up at each request.
            items = {(entry.link, entry.title, entry.excerpt) for entry in feed.entries}
            fruitless = fruitless + 1 if items <= seen_items else 0
            if fruitless and guessed:  # the server ignores the page number
                ended = END
                break
            seen_items |= items
            pages += 1
            if pages > 1:
                unsaved.append(feed)
            elif (added := _save_current(home, source, feed, log)) is not None:
                new = added
            else:
                return TAKEN_OVER
            if len(unsaved) == PAGES_PER_COMMIT:
                new += _save_archive(home, source, unsaved, log)
                unsaved = []
            guessed = not feed.older_url and (guessed or (pages == 1 and is_web(url)))
            url = _numbered_page(response.url, pages + 1) if guessed else feed.older_url
            if not url or url in seen_urls or fruitless == MOST_FRUITLESS_PAGES:
                ended = END
                break
            await asyncio.sleep(PAUSE_SECONDS)
    return {"pages": pages, "new": new + _save_archive(home, source, unsaved, log), "ended": ended}


def _read_page(response: Response, source: Source) -> ParsedFeed:
    secrets, is_site = source.credentials(response.url), bool(source.find_posts)
    read = partial(read_feed, url=response.url, charset=response.charset, secrets=secrets, is_site=is_site)
    return read_limited(read, response.content())


async def _walk_site(home: Home, settings: FetchSettings, source: Source, max_pages: int, log: Log) -> Row:
    """Each page's posts are stored before the note that they were read, so an interruption loses none."""
    with open_workspace(home, log) as workspace:
        memory, now = load_memories(workspace.store, [source.source_id])[source.source_id], workspace.now
    pages, new, ended = 0, 0, END
    async with open_client(settings) as client:
        visit = Visit(Visitor(client, settings), Site.of(source, home.root), memory, now)
        try:
            async for response in visit.walk():
                if response.body and pages:
                    new += _save_archive(home, source, [_read_page(response, source)], log)
                elif response.body:
                    if (added := _save_current(home, source, _read_page(response, source), log)) is None:
                        return TAKEN_OVER
                    new = added
                with open_workspace(home, log) as workspace:
                    save_memories(workspace.store, {source.source_id: visit.memory})
                if (pages := pages + 1) == max_pages:
                    ended = f"stopped at the limit of {max_pages} pages"
                    break
                await asyncio.sleep(PAUSE_SECONDS)
        except (FeedError, FetchError) as error:
            ended = source.credentials().mask(f"stopped: {error}")
    return {"pages": pages, "new": new, "ended": ended}


def _numbered_page(url: str, number: int) -> str:
    """Tried on any feed that names no archive, since many WordPress sites hide their generator."""
    parts = urlsplit(url)
    query = [parameter for parameter in parts.query.split("&") if parameter and not parameter.startswith("paged=")]
    return parts._replace(query="&".join([*query, f"paged={number}"])).geturl()


def _save_current(home: Home, source: Source, feed: ParsedFeed, log: Log) -> int | None:
    """The first page is the live feed, and is judged as a poll would judge it. None where it is suspect."""
    with open_workspace(home, log) as workspace:
        (entries,) = load_feeds(workspace, [source], load_states(workspace.store))
        known = {entry.entry_id for entry in entries.known}
        new = entries.absorb(feed, workspace.now)
        if entries.suspect_reason:
            return None
        # A feed's edits are left to its next poll, but a site's page is read only once.
        changed = [entry for key, entry in entries.changed.items() if key not in known or entries.is_site]
        queries.save_entries(workspace.store, [vars(entry) for entry in changed])
    return new


def _save_archive(home: Home, source: Source, pages: list[ParsedFeed], log: Log) -> int:
    if not pages:
        return 0
    with open_workspace(home, log) as workspace:
        (entries,) = load_feeds(workspace, [source], load_states(workspace.store))
        new = sum(entries.absorb(page, workspace.now, archive=True) for page in pages)
        queries.save_entries(workspace.store, [vars(entry) for entry in entries.changed.values()])
    return new
