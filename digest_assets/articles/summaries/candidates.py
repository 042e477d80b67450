"""Reads the sentences of an article that a summary may use. The work is bounded, however long the article."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from digest_assets.articles.summaries.fitness import Fitness, judge, plain_words
from digest_assets.articles.summaries.phrases import ASIDE_HEADINGS, CLOSING_HEADINGS, LEAD_IN, REMEDY, THESIS
from digest_assets.articles.summaries.standfirsts import is_verbless
from digest_assets.records import Block
from digest_assets.text.sentences import count_words, is_whole, split_sentences
from digest_assets.text.words import AUXILIARIES, FUNCTION_WORDS

PARAGRAPHS = ("paragraph",)
PARAGRAPHS_AND_LISTS = ("paragraph", "bullet", "step")

_OPENING_SENTENCES = 20
_CLOSING_SENTENCES = 4
_UNSPACED_TEASER_SENTENCES = 2
_SENTENCES_READ = 100
_BLOCK_CHARACTERS = 6000
_ITEM_WORDS_LEAST = 10
_AFTER_TITLE = re.compile(r" [|—-] | (?=(?:The|We|Our|In|This|Today|An?|I|[A-Z][a-z]+ing)\b)")


@dataclass(slots=True, eq=False)
class Candidate:
    text: str
    size: int
    terms: frozenset[str]
    follows: "Candidate | None"  # the sentence just before it, where that is a candidate too
    needs_previous: bool
    is_thesis: bool
    is_closing: bool = False
    score: float = 0.0


def read_candidates(blocks: tuple[Block, ...], title: str, kinds: tuple[str, ...] = PARAGRAPHS) -> list[Candidate]:
    """The usable sentences of the opening, then those of the closing."""
    candidates = list(_usable(blocks, title, kinds, _OPENING_SENTENCES))
    seen = {candidate.text for candidate in candidates}
    if len(candidates) == _OPENING_SENTENCES:
        for candidate in _usable(_closing(blocks), title, kinds, _CLOSING_SENTENCES):
            if candidate.text in seen:
                break
            candidate.is_closing = True
            candidates.append(candidate)
    # A line in another script is a translator's or an aggregator's addition.
    unspaced = [candidate for candidate in candidates if candidate.text.endswith(("。", "！", "？"))]
    if len(unspaced) * 4 < len(candidates):
        return [candidate for candidate in candidates if candidate not in unspaced]
    # An unspaced teaser that was cut from the article has headings run into it unmarked, more of them further in.
    if unspaced and len(blocks) == 1 and not is_whole(blocks[0].text):
        return candidates[:_UNSPACED_TEASER_SENTENCES]
    return candidates


def _closing(blocks: tuple[Block, ...]) -> tuple[Block, ...]:
    for at in range(len(blocks) - 1, 0, -1):
        if blocks[at].kind == "heading" and CLOSING_HEADINGS.match(blocks[at].text):
            return blocks[at : at + 4]
    return ()


def _usable(blocks: tuple[Block, ...], title: str, kinds: tuple[str, ...], limit: int) -> Iterator[Candidate]:
    title_words = plain_words(title[:300])
    previous: Candidate | None = None
    latest: Candidate | None = None
    is_aside, read = False, 0
    for kind, text, _ in blocks:
        if kind == "heading":
            is_aside = bool(ASIDE_HEADINGS.match(text))
        if kind != "paragraph" and kind != "caption":
            previous = None
        if kind not in kinds or is_aside:
            continue
        for sentence in split_sentences(_without_title(text[:_BLOCK_CHARACTERS], title)):
            if lead_in := LEAD_IN.match(sentence):
                sentence = sentence[lead_in.end() :]
            read += 1
            words = plain_words(sentence)
            fitness = judge(sentence, words)
            if is_remedy := bool(REMEDY.match(sentence)):
                previous = latest
            is_scrap = words == title_words or (kind != "paragraph" and len(words) < _ITEM_WORDS_LEAST)
            is_unfit = is_scrap or fitness is Fitness.UNFIT or (fitness is Fitness.LEANS_BACK and not previous)
            if is_unfit or _is_fragment(sentence, words, title, is_exposed=read == 1 or sentence == text):
                previous = None
            else:
                previous = latest = Candidate(
                    sentence,
                    count_words(sentence),
                    frozenset(words) - FUNCTION_WORDS,
                    follows=previous,
                    needs_previous=fitness is not Fitness.STANDS_ALONE,
                    is_thesis=is_remedy or bool(THESIS.match(" ".join(words[:8]))),
                )
                limit -= 1
                yield previous
            if not limit or read == _SENTENCES_READ:
                return


def _is_fragment(sentence: str, words: list[str], title: str, is_exposed: bool) -> bool:
    # A teaser that was cut at "Widget2." of "Widget2.5".
    if sentence[-2:-1].isdigit() and sentence.rpartition(" ")[2] in title.rstrip("."):
        return True
    # Deep in a paragraph, an auxiliary is proof enough of a verb.
    return (is_exposed or AUXILIARIES.isdisjoint(words)) and is_verbless(sentence)


def _without_title(text: str, title: str) -> str:
    if title and text.startswith(title) and (gap := _AFTER_TITLE.match(text, len(title))):
        return text[gap.end() :]
    return text
