"""Weighs an article's terms, and shortlists from the whole of it the sentences that a summary may use."""

import re
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from itertools import repeat
from math import log

from digest_assets.articles.summaries.fitness import Fitness, judge
from digest_assets.articles.summaries.results import KeyFigure, find_result
from digest_assets.text.reading import Reading
from digest_assets.text.sentences import count_words
from digest_assets.text.words import FUNCTION_WORDS, plain_words

RAREST = 6.0  # the inverse document frequency of a word that `rarity` does not list
_OPENING, _CLOSING, _WEIGHTIEST = 12, 4, 14
_UNSPACED_TERM = re.compile("[a-z0-9]+|[ァ-ヿ]{2,}|[一-鿿]{2}")
_CLOSING_HEADING = re.compile(r"conclu|result|summary|takeaway|wrapping|tl;?dr|まとめ", re.IGNORECASE)
_ASIDE_HEADING = re.compile(
    r"acknowledg|about (?:the author|us|me)|references|footnotes|citation|related |further reading|credits|thanks"
    r"|contributors|prerequisites|disclaimer|cautionary|forward.looking|what.s next"
    r"|next steps|future work|get involved",
    re.IGNORECASE,
)
# What publishers put in front of a sentence: a label, or a press release's place and date.
_LEAD_IN = re.compile(
    r"(?i:tl;?dr|summary|abstract|overview|总结|摘要) ?[:：–—-] ?|(?i:tl;?dr),? |(?:はじめに|概要|背景) "
    r"|[A-Z]{3}[^()]{0,70}\([A-Za-z ]{2,24}\) ?(?:--|—|–) ?"
    r"|(?:Background|Introduction|Overview|Abstract|News Highlights) (?=[A-Z][a-z]*,? [a-z])"
    r"|[^:.]{3,60} (?:writes|reports|(?:quotes|shares) (?:an?|this) [^:.]{3,50}): (?=[A-Z])"
)


@dataclass(eq=False)
class Candidate:
    at: int  # in the reading
    text: str
    words: list[str]
    terms: set[str]
    size: int
    result: KeyFigure | None
    worth: float = 0.0
    as_opener: float = 0.0

    @cached_property
    def fitness(self) -> Fitness:
        return judge(self.text, self.words)


class Article:
    def __init__(self, title: str, reading: Reading, rarity: dict[str, float]) -> None:
        self.title, self.reading, self.rarity = title[:300], reading, rarity
        self.is_unspaced = sum(each[-1:] in "。！？" for each in reading.sentences[:20]) * 3 > len(
            reading.sentences[:20]
        )
        self.title_words = plain_words(self.title)
        self.title_terms = self.terms(self.title_words) - FUNCTION_WORDS
        self.usable: list[int] = []  # paragraphs and list items, outside of asides
        self.closing: set[int] = set()  # those under a heading such as "Conclusion"
        is_aside = is_closing = False
        for at, place in enumerate(reading.places):
            kind, text, _ = reading.blocks[place]
            if kind == "heading":
                is_aside, is_closing = bool(_ASIDE_HEADING.match(text)), bool(_CLOSING_HEADING.search(text))
            elif kind != "quote" and not is_aside:
                self.usable.append(at)
                if is_closing:
                    self.closing.add(at)
        sentences, words = reading.sentences, reading.words
        self.results = {at: found for at in self.usable if (found := find_result(sentences[at], words[at]))}

    def terms(self, words: list[str]) -> set[str]:
        return set(_UNSPACED_TERM.findall(" ".join(words)) if self.is_unspaced else words)

    @cached_property
    def weights(self) -> dict[str, float]:
        """TF-IDF of the terms that recur, the heaviest at 1."""
        counts = self.reading.counts
        if self.is_unspaced:
            counts = type(counts)(_UNSPACED_TERM.findall(" ".join(counts.elements())))
        rarity = self.rarity.get
        found = {term: log(count) * rarity(term, RAREST) for term, count in counts.items() if count > 1}
        for term in self.title_terms:
            found[term] = found.get(term, 0.0) + rarity(term, RAREST)
        most = max(found.values(), default=0.0) or 1.0
        return {term: weight / most for term, weight in found.items()}

    def candidate(self, at: int) -> Candidate:
        text, words = self.reading.sentences[at], self.reading.words[at]
        if text.startswith((f"{self.title} | ", f"{self.title} — ")):
            text = text[len(self.title) + 3 :]
        if lead_in := _LEAD_IN.match(text):
            text = text[lead_in.end() :]
        if text is not self.reading.sentences[at]:
            words = plain_words(text)
        return Candidate(
            at, text, words, self.terms(words), count_words(text), self.results.get(at) and find_result(text, words)
        )

    def shortlist(self) -> list[Candidate]:
        """The opening, the start of the conclusion, the measured results and the weightiest of the rest."""
        sentences, words, weight = self.reading.sentences, self.reading.words, self.weights.get
        least = 15 if self.is_unspaced else 35
        # A line in another script than the rest is a translator's or an aggregator's addition.
        long = [
            at for at in self.usable if len(sentences[at]) > least and (self.is_unspaced or sentences[at][-1] != "。")
        ]

        def density(at: int) -> float:
            terms = self.terms(words[at]) - self.title_terms
            return sum(map(weight, terms, repeat(0.0))) / (len(terms) + 12)

        chosen = {
            *long[:_OPENING],
            *[at for at in long if at in self.closing][:_CLOSING],
            *list(self.results)[:_WEIGHTIEST],
            *nlargest(_WEIGHTIEST, long[_OPENING:], key=density),
        }
        return list(map(self.candidate, sorted(chosen)))
