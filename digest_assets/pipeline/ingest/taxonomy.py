"""Stores the taxonomy, and remembers the ids that have left it so that their addresses redirect."""

from dataclasses import asdict

from digest_assets.articles.topics.lineage import Lineage
from digest_assets.articles.topics.successors import FormerTopic, successors
from digest_assets.articles.topics.taxonomy import load_taxonomy
from digest_assets.pipeline.workspace import Report, Workspace
from digest_assets.text.slugs import short_hash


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
