"""Writes topics as YAML, and turns a whole copy of the taxonomy into the changes that its operator made."""

from collections.abc import Iterable, Iterator
from typing import Any

import yaml

from digest_assets.articles.topics.taxonomy import Taxonomy, packaged_taxonomy
from digest_assets.articles.topics.topic import ATTRIBUTES, LIST_KEYS, Topic

# What `digest init` once copied whole into a home. That file is never edited: an operator's edits are found by it.
RELEASED = "released"
Written = dict[str, Any]


def to_yaml(entries: Iterable[Written]) -> str:
    # PyYAML would write an entry without a list on one line, in braces.
    return "\n".join(
        yaml.safe_dump(
            [entry],
            default_flow_style=None if any(isinstance(value, list) for value in entry.values()) else False,
            sort_keys=False,
            allow_unicode=True,
            width=110,
        )
        for entry in entries
    )


def written(topic: Topic) -> Written:
    values = {key: getattr(topic, attribute) for key, attribute in ATTRIBUTES.items()}
    return {"id": topic.topic_id} | {
        key: list(value) if isinstance(value, tuple) else value for key, value in values.items() if value
    }


def edits_of(copy: Taxonomy) -> Iterator[Written]:
    """What differs from the released taxonomy, as changes to the bundled one."""
    released = {topic.topic_id: topic for topic in packaged_taxonomy(RELEASED).topics}
    bundled = {topic.topic_id: topic for topic in packaged_taxonomy().topics}
    gone = (released.keys() & bundled.keys()) - {topic.topic_id for topic in copy.topics}
    for topic in copy.topics:
        own = topic.topic_id
        was = [*topic.was, *(key for key in sorted(gone - set(topic.was)) if released[key].name == topic.name)]
        gone -= set(was)
        base = own if own in bundled else next((key for key in was if key in bundled), "")
        changes = _changes(topic, released.get(base, Topic(own, "")), bundled[base]) if base else written(topic)
        if entry := changes | ({"was": was} if was else {}):
            yield {"id": own} | entry
    for topic_id in sorted(gone):
        yield {"id": topic_id, "remove": True}


def _changes(topic: Topic, released: Topic, bundled: Topic) -> Written:
    dropped = {term.casefold() for key in LIST_KEYS for term in {*getattr(released, key)} - {*getattr(topic, key)}}
    changes: Written = {}
    for key, attribute in ATTRIBUTES.items():
        own, before = getattr(topic, attribute), getattr(released, attribute)
        if key in LIST_KEYS:
            # `without` drops a term from every list, so the lists that keep it name it again.
            if added := [term for term in own if term not in before or term.casefold() in dropped]:
                changes[key] = added
        elif key != "was" and own != before:
            changes[key] = own
    if without := {term for key in LIST_KEYS for term in getattr(bundled, key) if term.casefold() in dropped}:
        changes["without"] = sorted(without)
    return changes
