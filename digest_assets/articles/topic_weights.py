"""Weighs an article's mentions of each topic. Evidence is counted in points, and a topic needs ENOUGH of them."""

from collections.abc import Mapping
from dataclasses import dataclass

from digest_assets.articles.topic_address import AddressTerm, Clue
from digest_assets.articles.topic_evidence import BODY, LEAD, TITLE, Mention, Reading
from digest_assets.articles.topic_senses import Sense
from digest_assets.articles.topic_terms import Kind

ENOUGH = 3.0
ENOUGH_ALONE = 2.2  # for the best topic of an article that would otherwise have none
ENOUGH_BESIDE_HEADLINE = 4.5  # for a topic found only deep in the text, when the title names another
TITLE_POINTS = 6.0
CATEGORY_POINTS = 4.0
CROWDED_CATEGORY_POINTS = 2.5  # one among many needs some support from the text
MANY_CATEGORIES = 8
ADDRESS_POINTS = {Clue.NAME: 3.0, Clue.SLUG: 3.0, Clue.KEYWORD: 2.2, Clue.AMBIGUOUS: 1.5}
LEAD_POINTS = 1.3
MENTION_POINTS = 0.6  # in a text of FULL_LENGTH characters
PASSING_POINTS = 1.0  # at most, for a lone mention beyond a teaser, or for items of an enumeration
MAX_TEXT_POINTS = 4.9  # however often a text repeats a term, it stays below a title that names it
HINT_POINTS = (1.0, 0.4, 0.2)  # by zone, once for each distinct hint
MAX_HINT_POINTS = 1.4
COMMON_WORD_SHARE = 0.45  # what "agent" counts for beside "AI agent"
INSISTENT_COUNT = 4  # a term used this often needs no other context
CHILD_SHARE = 0.5  # scattered mentions of PyTorch, embeddings and fine-tuning add up to machine learning
# A topic that only the text mentions must not be dwarfed by the article's main one.
SHARE_OF_STRONGEST = 0.1
MAX_FLOOR = 5.0

FULL_LENGTH = 10_000
SHORT_LENGTH = 1000
TEASER_LENGTH = 300


@dataclass(slots=True)
class Candidate:
    topic_id: str
    mentions: list[Mention]  # without hints
    address: AddressTerm | None = None
    category: str = ""
    category_points: float = 0
    title_points: float = 0
    text_points: float = 0

    @property
    def is_certain(self) -> bool:
        """Whether the evidence would be enough beside any other subject."""
        return bool(self.title_points or self.address) or self.text_points >= MAX_FLOOR

    @property
    def points(self) -> float:
        text = self.text_points
        if text > ENOUGH:
            text = ENOUGH + (MAX_TEXT_POINTS - ENOUGH) * (1 - ENOUGH / text)
        return round(self.title_points + self.category_points + text, 6)


def choose(
    reading: Reading, categories: Mapping[str, str], category_count: int, ancestors: Mapping[str, tuple[str, ...]]
) -> list[Candidate]:
    """The topics with enough evidence, best first. `categories` gives the tag that speaks for a topic."""
    candidates = {topic_id: _weigh(topic_id, reading) for topic_id in _meant_topics(reading, categories, ancestors)}
    for topic_id, tag in categories.items():
        candidates[topic_id].category = tag
        is_crowded = category_count > MANY_CATEGORIES
        candidates[topic_id].category_points = CROWDED_CATEGORY_POINTS if is_crowded else CATEGORY_POINTS
    own_points = {topic_id: candidate.text_points for topic_id, candidate in candidates.items()}
    for topic_id, points in own_points.items():
        for ancestor in ancestors[topic_id]:
            if ancestor in candidates:
                candidates[ancestor].text_points += CHILD_SHARE * min(points, ENOUGH)
    # A blog repeats its own subject in every post, which says nothing about this one's other topics.
    strongest = max((points for topic_id, points in own_points.items() if not _is_site(topic_id, reading)), default=0)
    floor = min(MAX_FLOOR, max(ENOUGH, SHARE_OF_STRONGEST * strongest))
    ranked = sorted(candidates.values(), key=lambda candidate: (-candidate.points, candidate.topic_id))
    has_headline = any(candidate.title_points for candidate in ranked)
    body_floor = max(floor, ENOUGH_BESIDE_HEADLINE) if has_headline else floor
    kept = [
        candidate
        for candidate in ranked
        if candidate.title_points
        or ((candidate.category or candidate.address) and candidate.points >= ENOUGH)
        or candidate.text_points >= (floor if any(found.counts[LEAD] for found in candidate.mentions) else body_floor)
    ]
    return kept or [candidate for candidate in ranked[:1] if candidate.points >= ENOUGH_ALONE]


def _is_site(topic_id: str, reading: Reading) -> bool:
    return topic_id in reading.address and reading.address[topic_id].clue is not Clue.SLUG


def _meant_topics(
    reading: Reading, categories: Mapping[str, str], ancestors: Mapping[str, tuple[str, ...]]
) -> list[str]:
    """The topics that the article really mentions, however briefly, as opposed to using their words."""
    meant = set(categories)
    for topic_id, term in reading.address.items():
        if term.clue is not Clue.AMBIGUOUS or (topic_id in reading.mentions and reading.may_be_technical):
            meant.add(topic_id)
    common_words: dict[str, list[Mention]] = {}
    title_has_keyword = False
    for topic_id, mentions in reading.mentions.items():
        for mention in mentions:
            kind, in_title = mention.term.kind, mention.counts[TITLE] > 0
            if kind is Kind.KEYWORD and (in_title or reading.is_technical or sum(mention.counts) >= INSISTENT_COUNT):
                meant.add(topic_id)
                title_has_keyword |= in_title
            elif kind is Kind.PROPER and _is_the_name(mention, reading, has_company=len(mentions) > 1):
                meant.add(topic_id)
            elif kind is Kind.COMMON and reading.may_be_technical:
                common_words.setdefault(topic_id, []).append(mention)
    is_technical = reading.is_technical or bool(meant)
    families = {(topic_id, *ancestors[topic_id])[-1] for topic_id in meant}
    for topic_id, mentions in common_words.items():
        in_title = any(mention.counts[TITLE] for mention in mentions)
        is_headline = in_title and reading.length < SHORT_LENGTH
        if ancestors[topic_id]:
            # "Fine-tuning Llama" is about models, and "Fine-tuning PostgreSQL" is not.
            is_supported = ancestors[topic_id][-1] in families or (is_headline and not title_has_keyword)
        else:
            is_supported = is_headline or sum(sum(mention.counts) for mention in mentions) >= INSISTENT_COUNT
        has_company = len(reading.mentions[topic_id]) > 1
        if (has_company or is_supported) if is_technical else (has_company and in_title):
            meant.add(topic_id)
    return sorted(meant)


def _is_the_name(mention: Mention, reading: Reading, has_company: bool) -> bool:
    """Whether a capitalised word is the technology. `has_company`: the article holds another of the topic's terms."""
    label, in_title = mention.term.label, mention.counts[TITLE] > 0
    if mention.sense is Sense.TECHNOLOGY or (len(label) > 3 and label.lower() in reading.host):
        return True
    if len(label) == 1 and mention.sense is Sense.NAME:  # as likely an initial, a grade or a variable
        return reading.is_technical and (has_company or in_title)
    if mention.sense is Sense.UNSURE:
        if has_company:
            return reading.is_technical or (in_title and reading.may_be_technical)
        return reading.is_technical and in_title and len(label) > 2
    return reading.is_technical or (reading.may_be_technical and (in_title or has_company))


def _weigh(topic_id: str, reading: Reading) -> Candidate:
    candidate = Candidate(topic_id, [], reading.address.get(topic_id))
    lead = occurrences = hints = 0.0
    for mention in reading.mentions.get(topic_id, ()):
        counts = mention.counts
        if mention.term.kind is Kind.HINT:
            hints += HINT_POINTS[TITLE if counts[TITLE] else LEAD if counts[LEAD] else BODY]
            continue
        candidate.mentions.append(mention)
        is_common = mention.term.kind is Kind.COMMON
        share = COMMON_WORD_SHARE if is_common else 1.0
        if counts[TITLE]:
            candidate.title_points = max(candidate.title_points, TITLE_POINTS - is_common)
        if counts[LEAD]:
            lead = max(lead, share * LEAD_POINTS)
        occurrences += share * (counts[LEAD] + counts[BODY])
    # One mention is all that a teaser has room for, and next to nothing in a long text.
    per_mention = min(ENOUGH - LEAD_POINTS, MENTION_POINTS * (FULL_LENGTH / max(reading.length, 1)) ** 0.4)
    if occurrences <= 2 and all(mention.is_listed and sum(mention.counts) == 1 for mention in candidate.mentions):
        per_mention = min(per_mention, PASSING_POINTS / max(occurrences, 1))
    elif occurrences <= 1 and reading.length > TEASER_LENGTH:
        per_mention = min(per_mention, PASSING_POINTS)
    address = ADDRESS_POINTS[candidate.address.clue] if candidate.address else 0
    candidate.text_points = round(lead + per_mention * occurrences + min(hints, MAX_HINT_POINTS) + address, 6)
    return candidate
