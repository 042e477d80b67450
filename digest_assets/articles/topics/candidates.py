"""Tells the topics that an article mentions from those whose words it only uses, and measures the evidence."""

from collections.abc import Mapping

import numpy as np

from digest_assets.articles.topics.address import AddressTerm, Clue
from digest_assets.articles.topics.lineage import Lineage
from digest_assets.articles.topics.mentions import LEAD_LENGTH, TITLE, Mentions, Texts
from digest_assets.articles.topics.senses import Sense
from digest_assets.articles.topics.terms import Kind, Terms
from digest_assets.text.tokens import Array, distinct, spans

INSISTENT_COUNT = 4  # a term used this often needs no other context
MENTIONS_IN_A_TITLE = 5
COMMON_WORD_SHARE = 0.5  # what "agent" counts for beside "AI agent"

Pair = tuple[int, int]  # an article's place in the batch, and a topic's number


class Family:
    """A `Lineage` by the topics' numbers."""

    def __init__(self, lineage: Lineage, topic_ids: list[str]) -> None:
        numbers = {topic_id: number for number, topic_id in enumerate(topic_ids)}
        self.head = np.array([numbers[lineage.family[topic_id]] for topic_id in topic_ids], int)
        self.depth = np.array([len(lineage.ancestors[topic_id]) for topic_id in topic_ids], int)
        self.ancestors = np.array([numbers[each] for key in topic_ids for each in lineage.ancestors[key]], int)


class Candidates:
    """Each pair of an article and a topic that has any sign of it, as parallel arrays."""

    def __init__(
        self,
        mentions: Mentions,
        texts: Texts,
        tags: Mapping[Pair, str],
        addresses: Mapping[Pair, AddressTerm],
        terms: Terms,
        family: Family,
    ) -> None:
        self.mentions, self.tags, self.addresses, self._terms, self._family = mentions, tags, addresses, terms, family
        mentioned = mentions.article << 32 | terms.topics[mentions.term]
        tagged, addressed = (np.array([at << 32 | topic for at, topic in each], int) for each in (tags, addresses))
        self._keys = distinct(np.concatenate([mentioned, tagged, addressed]))
        self.article, self.topic = np.divmod(self._keys, 1 << 32)
        self.texts = Texts(*(each[self.article] for each in texts))
        self.is_tagged, self.clue = np.zeros(len(self._keys), bool), np.zeros(len(self._keys), int)
        self.is_tagged[self._keys.searchsorted(tagged)] = True
        self.clue[self._keys.searchsorted(addressed)] = [term.clue for term in addresses.values()]
        # By mention:
        self.pair, self.kind = self._keys.searchsorted(mentioned), terms.kinds[mentions.term]
        self._in_title = mentions.zone == TITLE
        self._is_first = np.zeros(len(mentioned), bool)  # of its term in its article
        self._is_first[np.unique(mentions.article << 32 | mentions.term, return_index=True)[1]] = True

        self.is_meant = self._meant()
        # "Serving Llama" is about inference, and "Serving images" is not.
        is_contextual = self.kind == Kind.CONTEXTUAL
        in_context = self._has(is_contextual & self._in_title) & (self._in_family(self.is_meant) > 0)
        self.kind[is_contextual] = np.where(in_context[self.pair[is_contextual]], Kind.COMMON, Kind.HINT)
        self.is_meant |= in_context
        self.is_headline = self.is_meant & self._has(self._in_title & (self.kind != Kind.HINT))

    def _sum(self, by_mention: Array) -> Array:
        return np.bincount(self.pair, by_mention, len(self._keys))

    def _has(self, by_mention: Array) -> Array:
        return self._sum(by_mention) > 0

    def _in_article(self, values: Array) -> Array:
        return np.bincount(self.article, values)[self.article]

    def _in_family(self, values: Array) -> Array:
        families = self.article * len(self._family.head) + self._family.head[self.topic]
        sums: Array = np.bincount(families, values)[families]
        return sums

    def _meant(self) -> Array:
        """Whether the article really mentions the topic, however briefly."""
        _, technical, maybe = self.texts
        keyword, common, in_title = self.kind == Kind.KEYWORD, self.kind == Kind.COMMON, self._in_title
        terms, keyword_in_title = self._sum(self._is_first), self._has(keyword & in_title)
        meant = self.is_tagged | (self.clue > Clue.AMBIGUOUS) | (self.clue > 0) & (terms > 0) & maybe
        meant |= keyword_in_title | (self._sum(keyword) >= np.where(technical, 1, INSISTENT_COUNT))
        meant |= self._is_named(has_company=terms > 1)
        # "Fine-tuning Llama" is about models, and "Fine-tuning PostgreSQL" is not.
        titled = self._has(common & in_title)
        is_supported = np.where(
            self._family.depth[self.topic] > 0,
            (self._in_family(meant) > 0) | titled & (self._in_article(keyword_in_title) == 0),
            titled | (self._sum(common) >= INSISTENT_COUNT),
        )
        is_plausible = maybe & (technical | titled | (self._in_article(meant) > 0))
        found: Array = meant | self._has(common) & ((terms > 1) | is_supported) & is_plausible
        return found

    def _is_named(self, has_company: Array) -> Array:
        """Whether a capitalised word is the technology. `has_company`: the article holds another of its terms."""
        _, technical, maybe = self.texts
        sense, letters = self.mentions.sense, self._terms.letters[self.mentions.term]
        titled = self._has((sense > 0) & self._in_title)
        is_initial = (sense == Sense.NAME) & (letters == 1)  # or as likely a grade or a variable
        found: Array = (
            self._has(sense == Sense.TECHNOLOGY)
            | self._has(sense > 0) & (self.clue > 0)
            | self._has((sense >= Sense.NAME) & ~is_initial) & (technical | maybe & (titled | has_company))
            | self._has(is_initial) & technical & titled
            | self._has(sense > 0) & has_company & (technical | titled & maybe)
            | self._has((sense > 0) & (letters > 2)) & titled & maybe
        )
        return found

    def features(self, category_counts: Array, is_incidental: Array) -> dict[str, Array]:
        """A subject comes up early, in prose and throughout; what is passed over comes late, once or in lists."""
        mentions, kind, in_title, headline = self.mentions, self.kind, self._in_title, self.is_headline
        is_hint, room = kind == Kind.HINT, self.texts.length + LEAD_LENGTH
        in_text = ~is_hint & ~in_title
        uses, total = self._sum(in_text * np.where(kind == Kind.COMMON, COMMON_WORD_SHARE, 1)), self._sum(in_text)
        first, last = np.full(len(uses), np.iinfo(int).max), np.zeros(len(uses), int)
        np.minimum.at(first, self.pair[in_text], mentions.offset[in_text])
        np.maximum.at(last, self.pair[in_text], mentions.offset[in_text])
        first, in_text_only = np.minimum(first, last), (total > 0) & ~headline

        # Mentions of a topic's relatives speak for it, and mentions of other families against it.
        volume = (uses + MENTIONS_IN_A_TITLE * headline) * self.is_meant
        family, most = self._family, np.zeros(len(category_counts))
        np.maximum.at(most, self.article, volume)
        child, at = spans((family.depth.cumsum() - family.depth)[self.topic], family.depth[self.topic])
        cells, count = self.article * len(family.head), len(category_counts) * len(family.head)
        of_children = np.bincount(cells[child] + family.ancestors[at], volume[child], count)[cells + self.topic]
        return {
            "base": np.ones(len(uses)),
            "title_keyword": self._has(in_title & (kind == Kind.KEYWORD)),
            "title_name": self._has(in_title & (kind == Kind.PROPER)),
            "title_word": self._has(in_title & (kind == Kind.COMMON)),
            "title_hint": self._has(in_title & is_hint),
            "category": self.is_tagged,
            "other_categories": self.is_tagged * np.log(np.maximum(category_counts[self.article], 1)),
            **{f"address_{clue.name.lower()}": self.clue == clue for clue in Clue},
            "incidental": is_incidental[self.topic] & ~headline,
            "hints": np.log1p(self._sum(is_hint & ~in_title)),
            "hint_terms": np.log1p(self._sum(is_hint & self._is_first)),
            "density": np.log1p(1000 * uses / room),
            "terms": (total > 0) * np.log(np.maximum(self._sum(~is_hint & self._is_first), 1)),
            "spread": (last - first) / room,
            "lateness": in_text_only * np.log1p(first / LEAD_LENGTH),
            "in_asides": in_text_only * self._sum(in_text & mentions.is_aside) / np.maximum(total, 1),
            "children": np.log1p(of_children),
            "rivals": np.log1p(self._in_article(volume) - self._in_family(volume)),
            "share_of_most": volume / (most[self.article] + 1),
        }
