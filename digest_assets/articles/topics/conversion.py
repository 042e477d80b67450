"""Writes topics as YAML, and turns a whole copy of the taxonomy into the changes that it makes to the bundled one."""

from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from digest_assets.articles.topics.taxonomy import (
    ATTRIBUTES,
    LIST_KEYS,
    Taxonomy,
    Topic,
    extends_bundled,
    load_taxonomy,
    packaged_taxonomy,
    parse_taxonomy,
)
from digest_assets.home import Home, starter_folder
from digest_assets.text.typed_files import read_yaml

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


def convert_topics(home: Home) -> tuple[int, Path] | None:
    """The number of topics that differ, and the backup; None if the file holds only changes already."""
    path = home.topics_file
    copy = load_taxonomy(path)
    if extends_bundled(read_yaml(path)):
        return None
    edits = list(edits_of(copy))
    starter = (starter_folder() / "data/topics.yaml").read_text(encoding="utf-8")
    text = f"{starter}\n{to_yaml(edits)}" if edits else starter
    draft = path.with_name(f"{path.name}.new")
    draft.write_text(text, encoding="utf-8")
    parse_taxonomy(text, draft)  # a fault leaves the draft to mend, and the file as it was
    names = (f"{path.name}.bak{number or ''}" for number in count())
    backup = next(free for free in map(path.with_name, names) if not free.exists())
    backup.write_bytes(path.read_bytes())
    draft.replace(path)
    return len(edits), backup
