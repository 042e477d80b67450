"""Applies a home's additions, changes and removals to the bundled topics."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from digest_assets.articles.topics.topic import LIST_KEYS, Entry, Topic, read_attributes, read_terms
from digest_assets.text.typed_files import YamlValue, suggestion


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
