"""Applies the editor's files. They are read afresh each run, so deleting a line undoes it."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from digest_assets.articles.editorial_files import Override, read_editorial
from digest_assets.pipeline.workspace import Report, Workspace
from digest_assets.text.links import clean_link, link_key
from digest_assets.warehouse import link_queries
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store

_ID = re.compile(r"(?:^|[-/])([0-9a-f]{14})(?:/|\.md|/index\.html)?$")
_TOPIC_ACTIONS = ("topics", "add_topic", "remove_topic")


def id_in(reference: str) -> str:
    """The id at the end of an id, a slug or a page's address; "" where there is none."""
    return found[1] if (found := _ID.search(reference.lower())) else ""


def resolve(store: Store, references: Iterable[str]) -> dict[str, Row]:
    """The entry that each reference names. One that names nothing, or several articles, is left out."""
    keys = {ref: link_key(link) if (link := clean_link(ref)) else None for ref in references}
    if not keys:
        return {}
    entries = link_queries.find_entries(store, list(map(id_in, keys)), [key for key in keys.values() if key])
    by_id = {entry["entry_id"]: entry for entry in entries}
    found = {}
    for reference, key in keys.items():
        linked = [entry for entry in entries if entry["link_key"] == key]
        if id_in(reference) in by_id:
            found[reference] = by_id[id_in(reference)]
        elif linked and len({entry["source_id"] for entry in linked}) == len(linked):
            found[reference] = linked[0]
    return found


def save_warnings(store: Store, about: str, warnings: Iterable[str]) -> None:
    others = [row for row in store.table("editor_warnings") if row["about"] != about]
    store.replace("editor_warnings", others + [{"about": about, "warning": text} for text in dict.fromkeys(warnings)])


def apply_editorial(workspace: Workspace) -> Report:
    store = workspace.store
    overrides, picks = read_editorial(workspace.home.editorial)
    topics = {topic["topic_id"] for topic in store.table("taxonomy")}
    references = [o.article for o in overrides if o.article] + [o.value for o in overrides if o.action == "merge"]
    entries = resolve(store, references)
    actions, warnings = [], []
    for position, override in enumerate(overrides):
        try:
            targets = _targets(store, override, entries, topics)
        except LookupError as missing:
            warnings.append(f"{override.place}: {missing}")
            continue
        actions += [
            {"action": override.action, "entry_id": entry_id, "value": value, "position": position}
            for entry_id, value in targets
        ]
    warnings += [
        f"{pick.place}: no topic has the id {pick.topic_id!r}" for pick in picks if pick.topic_id not in topics
    ]
    shown = [vars(pick) | {"position": at} for at, pick in enumerate(picks, start=1) if pick.topic_id in topics]
    with store.transaction():
        store.replace("editor_actions", actions)
        store.replace("editor_picks", shown)
        save_warnings(store, "overrides", warnings)
        workspace.marts.build("picks")
    return {"dagster/row_count": len(actions), "picks": len(shown), "preview": actions[:5]}


def _targets(store: Store, override: Override, entries: dict[str, Row], topics: set[str]) -> list[tuple[str, str]]:
    """The (entry, value) pairs that an override stands for. Raises LookupError if it names something unknown."""

    def entry_of(reference: str) -> str:
        if reference not in entries:
            raise LookupError(f"{reference!r} is not the id or address of exactly one article")
        return str(entries[reference]["entry_id"])

    if override.action == "feature":
        return [("", unquote(override.value).rstrip("/").rpartition("/")[2].removesuffix(".md"))]
    entry_id = entry_of(override.article)
    if override.action == "merge":
        return [(entry_id, entry_of(override.value))]
    if override.action == "split":
        if not (found := link_queries.linked_entries_of_source(store, entry_id, override.value)):
            raise LookupError(f"the source {override.value!r} did not carry that article")
        return [(entry, "") for entry in found]
    if override.action in _TOPIC_ACTIONS and override.value and override.value not in topics:
        raise LookupError(f"no topic has the id {override.value!r}")
    return [(entry_id, override.value)]
