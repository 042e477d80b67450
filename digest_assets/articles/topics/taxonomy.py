"""Reads data/topics.yaml."""

import unicodedata
from dataclasses import dataclass
from pathlib import Path

from digest_assets.text.slugs import short_hash, slugify
from digest_assets.text.typed_files import YamlValue, read_yaml, suggestion

_TERM_KEYS = ("aliases", "keywords", "ambiguous", "hints", "ignore")
_LIST_KEYS = (*_TERM_KEYS, "also")
_OPTIONAL_KEYS = ("description", "parent", "broad", "incidental", *_LIST_KEYS)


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


@dataclass(frozen=True, slots=True)
class Taxonomy:
    topics: tuple[Topic, ...]
    version: str  # changes only with an edit that can change how an article is filed


def taxonomy_of(topics: tuple[Topic, ...]) -> Taxonomy:
    filing = [
        (
            (topic.topic_id, topic.name, topic.parent_id, topic.broad, topic.incidental),
            [sorted(getattr(topic, key)) for key in _LIST_KEYS],
        )
        for topic in topics
    ]
    return Taxonomy(topics, short_hash(sorted(filing)))


def load_taxonomy(path: Path) -> Taxonomy:
    root = read_yaml(path)
    topics: dict[str, Topic] = {}
    typed: dict[str, dict[str, YamlValue]] = {}
    ids_by_name: dict[str, str] = {}
    for item in root.items():
        fields = item.fields(required=("id", "name"), optional=_OPTIONAL_KEYS)
        topic = _read_topic(fields)
        if topic.topic_id in topics:
            raise fields["id"].error(f"{topic.topic_id!r} is already used on line {typed[topic.topic_id]['id'].line}")
        if (other := ids_by_name.setdefault(topic.name.casefold(), topic.topic_id)) != topic.topic_id:
            raise fields["name"].error(f"{topic.name!r} is already used on line {typed[other]['name'].line}")
        topics[topic.topic_id], typed[topic.topic_id] = topic, fields
    if not topics:
        # An empty file is far more often a half-saved one than a wish to unfile every article.
        raise root.error("holds no topics; each starts with '- id: ...'")
    for topic in topics.values():
        for key, other in (("parent", topic.parent_id), *(("also", other) for other in topic.also)):
            if other and other not in topics:
                raise typed[topic.topic_id][key].error(f"no topic has the id {other!r}; {suggestion(other, topics)}")
    for topic in topics.values():
        if cycle := _cycle_through(topic, topics):
            raise typed[topic.topic_id]["parent"].error(f"the parents form a cycle: {' > '.join(cycle)}")
    return taxonomy_of(tuple(topics.values()))


def _read_topic(fields: dict[str, YamlValue]) -> Topic:
    topic_id, name = fields["id"].text(), _composed(fields["name"].text())
    slug = slugify(topic_id)
    if not slug or slug != topic_id:
        advice = f"write {slug!r}" if slug else "use lower-case letters, digits and hyphens"
        raise fields["id"].error(f"{topic_id!r} is not a slug; {advice}")
    if not name:
        raise fields["name"].error("is blank")
    return Topic(
        topic_id,
        name,
        fields["description"].text(),
        fields["parent"].text(),
        broad=fields["broad"].flag(),
        incidental=fields["incidental"].flag(),
        **{key: _read_terms(fields[key]) for key in _LIST_KEYS},
    )


def _read_terms(value: YamlValue) -> tuple[str, ...]:
    # People leave the brackets off `keywords: a, b`; read as one phrase, it would silently never match.
    terms = [term.strip() for text in value.texts() for term in text.replace(";", ",").split(",") if term.strip()]
    for term in terms:
        if not any(character.isalnum() for character in term):
            raise value.error(f"{term!r} holds no letter or digit, so it can never match")
    return tuple(dict.fromkeys(map(_composed, terms)))


def _composed(text: str) -> str:
    """Some editors save an accent apart from its letter, which feeds do not."""
    return unicodedata.normalize("NFC", text)


def _cycle_through(topic: Topic, topics: dict[str, Topic]) -> list[str]:
    chain = [topic.topic_id]
    while (parent_id := topics[chain[-1]].parent_id) and parent_id not in chain:
        chain.append(parent_id)
    return [*chain, parent_id] if parent_id == topic.topic_id else []
