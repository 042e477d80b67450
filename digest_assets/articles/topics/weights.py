"""Weighs an article's mentions of each topic. Evidence is counted in points, and a topic needs ENOUGH of them.

The weights of the text are a logistic regression's, rounded; docs/topics.md gives the method.
"""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from math import log1p

from digest_assets.articles.topics.address import AddressTerm, Clue
from digest_assets.articles.topics.evidence import BODY, LEAD, LEAD_LENGTH, TITLE, Mention, Reading
from digest_assets.articles.topics.meaning import family_of, meant_topics
from digest_assets.articles.topics.terms import Kind

ENOUGH = 3.0
ENOUGH_ALONE = 2.2  # for a topic in the address of an article that would otherwise have none
TITLE_POINTS = 6.0
CATEGORY_POINTS = 4.0
CROWDED_CATEGORY_POINTS = 2.5  # one among many needs some support from the text
MANY_CATEGORIES = 8
ADDRESS_POINTS = {Clue.NAME: 3.0, Clue.SLUG: 3.0, Clue.KEYWORD: 2.2, Clue.AMBIGUOUS: 1.5}
OPENING_POINTS = 2.25  # for a first mention at the very start; LATE_COST wears it down
TEASER_POINTS = 1.0  # one mention is all that a teaser has room for
TITLE_HINT_POINTS = 1.8
KIN_POINTS = 0.6  # when the title names a topic of the same family
LISTED_COST = 1.6  # for a topic that is only an item of enumerations
ASIDE_COST = 2.3  # for one mentioned only in lists, tables, captions and quotations
INCIDENTAL_COST = 1.8
MAX_TEXT_POINTS = 4.9  # however often a text repeats a term, it stays below a title that names it
CERTAIN_MARGIN = 2.0

# Each is multiplied by log(1 + count), since the tenth mention says less than the second.
MENTION_POINTS = 2.9
HINT_POINTS = 0.9
CHILD_POINTS = 1.0  # scattered mentions of PyTorch, embeddings and fine-tuning add up to machine learning
RIVAL_COST = 0.7  # the more that an article says about unrelated topics, the less a mention means
LATE_COST = 1.4  # counts the excerpts' worth of text before the first mention

COMMON_WORD_SHARE = 0.5  # what "agent" counts for beside "AI agent"
MENTIONS_IN_A_TITLE = 5


@dataclass(slots=True)
class Candidate:
    topic_id: str
    mentions: list[Mention]  # without hints
    address: AddressTerm | None = None
    category: str = ""
    category_points: float = 0
    title_points: float = 0
    text_points: float = 0
    floor: float = ENOUGH  # what the text must reach with no title, category or address to speak for the topic

    @property
    def is_certain(self) -> bool:
        """Whether the evidence would be enough beside any other subject."""
        return bool(self.title_points or self.address) or self.text_points >= self.floor + CERTAIN_MARGIN

    @property
    def is_enough(self) -> bool:
        if self.category or self.address:
            return self.points >= ENOUGH
        return bool(self.title_points) or self.text_points >= self.floor

    @property
    def points(self) -> float:
        text = self.text_points
        if text > ENOUGH:
            text = ENOUGH + (MAX_TEXT_POINTS - ENOUGH) * (1 - ENOUGH / text)
        return round(self.title_points + self.category_points + text, 6)


def choose(
    reading: Reading,
    categories: Mapping[str, str],
    category_count: int,
    ancestors: Mapping[str, tuple[str, ...]],
    incidental: Container[str] = (),
) -> list[Candidate]:
    """The topics with enough evidence, best first. `categories` gives the tag that speaks for a topic."""
    candidates = {topic_id: _weigh(topic_id, reading) for topic_id in meant_topics(reading, categories, ancestors)}
    for topic_id, tag in categories.items():
        candidates[topic_id].category = tag
        is_crowded = category_count > MANY_CATEGORIES
        candidates[topic_id].category_points = CROWDED_CATEGORY_POINTS if is_crowded else CATEGORY_POINTS
    _weigh_company(candidates, ancestors)
    for topic_id, candidate in candidates.items():
        candidate.floor += INCIDENTAL_COST * (topic_id in incidental)
    ranked = sorted(candidates.values(), key=lambda candidate: (-candidate.points, candidate.topic_id))
    kept = [candidate for candidate in ranked if candidate.is_enough]
    return kept or [best for best in ranked[:1] if best.points >= (ENOUGH_ALONE if best.address else ENOUGH)]


def _weigh_company(candidates: dict[str, Candidate], ancestors: Mapping[str, tuple[str, ...]]) -> None:
    """Mentions of a topic's relatives speak for it, and mentions of other families against it."""
    families = {topic_id: family_of(topic_id, ancestors) for topic_id in candidates}
    of_children = dict.fromkeys(candidates, 0)
    of_family = dict.fromkeys(families.values(), 0)
    for topic_id, candidate in candidates.items():
        count = sum(
            MENTIONS_IN_A_TITLE * found.counts[TITLE] + found.counts[LEAD] + found.counts[BODY]
            for found in candidate.mentions
        )
        for ancestor in ancestors[topic_id]:
            if ancestor in of_children:
                of_children[ancestor] += count
        of_family[families[topic_id]] += count
    total = sum(of_family.values())
    headlined = {families[topic_id] for topic_id, candidate in candidates.items() if candidate.title_points}
    for topic_id, candidate in candidates.items():
        has_kin = families[topic_id] in headlined and not candidate.title_points
        candidate.text_points += CHILD_POINTS * log1p(of_children[topic_id]) + KIN_POINTS * has_kin
        candidate.floor += RIVAL_COST * log1p(total - of_family[families[topic_id]])


def _weigh(topic_id: str, reading: Reading) -> Candidate:
    candidate = Candidate(topic_id, [], reading.address.get(topic_id))
    occurrences = hints = title_hint = 0.0
    for mention in reading.mentions.get(topic_id, ()):
        counts = mention.counts
        if mention.term.kind is Kind.HINT:
            hints += sum(counts)
            title_hint = TITLE_HINT_POINTS if counts[TITLE] else title_hint
            continue
        candidate.mentions.append(mention)
        is_common = mention.term.kind is Kind.COMMON
        if counts[TITLE]:
            candidate.title_points = max(candidate.title_points, TITLE_POINTS - is_common)
        occurrences += (COMMON_WORD_SHARE if is_common else 1.0) * (counts[LEAD] + counts[BODY])
    points = MENTION_POINTS * log1p(occurrences) + HINT_POINTS * log1p(hints) + title_hint
    if occurrences:
        points += OPENING_POINTS + TEASER_POINTS * (reading.length < LEAD_LENGTH)
        points -= _cost_of_passing(candidate.mentions)
    candidate.text_points = max(points, 0) + (ADDRESS_POINTS[candidate.address.clue] if candidate.address else 0)
    return candidate


def _cost_of_passing(mentions: list[Mention]) -> float:
    """A subject comes up early and in prose; what an article only passes over comes late or in lists."""
    in_asides = sum(mention.in_asides for mention in mentions) / sum(sum(mention.counts) for mention in mentions)
    return (
        LISTED_COST * all(mention.is_listed for mention in mentions)
        + ASIDE_COST * in_asides
        + LATE_COST * log1p(min(mention.first for mention in mentions) / LEAD_LENGTH)
    )
