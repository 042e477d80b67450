"""Files an article under topics."""

from collections.abc import Iterable

from digest_assets.articles.topics.address import AddressReader
from digest_assets.articles.topics.evidence import BODY, LEAD, TITLE, Reading, read
from digest_assets.articles.topics.tags import spelling_key, tags_of
from digest_assets.articles.topics.taxonomy import Taxonomy, Topic
from digest_assets.articles.topics.terms import TermMatcher
from digest_assets.articles.topics.weights import ENOUGH, Candidate, choose
from digest_assets.records import Assignment, Document
from digest_assets.text.slugs import slugify

# Raise this with any change that can file an article differently: stored articles are then filed again.
RULES_VERSION = 4

MAX_TOPICS = 10  # parents included
MAX_CERTAIN_TOPICS = 12  # so that a few long chains of parents cannot crowd out a plain subject
PARENT_SHARE = 0.2  # of its child's points, so that the most specific topics come first


class Classifier:
    def __init__(self, taxonomy: Taxonomy) -> None:
        topics = sorted(taxonomy.topics, key=lambda topic: topic.topic_id)
        by_id = {topic.topic_id: topic for topic in topics}
        self._matcher = TermMatcher(topics)
        self._addresses = AddressReader(topics, self._matcher)
        self._ancestors = {topic.topic_id: _collecting_ancestors(topic, by_id) for topic in topics}
        self._implied = {topic_id: _implied_by(topic_id, by_id, self._ancestors) for topic_id in by_id}
        self._incidental = {topic.topic_id for topic in topics if topic.incidental}
        self._named = _by_tag(
            [(topic, [topic.topic_id]) for topic in topics]
            + [(topic, [topic.name]) for topic in topics]
            + [(topic, topic.aliases) for topic in topics]
        )
        self._covered = _by_tag((topic, topic.keywords + topic.ambiguous) for topic in topics) | self._named
        self._ambiguous_tags = {
            (topic.topic_id, _tag_key(label)): label for topic in topics for label in topic.ambiguous + topic.hints
        }

    def topic_of_tag(self, tag: str) -> str | None:
        """The topic whose id, name, alias or keyword the slug spells."""
        return self._covered.get(spelling_key(tag))

    def topic_named_by(self, tag: str) -> str | None:
        """As `topic_of_tag`, without keywords."""
        return self._named.get(spelling_key(tag))

    def assign(self, document: Document) -> list[Assignment]:
        """The article's topics, best first."""
        reading = read(document, self._matcher)
        reading.address = self._addresses.read(document.url, document.title)
        categories = self._categories(document, reading)
        return self._with_parents(
            choose(reading, categories, len(document.categories), self._ancestors, self._incidental)
        )

    def _categories(self, document: Document, reading: Reading) -> dict[str, str]:
        """The tag that speaks for each topic."""
        tagged = [(slug, topic) for slug, _ in tags_of(document.categories) if (topic := self.topic_of_tag(slug))]
        labels = [self._ambiguous_tags.get((topic_id, spelling_key(slug))) for slug, topic_id in tagged]
        # A food blog has its "Storage" and "Containers" too.
        trusted = reading.is_technical or None in labels or reading.may_be_technical
        return {topic_id: slug for slug, topic_id in reversed(tagged)} if trusted else {}

    def _with_parents(self, candidates: list[Candidate]) -> list[Assignment]:
        chosen: dict[str, Assignment] = {}
        own = {candidate.topic_id: candidate for candidate in candidates}
        for candidate in candidates:
            family = [
                topic for topic in (candidate.topic_id, *self._implied[candidate.topic_id]) if topic not in chosen
            ]
            if chosen and len(chosen) + len(family) > (MAX_CERTAIN_TOPICS if candidate.is_certain else MAX_TOPICS):
                continue
            for topic_id in family:
                if found := own.get(topic_id):
                    chosen[topic_id] = Assignment(topic_id, _score(found.points), _evidence(found))
                else:
                    relation = "parent of" if topic_id in self._ancestors[candidate.topic_id] else "implied by"
                    evidence = f"{relation} {candidate.topic_id} ({_evidence(candidate)})"
                    chosen[topic_id] = Assignment(topic_id, _score(candidate.points * PARENT_SHARE), evidence)
        return sorted(
            chosen.values(), key=lambda found: (-found.score, -len(self._implied[found.topic_id]), found.topic_id)
        )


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


def _collecting_ancestors(topic: Topic, by_id: dict[str, Topic]) -> tuple[str, ...]:
    ancestors = []
    while topic.parent_id:
        topic = by_id[topic.parent_id]
        if not topic.broad:
            ancestors.append(topic.topic_id)
    return tuple(ancestors)


def _implied_by(topic_id: str, by_id: dict[str, Topic], ancestors: dict[str, tuple[str, ...]]) -> tuple[str, ...]:
    """Every topic that collects this one's posts. Two topics may name each other under `also`."""
    reached = [topic_id]
    for current in reached:
        for other in (*ancestors[current], *by_id[current].also):
            if other not in reached:
                reached.append(other)
    return tuple(reached[1:])


def _tag_key(label: str) -> str:
    return spelling_key(slugify(label))


def _by_tag(labelled: Iterable[tuple[Topic, Iterable[str]]]) -> dict[str, str]:
    """Tag key to topic; the first to claim a key keeps it."""
    topics: dict[str, str] = {}
    for topic, labels in labelled:
        for label in labels:
            topics.setdefault(_tag_key(label), topic.topic_id)
    topics.pop("", None)
    return topics
