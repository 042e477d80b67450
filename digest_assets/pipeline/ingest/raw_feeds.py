"""Polls the feeds that are due and stores the bodies that changed."""

import asyncio
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from digest_assets.clients.bodies import read_file
from digest_assets.clients.http import HttpClient, Response, open_client
from digest_assets.clients.trust import hostname
from digest_assets.errors import FetchError
from digest_assets.pipeline.ingest.fetch_state import FetchState, load_states, save_states
from digest_assets.pipeline.ingest.listed_sources import is_web
from digest_assets.pipeline.ingest.raw_bodies import save_body
from digest_assets.pipeline.sharding import ShardedStep
from digest_assets.pipeline.workspace import Report, Workspace
from digest_assets.settings import FetchSettings
from digest_assets.warehouse.connection import Row

FEEDS_PER_SHARD = 1500
FIRST_FETCHES_PER_SHARD = 300
OUTAGE = "Every feed failed, so the fault is probably this machine's network. No feed was retired or backed off."


@dataclass(frozen=True, slots=True)
class Poll:
    source_id: str
    address: str
    own_host: str
    headers: dict[str, str]
    known_hash: str | None


@dataclass(frozen=True, slots=True)
class Answer:
    poll: Poll
    response: Response | None = None
    error: str = ""
    status: int | None = None
    retry_after: str | None = None


Shard = tuple[FetchSettings, list[Poll]]


def plan(workspace: Workspace) -> Iterator[Shard]:
    states = load_states(workspace.store)
    polls = []
    for source in workspace.store.table("listed_sources"):
        state, address = states[source["source_id"]], source["feed_url"]
        # Reading a file troubles nobody, so a file is always due.
        if _is_active(source, state) and (workspace.force or state.is_due(workspace.now) or not is_web(address)):
            validators = {"If-None-Match": state.etag, "If-Modified-Since": state.last_modified}
            headers = {name: value for name, value in validators.items() if value}
            target = (state.moved_to or address) if is_web(address) else str(workspace.home.root / address)
            polls.append(Poll(state.source_id, target, hostname(address), headers, state.body_hash))
    scale = workspace.settings.scale
    # A 304 costs next to nothing, but each first fetch brings a whole body to inflate and pack.
    first_fetches = sum(poll.known_hash is None for poll in polls)
    local_shards = max(len(polls) // FEEDS_PER_SHARD, first_fetches // FIRST_FETCHES_PER_SHARD) + 1
    count = scale.shards if scale.executor == "celery" else local_shards
    # By host, so that the limit per host holds across shards.
    for number in range(count):
        if shard := [poll for poll in polls if zlib.crc32(hostname(poll.address).encode()) % count == number]:
            yield workspace.settings.fetch, shard


def _is_active(source: Row, state: FetchState) -> bool:
    return bool(source["listed"] and source["enabled"] and not state.gone)


def fetch(shard: Shard) -> list[Answer]:
    settings, polls = shard

    async def fetch_all() -> list[Answer]:
        async with open_client(settings) as client:
            return await asyncio.gather(*(_fetch_one(client, settings, poll) for poll in polls))

    return asyncio.run(fetch_all())


async def _fetch_one(client: HttpClient, settings: FetchSettings, poll: Poll) -> Answer:
    try:
        if is_web(poll.address):
            response = await client.get(poll.address, {poll.own_host}, poll.headers)
        else:
            response = Response(poll.address, read_file(Path(poll.address), settings.max_megabytes))
    except FetchError as error:
        return Answer(poll, None, str(error), error.status, error.retry_after)
    except Exception as error:  # one bad feed never stops the others
        return Answer(poll, None, f"unexpected failure: {error!r}")
    if response.body and response.body.digest == poll.known_hash:
        response = replace(response, body=None)
    return Answer(poll, response)


def commit(workspace: Workspace, results: Iterable[list[Answer]]) -> Report:
    store, now = workspace.store, workspace.now
    states, bodies = load_states(store), store.table("raw_bodies")
    sources = {source["source_id"]: source for source in store.table("listed_sources")}
    waiting = {body["source_id"] for body in bodies if not body["parsed"]}
    counts = Counter({"changed": 0, "unchanged": 0})
    failures: list[Answer] = []
    web_successes = 0
    for answer in (answer for answers in results for answer in answers):
        state, response = states[answer.poll.source_id], answer.response
        state.last_polled_at = now
        if response is None:
            failures.append(answer)
            continue
        web_successes += is_web(answer.poll.address)
        moved_to = response.moved_to or state.moved_to
        if moved_to == sources[state.source_id]["feed_url"]:  # it has moved back
            moved_to = None
        if response.body:
            bodies.append(save_body(workspace, state.source_id, replace(response, moved_to=moved_to), response.body))
            state.next_poll_at = now + state.interval(now, workspace.settings.fetch)
        else:
            state.succeed(now, workspace.settings.fetch)
            state.moved_to = moved_to
            if (response.etag or response.last_modified) and state.source_id not in waiting:
                state.etag, state.last_modified = response.etag, response.last_modified
        counts["changed" if response.body else "unchanged"] += 1

    outage = not web_successes and _is_outage(failures, sources, states)
    for answer in failures:
        state = states[answer.poll.source_id]
        state.fail(now, answer.error, answer.retry_after, our_fault=outage and is_web(answer.poll.address))
        state.gone = answer.status == 410 and not outage
    with store.transaction():
        save_states(store, states)
        store.replace("raw_bodies", bodies)
    report: Report = {"polled": counts.total() + len(failures), **counts, "failed": len(failures)}
    return report | ({"warning": OUTAGE} if outage else {})


def _is_outage(failures: list[Answer], sources: dict[str, Row], states: dict[str, FetchState]) -> bool:
    """Given that no web poll succeeded: every feed was tried, or two that worked until now have failed together."""
    failed = [states[answer.poll.source_id] for answer in failures if is_web(answer.poll.address)]
    active = sum(is_web(source["feed_url"]) and _is_active(source, states[key]) for key, source in sources.items())
    return len(failed) >= max(2, active) or sum(not state.failures for state in failed) >= 2


poll_feeds = ShardedStep(plan, fetch, commit)
