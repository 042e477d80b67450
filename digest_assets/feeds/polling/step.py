"""Polls the feeds that are due and stores the bodies that changed."""

import asyncio
import zlib
from collections import Counter
from collections.abc import Awaitable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from digest_assets.clients.bodies import read_file
from digest_assets.clients.responses import Response, StalledHostError, UnreachableError
from digest_assets.errors import FeedError, FetchError, is_shortage
from digest_assets.feeds.lists.addresses import is_web
from digest_assets.feeds.polling.raw_bodies import save_body
from digest_assets.feeds.sites.memory import Memory, Site, load_memories, save_memories
from digest_assets.feeds.stored import load_bodies, load_sources, load_states, save_bodies, save_states
from digest_assets.settings import FetchSettings
from digest_assets.steps import Sharded, Step
from digest_assets.text.links import host_of
from digest_assets.workspace import Report, Workspace

FEWEST_HOSTS_IN_OUTAGE = 3
OUTAGE = "No server could be reached, so the fault is probably this machine's network. No feed was backed off."


@dataclass(frozen=True, slots=True)
class Poll:
    source_id: str
    address: str = field(repr=False)  # with its credentials
    own_host: str
    headers: dict[str, str]
    known_hash: str | None
    site: Site | None = None  # for a blog without a feed, with what is remembered of it
    memory: Memory | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Answer:
    poll: Poll
    response: Response | None = field(default=None, repr=False)
    error: str = ""
    status: int | None = None
    retry_after: str | None = None
    unreachable: bool = False


Shard = tuple[FetchSettings, datetime, list[Poll]]


def plan(workspace: Workspace) -> Iterator[Shard]:
    states, now = load_states(workspace.store), workspace.now
    sources, polls = load_sources(workspace.store), []
    for source in sources.values():
        state, address = states[source.source_id], source.feed_url
        # Reading a file troubles nobody, so a file is always due.
        if source.is_polled(state) and (workspace.force or state.is_due(now) or not is_web(address)):
            target = (state.moved_to or address) if is_web(address) else str(workspace.home.root / address)
            polls.append(Poll(state.source_id, target, host_of(address), state.conditions(now), state.body_hash))
    memories = load_memories(workspace.store, [poll.source_id for poll in polls if sources[poll.source_id].find_posts])
    for at, poll in enumerate(polls):
        if memory := memories.get(poll.source_id):
            polls[at] = replace(poll, site=Site.of(sources[poll.source_id], workspace.home.root), memory=memory)
    # Working feeds go first, so that they never wait behind their host's broken ones.
    polls.sort(key=lambda poll: states[poll.source_id].failures)
    scale = workspace.settings.scale
    count = scale.shards if scale.executor == "celery" else 1
    # By host, so that the limit per host holds across shards.
    for number in range(count):
        if shard := [poll for poll in polls if zlib.crc32(host_of(poll.address).encode()) % count == number]:
            yield workspace.settings.fetch, now, shard


def fetch(shard: Shard) -> list[Answer]:
    from digest_assets.clients.http import HttpClient, open_client  # a refresh with no feed due does without aiohttp

    settings, now, polls = shard

    async def fetch_feed(client: HttpClient, poll: Poll) -> Response:
        if is_web(poll.address):
            return await client.get(poll.address, {poll.own_host}, poll.headers)
        return Response(poll.address, read_file(Path(poll.address), settings.max_megabytes))

    async def fetch_all() -> list[Answer]:
        async with open_client(settings) as client:
            asked = [_answer(poll, fetch_feed(client, poll)) for poll in polls if not poll.site]
            if len(asked) < len(polls):
                from digest_assets.feeds.sites.visit import Visit, Visitor  # loads the HTML readers

                visitor = Visitor(client, settings)
                visits = [
                    (poll, Visit(visitor, poll.site, poll.memory, now)) for poll in polls if poll.site and poll.memory
                ]
                asked += [_answer(replace(poll, memory=visit.memory), visit.poll()) for poll, visit in visits]
            answers = await asyncio.gather(*asked)
        return list(filter(None, answers))

    return asyncio.run(fetch_all())


async def _answer(poll: Poll, asking: Awaitable[Response]) -> Answer | None:
    """None for a feed that was not asked for, and so stays due."""
    try:
        response = await asking
    except StalledHostError:
        return None
    except FetchError as error:
        return Answer(poll, None, str(error), error.status, error.retry_after, isinstance(error, UnreachableError))
    except FeedError as error:
        return Answer(poll, None, str(error))
    except Exception as error:  # one bad feed never stops the others
        if is_shortage(error):
            raise
        poll = replace(poll, memory=None)  # or the pages that it had read would be lost
        return Answer(poll, None, f"unexpected failure: {error!r}")
    if response.body and response.body.digest == poll.known_hash:
        response = replace(response, body=None)
    return Answer(poll, response)


def commit(workspace: Workspace, results: Iterable[list[Answer]]) -> Report:
    store, now = workspace.store, workspace.now
    states, sources, bodies = load_states(store), load_sources(store), load_bodies(store)
    waiting = {body.source_id for body in bodies if not body.parsed}
    counts = Counter({"changed": 0, "unchanged": 0})
    failures: list[Answer] = []
    memories = {}
    web_successes = 0
    for answer in (answer for answers in results for answer in answers):
        state, response = states[answer.poll.source_id], answer.response
        state.last_polled_at = now
        if answer.poll.memory:
            memories[state.source_id] = answer.poll.memory
        if response is None:
            failures.append(answer)
            continue
        web_successes += is_web(answer.poll.address)
        moved_to = response.moved_to or state.moved_to
        if moved_to == sources[state.source_id].feed_url:  # it has moved back
            moved_to = None
        state.fresh_seconds = response.fresh_seconds
        if not answer.poll.headers and is_web(answer.poll.address):
            state.fetched_whole_at = now
        if response.body:
            bodies.append(save_body(workspace, state.source_id, replace(response, moved_to=moved_to), response.body))
            state.next_poll_at = now + state.interval(now, workspace.settings.fetch)
        else:
            state.succeed(now, workspace.settings.fetch)
            state.moved_to = moved_to
            if (response.etag or response.last_modified) and state.source_id not in waiting:
                state.take_validators(response.etag, response.last_modified)
        counts["changed" if response.body else "unchanged"] += 1

    web_failures = [] if web_successes else [answer for answer in failures if is_web(answer.poll.address)]
    active = sum(is_web(source.feed_url) and source.is_polled(states[key]) for key, source in sources.items())
    all_failed = len(web_failures) >= max(2, active)
    worked = [answer for answer in web_failures if not states[answer.poll.source_id].failures]
    outage = _is_outage(web_failures, worked, all_failed)
    for answer in failures:
        state = states[answer.poll.source_id]
        cause = sources[state.source_id].credentials(answer.poll.address).mask(answer.error)
        state.fail(now, cause, answer.retry_after, our_fault=outage and answer.unreachable)
        # A filtering proxy may answer 410 for everything.
        state.gone = answer.status == 410 and not all_failed and len(worked) < 2
    report: Report = {"polled": counts.total() + len(failures), **counts, "failed": len(failures)}
    if report["polled"]:
        with store.transaction():
            save_states(store, states)
            save_memories(store, memories)
            if counts["changed"]:
                save_bodies(store, bodies)
    return report | ({"warning": OUTAGE} if outage else {})


def _is_outage(failures: list[Answer], worked: list[Answer], all_failed: bool) -> bool:
    """Given that no web poll succeeded. A server that refuses, or accepts and then stalls, proves the network."""
    if not failures or not all(answer.unreachable for answer in failures):
        return False
    hosts = {host_of(answer.poll.address) for answer in (failures if all_failed else worked)}
    timed_out = any(answer.error.startswith("timed out") for answer in failures)
    return len(hosts) >= FEWEST_HOSTS_IN_OUTAGE or (all_failed and not timed_out)


RAW_FEEDS = Step(
    name="raw_feeds",
    about="Polls the feeds that are due, with conditional requests, and stores the bodies that changed. "
    "The config `force`, or the run tag `digest/force=true`, also polls those that are not due.",
    group="ingest",
    reads=("listed_sources",),
    writes=("raw_bodies",),
    bookkeeping=("site_memories",),
    polls=True,
    run=Sharded(plan, fetch, commit),
)
