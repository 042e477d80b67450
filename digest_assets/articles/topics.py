"""Files an article under topics."""

from collections.abc import Iterable
from typing import NamedTuple

from digest_assets.articles.tags import spelling_key, tags_of
from digest_assets.articles.taxonomy import Taxonomy, Topic
from digest_assets.articles.topic_evidence import BODY, LEAD, LEAD_LENGTH, TITLE, Mention, Reading, read
from digest_assets.articles.topic_senses import TECHNICAL_WORDS, Sense
from digest_assets.articles.topic_terms import Kind, TermMatcher
from digest_assets.records import Assignment, Document
from digest_assets.text.slugs import slugify

# Raise this with any change that can file an article differently: stored articles are then filed again.
RULES_VERSION = 1

MAX_TOPICS = 6
MAX_TOPICS_NAMED_IN_TITLE = 12

# Evidence is weighed in points. A topic needs ENOUGH of them.
ENOUGH = 3.0
TITLE_POINTS = 6.0
CATEGORY_POINTS = 4.0
LEAD_POINTS = 1.6
BODY_POINTS = 0.6
HINT_POINTS = (1.0, 0.4, 0.2)  # by zone, once for each distinct hint
MAX_HINT_POINTS = 1.4
COMMON_WORD_SHARE = 0.45  # what "agent" counts for beside "AI agent"
SHARE_OF_STRONGEST = 0.3  # a topic found only in the text must not be dwarfed by the article's main one
PARENT_SHARE = 0.6
MANY_CATEGORIES = 8
BARE_TITLE_LENGTH = 40


class _Candidate(NamedTuple):
    topic_id: str
    points: float
    text_points: float
    in_title: bool
    category: str
    mentions: list[Mention]


class Classifier:
    def __init__(self, taxonomy: Taxonomy) -> None:
        topics = sorted(taxonomy.topics, key=lambda topic: topic.topic_id)
        by_id = {topic.topic_id: topic for topic in topics}
        self._matcher = TermMatcher(topics, TECHNICAL_WORDS)
        self._implied = {topic.topic_id: _collecting_ancestors(topic, by_id) for topic in topics}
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
        categories = self._categories(document, reading)
        candidates = [
            candidate
            for topic_id in reading.mentions.keys() | categories.keys()
            if (candidate := _weigh(topic_id, reading, categories.get(topic_id, ""), len(document.categories)))
        ]
        floor = SHARE_OF_STRONGEST * max((candidate.text_points for candidate in candidates), default=0)
        candidates = [found for found in candidates if found.in_title or found.category or found.text_points >= floor]
        candidates.sort(key=lambda found: (-found.points, found.topic_id))
        return self._with_parents(candidates)

    def _categories(self, document: Document, reading: Reading) -> dict[str, str]:
        """The tag that speaks for each topic."""
        tagged = [(slug, topic) for slug, _ in tags_of(document.categories) if (topic := self.topic_of_tag(slug))]
        labels = [self._ambiguous_tags.get((topic_id, spelling_key(slug))) for slug, topic_id in tagged]
        # A food blog has its "Storage" and "Containers" too. A short text is too little to doubt the publisher on.
        trusted = reading.is_technical or None in labels or reading.length < LEAD_LENGTH
        return {topic_id: slug for slug, topic_id in reversed(tagged)} if trusted else {}

    def _with_parents(self, candidates: list[_Candidate]) -> list[Assignment]:
        chosen: dict[str, Assignment] = {}
        own = {candidate.topic_id: candidate for candidate in candidates}
        for candidate in candidates:
            family = [
                topic for topic in (candidate.topic_id, *self._implied[candidate.topic_id]) if topic not in chosen
            ]
            if chosen and len(chosen) + len(family) > (MAX_TOPICS_NAMED_IN_TITLE if candidate.in_title else MAX_TOPICS):
                continue
            for topic_id in family:
                if found := own.get(topic_id):
                    chosen[topic_id] = Assignment(topic_id, _score(found.points), _evidence(found))
                else:
                    evidence = f"parent of {candidate.topic_id} ({_evidence(candidate)})"
                    points = min(ENOUGH, candidate.points) * PARENT_SHARE
                    chosen[topic_id] = Assignment(topic_id, _score(points + candidate.points / 20), evidence)
        return sorted(chosen.values(), key=lambda assignment: (-assignment.score, assignment.topic_id))


def _weigh(topic_id: str, reading: Reading, category: str, category_count: int) -> _Candidate | None:
    mentions = reading.mentions.get(topic_id, [])
    if not category and len(mentions) == 1 and mentions[0].term.kind is Kind.HINT:
        return None
    has_keyword = bool(category) or any(mention.term.kind is Kind.KEYWORD for mention in mentions)
    is_teaser = reading.length <= LEAD_LENGTH + 100
    title = lead = body = hints = 0.0
    counted: list[Mention] = []
    for mention in mentions:
        kind, counts = mention.term.kind, mention.counts
        if kind is Kind.HINT:
            hints += HINT_POINTS[TITLE if counts[TITLE] else LEAD if counts[LEAD] else BODY]
        elif kind is Kind.KEYWORD or has_keyword or _is_meant(mention, reading, len(mentions) > 1):
            share = COMMON_WORD_SHARE if kind is Kind.COMMON else 1.0
            if counts[TITLE]:
                title = max(title, TITLE_POINTS - (kind is Kind.COMMON))
            if counts[LEAD]:
                lead = max(lead, share * (ENOUGH if is_teaser else LEAD_POINTS))
            body += share * (counts[LEAD] + counts[BODY] - bool(counts[LEAD] and not counted))
        else:
            continue
        if kind is not Kind.HINT:
            counted.append(mention)
    if not counted and not category:
        return None
    text_points = lead + BODY_POINTS * body + min(hints, MAX_HINT_POINTS)
    # However often a text repeats a term, it stays below a title that names it.
    damped = text_points if text_points <= ENOUGH else ENOUGH + 1.9 * (1 - ENOUGH / text_points)
    category_points = (CATEGORY_POINTS if category_count <= MANY_CATEGORIES else ENOUGH - 0.5) if category else 0
    points = title + category_points + damped
    return _Candidate(topic_id, points, text_points, title > 0, category, counted) if points >= ENOUGH else None


def _is_meant(mention: Mention, reading: Reading, has_company: bool) -> bool:
    """Whether an ambiguous term means its topic, in an article with none of the topic's keywords."""
    if mention.term.kind is Kind.COMMON:
        return reading.is_technical and (has_company or (mention.counts[TITLE] > 0 and reading.length < 1000))
    if mention.sense is Sense.TECHNOLOGY:
        return reading.is_technical or has_company or reading.length < BARE_TITLE_LENGTH
    if mention.sense is Sense.NAME:
        return reading.is_technical or (has_company and mention.counts[TITLE] > 0)
    return reading.is_technical and (has_company or (len(mention.term.label) > 2 and mention.counts[TITLE] > 0))


def _score(points: float) -> float:
    return round(points / (points + ENOUGH), 3)


def _evidence(candidate: _Candidate) -> str:
    parts = []
    for zone, name in ((TITLE, "title"), (LEAD, "excerpt"), (BODY, "body")):
        counted = sorted((-found.counts[zone], found.term.label) for found in candidate.mentions if found.counts[zone])
        if counted:
            terms = (f'"{label}" x{-count}' if count < -1 else f'"{label}"' for count, label in counted[:2])
            parts.append(f"{name}: {', '.join(terms)}")
        if zone == TITLE and candidate.category:
            parts.append(f"category: {candidate.category}")
    return "; ".join(parts)


def _collecting_ancestors(topic: Topic, by_id: dict[str, Topic]) -> tuple[str, ...]:
    ancestors = []
    while topic.parent_id:
        topic = by_id[topic.parent_id]
        if not topic.broad:
            ancestors.append(topic.topic_id)
    return tuple(ancestors)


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
