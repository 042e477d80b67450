"""Checks a model's verdict on an article's kind and topics against the taxonomy."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from digest_assets.articles.model.answers import CheckError
from digest_assets.articles.model.prompts import KINDS, TOPICS_MOST
from digest_assets.text.slugs import slugify


class Verdict(NamedTuple):
    kind: str
    topics: list[str]  # the main one first


def checked_verdict(answer: Mapping[str, Any], topic_ids: Collection[str]) -> Verdict:
    """Not every server enforces the schema, so a topic that the taxonomy lacks is left out here."""
    kind, named = str(answer.get("kind")).strip().lower(), answer.get("topics")
    if kind not in KINDS or not isinstance(named, list):
        raise CheckError(f"the answer needs a list of topics, and a kind out of {', '.join(KINDS)}")
    spelled = (name if name in topic_ids else slugify(name) for name in named if isinstance(name, str))
    return Verdict(kind, [topic for topic in dict.fromkeys(spelled) if topic in topic_ids][:TOPICS_MOST])
