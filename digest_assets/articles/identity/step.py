"""Links entries of different feeds into articles. Nothing is deleted: every entry points to its article."""

from collections.abc import Callable, Iterator

from digest_assets.articles.identity import copies, queries
from digest_assets.articles.identity.copies import Candidate, Link
from digest_assets.parallel import parallel_map
from digest_assets.steps import Step
from digest_assets.warehouse.connection import Row
from digest_assets.workspace import Report, Workspace

PAIRS_PER_LOOKUP = 4000
TEXT_PAIRS_PER_TASK = 500

Judge = Callable[[Candidate, Candidate], Link | None]
Task = tuple[Judge, list[tuple[Candidate, Candidate]]]


def build_articles(workspace: Workspace) -> Report:
    store = workspace.store
    linked_seq = int(store.versions.get("linked_seq", 0))
    last_seq = store.value("select coalesce(max(seq), 0) from entries")
    new_links = 0
    with store.transaction():
        # Old entries meet anew when their feeds come under one company.
        since = 0 if store.inputs_changed("entry_links", queries.companies_version(store)) else linked_seq
        judged_until: dict[Judge, int] = {
            copies.link_by_address: since,
            copies.link_by_text: linked_seq,
            copies.link_by_title: since,
        }
        for judge, after_seq in judged_until.items():
            if last_seq > after_seq:
                tasks = _tasks(workspace, judge, after_seq)
                found = parallel_map(_judge_pairs, tasks, workspace.settings.scale.processes)
                links = [link | {"round": last_seq} for links in found for link in links]
                store.upsert("entry_links", links)
                new_links += len(links)
        if store.inputs_changed("entry_articles", *map(store.versions.get, ("entry_links", "editor_actions"))):
            _regroup(workspace, linked_seq)
        store.set_version("linked_seq", str(last_seq))
    return {"new_links": new_links, "duplicate_entries": store.count("entry_articles")}


def _tasks(workspace: Workspace, judge: Judge, after_seq: int) -> Iterator[Task]:
    store = workspace.store
    by_text = judge is not copies.link_by_address
    if judge is copies.link_by_title:
        pairs = queries.pairs_by_title(store, after_seq)
    elif by_text:
        pairs = queries.pairs_by_text(store, after_seq, copies.LEAST_SHARED_SKETCH)
    else:
        pairs = queries.pairs_by_link(store, after_seq)
    per_lookup = PAIRS_PER_LOOKUP if by_text else 10 * PAIRS_PER_LOOKUP
    per_task = TEXT_PAIRS_PER_TASK if by_text else per_lookup
    for start in range(0, len(pairs), per_lookup):
        batch = pairs[start : start + per_lookup]
        rows = queries.entries_to_compare(store, list({key for pair in batch for key in pair}), by_text)
        entries = {row["entry_id"]: Candidate(**row) for row in rows}
        for at in range(0, len(batch), per_task):
            yield judge, [(entries[one], entries[other]) for one, other in batch[at : at + per_task]]


def _judge_pairs(task: Task) -> list[Row]:
    judge, pairs = task
    return [
        {"entry_id": one.entry_id, "other_entry_id": other.entry_id, **link._asdict()}
        for one, other in pairs
        if (link := judge(one, other))
    ]


def _regroup(workspace: Workspace, linked_seq: int) -> None:
    store = workspace.store
    actions = store.table("editor_actions")
    split = {action["entry_id"] for action in actions if action["action"] == "split"}
    merges = [(action["entry_id"], action["value"]) for action in actions if action["action"] == "merge"]
    links = [link for link in queries.links(store) if link[0] not in split and link[1] not in split]
    entries = {entry["entry_id"]: entry for entry in queries.linked_entries(store, linked_seq)}
    members = copies.group_entries({key: entry["source_id"] for key, entry in entries.items()}, links, merges)
    rows = [
        {"entry_id": key, "article_id": article, "reason": reason, "was_article": entries[key]["was_article"]}
        for key, (article, reason) in members.items()
    ]
    store.replace("entry_articles", rows)


ARTICLE_SOURCES = Step(
    name="article_sources",
    about="Links the entries that are one article, across feeds and cross-posts, and says why.",
    group="articles",
    reads=("entries", "editor_actions", "sources"),
    writes=("entry_articles", "entry_links", "article_edits", "article_entries"),
    run=build_articles,
)
