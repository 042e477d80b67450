"""Parses waiting bodies into entries, and tells how each feed stands."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import datetime, timedelta
from functools import partial

from digest_assets.articles.identity.matching import believable
from digest_assets.clients.bodies import unpack
from digest_assets.errors import DigestError, FetchError
from digest_assets.feeds import queries
from digest_assets.feeds.entries.changes import FeedEntries
from digest_assets.feeds.polling.raw_bodies import body_limits, prune_bodies, read_body
from digest_assets.feeds.sites.memory import forget
from digest_assets.feeds.sources.labels import label_sources
from digest_assets.feeds.sources.private import read_feed
from digest_assets.feeds.stored import (
    Entry,
    FetchState,
    KnownEntry,
    RawBody,
    Source,
    load_bodies,
    load_sources,
    load_states,
    save_bodies,
    save_states,
)
from digest_assets.limits import SetAside, limited_map
from digest_assets.steps import Sharded, Step
from digest_assets.text.credentials import Credentials
from digest_assets.text.links import host_of
from digest_assets.workspace import Report, Workspace

NEEDS_A_LOOK = ("failing", "gone", "suspect", "moved", "stale")
PACKED_BYTES_PER_SHARD = 150_000  # small, so that the workers finish together
FEEDS_PER_LOOKUP = 200
ENTRIES_PER_COMMIT = 10_000
PACE_POSTS = 10
LONGEST_UNSEEN = timedelta(days=3)


@dataclass(frozen=True)
class Waiting:
    feed: FeedEntries = field(repr=False)
    secrets: Credentials
    bodies: list[tuple[RawBody, bytes]] = field(repr=False)  # oldest first
    state: FetchState = field(repr=False)


@dataclass(frozen=True)
class Reading:
    """What one body turned out to be."""

    body: RawBody = field(repr=False)
    error: str = ""
    title: str = ""
    site_url: str = ""
    dates: Sequence[datetime] = ()  # newest first
    new: int = 0
    lost: bool = False  # the stored file is missing or damaged
    set_aside: bool = False


@dataclass(frozen=True)
class Parsed:
    source_id: str
    suspect_reason: str | None
    readings: list[Reading]
    entries: list[Entry]


def load_feeds(workspace: Workspace, sources: Sequence[Source], states: dict[str, FetchState]) -> list[FeedEntries]:
    known = defaultdict(list)
    columns = [column.name for column in fields(KnownEntry)]
    for row in queries.known_entries(workspace.store, [source.source_id for source in sources], columns):
        known[row["source_id"]].append(KnownEntry(**row))
    return [
        FeedEntries(
            source.source_id,
            (source.feed_url, source.site_url),
            known[source.source_id],
            # The first body from an address that the operator has just typed is trusted.
            watch_for_takeover=bool(state.body_hash or state.suspect_reason),
            suspect_reason=state.suspect_reason,
            is_site=bool(source.find_posts),
        )
        for source in sources
        for state in [states[source.source_id]]
    ]


def plan(workspace: Workspace) -> Iterator[list[Waiting]]:
    bodies = defaultdict(list)
    for body in load_bodies(workspace.store):
        if not body.parsed:
            bodies[body.source_id].append(body)
    if not bodies:
        return
    sources = [source for key, source in load_sources(workspace.store).items() if key in bodies]
    sources.sort(key=lambda source: (host_of(source.feed_url), source.source_id))
    states = load_states(workspace.store)
    shard: list[Waiting] = []
    size = 0
    for start in range(0, len(sources), FEEDS_PER_LOOKUP):
        batch = sources[start : start + FEEDS_PER_LOOKUP]
        for source, feed in zip(batch, load_feeds(workspace, batch, states), strict=True):
            own = bodies[source.source_id]
            secrets = source.credentials(*(body.url for body in own))
            stored = [(body, read_body(workspace.home, body)) for body in own]
            shard.append(Waiting(feed, secrets, stored, states[source.source_id]))
            size += sum(len(packed) for _, packed in shard[-1].bodies)
            if size >= PACKED_BYTES_PER_SHARD:
                yield shard
                shard, size = [], 0
    if shard:
        yield shard


def parse(shard: list[Waiting]) -> list[Parsed]:
    return list(map(_parse_feed, shard))


def _parse_feed(waiting: Waiting) -> Parsed:
    feed, state, readings = waiting.feed, waiting.state, []
    for body, packed in waiting.bodies:
        if body.body_hash == state.set_aside_hash:
            readings.append(Reading(body, state.set_aside_error or "", set_aside=True))
            continue
        try:
            content = unpack(packed)
        except FetchError as error:
            readings.append(Reading(body, f"{error}; it is fetched again at the next refresh", lost=True))
            continue
        [result] = limited_map(partial(_read, feed, waiting.secrets, body), [content], body_limits(content))
        if isinstance(result, SetAside):
            result = Reading(body, waiting.secrets.mask(str(result)), set_aside=True), feed
        reading, feed = result
        readings.append(reading)
    return Parsed(feed.source_id, feed.suspect_reason, readings, list(feed.changed.values()))


def _read(known: FeedEntries, secrets: Credentials, body: RawBody, content: bytes) -> tuple[Reading, FeedEntries]:
    try:
        feed = read_feed(content, body.url, body.charset, secrets, known.is_site)
    except DigestError as error:
        return Reading(body, secrets.mask(str(error))), known
    new = known.absorb(feed, body.fetched_at)
    stated = [entry.stated_at for entry in known.known] if known.is_site else [one.published for one in feed.entries]
    dates = filter(None, (believable(date, body.fetched_at) for date in stated))
    return Reading(body, "", feed.title, feed.site_url, sorted(dates, reverse=True), new), known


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
    return {**counts, "bodies_kept": prune_bodies(workspace), "preview": queries.last_entries(workspace.store)}


def _save(workspace: Workspace, batch: list[Parsed], counts: Counter[str]) -> None:
    store = workspace.store
    states = load_states(store)
    entries = [entry for parsed in batch for entry in parsed.entries]
    counts.update("updated" if entry.first_seq else "held" if entry.held else "new" for entry in entries)
    for parsed in batch:
        state = states[parsed.source_id]
        state.suspect_reason = parsed.suspect_reason
        for reading in parsed.readings:
            counts["unreadable" if reading.error else "parsed"] += 1
            _remember(workspace, state, reading)
    read = {(parsed.source_id, reading.body.body_hash) for parsed in batch for reading in parsed.readings}
    bodies = [replace(b, parsed=True) if (b.source_id, b.body_hash) in read else b for b in load_bodies(store)]
    with store.transaction():
        queries.save_entries(store, [vars(entry) for entry in entries])
        save_states(store, states)
        save_bodies(store, bodies)
        forget(store, [parsed.source_id for parsed in batch if any(reading.error for reading in parsed.readings)])
    store.fit_memory()


def _remember(workspace: Workspace, state: FetchState, reading: Reading) -> None:
    body, at = reading.body, reading.body.fetched_at
    is_last_poll = state.last_polled_at == at
    if reading.set_aside:
        state.set_aside_hash, state.set_aside_error = body.body_hash, reading.error
    if reading.error:
        if is_last_poll and reading.lost:
            state.last_error, state.next_poll_at = reading.error, None
        elif is_last_poll:
            state.fail(at, reading.error)
        return
    state.take_validators(body.etag, body.last_modified, with_new_posts=bool(reading.new))
    state.body_hash, state.moved_to = body.body_hash, body.moved_to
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


ENTRIES = Step(
    name="entries",
    about="Each feed's items, once each however the feed renames or re-dates them. They stay when they leave the feed.",
    group="ingest",
    reads=("listed_sources", "raw_bodies"),
    writes=("entries", "company_addresses"),
    bookkeeping=("fetch_state",),
    run=Sharded(plan, parse, commit),
)


def assess_feeds(workspace: Workspace) -> Report:
    workspace.marts.build("feed_health")
    feeds = workspace.store.table("marts.feed_health")
    statuses = Counter(feed["status"] for feed in feeds)
    troubled = [
        {column: feed[column] for column in ("source_id", "status", "cause", "advice")}
        for status in NEEDS_A_LOOK
        for feed in feeds
        if feed["status"] == status
    ]
    return {**{status: statuses[status] for status in ("ok", *NEEDS_A_LOOK)}, "needs_a_look": troubled[:100]}


FEED_HEALTH = Step(
    name="feed_health",
    about="How each feed stands, with the cause of any trouble and what to do about it.",
    group="ingest",
    run=assess_feeds,
)
