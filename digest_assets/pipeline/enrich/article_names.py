"""Reads each new article for names, then decides the entities from all articles' votes and the editor's file."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from digest_assets.articles.entities.edits import read_edits
from digest_assets.articles.entities.merging import Tally, decide, edited_keys
from digest_assets.articles.entities.scoring import name_rows, rules_version
from digest_assets.pipeline.enrich.documents import pending_shards, read_each
from digest_assets.pipeline.sharding import ShardedStep
from digest_assets.pipeline.workspace import Report, Workspace
from digest_assets.records import Document
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.queries import entities as entity_queries

ARTICLES_PER_COMMIT = 5000


def plan(workspace: Workspace) -> Iterator[Sequence[Row]]:
    return pending_shards(workspace, "article_names", rules_version())


def find(document: Document) -> Row:
    mentions, votes = name_rows(document)
    hashes = entity_queries.key_hashes(mention[0] for mention in mentions)
    return {"key_hashes": hashes, "mentions": mentions, "votes": votes}


def commit(workspace: Workspace, results: Iterable[list[Row]]) -> Report:
    store = workspace.store
    total = 0
    batch: list[Row] = []
    for rows in results:
        batch += rows
        total += len(rows)
        if len(batch) >= ARTICLES_PER_COMMIT:
            entity_queries.replace_names(store, batch)
            batch = []
    entity_queries.replace_names(store, batch, removed=entity_queries.unpublished(store))
    _decide_entities(workspace)
    return {"read": total, "entities": store.count("known_entities")}


def _decide_entities(workspace: Workspace) -> None:
    store = workspace.store
    edits = read_edits(workspace.home.editorial)
    inputs = short_hash(rules_version(), store.versions.get("name_votes"), store.versions.get("taxonomy"), edits)
    if inputs == store.versions.get("inputs:known_entities"):
        return
    topics = {topic["topic_id"]: [topic["name"], *topic["aliases"]] for topic in store.table("taxonomy")}
    tallies = map(Tally._make, entity_queries.tallies(store, edited_keys(edits)))
    entities, warnings = decide(tallies, topics, edits)
    with store.transaction():
        entity_queries.replace_entities(store, [entity._asdict() for entity in entities])
        store.replace("entity_warnings", [{"warning": warning} for warning in warnings])
        store.set_version("inputs:known_entities", inputs)


find_entities = ShardedStep(plan, partial(read_each, find), commit)
