"""sources.csv to stored sources, whose ids outlive a new name or a corrected address."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace

from digest_assets.feeds.lists.addresses import address_key
from digest_assets.feeds.lists.source_list import read_sources
from digest_assets.feeds.sources.clock import correct_clock
from digest_assets.feeds.sources.labels import label_sources, name_from_address
from digest_assets.feeds.sources.private import has_credential, scrub_stored
from digest_assets.feeds.stored import (
    FetchState,
    Source,
    load_bodies,
    load_sources,
    load_states,
    save_bodies,
    save_states,
)
from digest_assets.records import SourceRow
from digest_assets.steps import Step
from digest_assets.text.credentials import redact
from digest_assets.text.slugs import short_hash, slugify
from digest_assets.workspace import Report, Workspace


def sync_sources(workspace: Workspace) -> Report:
    store = workspace.store
    rows = read_sources(workspace.home.sources_file)
    stored = load_sources(store)
    states = load_states(store)
    if correct_clock(workspace, [states[key] for key, source in stored.items() if source.is_polled(states[key])]):
        states = load_states(store)
    ids = _recognise(rows, list(stored.values()), states)
    added = _new_ids([row for row in rows if row not in ids], set(stored))
    removed = {key for key, source in stored.items() if source.listed} - set(ids.values())

    sources = stored | {key: replace(stored[key], listed=False) for key in removed}
    corrected = set()
    for row, source_id in (ids | added).items():
        state = states.setdefault(source_id, FetchState(source_id))
        before = stored.get(source_id)
        # What was read with a credential stays private when the address loses it.
        was_private = bool(before and before.had_credential and state.first_success_at)
        if before and before.feed_url != row.feed_url:
            corrected.add(source_id)
            state.start_afresh()
            if address_key(before.feed_url) != address_key(row.feed_url):
                state.suspect_reason = None
        elif before and before.find_posts != row.find_posts:
            state.start_afresh()
        elif before and not before.listed:
            state.gone, state.next_poll_at = False, None
        sources[source_id] = Source(
            source_id, **asdict(row), listed=True, had_credential=was_private or has_credential(row)
        )
    with store.transaction():
        # A corrected address may have had a key that is still good.
        scrub_stored(store, [*(stored[key] for key in corrected), *sources.values()], states)
        store.replace("listed_sources", [vars(source) for source in sources.values()])
        save_states(store, states)
        if corrected:
            _forget_old_answers(workspace, corrected)
        label_sources(workspace)
    return {"added": len(added), "removed": len(removed)}


def _forget_old_answers(workspace: Workspace, source_ids: set[str]) -> None:
    """A body that still waits to be parsed must not pass its validators or its move on to a new address."""
    bodies = [
        replace(body, etag=None, last_modified=None, moved_to=None) if body.source_id in source_ids else body
        for body in load_bodies(workspace.store)
    ]
    save_bodies(workspace.store, bodies)


def _recognise(rows: Sequence[SourceRow], stored: list[Source], states: dict[str, FetchState]) -> dict[SourceRow, str]:
    """By address, then by nearly the same address or the one moved to, then by name."""
    ways: list[tuple[Callable[[SourceRow], str], Callable[[Source], str]]] = [
        (lambda row: row.feed_url, lambda source: source.feed_url),
        (lambda row: address_key(row.feed_url), lambda source: address_key(source.feed_url)),
        (lambda row: address_key(row.feed_url), lambda source: address_key(states[source.source_id].moved_to or "")),
        # Many blogs are called "Engineering". A name alone counts only while it is listed, and never across companies.
        (
            lambda row: _called(row.name, row.company),
            lambda s: _called(s.name, s.company) if s.listed or s.company else "",
        ),
        (lambda row: row.name.casefold(), lambda s: s.name.casefold() if s.listed and not s.company else ""),
    ]
    ids: dict[SourceRow, str] = {}
    stored.sort(key=lambda source: (source.listed, source.source_id))  # a listed source wins a tie
    for key_of_row, key_of_source in ways:
        if len(ids) == len(rows):
            break
        taken = set(ids.values())
        free = {key_of_source(source): source.source_id for source in stored if source.source_id not in taken}
        for row in rows:
            if row not in ids and (key := key_of_row(row)) and key in free:
                ids[row] = free.pop(key)
    return ids


def _called(name: str, company: str) -> str:
    return name and f"{name}\n{company}".casefold()


def _new_ids(rows: Sequence[SourceRow], taken: set[str]) -> dict[SourceRow, str]:
    """Readable where the name is unique, and the same whatever the order of the rows."""
    wanted = {row: slugify(redact(row.name) or name_from_address(row.feed_url)) or "source" for row in rows}
    times = Counter([*wanted.values(), *taken])
    ids = {}
    for row, slug in wanted.items():
        suffix = f"-{short_hash(row.feed_url, length=8)}"
        ids[row] = slug if times[slug] == 1 else slug + suffix
        while ids[row] in taken:  # a source that once had this address keeps the id made from it
            ids[row] += suffix
    return ids


SOURCES = Step(
    name="sources",
    about="The feeds in data/sources.csv, under ids that outlive a new name or a corrected address.",
    group="ingest",
    writes=("listed_sources", "source_labels"),
    run=sync_sources,
)
