"""Summaries with no model: whole sentences from the article that run problem, mechanism, result."""

import re
from collections import Counter
from itertools import chain

from digest_assets.articles.summaries.candidates import PARAGRAPHS_AND_LISTS, Candidate, read_candidates
from digest_assets.articles.summaries.fitness import plain_words
from digest_assets.articles.summaries.phrases import MECHANISM_WORDS, PROBLEM_WORDS, RESULT_WORDS
from digest_assets.articles.summaries.results import KeyFigure, find_results
from digest_assets.records import Block, Document, Summary
from digest_assets.text.sentences import count_words, is_unbalanced
from digest_assets.text.words import FUNCTION_WORDS

# Raise it when a change alters summaries or explainers, so that stored ones are made again.
RULES_VERSION = 3

SUMMARY_LEAST = 90
SUMMARY_MOST = 150
OVERVIEW_MOST = 45

_NOTHING = Summary("", "", "none")
_OVERVIEW_LEAST = 22
_TEASER_BLOCKS = 2
_ROLES = (PROBLEM_WORDS, MECHANISM_WORDS, RESULT_WORDS)
_ROLE_SCORE_LEAST = 1.9
_REPEATED_SHARE = 0.7
_MEASURED = re.compile(r"\d(?:%|x\b|×| percent| times)|\bfrom (?:\w+ )?\$?\d.{0,30} to \w")
_PERSONAL = re.compile(r"I[ '’](?<!\wI.)| my |^[\"“]")
_CLAUSE_END = re.compile(
    r"; |: | [—–] |, (?:and (?:we|it|the)|which|while|but|with|including|allowing|enabling|making|so|where|such as) "
)


def summarize(document: Document) -> Summary:
    candidates, is_description = _candidates(document)
    if not candidates:
        return _NOTHING
    headings = " ".join(block.text for block in document.body[:30] if block.kind == "heading")
    named = f"{document.title[:300]} {document.description[:600]} {headings[:200]}"
    subject = frozenset(plain_words(named)) - FUNCTION_WORDS
    uses = Counter(chain.from_iterable(candidate.terms for candidate in candidates))
    recurring = {term for term, count in uses.items() if count >= 3}
    for position, candidate in enumerate(candidates):
        candidate.score = _score(candidate, position, subject, recurring)
    chosen = _choose(candidates)
    is_whole_text = chosen == candidates
    while chosen and chosen[-1].text.endswith(("?", "？")) and _size(chosen) < SUMMARY_LEAST:
        chosen.pop()  # its answer was cut off
    if not chosen:
        return _NOTHING
    is_teaser = is_whole_text and sum(block.kind != "boilerplate" for block in document.body) <= _TEASER_BLOCKS
    return Summary(_join(chosen), _overview(chosen), "publisher" if is_description or is_teaser else "extracted")


def _candidates(document: Document) -> tuple[list[Candidate], bool]:
    """Sentences from the paragraphs, else from lists too, else from the description (and then True)."""
    candidates = read_candidates(document.body, document.title)
    if _size(candidates) < SUMMARY_LEAST and any(block.kind in ("bullet", "step") for block in document.body):
        candidates = read_candidates(document.body, document.title, PARAGRAPHS_AND_LISTS)
    if document.description and _size(candidates) < SUMMARY_LEAST:
        described = read_candidates((Block("paragraph", document.description),), document.title)
        if described and _size(described) >= _size(candidates):
            return described, True
    return candidates, False


def _score(candidate: Candidate, position: int, subject: frozenset[str], recurring: set[str]) -> float:
    """Early sentences rank first, lifted by the title's and headings' words and by words that recur."""
    score = 1.1 if candidate.is_closing else 3.0 / (1 + position / 2.5)
    score += 5.0 * len(candidate.terms & subject) / (len(subject) + 2)
    score += 1.5 * len(candidate.terms & recurring) / (len(candidate.terms) + 4)
    score += 0.2 * sum(not candidate.terms.isdisjoint(role) for role in _ROLES)
    score += 1.0 * candidate.is_thesis
    # Asides, quotations, questions, and very short or very long sentences say little for their place.
    score -= 0.4 * candidate.needs_previous + 0.6 * bool(_PERSONAL.search(candidate.text))
    score -= 0.8 * (candidate.size < 9) + 0.03 * max(0, candidate.size - 30)
    return score - 0.8 * candidate.text.endswith(("?", "？"))


def _choose(candidates: list[Candidate]) -> list[Candidate]:
    """The best sentence, one for each role that is still missing, then the next best; in the article's order."""
    if _size(candidates) <= SUMMARY_LEAST:
        return list({candidate.text: candidate for candidate in candidates}.values())
    chosen: list[Candidate] = []
    _take_best(candidates, chosen, SUMMARY_MOST)
    for role in _ROLES:
        if all(candidate.terms.isdisjoint(role) for candidate in chosen):
            fit = [candidate for candidate in candidates if _can_play(candidate, role)]
            _take_best(fit, chosen, SUMMARY_MOST)
    while _size(chosen) < SUMMARY_LEAST and _take_best(candidates, chosen, SUMMARY_MOST):
        pass
    return [candidate for candidate in candidates if candidate in chosen]


def _can_play(candidate: Candidate, role: frozenset[str]) -> bool:
    """A measured result is worth a place wherever it stands; other roles need a sentence near the subject."""
    if candidate.terms.isdisjoint(role):
        return False
    return candidate.score >= _ROLE_SCORE_LEAST or (role is RESULT_WORDS and bool(_MEASURED.search(candidate.text)))


def _take_best(candidates: list[Candidate], chosen: list[Candidate], limit: int) -> bool:
    """Adds the best sentence that fits and is no repeat, with any that it leans on."""
    room = limit - _size(chosen)
    # A sentence that continues a chosen one reads better than a jump.
    for candidate in sorted(candidates, key=lambda each: -each.score - 0.5 * (each.follows in chosen)):
        if candidate in chosen:
            continue
        run = [candidate]
        while run[-1].needs_previous and (previous := run[-1].follows) and previous not in chosen:
            run.append(previous)
        is_repeat = any(len(candidate.terms & other.terms) > _REPEATED_SHARE * len(candidate.terms) for other in chosen)
        if _size(run) <= room and not is_repeat:
            chosen.extend(run)
            return True
    return False


def _overview(summary: list[Candidate]) -> str:
    """The summary's best sentences; where they are too long, the main clause of its first; else nothing."""
    best = sorted(summary, key=lambda candidate: -candidate.score)[:3]
    chosen: list[Candidate] = []
    while _size(chosen) < _OVERVIEW_LEAST and _take_best(best, chosen, OVERVIEW_MOST):
        pass
    if not chosen:
        if clause := _main_clause(summary[0].text):
            return clause
        _take_best(summary, chosen, OVERVIEW_MOST)
    return _join([candidate for candidate in summary if candidate in chosen])


def _main_clause(sentence: str) -> str:
    clauses = (sentence[: found.start()] for found in _CLAUSE_END.finditer(sentence))
    fit = [clause for clause in clauses if 12 <= count_words(clause) <= OVERVIEW_MOST and not is_unbalanced(clause)]
    return f"{fit[-1]}." if fit else ""


def _size(candidates: list[Candidate]) -> int:
    return sum(candidate.size for candidate in candidates)


def _join(candidates: list[Candidate]) -> str:
    return "".join(each.text + " " * (not each.text.endswith(("。", "！", "？"))) for each in candidates).rstrip()


def key_figures(document: Document) -> list[KeyFigure]:
    candidates = read_candidates(document.body, document.title)
    return [figure for candidate in candidates for figure in find_results(candidate.text)[:1]]
