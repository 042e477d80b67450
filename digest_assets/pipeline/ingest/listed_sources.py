"""sources.csv to stored sources, whose ids outlive a new name or a corrected address."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import PurePath

from digest_assets.feeds.lists.source_list import read_sources
from digest_assets.pipeline.ingest.fetch_state import FetchState, load_states, save_states
from digest_assets.pipeline.workspace import Report, Workspace
from digest_assets.records import SourceRow
from digest_assets.text.links import host_of, link_key
from digest_assets.text.slugs import short_hash, slugify
from digest_assets.warehouse.connection import Row


def is_web(address: str) -> bool:
    return address.lower().startswith(("http://", "https://"))


def address_key(address: str) -> str:
    return link_key(address) if is_web(address) else address


def sync_sources(workspace: Workspace) -> Report:
    store = workspace.store
    rows = read_sources(workspace.home.sources_file)
    stored = {source["source_id"]: source for source in store.table("listed_sources")}
    states = load_states(store)
    ids = _recognise(rows, list(stored.values()), states)
    added = _new_ids([row for row in rows if row not in ids], set(stored))
    removed = [key for key, source in stored.items() if source["listed"] and key not in ids.values()]

    sources = {key: source | {"listed": False} for key, source in stored.items()}
    corrected = set()
    for row, source_id in (ids | added).items():
        state = states.setdefault(source_id, FetchState(source_id))
        before = stored.get(source_id)
        if before and before["feed_url"] != row.feed_url:
            corrected.add(source_id)
            state.start_afresh()
            if address_key(before["feed_url"]) != address_key(row.feed_url):
                state.suspect_reason = None
        elif before and not before["listed"]:
            state.gone, state.next_poll_at = False, None
        sources[source_id] = asdict(row) | {"source_id": source_id, "listed": True}
    with store.transaction():
        store.replace("listed_sources", list(sources.values()))
        save_states(store, states)
        if corrected:
            _forget_old_answers(workspace, corrected)
        label_sources(workspace)
    return {"added": len(added), "removed": len(removed)}


def _forget_old_answers(workspace: Workspace, source_ids: set[str]) -> None:
    """A body that still waits to be parsed must not pass its validators or its move on to a new address."""
    blank = dict.fromkeys(("etag", "last_modified", "moved_to"))
    bodies = workspace.store.table("raw_bodies")
    workspace.store.replace("raw_bodies", [row | blank if row["source_id"] in source_ids else row for row in bodies])


def label_sources(workspace: Workspace) -> None:
    """Fills in blank names and companies, and gives each company one spelling and an address."""
    titles = {row["source_id"]: row["feed_title"] for row in workspace.store.table("fetch_state")}
    labels = []
    for source in sorted(workspace.store.table("listed_sources"), key=lambda source: source["source_id"]):
        if source["listed"]:
            name = source["name"] or titles.get(source["source_id"]) or _name_from_address(source["feed_url"])
            labels.append({"source_id": source["source_id"], "name": name, "company": source["company"] or name})
    spellings: dict[str, str] = {}
    slugs: dict[str, str] = {}
    for label in labels:
        company = label["company"] = spellings.setdefault(label["company"].casefold(), label["company"])
        slug = slugify(company) or "company"
        owner = slugs.setdefault(slug, company)
        label["company_slug"] = slug if owner == company else f"{slug}-{short_hash(company, length=6)}"
    workspace.store.replace("source_labels", labels)


def _recognise(rows: Sequence[SourceRow], stored: list[Row], states: dict[str, FetchState]) -> dict[SourceRow, str]:
    """By address, then by nearly the same address or the one moved to, then by name."""
    ways: list[tuple[Callable[[SourceRow], str], Callable[[Row], str]]] = [
        (lambda row: row.feed_url, lambda source: source["feed_url"]),
        (lambda row: address_key(row.feed_url), lambda source: address_key(source["feed_url"])),
        (lambda row: address_key(row.feed_url), lambda source: address_key(states[source["source_id"]].moved_to or "")),
        (lambda row: row.name.casefold(), lambda source: source["name"].casefold()),
    ]
    ids: dict[SourceRow, str] = {}
    stored.sort(key=lambda source: (source["listed"], source["source_id"]))  # a listed source wins a tie
    for key_of_row, key_of_source in ways:
        taken = set(ids.values())
        free = {key_of_source(source): source["source_id"] for source in stored if source["source_id"] not in taken}
        for row in rows:
            if row not in ids and (key := key_of_row(row)) and key in free:
                ids[row] = free.pop(key)
    return ids


def _new_ids(rows: Sequence[SourceRow], taken: set[str]) -> dict[SourceRow, str]:
    """Readable where the name is unique, and the same whatever the order of the rows."""
    wanted = {row: slugify(row.name or _name_from_address(row.feed_url)) or "source" for row in rows}
    times = Counter([*wanted.values(), *taken])
    ids = {}
    for row, slug in wanted.items():
        suffix = f"-{short_hash(row.feed_url, length=8)}"
        ids[row] = slug if times[slug] == 1 else slug + suffix
        while ids[row] in taken:  # a source that once had this address keeps the id made from it
            ids[row] += suffix
    return ids


def _name_from_address(address: str) -> str:
    return host_of(address) if is_web(address) else PurePath(address).stem
