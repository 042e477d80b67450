"""An article as the writer sees it, and the search for the passages behind a statement."""

import math
import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from digest_assets.articles.model.fact_check import Facts
from digest_assets.records import Block, BlockKind, Document
from digest_assets.text.blocks import count_words
from digest_assets.text.sentences import split_sentences
from digest_assets.text.words import FUNCTION_WORDS, plain_words, stem

PASSAGES_MOST = 4
_PASSAGE_CHARACTERS = 600
_CODE_CHARACTERS = 400
# Bounds the work on a book-length post.
_CHARACTERS_READ = 400_000
_OPENING_SHARE, _ENDING_SHARE = 0.4, 0.2
# A further passage must add this much of a statement's weight.
_GAIN_LEAST = 0.1
_MEASURE = re.compile(r"\d ?(?:%|x\b|×|times\b|[mµn]?s\b|[kKMGT]i?B\b)")
_LEANS_BACK = re.compile(r"(?:It|Its|They|Their|This|That|These|Those|He|She|Both|Each)\b(?! (?:post|article)\b)")


class Passage(NamedTuple):
    place: int  # among the article's passages; 0 is the title
    block: int
    kind: BlockKind
    text: str  # verbatim


@dataclass(frozen=True)
class Article:
    document: Document
    publisher: str = ""
    authors: tuple[str, ...] = ()
    date: str = ""
    article_id: str = ""
    text_key: str = ""
    is_public: bool = True  # whether it may leave this machine

    @cached_property
    def passages(self) -> list[Passage]:
        """The title, then each sentence, heading, caption and table row, and the start of each piece of code."""
        pieces = [(at, block.kind, text) for at, block in enumerate(self._blocks) for text in _pieces(block)]
        return [Passage(place, *piece) for place, piece in enumerate(pieces)]

    @cached_property
    def words(self) -> int:
        return words_in([passage for passage in self.passages[1:] if passage.kind != "code"])

    @cached_property
    def facts(self) -> Facts:
        return Facts("\n".join([self.publisher, *self.authors, self.date, *(block.text for block in self._blocks)]))

    def within(self, max_words: int) -> list[Passage]:
        """All of it where that fits. Otherwise its opening and ending, then measurements, then paragraphs' starts."""
        sizes = [count_words(passage.text) for passage in self.passages]
        if sum(sizes) <= max_words:
            return self.passages
        ends = list(accumulate(size * (it.kind != "code") for it, size in zip(self.passages, sizes, strict=True)))

        def rank(it: Passage) -> tuple[bool, ...]:
            before, after = ends[it.place], ends[-1] - ends[it.place]
            is_rim = not it.place or before <= _OPENING_SHARE * max_words or after < _ENDING_SHARE * max_words
            is_start = self.passages[it.place - 1].block != it.block
            return it.kind != "code", is_rim, it.kind == "heading" or bool(_MEASURE.search(it.text)), is_start

        kept, room = [], max_words
        for passage in sorted(self.passages, key=rank, reverse=True):
            if sizes[passage.place] <= room:
                kept.append(passage)
                room -= sizes[passage.place]
        return sorted(kept)

    def evidence(self, statement: str) -> list[Passage]:
        """The few passages that together hold most of the statement's rarer words, the best first."""
        weights = {term: self._rarity[term] for term in terms(statement) if term in self._rarity}
        wanted, least = dict(weights), _GAIN_LEAST * sum(weights.values())
        found: list[Passage] = []

        def worth(passage: Passage) -> float:
            held = self._terms[passage.place]
            new, known = (sum(each[term] for term in each.keys() & held) for each in (wanted, weights))
            is_next = any(abs(passage.place - other.place) == 1 for other in found)
            # A heading or a piece of code names a subject, but seldom states anything.
            return new and (new + known / 5) * (1 + is_next / 4) / (1 + (passage.kind in ("heading", "code")))

        while wanted and len(found) < PASSAGES_MOST:
            best = max(self.passages, key=worth)
            if sum(wanted.pop(term, 0) for term in self._terms[best.place]) < least and found:
                break
            found.append(best)
        return found

    def lead_in(self, passage: Passage) -> Passage:
        """What introduces the list or table that the passage is in, or else the passage itself."""
        earlier = reversed(self.passages[: passage.place + 1])
        return next(it for it in earlier if it.kind not in ("bullet", "step", "row"))

    @cached_property
    def _blocks(self) -> list[Block]:
        title, description, body = self.document.title, self.document.description, self.document.body
        is_repeated = any(description[:80] in block.text for block in body[:5])
        blocks = [Block("heading", title), *[Block("paragraph", description)] * (not is_repeated), *body]
        ends = accumulate(len(block.text) for block in blocks)
        return [
            block._replace(text=block.text[:_CHARACTERS_READ])
            for block, end in zip(blocks, ends, strict=True)
            if block.kind != "boilerplate" and end - len(block.text) < _CHARACTERS_READ
        ]

    @cached_property
    def _terms(self) -> list[set[str]]:
        return [terms(passage.text) for passage in self.passages]

    @cached_property
    def _rarity(self) -> dict[str, float]:
        counts = Counter(term for held in self._terms for term in held)
        return {it: math.log(1 + len(self.passages) / count) * (1 + it.isdigit()) for it, count in counts.items()}


def words_in(passages: list[Passage]) -> int:
    return sum(count_words(passage.text) for passage in passages)


def leans_back(sentence: str) -> bool:
    """Whether it needs the sentence before it to say what it is about."""
    return bool(_LEANS_BACK.match(sentence))


def terms(text: str) -> set[str]:
    """Stems, or pairs of characters where a script has no spaces."""
    found: set[str] = set()
    for word in plain_words(re.sub(r"(?<=\d),(?=\d{3})", "", re.sub(r"(?<=\d)(?=[a-zA-Z×])", " ", text))):
        if count_words(word) > 1:
            found.update(word[at : at + 2] for at in range(len(word) - 1))
        elif word not in FUNCTION_WORDS:
            found.add(stem(word)[:6])
    return found


def _pieces(block: Block) -> Iterator[str]:
    if block.kind == "code":
        yield block.text[:_CODE_CHARACTERS]
    elif block.kind == "heading":
        yield block.text[:_PASSAGE_CHARACTERS]
    else:
        for sentence in [block.text] if block.kind == "row" else split_sentences(block.text):
            yield from textwrap.wrap(sentence, _PASSAGE_CHARACTERS) if sentence[_PASSAGE_CHARACTERS:] else [sentence]
