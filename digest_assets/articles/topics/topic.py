"""A topic, and how one is typed."""

import unicodedata
from dataclasses import dataclass
from typing import Any

from digest_assets.text.slugs import slugify
from digest_assets.text.typed_files import YamlValue

TERM_KEYS = ("aliases", "keywords", "ambiguous", "contextual", "hints", "ignore")
LIST_KEYS = (*TERM_KEYS, "also")
ATTRIBUTES = {"name": "name", "description": "description", "parent": "parent_id"} | {
    key: key for key in ("broad", "incidental", *LIST_KEYS, "was")
}

Entry = dict[str, YamlValue]  # the keys that one item of the file gives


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
