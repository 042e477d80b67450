"""Tells the topics that an article mentions from those whose words it only uses."""

from collections.abc import Mapping

from digest_assets.articles.topics.address import Clue
from digest_assets.articles.topics.evidence import TITLE, Mention, Reading
from digest_assets.articles.topics.lineage import Lineage
from digest_assets.articles.topics.senses import Sense
from digest_assets.articles.topics.terms import Kind

INSISTENT_COUNT = 4  # a term used this often needs no other context


def meant_topics(reading: Reading, categories: Mapping[str, str], lineage: Lineage) -> list[str]:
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
    families = {lineage.family[topic_id] for topic_id in meant}
    for topic_id, mentions in common_words.items():
        in_title = any(mention.counts[TITLE] for mention in mentions)
        if lineage.ancestors[topic_id]:
            # "Fine-tuning Llama" is about models, and "Fine-tuning PostgreSQL" is not.
            is_supported = lineage.family[topic_id] in families or (in_title and not title_has_keyword)
        else:
            is_supported = in_title or sum(sum(mention.counts) for mention in mentions) >= INSISTENT_COUNT
        has_company = len(reading.mentions[topic_id]) > 1
        if (has_company or is_supported) and (is_technical or in_title):
            meant.add(topic_id)
    # "Serving Llama" is about inference, and "Serving images" is not.
    families = {lineage.family[topic_id] for topic_id in meant}
    for topic_id, mentions in reading.mentions.items():
        for mention in mentions:
            if mention.counts[TITLE] and mention.term.is_contextual and lineage.family[topic_id] in families:
                mention.term = mention.term._replace(kind=Kind.COMMON)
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
        return reading.may_be_technical and in_title and len(label) > 2
    return reading.is_technical or (reading.may_be_technical and (in_title or has_company))
