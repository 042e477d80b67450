"""What an operator does to the list of sources."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from digest_assets.clients.bodies import read_file
from digest_assets.clients.http import open_client
from digest_assets.clients.responses import Response
from digest_assets.errors import DigestError, FeedError, UsageError
from digest_assets.feeds.lists.addresses import address_key, is_web, normalize_address
from digest_assets.feeds.lists.discovery import feed_links
from digest_assets.feeds.lists.source_list import append_sources, read_sources
from digest_assets.feeds.pages.queue import retry_pages
from digest_assets.feeds.polling.raw_bodies import read_limited
from digest_assets.feeds.sites.memory import Memory, Site
from digest_assets.feeds.sites.posts import Found
from digest_assets.feeds.sites.scope import AUTO
from digest_assets.feeds.sites.visit import Visit, Visitor
from digest_assets.feeds.sources.private import read_feed
from digest_assets.feeds.stored import Source, load_sources, load_states, save_states
from digest_assets.files import hold
from digest_assets.home import Home, utc_now
from digest_assets.records import ParsedFeed, SourceRow
from digest_assets.settings import FetchSettings, load_settings
from digest_assets.text.credentials import Credentials, redact
from digest_assets.text.links import host_of
from digest_assets.text.typed_files import suggestion
from digest_assets.workspace import Workspace

MOST_ADDRESSES_TRIED = 16


def discover(home: Home, typed: SourceRow) -> tuple[SourceRow, list[Found]]:
    """The feed at an address, else the one that the page there advertises, else the page itself and its posts."""
    settings = load_settings(home.settings_file).fetch
    here = Path(typed.feed_url)
    address = str(here.resolve()) if here.is_file() else normalize_address(typed.feed_url, home.root)
    # site_url is left to the operator: a host written there is trusted even if it is private.
    row = replace(typed, feed_url=address)
    try:
        if is_web(address):
            return asyncio.run(_find_source(settings, row))
        feed = parse_response(Response(address, read_file(home.root / address, settings.max_megabytes)))
    except DigestError as error:
        cause = Credentials.of(address).mask(f"no {'posts' if row.find_posts else 'feed'} found at {address}: {error}")
        raise UsageError(f"{cause}. To list it anyway, pass --no-check") from None
    return replace(row, name=row.name or feed.title, find_posts=""), []


async def _find_source(settings: FetchSettings, row: SourceRow) -> tuple[SourceRow, list[Found]]:
    async with open_client(settings) as client:
        no_feed = ""
        if not row.find_posts:
            page = await client.get(row.feed_url, {host_of(row.feed_url)})
            try:
                title = parse_response(page).title
                return replace(row, name=row.name or title), []
            except FeedError as error:
                no_feed = f"{error}, and it leads to none; "
            for candidate in read_limited(partial(feed_links, url=page.url), page.content())[:MOST_ADDRESSES_TRIED]:
                with suppress(DigestError):
                    title = parse_response(await client.get(candidate, {host_of(row.feed_url)})).title
                    return replace(row, feed_url=candidate, name=row.name or title), []
        site = Site(row.feed_url, row.find_posts or AUTO, reads_pages=row.full_text is not False)
        visit = Visit(Visitor(client, settings), site, Memory(), utc_now())
        try:
            posts = await visit.preview()
        except DigestError as error:
            raise FeedError(f"{no_feed}{error}") from None
        return replace(row, name=row.name or visit.memory.title, find_posts=site.rule), posts


def parse_response(response: Response) -> ParsedFeed:
    read = partial(read_feed, url=response.url, charset=response.charset, secrets=Credentials.of(response.url))
    return read_limited(read, response.content())


def add_sources(home: Home, rows: Sequence[SourceRow]) -> tuple[list[SourceRow], list[str]]:
    """The rows added, and a line for each that was listed already."""
    with hold(home.locks / "sources.lock"):
        existing = read_sources(home.sources_file) if home.sources_file.exists() else []
        listed = {address_key(row.feed_url) for row in existing}
        added, skipped = [], []
        for row in rows:
            if address_key(row.feed_url) in listed:
                skipped.append(f"{shown_row(row).feed_url}: listed already")
            else:
                listed.add(address_key(row.feed_url))
                added.append(row)
        if added:
            append_sources(home.sources_file, added)
    return added, skipped


def find_source(workspace: Workspace, name: str) -> Source:
    """By id or address, else by its name as typed or as shown."""
    names = {label["source_id"]: label["name"] for label in workspace.store.table("source_labels")}
    sources = [source for source in load_sources(workspace.store).values() if source.listed]
    found = [source for source in sources if name in (source.source_id, source.feed_url)]
    found = found or [
        s for s in sources if name and name.casefold() in (names[s.source_id].casefold(), s.name.casefold())
    ]
    if len(found) > 1:
        raise UsageError(f"{name!r} names several sources; use one of {', '.join(s.source_id for s in found)}")
    if not found:
        raise UsageError(f"no source is called {redact(name)!r}; {suggestion(name, names)}")
    return found[0]


def shown_row(row: SourceRow) -> SourceRow:
    """The row without its credentials."""
    secrets = Source("", **asdict(row), listed=True).credentials()
    feed_url = secrets.mask(row.feed_url) if is_web(row.feed_url) else row.feed_url
    name, company = secrets.mask(row.name), secrets.mask(row.company)
    return replace(row, feed_url=feed_url, name=name, company=company, site_url=secrets.link(row.site_url))


class Held(NamedTuple):
    source_id: str
    reason: str | None
    entry_ids: list[str]


def held_of(workspace: Workspace, source_id: str) -> Held:
    entry_ids = workspace.store.column("select entry_id from entries where held and source_id = ?", source_id)
    return Held(source_id, load_states(workspace.store)[source_id].suspect_reason, entry_ids)


def approve_source(workspace: Workspace, name: str) -> int:
    """Publishes what was held for review, and returns how many entries that is."""
    held = held_of(workspace, find_source(workspace, name).source_id)
    set_held(workspace, held, is_held=False)
    return len(held.entry_ids)


def set_held(workspace: Workspace, held: Held, is_held: bool) -> None:
    """Holding them again takes an approval back."""
    store, states = workspace.store, load_states(workspace.store)
    states[held.source_id].suspect_reason = held.reason if is_held else None
    sql = "update entries set held = ? where entry_id in (select unnest(?::varchar[]))"
    with store.transaction():
        save_states(store, states)
        store.execute(sql, is_held, held.entry_ids)
        store.touch("entries")


def retry_source(workspace: Workspace, name: str) -> None:
    states = load_states(workspace.store)
    state = states[find_source(workspace, name).source_id]
    state.gone, state.failures, state.next_poll_at, state.set_aside_hash = False, 0, None, None
    with workspace.store.transaction():
        save_states(workspace.store, states)
        retry_pages(workspace.store, state.source_id)
