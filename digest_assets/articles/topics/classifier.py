"""Files articles under topics, with the weights that scripts/fit_topics.py fitted."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from digest_assets.articles.batch import Batch
from digest_assets.articles.linear import Linear
from digest_assets.articles.topics.address import AddressReader
from digest_assets.articles.topics.candidates import Candidates, Family, Pair
from digest_assets.articles.topics.lineage import Lineage
from digest_assets.articles.topics.mentions import BODY, LEAD, TITLE, find_mentions
from digest_assets.articles.topics.tags import label_key, spelling_key, tags_of, topics_by_tag
from digest_assets.articles.topics.taxonomy import Taxonomy
from digest_assets.articles.topics.terms import Kind, Terms
from digest_assets.records import Assignment, Document
from digest_assets.text.tokens import Array

WEIGHTS_FILE = Path(__file__).with_name("weights.tsv")
ENOUGH = 3.0  # points; one more multiplies the odds that a reader expects the topic by e
ENOUGH_ALONE = 2.2  # for the best topic of an article that would otherwise have none
CERTAIN = 4.0
MAX_TOPICS = 10  # parents included
MAX_CERTAIN_TOPICS = 12  # so that a few long chains of parents cannot crowd out a plain subject
PARENT_SHARE = 0.2  # of its child's points, so that the most specific topics come first
MAX_LEVEL = 8.0


class _Choice(NamedTuple):
    points: float
    strength: float
    evidence: str


class Classifier:
    def __init__(self, taxonomy: Taxonomy) -> None:
        topics = sorted(taxonomy.topics, key=lambda topic: topic.topic_id)
        self.topic_ids = [topic.topic_id for topic in topics]
        self._numbers = {topic_id: number for number, topic_id in enumerate(self.topic_ids)}
        self._lineage, self._terms, self._by_tag = Lineage(topics), Terms(topics), topics_by_tag(topics)
        self._family, self._addresses = Family(self._lineage, self.topic_ids), AddressReader(topics, self._terms)
        self._is_incidental = np.array([topic.incidental for topic in topics], bool)
        self._doubtful = {
            (topic.topic_id, label_key(each)) for topic in topics for each in topic.ambiguous + topic.hints
        }

    def topic_of_tag(self, tag: str) -> str | None:
        """The topic whose id, name, alias or keyword the slug spells."""
        return self._by_tag.get(spelling_key(tag))

    def assign(self, document: Document) -> list[Assignment]:
        """The article's topics, best first."""
        return self.assign_all([document])[0]

    def assign_all(self, documents: Sequence[Document], weights: Linear | None = None) -> list[list[Assignment]]:
        """As `assign`, and far quicker for many articles."""
        weights, (candidates, features) = weights or Linear.load(WEIGHTS_FILE), self.candidates(documents)
        biases = weights.weights(f"topic:{topic_id}" for topic_id in self.topic_ids)
        points = (weights.dense(features) + biases[candidates.topic])[:, 0] * candidates.is_meant
        # An operator who adds a keyword can count on a title that holds it.
        points = np.where(features["title_keyword"], np.maximum(points, CERTAIN), points)
        ranked = np.lexsort((-points, candidates.article))
        is_best = np.diff(candidates.article[ranked], prepend=-1) > 0
        kept = ranked[points[ranked] >= np.where(is_best, ENOUGH_ALONE, ENOUGH)]
        # However often a text repeats a term, it ranks below a title that names it.
        strengths = (
            points[kept] * MAX_LEVEL / (points[kept] + MAX_LEVEL - ENOUGH) + MAX_LEVEL * candidates.is_headline[kept]
        )
        pairs = list(zip(candidates.article[kept].tolist(), candidates.topic[kept].tolist(), strict=True))
        choices = map(_Choice, points[kept].tolist(), strengths.tolist(), self._evidence(candidates, kept, pairs))
        chosen: list[dict[str, _Choice]] = [{} for _ in documents]
        for (at, topic), choice in zip(pairs, choices, strict=True):
            chosen[at][self.topic_ids[topic]] = choice
        return list(map(self._with_parents, chosen))

    def candidates(self, documents: Sequence[Document]) -> tuple[Candidates, dict[str, Array]]:
        """The topics that the articles may have, and their features."""
        batch = Batch.of(documents)
        mentions, texts = find_mentions(batch, self._terms)
        tags: dict[Pair, str] = {}
        for at, document in enumerate(documents):
            tagged = [(slug, topic) for slug, _ in tags_of(document.categories) if (topic := self.topic_of_tag(slug))]
            # A food blog has its "Storage" and "Containers" too.
            if texts.may_be_technical[at] or any(
                (key, spelling_key(slug)) not in self._doubtful for slug, key in tagged
            ):
                tags |= {(at, self._numbers[topic_id]): slug for slug, topic_id in reversed(tagged)}
        addresses = self._addresses.read(documents, batch.tokens.vocabulary)
        candidates = Candidates(mentions, texts, tags, addresses, self._terms, self._family)
        category_counts = np.array([len(document.categories) for document in documents], int)
        return candidates, candidates.features(category_counts, self._is_incidental)

    def _evidence(self, candidates: Candidates, kept: Array, pairs: list[Pair]) -> list[str]:
        shown = np.isin(candidates.pair, kept) & (candidates.kind != Kind.HINT)
        columns = (candidates.pair, candidates.mentions.zone, candidates.mentions.term)
        counted: dict[tuple[int, int], list[tuple[int, str]]] = defaultdict(list)
        for (place, zone, term), count in Counter(
            zip(*(each[shown].tolist() for each in columns), strict=True)
        ).items():
            counted[place, zone].append((-count, self._terms.labels[term]))

        def quoted(place: int, zone: int) -> str:
            commonest = sorted(counted.get((place, zone), ()))[:2]
            return ", ".join([f'"{label}" x{-count}' if count < -1 else f'"{label}"' for count, label in commonest])

        found = []
        for place, pair in zip(kept.tolist(), pairs, strict=True):
            address = candidates.addresses.get(pair)
            parts = {
                "title": quoted(place, TITLE),
                "category": candidates.tags.get(pair),
                "excerpt": quoted(place, LEAD),
                "body": quoted(place, BODY),
                "address": address and f'"{address.label}"',
            }
            found.append("; ".join([f"{name}: {text}" for name, text in parts.items() if text]))
        return found

    def _with_parents(self, chosen: dict[str, _Choice]) -> list[Assignment]:
        filed: dict[str, Assignment] = {}
        implied = self._lineage.implied
        for child_id, child in chosen.items():
            family = [topic_id for topic_id in (child_id, *implied[child_id]) if topic_id not in filed]
            if filed and len(filed) + len(family) > (MAX_CERTAIN_TOPICS if child.points >= CERTAIN else MAX_TOPICS):
                continue
            for topic_id in family:
                if own := chosen.get(topic_id):
                    strength, evidence = own.strength, own.evidence
                else:
                    relation = "parent of" if topic_id in self._lineage.ancestors[child_id] else "implied by"
                    strength, evidence = child.strength * PARENT_SHARE, f"{relation} {child_id} ({child.evidence})"
                filed[topic_id] = Assignment(topic_id, round(strength / (strength + ENOUGH), 3), evidence)
        return sorted(filed.values(), key=lambda each: (-each.score, -len(implied[each.topic_id]), each.topic_id))
