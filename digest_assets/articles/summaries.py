"""Summaries with no model: whole sentences from the article that run problem, mechanism, result."""

from collections.abc import Iterator
from dataclasses import dataclass

from digest_assets.articles.sentences import count_words, first_words, split_sentences
from digest_assets.articles.summary_fitness import Fitness, judge, plain_words
from digest_assets.articles.summary_phrases import (
    ASIDE_HEADINGS,
    CLOSING_HEADINGS,
    MECHANISM_WORDS,
    PROBLEM_WORDS,
    RESULT_WORDS,
)
from digest_assets.articles.summary_words import FUNCTION_WORDS
from digest_assets.records import Block, Document, Summary, SummaryMethod

RULES_VERSION = 1

SUMMARY_LEAST = 90
SUMMARY_MOST = 150
OVERVIEW_MOST = 45
_OVERVIEW_LEAST = 22
_OPENING_SENTENCES = 20
_CLOSING_SENTENCES = 4
_MOST_READ = 120
_BLOCK_CHARACTERS = 4000
_ROLES = (PROBLEM_WORDS, MECHANISM_WORDS, RESULT_WORDS)


@dataclass(slots=True, eq=False)
class _Sentence:
    text: str
    size: int
    terms: frozenset[str]
    leans_on: "_Sentence | None"
    is_closing: bool = False
    score: float = 0.0


def summarize(document: Document) -> Summary:
    described = (Block("paragraph", document.description),) if document.description else ()
    subject = frozenset(plain_words(f"{document.title[:300]} {document.description[:600]}")) - FUNCTION_WORDS
    sentences = _read(document.body, document.title)
    is_publishers = False
    if described and sum(sentence.size for sentence in sentences) < SUMMARY_LEAST:
        own = _read(described, document.title)
        if sum(sentence.size for sentence in own) > sum(sentence.size for sentence in sentences):
            sentences, is_publishers = own, True
    if not sentences:
        return Summary("", "", "none")

    for position, sentence in enumerate(sentences):
        sentence.score = _score(sentence, position, subject)
    chosen = _choose_summary(sentences)
    is_teaser = len(chosen) == len(sentences) and sum(block.kind != "boilerplate" for block in document.body[:9]) <= 2
    method: SummaryMethod = "publisher" if is_publishers or is_teaser else "extracted"
    return Summary(_join(chosen), _overview(sentences), method)


def _read(blocks: tuple[Block, ...], title: str) -> list[_Sentence]:
    """The usable sentences of the opening, then those under a closing heading."""
    sentences = list(_usable(blocks, title, _OPENING_SENTENCES))
    if len(sentences) == _OPENING_SENTENCES:
        for at in range(len(blocks) - 1, 0, -1):
            if blocks[at].kind == "heading" and CLOSING_HEADINGS.match(blocks[at].text):
                seen = {sentence.text for sentence in sentences}
                for sentence in _usable(blocks[at : at + 4], title, _CLOSING_SENTENCES):
                    if sentence.text in seen:
                        break
                    sentence.is_closing = True
                    sentences.append(sentence)
                break
    return sentences


def _usable(blocks: tuple[Block, ...], title: str, limit: int) -> Iterator[_Sentence]:
    title_words = plain_words(title[:300])
    previous: _Sentence | None = None
    is_aside, read = False, 0
    for kind, text, _ in blocks:
        if kind == "heading":
            is_aside = bool(ASIDE_HEADINGS.match(text))
        if kind != "paragraph" or is_aside:
            previous = previous if kind == "caption" else None
            continue
        for sentence in split_sentences(text[:_BLOCK_CHARACTERS]):
            read += 1
            words = plain_words(sentence)
            fitness = judge(sentence, words)
            if fitness is Fitness.UNFIT or (fitness is Fitness.LEANS_BACK and not previous) or words == title_words:
                previous = None
            else:
                leans_on = previous if fitness is Fitness.LEANS_BACK else None
                previous = _Sentence(sentence, count_words(sentence), frozenset(words) - FUNCTION_WORDS, leans_on)
                limit -= 1
                yield previous
            if not limit or read == _MOST_READ:
                return


def _score(sentence: _Sentence, position: int, subject: frozenset[str]) -> float:
    score = 0.8 if sentence.is_closing else 3.0 / (1 + position / 2.5)
    score += 2.0 * len(sentence.terms & subject) / (len(subject) + 2)
    score += 0.3 * sum(not sentence.terms.isdisjoint(role) for role in _ROLES)
    if sentence.size < 9:
        score -= 0.8
    if sentence.text.endswith(("?", "？")):
        score -= 0.8
    return score


def _choose_summary(sentences: list[_Sentence]) -> list[_Sentence]:
    ranked = sorted(sentences, key=lambda sentence: -sentence.score)
    chosen: list[_Sentence] = []
    _take_first(ranked, chosen, SUMMARY_MOST)
    for role in _ROLES:
        if all(sentence.terms.isdisjoint(role) for sentence in chosen):
            _take_first([sentence for sentence in ranked if not sentence.terms.isdisjoint(role)], chosen, SUMMARY_MOST)
    while sum(sentence.size for sentence in chosen) < SUMMARY_LEAST and _take_first(ranked, chosen, SUMMARY_MOST):
        pass
    return [sentence for sentence in sentences if sentence in chosen]


def _take_first(ranked: list[_Sentence], chosen: list[_Sentence], limit: int) -> bool:
    """Adds the best sentence that fits and is no repeat, with any that it leans on."""
    room = limit - sum(sentence.size for sentence in chosen)
    for sentence in ranked:
        run = []
        link: _Sentence | None = sentence
        while link and link not in chosen:
            run.append(link)
            link = link.leans_on
        if not run or sum(member.size for member in run) > room:
            continue
        if any(len(sentence.terms & other.terms) > 0.7 * len(sentence.terms) for other in chosen):
            continue
        chosen.extend(run)
        return True
    return False


def _overview(sentences: list[_Sentence]) -> str:
    ranked = sorted(sentences, key=lambda sentence: -sentence.score)[:6]
    chosen: list[_Sentence] = []
    while sum(sentence.size for sentence in chosen) < _OVERVIEW_LEAST and _take_first(ranked, chosen, OVERVIEW_MOST):
        pass
    if chosen:
        return _join([sentence for sentence in sentences if sentence in chosen])
    return first_words(sentences[0].text, OVERVIEW_MOST).rstrip(",;:") + "…"


def _join(sentences: list[_Sentence]) -> str:
    return " ".join(sentence.text for sentence in sentences)
