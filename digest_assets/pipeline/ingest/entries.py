"""Parses waiting bodies into entries. A body's validators are saved with its entries, never ahead of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from digest_assets.articles.identity.matching import believable
from digest_assets.clients.bodies import unpack
from digest_assets.clients.trust import hostname
from digest_assets.errors import DigestError, FetchError
from digest_assets.pipeline.ingest.entry_changes import FeedEntries
from digest_assets.pipeline.ingest.fetch_state import FetchState, load_states, save_states
from digest_assets.pipeline.ingest.listed_sources import label_sources
from digest_assets.pipeline.ingest.raw_bodies import prune_bodies, read_body
from digest_assets.pipeline.sharding import ShardedStep
from digest_assets.pipeline.workspace import Report, Workspace
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.queries import ingest as ingest_queries

PACKED_BYTES_PER_SHARD = 1_500_000
FEEDS_PER_LOOKUP = 200
ENTRIES_PER_COMMIT = 10_000
PACE_POSTS = 10
LONGEST_UNSEEN = timedelta(days=3)


@dataclass
class Waiting:
    feed: FeedEntries
    bodies: list[tuple[Row, bytes]]  # oldest first


@dataclass
class Reading:
    """What one body turned out to be."""

    body: Row
    error: str = ""
    title: str = ""
    site_url: str = ""
    dates: Sequence[datetime] = ()  # newest first
    lost: bool = False  # the stored file is missing or damaged


@dataclass
class Parsed:
    source_id: str
    suspect_reason: str | None = None
    readings: list[Reading] = field(default_factory=list)
    entries: list[Row] = field(default_factory=list)


def load_feeds(workspace: Workspace, sources: Sequence[Row], states: dict[str, FetchState]) -> list[FeedEntries]:
    known = defaultdict(list)
    for entry in ingest_queries.known_entries(workspace.store, [source["source_id"] for source in sources]):
        known[entry["source_id"]].append(entry)
    return [
        FeedEntries(
            source["source_id"],
            (source["feed_url"], source["site_url"]),
            known[source["source_id"]],
            # The first body from an address that the operator has just typed is trusted.
            watch_for_takeover=bool(state.body_hash or state.suspect_reason),
            suspect_reason=state.suspect_reason,
        )
        for source in sources
        for state in [states[source["source_id"]]]
    ]


def plan(workspace: Workspace) -> Iterator[list[Waiting]]:
    bodies = defaultdict(list)
    for body in workspace.store.table("raw_bodies"):
        if not body["parsed"]:
            bodies[body["source_id"]].append(body)
    sources = [source for source in workspace.store.table("listed_sources") if source["source_id"] in bodies]
    sources.sort(key=lambda source: (hostname(source["feed_url"]), source["source_id"]))
    states = load_states(workspace.store)
    shard: list[Waiting] = []
    size = 0
    for start in range(0, len(sources), FEEDS_PER_LOOKUP):
        for feed in load_feeds(workspace, sources[start : start + FEEDS_PER_LOOKUP], states):
            shard.append(Waiting(feed, [(body, read_body(workspace.home, body)) for body in bodies[feed.source_id]]))
            size += sum(len(packed) for _, packed in shard[-1].bodies)
            if size >= PACKED_BYTES_PER_SHARD:
                yield shard
                shard, size = [], 0
    if shard:
        yield shard


def parse(shard: list[Waiting]) -> list[Parsed]:
    results = []
    for waiting in shard:
        readings = [_read(waiting.feed, body, packed) for body, packed in waiting.bodies]
        feed = waiting.feed
        results.append(Parsed(feed.source_id, feed.suspect_reason, readings, list(feed.changed.values())))
    return results


def _read(entries: FeedEntries, body: Row, packed: bytes) -> Reading:
    from digest_assets.feeds.parse import parse_feed

    try:
        feed = parse_feed(unpack(packed), body["url"], body["charset"])
        entries.absorb(feed, body["fetched_at"])
    except FetchError as error:
        return Reading(body, f"{error}; it is fetched again at the next refresh", lost=True)
    except DigestError as error:
        return Reading(body, str(error))
    except Exception as error:  # one bad feed never stops the others
        return Reading(body, f"unexpected failure: {error!r}")
    dates = filter(None, (believable(entry.published, body["fetched_at"]) for entry in feed.entries))
    return Reading(body, "", feed.title, feed.site_url, sorted(dates, reverse=True))


def commit(workspace: Workspace, results: Iterable[list[Parsed]]) -> Report:
    counts = Counter({"parsed": 0, "unreadable": 0, "new": 0, "updated": 0, "held": 0})
    batch: list[Parsed] = []
    for result in results:
        batch += result
        if sum(len(parsed.entries) for parsed in batch) >= ENTRIES_PER_COMMIT:
            _save(workspace, batch, counts)
            batch = []
    if batch:
        _save(workspace, batch, counts)
    label_sources(workspace)
    return {**counts, "bodies_kept": prune_bodies(workspace), "dagster/row_count": workspace.store.count("entries")}


def _save(workspace: Workspace, batch: list[Parsed], counts: Counter[str]) -> None:
    store = workspace.store
    states = load_states(store)
    entries = [entry for parsed in batch for entry in parsed.entries]
    counts.update("updated" if entry["first_seq"] else "held" if entry["held"] else "new" for entry in entries)
    for parsed in batch:
        state = states[parsed.source_id]
        state.suspect_reason = parsed.suspect_reason
        for reading in parsed.readings:
            counts["unreadable" if reading.error else "parsed"] += 1
            _remember(workspace, state, reading)
    read = {(parsed.source_id, reading.body["body_hash"]) for parsed in batch for reading in parsed.readings}
    bodies = store.table("raw_bodies")
    for body in bodies:
        body["parsed"] |= (body["source_id"], body["body_hash"]) in read
    with store.transaction():
        ingest_queries.save_entries(store, entries)
        save_states(store, states)
        store.replace("raw_bodies", bodies)


def _remember(workspace: Workspace, state: FetchState, reading: Reading) -> None:
    body, at = reading.body, reading.body["fetched_at"]
    is_last_poll = state.last_polled_at == at
    if reading.error:
        if is_last_poll and reading.lost:
            state.last_error, state.next_poll_at = reading.error, None
        elif is_last_poll:
            state.fail(at, reading.error)
        return
    state.etag, state.last_modified = body["etag"], body["last_modified"]
    state.body_hash, state.moved_to = body["body_hash"], body["moved_to"]
    if not state.suspect_reason:
        state.feed_title, state.feed_site_url = reading.title, reading.site_url
    if recent := reading.dates[:PACE_POSTS]:
        state.pace_since, state.pace_posts = recent[-1], len(recent)
    reach = _reach(reading.dates)
    if reach and state.last_success_at and reach - state.last_success_at > LONGEST_UNSEEN:
        state.covered_from = reach  # posts may have come and gone while nobody was polling
    state.covered_from = state.covered_from or reach or at
    state.first_success_at = state.first_success_at or at
    if is_last_poll:
        state.succeed(at, workspace.settings.fetch)


def _reach(dates: Sequence[datetime]) -> datetime | None:
    """How far back a document is complete. A pinned post, far older than the run of others, does not count."""
    if len(dates) >= 8 and dates[-2] - dates[-1] > 3 * (dates[0] - dates[-2]):
        return dates[-2]
    return dates[-1] if dates else None


parse_bodies = ShardedStep(plan, parse, commit)
