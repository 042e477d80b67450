"""Reads data/topics.yaml: a whole taxonomy, or additions, changes and removals applied to the bundled one."""

import json
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from digest_assets.errors import InputError
from digest_assets.text.slugs import short_hash, slugify
from digest_assets.text.typed_files import YamlValue, parse_yaml, read_typed, suggestion

TERM_KEYS = ("aliases", "keywords", "ambiguous", "contextual", "hints", "ignore")
LIST_KEYS = (*TERM_KEYS, "also")
ATTRIBUTES = {"name": "name", "description": "description", "parent": "parent_id"} | {
    key: key for key in ("broad", "incidental", *LIST_KEYS, "was")
}

Entry = dict[str, YamlValue]  # the keys that one item of the file gives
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
class Topic:
    topic_id: str
    name: str
    description: str = ""
    parent_id: str = ""
    aliases: tuple[str, ...] = ()  # other names for the topic itself
    keywords: tuple[str, ...] = ()  # terms that mean the topic wherever they appear
    ambiguous: tuple[str, ...] = ()  # terms that are also ordinary words
    hints: tuple[str, ...] = ()  # terms that only add weight to other evidence
    ignore: tuple[str, ...] = ()  # phrases in which the topic's terms mean something else
    broad: bool = False  # a heading that does not collect its children's posts
    also: tuple[str, ...] = ()  # ids of topics beside the parent that collect this one's posts
    incidental: bool = False  # many posts use or mention it without being about it
    was: tuple[str, ...] = ()  # former ids, whose addresses redirect here
    contextual: tuple[str, ...] = ()  # words that mean the topic in the title of a post on its family


def read_attributes(entry: Entry) -> dict[str, Any]:
    """The attributes of a Topic that the entry gives, beside its id."""
    given: dict[str, Any] = {}
    for key, value in entry.items():
        if key in ("broad", "incidental"):
            given[key] = value.flag()
        elif key == "was":
            given[key] = tuple(checked_id(old_id, value) for old_id in read_terms(value))
        elif key in LIST_KEYS:
            given[key] = read_terms(value)
        elif key in ATTRIBUTES:
            given[ATTRIBUTES[key]] = _composed(value.text())
    if given.get("name") == "":
        raise entry["name"].error("is blank")
    return given


def checked_id(topic_id: str, typed: YamlValue) -> str:
    slug = slugify(topic_id)
    if not slug or slug != topic_id:
        advice = f"write {slug!r}" if slug else "use lower-case letters, digits and hyphens"
        raise typed.error(f"{topic_id!r} is not a slug; {advice}")
    return topic_id


def read_terms(value: YamlValue) -> tuple[str, ...]:
    # People leave the brackets off `keywords: a, b`; read as one phrase, it would silently never match.
    terms = [term.strip() for text in value.texts() for term in text.replace(";", ",").split(",") if term.strip()]
    for term in terms:
        if not any(map(str.isalnum, term)):
            raise value.error(f"{term!r} holds no letter or digit, so it can never match")
    return tuple(dict.fromkeys(map(_composed, terms)))


def _composed(text: str) -> str:
    """Some editors save an accent apart from its letter, which feeds do not."""
    return unicodedata.normalize("NFC", text)


def apply_changes(bundled: Iterable[Topic], entries: Mapping[str, Entry]) -> dict[str, Topic]:
    original = {topic.topic_id: topic for topic in bundled}
    topics = dict(original)
    unchanged_names = {topic.name.casefold(): key for key, topic in original.items() if key not in entries}
    claimed = {old_id for entry in entries.values() if "was" in entry for old_id in read_terms(entry["was"])}
    successors: dict[str, str] = {}
    for topic_id, entry in entries.items():
        if "remove" in entry and entry["remove"].flag():
            if topic_id not in original:
                raise entry["id"].error(f"no bundled topic has the id {topic_id!r}; {suggestion(topic_id, original)}")
            topics.pop(topic_id, None)
            successors.setdefault(topic_id, original[topic_id].parent_id)
            continue
        given = read_attributes(entry)
        # An upgrade may bring a topic that the home has added already, under another id.
        if (namesake := unchanged_names.pop(given.get("name", "").casefold(), None)) and namesake not in claimed:
            given["was"] = (*given.get("was", ()), namesake)
        merged = [original[old_id] for old_id in given.get("was", ()) if old_id in original]
        for old in merged:
            if old.topic_id not in entries:
                topics.pop(old.topic_id, None)
            successors[old.topic_id] = topic_id
        if sources := [original[topic_id], *merged] if topic_id in original else merged:
            topics[topic_id] = _changed(topic_id, sources, given, entry.get("without"))
        elif "name" not in given or "without" in entry:
            advice = "give a new topic a 'name'" if "name" not in given else "a new topic takes no 'without'"
            raise entry["id"].error(
                f"no bundled topic has the id {topic_id!r} ({suggestion(topic_id, original)}); {advice}"
            )
        else:
            topics[topic_id] = Topic(topic_id, **given)
    removed = successors.keys() - claimed - {old_id for topic in topics.values() for old_id in topic.was}
    return {key: _relinked(topic, successors, removed, original) for key, topic in topics.items()}


def _changed(topic_id: str, sources: list[Topic], given: dict[str, Any], without: YamlValue | None) -> Topic:
    first, *others = sources
    lists = {key: [term for topic in sources for term in getattr(topic, key)] for key in (*LIST_KEYS, "was")}
    # The names that a merged or renamed topic had still mean it.
    lists["aliases"] += [topic.name for topic in (sources if given.get("was") else others)]
    known = {term.casefold() for terms in lists.values() for term in terms}
    dropped = [term.casefold() for term in read_terms(without)] if without else []
    for term in dropped:
        if without and term not in known:
            raise without.error(f"{topic_id!r} has no term {term!r}; {suggestion(term, known)}")
    name = given.get("name", first.name)
    lists["aliases"] = [alias for alias in lists["aliases"] if alias != name or alias in first.aliases]
    for key, terms in lists.items():
        kept = (term for term in terms if term.casefold() not in dropped)
        given[key] = tuple(dict.fromkeys((*kept, *given.get(key, ()))))
    return replace(first, topic_id=topic_id, **given)


def _relinked(topic: Topic, successors: dict[str, str], removed: set[str], original: dict[str, Topic]) -> Topic:
    """A subtopic follows a parent that is renamed, and moves up from one that is removed."""
    parent_id, seen = topic.parent_id, set()
    while parent_id in successors and parent_id not in seen:
        seen.add(parent_id)
        successor = successors[parent_id]
        parent_id = original[parent_id].parent_id if successor == topic.topic_id else successor
    also = (successors.get(other, other) for other in topic.also if other not in removed)
    return replace(topic, parent_id=parent_id, also=tuple(dict.fromkeys(also)))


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
