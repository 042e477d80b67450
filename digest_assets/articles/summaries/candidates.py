"""Weighs an article's terms, and shortlists from the whole of it the sentences that a summary may use."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from math import log

from digest_assets.articles.summaries.fitness import Fitness, judge
from digest_assets.articles.summaries.results import KeyFigure, find_result, may_state_result
from digest_assets.records import Block, Document
from digest_assets.text.reading import Reading, read
from digest_assets.text.sentences import count_words, is_whole
from digest_assets.text.words import FUNCTION_WORDS, plain_words, word_set

TEASER_BLOCKS = 2
_STANDFIRST_CHARACTERS = 400
# Inverse document frequencies: of a word that `rarity` does not list, and of one too common to count.
_RAREST, _COMMONEST = 6.0, 1.2
_OPENING, _INTRODUCTION, _SEQUEL, _CLOSING, _RESULTS, _TERMS = 8, 40, 4, 2, 16, 18
_ANNOUNCING = word_set("post article blog guide essay paper report today introduce introducing announce announcing")
_UNSPACED_TERM = re.compile("[a-z0-9]+|[ァ-ヿ]{2,}|[一-鿿]{2}")
_CLOSING_HEADING = re.compile(r"conclu|result|summary|takeaway|wrapping|tl;?dr|まとめ")
_ASIDE_HEADING = re.compile(
    r"acknowledg|about (?:the author|us|me)|references|footnotes|citation|related |further reading|credits|thanks"
    r"|contributors|prerequisites|disclaimer|cautionary|forward.looking|what.s next"
    r"|next steps|future work|get involved"
)
# What publishers put in front of a sentence: a label, or a press release's place and date.
_LEAD_IN = re.compile(
    r"(?i:tl;?dr|summary|abstract|overview|总结|摘要) ?[:：–—-] ?|(?i:tl;?dr),? |(?:はじめに|概要|背景) "
    r"|[A-Z]{3}[^()]{0,70}\([A-Za-z ]{2,24}\) ?(?:--|—|–) ?"
    r"|News Highlights:? |(?:Background|Introduction|Overview|Abstract) (?=[A-Z][a-z]*,? [a-z])"
    r"|[^:.]{3,60} (?:writes|reports|(?:quotes|shares) (?:an?|this) [^:.]{3,50}): (?=[A-Z])"
)


@dataclass(eq=False, slots=True)
class Candidate:
    at: int  # in the reading
    text: str
    words: list[str]
    terms: set[str]
    size: int
    result: KeyFigure | None
    worth: float = 0.0
    alone: float = 0.0
    _fitness: Fitness | None = None

    @property
    def fitness(self) -> Fitness:
        """Judged on demand, as most candidates lose on their score."""
        if not self._fitness:
            self._fitness = judge(self.text, self.words)
        return self._fitness


class Article:
    def __init__(self, title: str, reading: Reading, rarity: dict[str, float], has_standfirst: bool = False) -> None:
        self.title, self.reading, self.rarity = title[:300], reading, rarity
        self.start = bisect_right(reading.places, 0) if has_standfirst else 0  # of the body
        opening = reading.sentences[:20]
        self.is_unspaced = "".join(opening).count("。") * 3 > len(opening)
        self.title_words = plain_words(self.title)
        self.usable: list[int] = []  # paragraphs and list items, outside of asides
        self.closing: list[int] = []  # those under a heading such as "Conclusion"
        is_aside = is_closing = None
        for at, place in enumerate(reading.places):
            kind, text, _ = reading.blocks[place]
            if kind == "heading":
                is_aside, is_closing = _ASIDE_HEADING.match(text.lower()), _CLOSING_HEADING.search(text.lower())
            elif kind != "quote" and not is_aside:
                self.usable.append(at)
                if is_closing:
                    self.closing.append(at)

    def terms(self, words: list[str]) -> list[str]:
        return _UNSPACED_TERM.findall(" ".join(words)) if self.is_unspaced else words

    @cached_property
    def title_terms(self) -> set[str]:
        return set(self.terms(self.title_words)) - FUNCTION_WORDS

    @cached_property
    def weights(self) -> dict[str, float]:
        """TF-IDF of the title's terms and those that recur, the heaviest at 1."""
        counts = self.reading.counts
        if self.is_unspaced:
            counts = Counter(self.terms(list(counts.elements())))
        rarity = self.rarity.get
        found = {
            term: log(count) * rare
            for term, count in counts.items()
            if count > 1 and (rare := rarity(term, _RAREST)) > _COMMONEST
        }
        for term in sorted(self.title_terms):
            found[term] = found.get(term, 0.0) + rarity(term, _RAREST)
        most = max(found.values(), default=0.0) or 1.0
        return {term: weight / most for term, weight in found.items()}

    def candidate(self, at: int) -> Candidate:
        whole, words = self.reading.sentences[at], self.reading.words[at]
        text = whole if at > self.start else whole.removeprefix(f"{self.title} | ").removeprefix(f"{self.title} — ")
        if (at < _OPENING or ":" in text) and (lead_in := _LEAD_IN.match(text)):
            text = text[lead_in.end() :]
        if len(text) < len(whole):
            words = plain_words(text)
        return Candidate(at, text, words, set(self.terms(words)), count_words(text), find_result(text, words))

    @cached_property
    def long(self) -> list[int]:
        sentences = self.reading.sentences
        least = 15 if self.is_unspaced else 35
        # A line in another script than the rest is a translator's or an aggregator's addition.
        stray = "" if self.is_unspaced else "。"
        return [at for at in self.usable if len(sentences[at]) > least and sentences[at][-1] != stray]

    def theses(self) -> list[Candidate]:
        """Where a post says what it is about: its opening, or a later line that announces it or echoes the title."""
        if not (self.is_unspaced or self.reading.counts["the"]):
            return []  # not English, which the ranking is fitted to, so the opening is the better guess
        words, first = self.reading.words, self.start + _OPENING
        later = self.long[first : min(_INTRODUCTION, len(self.long) * 2 // 3)]  # some text must be left to follow it
        announcing = [at for at in later if not _ANNOUNCING.isdisjoint(words[at][:6])]
        echoing = sorted(later, key=lambda at: -len(self.title_terms.intersection(words[at])))
        return self._whole({*self.long[:first], *announcing[:2], *echoing[:1]})

    def shortlist(self, thesis: Candidate) -> list[Candidate]:
        """What follows the thesis, the start of the conclusion, the results, and where the heaviest terms come in."""
        sentences, words = self.reading.sentences, self.reading.words
        later = self.long[bisect_right(self.long, thesis.at) :]
        results = (at for at in self.usable if may_state_result(sentences[at], words[at]))
        chosen = {*later[:_SEQUEL], *self.closing[:_CLOSING], *islice(results, _RESULTS)}
        # A term's first two uses tend to say what it is.
        heaviest = sorted(self.weights, key=self.weights.__getitem__, reverse=True)
        wanted, used_once = set(heaviest[:_TERMS]) - self.title_terms, set[str]()
        for at in later:
            if used := wanted.intersection(self.terms(words[at])):
                chosen.add(at)
                wanted -= used & used_once
                used_once |= used
        return self._whole(chosen - {thesis.at})

    def _whole(self, chosen: set[int]) -> list[Candidate]:
        return [self.candidate(at) for at in sorted(chosen) if is_whole(self.reading.sentences[at])]


def open_article(document: Document, rarity: dict[str, float]) -> Article:
    """A description that the body does not repeat is a standfirst, and is read as the first paragraph."""
    text, body = document.description, document.body
    is_repeated = any(text[:30] in block.text or text[-50:-20] in block.text for block in body[:12])
    if len(body) > TEASER_BLOCKS and len(text) < _STANDFIRST_CHARACTERS and not is_repeated:
        return Article(document.title, Reading([Block("paragraph", text), *body]), rarity, has_standfirst=True)
    return Article(document.title, read(document), rarity)
