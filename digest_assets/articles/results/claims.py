"""Chooses an article's results that can be understood alone, with what each was compared with and ran on."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from digest_assets.articles.results.circumstances import (
    baseline_of,
    credited_words,
    hardware_of,
    names_in,
    subject_words,
)
from digest_assets.articles.results.measures import Measure, find_measures, may_state_result
from digest_assets.articles.results.tables import table_results
from digest_assets.records import Document
from digest_assets.text.sentences import is_unbalanced, is_unspaced, is_whole, split_sentences
from digest_assets.text.words import FUNCTION_WORDS, plain_words, stem

CLAIMS_MOST = 24
_CHARACTERS_READ = 60_000  # bounds the work on a book-length post
_SENTENCES_READ = 60
_OPENING_BLOCKS = 7
_JOINED_CHARACTERS = 460
_WORDS = range(5, 61)

_SUMS_UP = re.compile(r"(?i)conclu|summary|takeaway|tl;?dr|highlights|results")
_ASIDE = re.compile(
    r"(?i)acknowledg|about |references|footnotes|related |further reading|cautionary|future|what.s next"
)
_ROUNDUP = re.compile(r"(?i)\b(?:weekly|newsletter|this (?:week|month) in|round-?up|interview|podcast)\b")
_LABEL = re.compile(r"(?i)^tl;?dr ?[:–—-]? ")
_NOT_PROSE = re.compile(r"[{}|\\`]|://|=[=>]|^[\"“]| - [A-Z]\w+ \w+$|^(?:Figure|Fig\.|Table) ?\d")
# What points at some other part of the page, and what points at the sentence before.
_POINTS_AWAY = re.compile(
    r"(?i)\b(?:above|below|here|latter|former|respectively|(?:figure|table) \d|for (?:example|instance)|he|she|his"
    r"|(?:read|watch) our|the (?:other|second|third|following|two|model['’]s|\d{3,5}[a-z]?)"
    r"|(?:further|additional|another) (?:~?\d|\w+ (?:by|of)))\b"
)
_POINTS_BACK = re.compile(
    r"(?i)\b(?:this(?! (?:\w+ ){0,2}(?:release|post|blog|article|year|month|week))|these|those(?! of)|such(?! as)"
    r"|that (?:case|\w+ by)|the same(?! (?:time|hardware|accuracy|quality)))\b"
    r"|^(?:that|both|each|which|however|but)\b|^(?:and )?(?:on|in|at|for|with) [^;:]*, it\b"
)
_PRONOUN = re.compile(r"(?i)\b(?:it(?! (?:now )?t(?:akes|ook))|its|they|their|them)\b")
_OF_THE_SUBJECT = re.compile(r"It |(?:This|These) (?:[\w-]+ )?(?:models?|version)\b")
_IN_GENERAL = re.compile(r"(?i)\b(?:often|typically|usually|teams|studies|study|according|example)\b")
_VAGUE = ("time", "time requirement", "performance")
_OWN = re.compile(r"\b(?:[Ww]e|[Oo]ur|I|[Tt]his release)\b")


class Claim(NamedTuple):
    sentence: str
    value: float
    unit: str
    figure: str
    metric: str | None
    baseline: str | None
    hardware: str | None
    found_in: str
    credited: str  # the words in which what achieved it may be named
    is_own: bool  # it names nothing else, so it is the result of the post's subject


def find_claims(doc: Document) -> list[Claim]:
    """The most telling first, and each value once."""
    title = doc.title.partition(" | ")[0]
    measures = find_measures(title)
    headline = [_claim(title, measure, measures, "title") for measure in measures]
    ranked = sorted(_in_text(doc, {claim.value for claim in headline}), key=lambda pair: -pair[0])
    sure = [claim for worth, claim in ranked if worth >= 0]
    in_tables = [
        Claim(it.sentence, it.value, it.unit, it.figure, it.metric, it.baseline, None, "table", it.subject, False)
        for it in table_results(doc)
    ]
    # A sentence usually says more than the title does, so it is preferred for a value that both give.
    fuller = [claim for claim in sure if any(claim.value == each.value for each in headline)]
    found = [*fuller, *headline, *sure[:5], *in_tables, *sure[5:]]
    found = found or [claim for _, claim in ranked if claim.sentence == ranked[0][1].sentence][:3]
    distinct: dict[tuple[float, str], Claim] = {}
    for claim in found:
        # A sentence that names nothing leans on the title.
        is_bare = claim.is_own and claim.found_in == "text" and title not in claim.sentence
        lead = f"{title} — " * (is_bare and len(title + claim.sentence) < _JOINED_CHARACTERS)
        distinct.setdefault((claim.value, claim.unit), claim._replace(sentence=lead + claim.sentence))
    return list(distinct.values())[:CLAIMS_MOST]


def _in_text(doc: Document, headline: set[float]) -> Iterator[tuple[float, Claim]]:
    """Each with its worth. One below zero says less than it should, and is only a last resort."""
    subject: set[str] | None = None
    for sentence, earlier, is_stressed in _candidates(doc):
        if not (measures := find_measures(sentence)):
            continue
        subject = _terms(doc.title) if subject is None else subject
        before = _lead(earlier, room=_JOINED_CHARACTERS - len(sentence))
        for measure in measures:
            claim = _claim(sentence, measure, measures, "text")
            is_alone, names = not _leans(sentence), _named(claim.credited, subject)
            if before and (not is_alone or (not names and _named(before, subject) & subject)):
                claim = claim._replace(sentence=f"{before} {sentence}")
                claim = claim if names else claim._replace(credited=subject_words(before), is_own=False)
                is_alone, names = True, _named(claim.credited, subject)
            elif is_stressed and not names:
                claim = claim._replace(is_own=True)
            detail = bool(claim.metric) + bool(claim.baseline) + bool(claim.hardware)
            worth = 2 * is_stressed + 3 * (claim.value in headline) + 0.5 * detail + (claim.sentence == sentence)
            worth += bool(names & subject)
            is_told = claim.metric not in _VAGUE and bool(claim.metric or claim.baseline)
            is_told = is_told and (claim.sentence == sentence or bool(names & subject))
            is_usual = _IN_GENERAL.search(sentence) and not (names & subject and is_stressed)
            if is_alone and not is_usual and ((names & subject and is_stressed) or (names and is_told)):
                yield worth, claim
            elif is_alone and not is_usual and (is_stressed or claim.is_own or (names and claim.metric not in _VAGUE)):
                yield worth - 10, claim
            elif is_stressed and _OF_THE_SUBJECT.match(sentence):
                yield worth - 20, claim._replace(credited="", is_own=True)


def _candidates(doc: Document) -> Iterator[tuple[str, list[str], bool]]:
    """Each sentence with a figure, the two before it, and whether it is in the opening or a summary."""
    if _ROUNDUP.search(doc.title):
        return
    texts = [(doc.description, True)]
    room, heading, read = _CHARACTERS_READ, "", 0
    for at, (kind, text, _) in enumerate(doc.body):
        if kind == "heading":
            heading = text[:60]
        elif kind in ("paragraph", "bullet", "step") and room > 0:
            if may_state_result(text := text[:room]) and not _ASIDE.match(heading):
                texts.append((text, at < _OPENING_BLOCKS or bool(_SUMS_UP.search(heading))))
            room -= len(text)
    for text, is_stressed in texts:
        sentences = split_sentences(_LABEL.sub("", text[:_CHARACTERS_READ])) if may_state_result(text) else []
        for at, sentence in enumerate(sentences):
            if may_state_result(sentence) and _is_prose(sentence) and (read := read + 1) <= _SENTENCES_READ:
                yield sentence, sentences[max(0, at - 2) : at], is_stressed


def _claim(sentence: str, measure: Measure, measures: list[Measure], found_in: str) -> Claim:
    credited = credited_words(sentence, measure, measures, is_title=found_in == "title")
    return Claim(
        sentence,
        measure.value,
        measure.unit,
        figure=sentence[measure.start : measure.end],
        metric=measure.metric or None,
        baseline=baseline_of(sentence, measure, measures) or None,
        hardware=hardware_of(sentence) or None,
        found_in=found_in,
        credited=credited,
        is_own=not names_in(credited.replace(measure.metric, "")) and bool(_OWN.search(sentence)),
    )


def _named(text: str, subject: set[str]) -> set[str]:
    """The terms of its names. A capital at the start makes a name only of a word in the title."""
    names = names_in(text)
    if names and text.startswith(names[0]) and re.match(r"[A-Z][a-z-]+\b(?! [A-Z\d])", text):
        return _terms(names[0]) & subject | _terms(" ".join(names[1:]))
    return _terms(" ".join(names))


def _is_prose(sentence: str) -> bool:
    if is_unspaced(sentence):
        return is_whole(sentence) and len(sentence) < 160
    is_cut = sentence.endswith(("...", "…", "…]", ",")) or sentence.split(" ", 1)[0] in FUNCTION_WORDS
    is_broken = is_cut or is_unbalanced(sentence) or _NOT_PROSE.search(sentence)
    return len(sentence.split()) in _WORDS and not (is_broken or _POINTS_AWAY.search(sentence))


def _lead(earlier: list[str], room: int) -> str:
    """The fewest sentences before one that stand alone together; nothing if there are none, or they are too long."""
    for at in reversed(range(len(earlier))):
        lead = " ".join(earlier[at:])
        if len(lead) > room or not _is_prose(earlier[at]):
            break
        if not _leans(earlier[at]):
            return lead
    return ""


def _leans(sentence: str) -> bool:
    """Whether it points at something that it has not named."""
    pronoun = _PRONOUN.search(sentence)
    if pronoun and not names_in(subject_words(sentence[: pronoun.start()])):
        return True
    # "As our first small models, these models…" points within the sentence.
    return any(
        not any(len(word) > 4 and word in sentence[: found.start()] for word in sentence[found.end() :].split()[:2])
        for found in _POINTS_BACK.finditer(sentence)
    )


def _terms(text: str) -> set[str]:
    return {stem(word) for word in plain_words(text) if word not in FUNCTION_WORDS and not word.isdigit()}
