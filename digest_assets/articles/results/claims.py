"""Chooses an article's results that can be understood alone, with what each was compared with and ran on."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from digest_assets.articles.batch import Batch
from digest_assets.articles.results.circumstances import (
    Names,
    baseline_of,
    credited_words,
    hardware_of,
    is_name,
    metric_of,
    subject_words,
)
from digest_assets.articles.results.measures import Measure, find_measures, may_state_result
from digest_assets.articles.results.quantities import RATIOS
from digest_assets.articles.results.tables import table_results
from digest_assets.records import Block, Document
from digest_assets.text.sentences import is_unbalanced, is_unspaced, is_whole, split_sentences
from digest_assets.text.tokens import WordFact
from digest_assets.text.words import FUNCTION_WORDS, plain_words, stem

CLAIMS_MOST = 24
_CHARACTERS_READ = 60_000  # bounds the work on a book-length post
_SENTENCES_READ = 60
_OPENING_BLOCKS = 7
_JOINED_CHARACTERS, _TITLE_CHARACTERS = 460, 250
_WORDS = range(5, 61)

_SUMS_UP = re.compile(r"(?i)conclu|summary|takeaway|tl;?dr|highlights|results")
_ASIDE = re.compile(
    r"(?i)acknowledg|about |references|footnotes|related |further reading|cautionary|future|what.s next"
)
_ROUNDUP = re.compile(r"(?i)\b(?:weekly|newsletter|this (?:week|month) in|round-?up|interview|podcast)\b")
_LABEL = re.compile(r"^(?:(?i:tl;?dr) ?[:–—-]?|\[[\w-]+\]|[A-Z]\d:) ")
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
_OF_THE_SUBJECT = re.compile(r"(?:This|These) (?:[\w-]+ )?(?:models?|version)\b")
_IN_GENERAL = re.compile(r"(?i)\b(?:often|typically|usually|teams|studies|study|according|example)\b")
# A rival, a test, or the means by which it was done.
_GROUNDS = re.compile(
    r"(?i)\b(?:than|compar|against|over [a-z]|match|out-?perform|surpass"
    r"|by \w+ing|(?:with|using) (?-i:[A-Z]))|bench|eval"
)
_VAGUE = ("time", "time requirement", "performance")
_OWN = re.compile(r"\b(?:[Ww]e|[Oo]ur|I|[Tt]his release)\b")
_IS_NAME = WordFact(is_name)
_IS_FIGURE = WordFact(lambda word: not word[0].isdigit() or may_state_result(word))
_MAY_COUNT = WordFact(lambda word: word[:1].isdigit() or word in ("times", "twice", "$"))
_IS_UNIT = WordFact(lambda word: may_state_result(f"1 {word}"))
_TITLE, _DESCRIPTION = -2, -1  # in place of a block's number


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


class _Passage(NamedTuple):
    sentence: str
    measures: list[Measure]
    earlier: list[str]  # the two sentences before it
    is_stressed: bool  # it is in the opening or a summary
    names: Names  # of its block and the title


def find_claims(docs: Sequence[Document]) -> list[list[Claim]]:
    """For each article, the most telling first, and each value once."""
    batch = Batch.of(docs)
    tokens, is_read = batch.tokens, np.zeros(len(batch.texts), bool)
    numbers = np.flatnonzero(_MAY_COUNT(tokens))
    is_read[tokens.line[numbers[_IS_FIGURE(tokens[numbers]) | _IS_UNIT(tokens.shifted(1, numbers))]]] = True
    has_figure, is_row = batch.total(batch.owners, is_read) > 0, batch.lines_of("row")
    is_read &= batch.lines_of("description", "paragraph", "bullet", "step")
    is_read |= (batch.lines_of("title") | is_row & ~np.roll(is_row, 1)) & has_figure[batch.owners]
    # What is read of an article with a figure: its title, the first row of each table, and the prose with a figure.
    names = {line: Names() for line in np.flatnonzero(is_read).tolist()}
    tokens = tokens[is_read[tokens.line]]
    tokens = tokens[_IS_NAME(tokens)]
    for line, word in zip(tokens.line.tolist(), tokens.words(), strict=True):
        names[line].add(word)
    blocks: dict[int, dict[int, Names]] = defaultdict(dict)
    for line, own in names.items():
        owner = int(batch.owners[line])
        blocks[owner][line - int(batch.titles[owner]) + _TITLE] = own
    return [_claims(doc, blocks[at]) if at in blocks else [] for at, doc in enumerate(batch)]


def _claims(doc: Document, blocks: Mapping[int, Names]) -> list[Claim]:
    title = doc.title.partition(" | ")[0]
    measures = find_measures(title)
    headline = [_claim(title, measure, measures, blocks[_TITLE], "title") for measure in measures]
    values = {claim.value for claim in headline}
    rated = [
        (worth + 3 * (claim.value in values), _after_title(claim, doc.title, passage.names))
        for passage in _passages(doc, blocks)
        for worth, claim in _rated(passage, title)
    ]
    ranked = sorted(rated, key=lambda pair: -pair[0])
    sure = [claim for worth, claim in ranked if worth >= 0]
    in_tables = [
        Claim(it.sentence, it.value, it.unit, it.figure, it.metric, it.baseline, None, "table", it.subject, False)
        for it in table_results(doc, {at: names for at, names in blocks.items() if at >= 0})
    ]
    # A sentence usually says more than the title does, so it is preferred for a value that both give.
    found = [*(claim for claim in sure if claim.value in values), *headline, *sure[:5], *in_tables, *sure[5:]]
    found = found or [claim for _, claim in ranked if claim.sentence == ranked[0][1].sentence][:3]
    distinct: dict[tuple[float, str], Claim] = {}
    for claim in found:
        distinct.setdefault((claim.value, claim.unit), claim)
    return list(distinct.values())[:CLAIMS_MOST]


def _passages(doc: Document, blocks: Mapping[int, Names]) -> Iterator[_Passage]:
    if _ROUNDUP.search(doc.title):
        return
    room, heading, read = _CHARACTERS_READ, "", 0
    for at, (kind, text, _) in enumerate((Block("paragraph", doc.description), *doc.body), _DESCRIPTION):
        heading = text[:60] if kind == "heading" else heading
        if at not in blocks or kind == "row" or room <= 0 or _ASIDE.match(heading):
            continue
        sentences, room = split_sentences(_LABEL.sub("", text[:room])), room - len(text)
        for place, sentence in enumerate(sentences):
            is_read = may_state_result(sentence) and (read := read + 1) <= _SENTENCES_READ
            if is_read and (measures := find_measures(sentence)) and _is_prose(sentence):
                is_stressed = at < _OPENING_BLOCKS or bool(_SUMS_UP.search(heading))
                names = Names(blocks[at] | blocks[_TITLE])
                yield _Passage(sentence, measures, sentences[max(0, place - 2) : place], is_stressed, names)


def _rated(passage: _Passage, title: str) -> Iterator[tuple[float, Claim]]:
    """Each claim with its worth. One below zero says less than it should, and is only a last resort."""
    (sentence, measures, earlier, is_stressed, names), subject = passage, _terms(title)
    before, leans = _lead(earlier, _JOINED_CHARACTERS - len(sentence), names), _leans(sentence, names)
    for measure in measures:
        claim = _claim(sentence, measure, measures, names, "text")
        is_relative = measure.unit in RATIOS and not (measure.is_score or claim.baseline or claim.hardware)
        if is_relative and not (
            is_stressed or _OWN.search(sentence) or _GROUNDS.search(f"{before * leans} {sentence}")
        ):
            continue  # deep in a post, what it was measured on and against is in some other paragraph
        is_alone, named = not leans, _named(claim.credited, subject, names)
        if before and (leans or (not named and _named(before, subject, names) & subject)):
            claim = claim._replace(sentence=f"{before} {sentence}")
            claim = claim if named else claim._replace(credited=subject_words(before), is_own=False)
            is_alone, named = True, _named(claim.credited, subject, names)
        elif is_stressed and not named:
            claim = claim._replace(is_own=True)
        is_of_subject, is_vague = bool(named & subject), measure.metric in _VAGUE
        detail = bool(measure.metric) + bool(claim.baseline) + bool(claim.hardware)
        worth = 2 * is_stressed + 0.5 * detail + (claim.sentence == sentence) + is_of_subject
        is_told = not is_vague and (measure.metric or claim.baseline) and (claim.sentence == sentence or is_of_subject)
        is_fit = is_alone and not (_IN_GENERAL.search(sentence) and not (is_of_subject and is_stressed))
        if is_fit and ((is_of_subject and is_stressed) or (named and is_told)):
            yield worth, claim
        elif is_fit and (is_stressed or claim.is_own or (named and not is_vague)):
            yield worth - 10, claim
        elif is_stressed and _OF_THE_SUBJECT.match(sentence):
            yield worth - 20, claim._replace(credited="", is_own=True)


def _claim(sentence: str, measure: Measure, measures: list[Measure], names: Names, found_in: str) -> Claim:
    credited = credited_words(sentence, measure, measures, is_title=found_in == "title")
    return Claim(
        sentence,
        measure.value,
        measure.unit,
        figure=sentence[measure.start : measure.end],
        metric=metric_of(sentence, measure) or None,
        baseline=baseline_of(sentence, measure, measures) or None,
        hardware=hardware_of(sentence) or None,
        found_in=found_in,
        credited=credited,
        is_own=not names.within(credited.replace(measure.metric, "")) and bool(_OWN.search(sentence)),
    )


def _after_title(claim: Claim, title: str, names: Names) -> Claim:
    """A writer leaves out what the title has said, unless the sentence names its subject or both sides."""
    subject = _terms(" ".join(names.within(title)))
    has_subject = 2 * len(subject & _terms(claim.sentence)) > len(subject) or title in claim.sentence
    has_rival = names.within(claim.baseline or "") and not claim.is_own
    if has_subject or has_rival or len(title) > _TITLE_CHARACTERS:
        return claim
    return claim._replace(sentence=f"{title} — {claim.sentence}")


def _named(text: str, subject: set[str], names: Names) -> set[str]:
    """The terms of its names. A capital at the start makes a name only of a word in the title."""
    found = names.within(text)
    if found and text.startswith(found[0]) and re.match(r"[A-Z][a-z-]+\b(?! [A-Z\d])", text):
        return _terms(found[0]) & subject | _terms(" ".join(found[1:]))
    return _terms(" ".join(found))


def _is_prose(sentence: str) -> bool:
    if is_unspaced(sentence):
        return is_whole(sentence) and len(sentence) < 160
    is_cut = sentence.endswith(("...", "…", "…]", ",")) or sentence.split(" ", 1)[0] in FUNCTION_WORDS
    is_broken = is_cut or is_unbalanced(sentence) or _NOT_PROSE.search(sentence)
    return len(sentence.split()) in _WORDS and not (is_broken or _POINTS_AWAY.search(sentence))


def _lead(earlier: list[str], room: int, names: Names) -> str:
    """The fewest sentences before one that stand alone together; nothing if there are none, or they are too long."""
    for at in reversed(range(len(earlier))):
        lead = " ".join(earlier[at:])
        if len(lead) > room or not _is_prose(earlier[at]):
            break
        if not _leans(earlier[at], names):
            return lead
    return ""


def _leans(sentence: str, names: Names) -> bool:
    """Whether it points at something that it has not named."""
    pronoun = _PRONOUN.search(sentence)
    if pronoun and not names.within(subject_words(sentence[: pronoun.start()])):
        return True
    # "As our first small models, these models…" points within the sentence.
    return any(
        not any(len(word) > 4 and word in sentence[: found.start()] for word in sentence[found.end() :].split()[:2])
        for found in _POINTS_BACK.finditer(sentence)
    )


def _terms(text: str) -> set[str]:
    return {stem(word) for word in plain_words(text) if word not in FUNCTION_WORDS and not word.isdigit()}
