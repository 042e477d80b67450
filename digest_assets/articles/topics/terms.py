"""Finds every term of a taxonomy in a batch of texts, by walking a tree of phrases from all words at once."""

import re
import unicodedata
from collections.abc import Container, Iterable, Sequence
from enum import IntEnum
from itertools import filterfalse
from typing import NamedTuple

import numpy as np

from digest_assets.articles.topics.senses import EVERYDAY_WORDS, TECHNICAL_WORDS
from digest_assets.articles.topics.taxonomy import Topic
from digest_assets.text.tokens import UNSPACED_LETTER, Array, Tokens, WordFact, plain, spans


class Kind(IntEnum):
    """How far a term can be trusted. Where a topic lists a term twice, the later kind holds."""

    KEYWORD = 0
    HINT = 1
    COMMON = 2  # ambiguous, in lower case: "agent"
    PROPER = 3  # ambiguous, with capitals: "Rust"
    IGNORE = 4
    CONTEXTUAL = 5  # a hint that names the topic in the title of a post on its family
    TECHNICAL = 6  # of no topic: a sign that the text is about computing
    EVERYDAY = 7  # a sign that it is not


class Matches(NamedTuple):
    """Parallel arrays, in the order of the text."""

    first: Array  # the places of its first and last tokens
    last: Array
    term: Array  # indexes `Terms.labels`, `topics` and `kinds`
    is_overruled: Array  # a longer phrase explains it ("React Native"), or counts for its topic already


_JOINT = re.compile(r"(?<=\w)[-.](?=\w)")
_SYMBOL_NAMES = {"c++": "cpp", "c#": "csharp", "f#": "fsharp", ".net": "dotnet", "": "|"}
_PLURAL = re.compile(r"(?:ies?|(?:(?<=ss)|(?<=[cs]h)|(?<=x))es?|(?<=.[^s])s)$")


def _stem(word: str) -> str:
    """What a `plain` word is matched as: without accents, and with singular and plural meeting halfway."""
    if not word.isascii():
        if UNSPACED_LETTER.match(word):
            return word[0]
        word = "".join(
            each for each in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(each)
        )
    if not word.isalnum():
        return _SYMBOL_NAMES.get(word) or (word if word.endswith("++") or len(word) < 3 else word.rstrip("+#"))
    if word.endswith(("s", "e")) and (ending := _PLURAL.search(word, max(0, len(word) - 3))):
        word = word[: ending.start()] + "y" * ending[0].startswith("i")
    return word.replace("isation", "ization")


def _has_singular(label: str, names: Container[str]) -> bool:
    """As "heat pumps" and a topic named "Compilers" have, but not NATS, k3s or iOS."""
    word = label.split()[-1]
    return len(word) > 3 and (word.islower() or (label in names and word[-2:].islower() and word[-2].isalpha()))


_ENDS_IN_S = WordFact(lambda word: word.endswith("s") and not word.endswith("ss"))


class Terms:
    """A node of the tree is a phrase or the start of one. Each word is a node, and an edge adds a word to a node."""

    def __init__(self, topics: Sequence[Topic]) -> None:
        listed = [term for number, topic in enumerate(topics) for term in _listed(number, topic)]
        listed += [(-1, Kind.TECHNICAL, word) for word in TECHNICAL_WORDS]
        listed += [(-2, Kind.EVERYDAY, word) for word in EVERYDAY_WORDS]
        numbers, kinds, self.labels = zip(*listed, strict=True)
        self.topics, self.kinds = np.array(numbers), np.array(kinds)
        self.letters = np.array(list(map(len, self.labels)))
        is_exact = (self.kinds == Kind.COMMON) | (self.kinds == Kind.PROPER)  # "window" is not Windows
        # "nodejs" and "finetuning" count too.
        joined = [at for at, label in enumerate(self.labels) if ("-" in label or "." in label) and not is_exact[at]]
        term = np.array([*range(len(listed)), *joined])
        nodes, is_plural = self._grow([*self.labels, *[_JOINT.sub("", self.labels[at]) for at in joined]])
        self.phrases = nodes[: len(listed)]  # by term; the same for terms that are spelled alike

        # A spelling is a node in the singular or the plural. A topic has one term for each, and a typed one wins.
        names, varies = {topic.name for topic in topics}, ~is_exact[term]
        varies[varies & is_plural] = [_has_singular(self.labels[at], names) for at in term[varies & is_plural].tolist()]
        typed = 2 * nodes + is_plural
        spellings, terms = np.append(typed, typed[varies] ^ 1), np.append(term, term[varies])
        order = np.argsort(np.where(np.arange(len(terms)) < len(listed), -terms - 1, terms), kind="stable")
        kept = order[np.unique(((spellings << 32) + self.topics[terms])[order], return_index=True)[1]]
        self._terms, self._sizes = terms[kept], np.bincount(spellings[kept], minlength=2 * len(self._has_edges))
        self._starts = self._sizes.cumsum() - self._sizes

    def _grow(self, phrases: list[str]) -> tuple[Array, Array]:
        """Builds the tree, and gives each phrase's node and whether it is a plural."""
        words, _ = plain(Tokens.of(phrases))
        known: dict[str, int] = {}
        numbered = WordFact(lambda word: known.setdefault(_stem(word), len(known) + 1), int)(words)
        self._word = WordFact(lambda word: known.get(_stem(word), 0), np.int32)
        unmarked = np.flatnonzero(words.ids)  # marks around a phrase are no part of it
        bounds = words.line[unmarked].searchsorted(np.arange(len(phrases) + 1))
        first, last = unmarked[bounds[:-1]], unmarked[bounds[1:] - 1]
        nodes, count = numbered[first], len(known) + 1
        self._edges: list[tuple[Array, int]] = []  # by depth: the sorted edges, and the node that the first leads to
        for depth in range(1, (last - first).max() + 1):
            longer = first + depth <= last
            edges, child = np.unique(nodes[longer] << 32 | numbered[first[longer] + depth], return_inverse=True)
            self._edges.append((edges, count))
            nodes[longer], count = count + child, count + len(edges)
        self._has_edges = np.bincount(np.concatenate([edges for edges, _ in self._edges]) >> 32, minlength=count) > 0
        return nodes, _ENDS_IN_S(words[last])

    def find(self, words: Tokens, source: Array) -> Matches:
        """In the `plain` parts of some tokens."""
        numbered = self._word(words)
        following = np.append(numbered[1:] * (words.line[1:] == words.line[:-1]), 0)
        ends = np.flatnonzero(numbered)
        nodes = numbered[ends].astype(int)
        found = [(ends, ends, nodes)]
        for depth, (edges, first_node) in enumerate(self._edges, 1):
            may_go_on = np.flatnonzero(self._has_edges[nodes] & (following[ends] > 0))
            ends, wanted = ends[may_go_on], nodes[may_go_on] << 32 | following[ends[may_go_on]]
            edge = edges.searchsorted(wanted)
            goes_on = edges.take(edge, mode="clip") == wanted
            ends, nodes = ends[goes_on] + 1, first_node + edge[goes_on]
            found.append((ends - depth, ends, nodes))
        first, last, nodes = np.concatenate(found, axis=1)
        spellings = 2 * nodes + _ENDS_IN_S(words[last])
        order = np.flatnonzero(self._sizes[spellings])
        order = order[np.lexsort((-last[order], first[order]))]
        phrase, at = spans(self._starts[spellings[order]], self._sizes[spellings[order]])
        first, last, term = first[order][phrase], last[order][phrase], self._terms[at]
        return Matches(source[first], source[last], term, self._overruled(phrase, last, term))

    def _overruled(self, phrase: Array, last: Array, term: Array) -> Array:
        kind, topic = self.kinds[term], self.topics[term]
        # Phrases come by their start, longest first. So the first to reach furthest encloses those that follow it.
        reach = np.maximum.accumulate(np.where(topic >= 0, last, -1))
        outer = phrase[reach.searchsorted(reach)]
        inner = np.flatnonzero((outer != phrase) & (last <= reach) & (topic >= 0))
        claims = set((phrase << 32 | topic)[(kind == Kind.KEYWORD) | (kind == Kind.IGNORE)].tolist())
        overruled: Array = np.zeros(len(term), bool)
        overruled[inner] = list(map(claims.__contains__, (outer << 32 | topic)[inner].tolist()))
        overruled[inner] |= (np.bincount(phrase, kind == Kind.KEYWORD)[outer[inner]] > 0) & (
            kind[inner] != Kind.KEYWORD
        )
        return overruled


def _listed(number: int, topic: Topic) -> Iterable[tuple[int, Kind, str]]:
    kinds = {
        Kind.KEYWORD: (topic.name, *sorted(topic.aliases), *sorted(topic.keywords)),
        Kind.HINT: sorted(topic.hints),
        Kind.COMMON: sorted(filter(str.islower, topic.ambiguous)),
        Kind.PROPER: sorted(filterfalse(str.islower, topic.ambiguous)),
        Kind.IGNORE: sorted(topic.ignore),
        Kind.CONTEXTUAL: sorted(topic.contextual),
    }
    terms = ((number, kind, label) for kind in kinds for label in kinds[kind] if any(map(str.isalnum, label)))
    return {term[2].lower().replace("-", " "): term for term in terms}.values()
