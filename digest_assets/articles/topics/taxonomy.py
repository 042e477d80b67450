"""Reads data/topics.yaml: a whole taxonomy, or changes to the bundled one."""

import json
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from digest_assets.articles.topics.changes import apply_changes
from digest_assets.articles.topics.topic import ATTRIBUTES, LIST_KEYS, Entry, Topic, checked_id, read_attributes
from digest_assets.errors import InputError
from digest_assets.text.slugs import short_hash
from digest_assets.text.typed_files import YamlValue, parse_yaml, read_typed, suggestion

__all__ = [
    "Taxonomy",
    "Topic",
    "extends_bundled",
    "load_taxonomy",
    "packaged_taxonomy",
    "parse_taxonomy",
    "taxonomy_of",
]

_CHANGE_KEYS = ("remove", "without")


@dataclass(frozen=True, slots=True)
class Taxonomy:
    topics: tuple[Topic, ...]
    version: str  # changes only with an edit that can change how an article is filed


def taxonomy_of(topics: tuple[Topic, ...]) -> Taxonomy:
    filing = [
        (
            (topic.topic_id, topic.name, topic.parent_id, topic.broad, topic.incidental),
            [sorted(getattr(topic, key)) for key in LIST_KEYS],
        )
        for topic in topics
    ]
    return Taxonomy(topics, short_hash(sorted(filing)))


@cache
def packaged_taxonomy(name: str = "bundled") -> Taxonomy:
    """As JSON, since every refresh reads it, and YAML is far slower to parse."""
    topics = json.loads(Path(__file__).with_name(f"{name}.json").read_bytes())
    return taxonomy_of(
        tuple(Topic(**(topic | {key: tuple(topic.get(key, ())) for key in (*LIST_KEYS, "was")})) for topic in topics)
    )


def load_taxonomy(path: Path) -> Taxonomy:
    return parse_taxonomy(read_typed(path), path)


@lru_cache(maxsize=4)
def parse_taxonomy(text: str, path: Path) -> Taxonomy:
    root = parse_yaml(text, path)
    entries = _entries(root)
    if extends_bundled(root):
        if not entries:
            return packaged_taxonomy()
        topics = apply_changes(packaged_taxonomy().topics, entries)
    else:
        topics = {topic_id: _whole_topic(topic_id, entry) for topic_id, entry in entries.items()}
    if not topics:
        # An empty file is far more often a half-saved one than a wish to unfile every article.
        raise root.error("holds no topics; write '- extends: bundled', or start each topic with '- id: ...'")
    _check(topics, entries)
    return taxonomy_of(tuple(topics.values()))


def extends_bundled(root: YamlValue) -> bool:
    bases = [item.mapping()["extends"] for item in root.items() if _is_base(item)]
    for base in bases:
        if base.text().lower() != "bundled":
            raise base.error(f"expected 'bundled', not {base.text()!r}")
    return bool(bases)


def _is_base(item: YamlValue) -> bool:
    return item.mapping().keys() == {"extends"}


def _entries(root: YamlValue) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    for item in root.items():
        if _is_base(item):
            continue
        if "extends" in item.mapping():
            raise item.error("'- extends: bundled' stands alone; start a topic after it with '- id: ...'")
        entry = item.mapping(("id", *ATTRIBUTES, *_CHANGE_KEYS, "extends"))
        if "id" not in entry or entry["id"].is_empty:
            raise item.error("the key 'id' is missing")
        topic_id = checked_id(entry["id"].text(), entry["id"])
        if topic_id in entries:
            raise entry["id"].error(f"{topic_id!r} is already used on line {entries[topic_id]['id'].line}")
        entries[topic_id] = entry
    return entries


def _whole_topic(topic_id: str, entry: Entry) -> Topic:
    for key in _CHANGE_KEYS:
        if key in entry:
            raise entry[key].error("changes a bundled topic, so the file needs the line '- extends: bundled'")
    if "name" not in entry:
        raise InputError(entry["id"].file, entry["id"].line, "the key 'name' is missing")
    return Topic(topic_id, **read_attributes(entry))


def _check(topics: dict[str, Topic], entries: dict[str, Entry]) -> None:
    """The bundled topics are sound and come first, so a fault is reported at the entry that brings it."""

    def typed(topic_id: str, key: str) -> YamlValue:
        entry = entries.get(topic_id) or next(iter(entries.values()))
        return entry.get(key, entry["id"])

    def place(topic_id: str, key: str) -> str:
        return f"on line {typed(topic_id, key).line}" if topic_id in entries else f"by the bundled topic {topic_id!r}"

    ordered = [topic for key, topic in topics.items() if key not in entries]
    ordered += [topics[key] for key in entries if key in topics]
    names: dict[str, str] = {}
    heirs: dict[str, str] = {}
    for topic in ordered:
        own = topic.topic_id
        if (other := names.setdefault(topic.name.casefold(), own)) != own:
            raise typed(own, "name").error(f"{topic.name!r} is already used {place(other, 'name')}")
        for key, other in (("parent", topic.parent_id), *(("also", other) for other in topic.also)):
            if other and other not in topics:
                raise typed(own, key).error(f"no topic has the id {other!r}; {suggestion(other, topics)}")
        for old_id in topic.was:
            if old_id in topics:
                raise typed(own, "was").error(f"{old_id!r} is still a topic, {place(old_id, 'id')}")
            if (other := heirs.setdefault(old_id, own)) != own:
                raise typed(own, "was").error(f"{old_id!r} is already used {place(other, 'was')}")
    for topic in sorted(ordered, key=lambda topic: "parent" not in entries.get(topic.topic_id, ())):
        if cycle := _cycle_through(topic, topics):
            raise typed(topic.topic_id, "parent").error(f"the parents form a cycle: {' > '.join(cycle)}")


def _cycle_through(topic: Topic, topics: dict[str, Topic]) -> list[str]:
    chain = [topic.topic_id]
    while (parent_id := topics[chain[-1]].parent_id) and parent_id not in chain:
        chain.append(parent_id)
    return [*chain, parent_id] if parent_id == topic.topic_id else []
