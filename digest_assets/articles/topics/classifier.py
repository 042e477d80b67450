"""Files an article under topics."""

from collections.abc import Iterable
from functools import cached_property

from digest_assets.articles.topics.address import AddressReader
from digest_assets.articles.topics.evidence import BODY, LEAD, TITLE, Reading, read
from digest_assets.articles.topics.features import CERTAIN, ENOUGH, Candidate, candidates_of, choose, load_weights
from digest_assets.articles.topics.lineage import Lineage
from digest_assets.articles.topics.tags import label_key, spelling_key, tags_of
from digest_assets.articles.topics.taxonomy import Taxonomy, Topic
from digest_assets.articles.topics.terms import TermMatcher
from digest_assets.records import Assignment, Document

MAX_TOPICS = 10  # parents included
MAX_CERTAIN_TOPICS = 12  # so that a few long chains of parents cannot crowd out a plain subject
PARENT_SHARE = 0.2  # of its child's points, so that the most specific topics come first
MAX_LEVEL = 8.0


class Classifier:
    def __init__(self, taxonomy: Taxonomy) -> None:
        self._topics = sorted(taxonomy.topics, key=lambda topic: topic.topic_id)
        self._lineage = Lineage(self._topics)
        self._incidental = {topic.topic_id for topic in self._topics if topic.incidental}
        named = _by_tag(
            [(topic, [topic.topic_id]) for topic in self._topics]
            + [(topic, [topic.name]) for topic in self._topics]
            + [(topic, topic.aliases) for topic in self._topics]
        )
        self._covered = _by_tag((topic, topic.keywords + topic.ambiguous) for topic in self._topics) | named

    @cached_property
    def _matcher(self) -> TermMatcher:
        """Built on first use, since a caller that only asks about tags reads no text."""
        return TermMatcher(self._topics)

    @cached_property
    def _addresses(self) -> AddressReader:
        return AddressReader(self._topics, self._matcher)

    @cached_property
    def _ambiguous_tags(self) -> set[tuple[str, str]]:
        return {(topic.topic_id, label_key(label)) for topic in self._topics for label in topic.ambiguous + topic.hints}

    def topic_of_tag(self, tag: str) -> str | None:
        """The topic whose id, name, alias or keyword the slug spells."""
        return self._covered.get(spelling_key(tag))

    def assign(self, document: Document) -> list[Assignment]:
        """The article's topics, best first."""
        return self.filed(choose(self.candidates(document), load_weights()))

    def candidates(self, document: Document) -> list[Candidate]:
        """The topics that the article mentions, with the evidence for each."""
        reading = read(document, self._matcher)
        reading.address = self._addresses.read(document.url, document.title)
        categories = self._categories(document, reading)
        return candidates_of(reading, categories, len(document.categories), self._lineage, self._incidental)

    def _categories(self, document: Document, reading: Reading) -> dict[str, str]:
        """The tag that speaks for each topic."""
        tagged = [(slug, topic) for slug, _ in tags_of(document.categories) if (topic := self.topic_of_tag(slug))]
        has_plain_tag = any((topic_id, spelling_key(slug)) not in self._ambiguous_tags for slug, topic_id in tagged)
        # A food blog has its "Storage" and "Containers" too.
        trusted = reading.is_technical or has_plain_tag or reading.may_be_technical
        return {topic_id: slug for slug, topic_id in reversed(tagged)} if trusted else {}

    def filed(self, candidates: list[Candidate]) -> list[Assignment]:
        """The chosen candidates with their parents."""
        chosen: dict[str, Assignment] = {}
        own = {candidate.topic_id: candidate for candidate in candidates}
        for candidate in candidates:
            family = [
                topic
                for topic in (candidate.topic_id, *self._lineage.implied[candidate.topic_id])
                if topic not in chosen
            ]
            if chosen and len(chosen) + len(family) > (
                MAX_CERTAIN_TOPICS if candidate.points >= CERTAIN else MAX_TOPICS
            ):
                continue
            for topic_id in family:
                if found := own.get(topic_id):
                    chosen[topic_id] = Assignment(topic_id, _score(_strength(found)), _evidence(found))
                else:
                    relation = "parent of" if topic_id in self._lineage.ancestors[candidate.topic_id] else "implied by"
                    evidence = f"{relation} {candidate.topic_id} ({_evidence(candidate)})"
                    chosen[topic_id] = Assignment(topic_id, _score(_strength(candidate) * PARENT_SHARE), evidence)
        return sorted(
            chosen.values(),
            key=lambda found: (-found.score, -len(self._lineage.implied[found.topic_id]), found.topic_id),
        )


def _strength(candidate: Candidate) -> float:
    """However often a text repeats a term, it ranks below a title that names it."""
    levelled = candidate.points * MAX_LEVEL / (candidate.points + MAX_LEVEL - ENOUGH)
    return levelled + MAX_LEVEL * candidate.is_headline


def _score(points: float) -> float:
    return round(points / (points + ENOUGH), 3)


def _evidence(candidate: Candidate) -> str:
    parts = []
    for zone, name in ((TITLE, "title"), (LEAD, "excerpt"), (BODY, "body")):
        counted = sorted((-found.counts[zone], found.term.label) for found in candidate.mentions if found.counts[zone])
        if counted:
            terms = (f'"{label}" x{-count}' if count < -1 else f'"{label}"' for count, label in counted[:2])
            parts.append(f"{name}: {', '.join(terms)}")
        if zone == TITLE and candidate.category:
            parts.append(f"category: {candidate.category}")
    if candidate.address:
        parts.append(f'address: "{candidate.address.label}"')
    return "; ".join(parts)


def _by_tag(labelled: Iterable[tuple[Topic, Iterable[str]]]) -> dict[str, str]:
    """Tag key to topic; the first to claim a key keeps it."""
    topics: dict[str, str] = {}
    for topic, labels in labelled:
        for label in labels:
            topics.setdefault(label_key(label), topic.topic_id)
    topics.pop("", None)
    return topics
