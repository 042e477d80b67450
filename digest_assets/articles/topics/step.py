"""Stores the taxonomy, files each article under its topics, and turns publishers' categories into tags."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import lru_cache, partial

from digest_assets.articles import doc as enrich_queries
from digest_assets.articles.annotators import pending_shards, read_each, save_results
from digest_assets.articles.judgment.content_type import content_type
from digest_assets.articles.topics.classifier import RULES_VERSION, Classifier
from digest_assets.articles.topics.lineage import FormerTopic, Lineage, successors
from digest_assets.articles.topics.tags import spelling_key, tags_of
from digest_assets.articles.topics.taxonomy import Taxonomy, load_taxonomy
from digest_assets.records import Document
from digest_assets.steps import ShardedStep
from digest_assets.text.language import language
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store
from digest_assets.workspace import Report, Workspace

Shard = tuple[Taxonomy, Sequence[Row]]

classifier_for = lru_cache(maxsize=1)(Classifier)


def sync_topics(workspace: Workspace) -> Report:
    store, topics = workspace.store, load_taxonomy(workspace.home.topics_file).topics
    inputs = short_hash(repr(topics))
    if store.versions.get("inputs:taxonomy") == inputs:
        return {}
    former = {row["old_id"]: FormerTopic(row["name"], row["topic_id"]) for row in store.table("former_topics")}
    former |= {row["topic_id"]: FormerTopic(row["name"], row["parent_id"]) for row in store.table("taxonomy")}
    for topic in topics:
        former.pop(topic.topic_id, None)
    # First, so that a run that is killed between the two forgets no id.
    store.replace(
        "former_topics",
        [
            {"old_id": old_id, "name": former[old_id].name if old_id in former else "", "topic_id": topic_id}
            for old_id, topic_id in successors(former, topics).items()
        ],
    )
    implied = Lineage(topics).implied
    store.replace("taxonomy", [asdict(topic) | {"implied_ids": implied[topic.topic_id]} for topic in topics])
    store.set_version("inputs:taxonomy", inputs)
    return {}


def plan(workspace: Workspace) -> Iterator[Shard]:
    taxonomy = load_taxonomy(workspace.home.topics_file)
    for rows in pending_shards(workspace, "filings", f"{RULES_VERSION}:{taxonomy.version}"):
        yield taxonomy, rows


def classify(shard: Shard) -> list[Row]:
    taxonomy, rows = shard
    return read_each(partial(_file, taxonomy), rows)


def _file(taxonomy: Taxonomy, document: Document) -> Row:
    return {
        "content_type": content_type(document),
        "language": language(document),
        "topics": [assignment._asdict() for assignment in classifier_for(taxonomy).assign(document)],
    }


def commit(workspace: Workspace, results: Iterable[list[Row]]) -> Report:
    return {"filed": save_results(workspace, "filings", results)}


file_articles = ShardedStep(plan, classify, commit)


def tag_articles(workspace: Workspace) -> Report:
    store, marts = workspace.store, workspace.marts
    if store.versions.get("inputs:category_tags") != (heads := marts.version("marts.article_heads")):
        _tag_new_categories(store)
        store.set_version("inputs:category_tags", heads)
    marts.build("tags")

    taxonomy = load_taxonomy(workspace.home.topics_file)
    inputs = f"{marts.version('marts.tags')}:{RULES_VERSION}:{taxonomy.version}"
    if store.versions.get("inputs:covered_tags") != inputs:
        classifier = classifier_for(taxonomy)
        covered = [{"tag": tag} for tag in enrich_queries.frequent_tags(store) if classifier.topic_of_tag(tag)]
        store.replace("covered_tags", covered)
        store.set_version("inputs:covered_tags", inputs)
    return {"tags": marts.count("tags")}


def _tag_new_categories(store: Store) -> None:
    found = {category: tags_of([category]) for category in enrich_queries.new_categories(store)}
    keys = [spelling_key(slug) for tags in found.values() for slug, _ in tags]
    spellings = {row["spelling_key"]: row for row in enrich_queries.tag_spellings(store, keys)}
    rows: list[Row] = [{"category": category} for category, tags in found.items() if not tags]
    for category, tags in found.items():
        for slug, name in tags:
            key = spelling_key(slug)
            chosen = spellings.setdefault(key, {"spelling_key": key, "tag": slug, "name": name})
            rows.append(chosen | {"category": category})
    store.upsert("category_tags", rows)
