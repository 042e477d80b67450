"""Reads the sentences of an article that a summary may use. The work is bounded, however long the article."""

from collections.abc import Iterator
from dataclasses import dataclass

from digest_assets.articles.sentences import count_words, split_sentences
from digest_assets.articles.summary_fitness import Fitness, judge, plain_words
from digest_assets.articles.summary_phrases import ASIDE_HEADINGS, CLOSING_HEADINGS, LEAD_IN, REMEDY, THESIS
from digest_assets.articles.summary_standfirsts import is_verbless
from digest_assets.articles.summary_words import FUNCTION_WORDS
from digest_assets.records import Block

PARAGRAPHS = ("paragraph",)
PARAGRAPHS_AND_LISTS = ("paragraph", "bullet", "step")

_OPENING_SENTENCES = 20
_CLOSING_SENTENCES = 4
_SENTENCES_READ = 100
_STANDFIRST_SENTENCES = 1
_BLOCK_CHARACTERS = 6000
_ITEM_WORDS_LEAST = 10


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
            is_scrap = is_scrap or (read <= _STANDFIRST_SENTENCES and is_verbless(sentence))
            if is_scrap or fitness is Fitness.UNFIT or (fitness is Fitness.LEANS_BACK and not previous):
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


def _without_title(text: str, title: str) -> str:
    if title and text.startswith(title) and text[len(title) : len(title) + 3] in (" | ", " - ", " — "):
        return text[len(title) + 3 :]
    return text
