"""Scores extracted summaries by ROUGE against authors' own descriptions, beside the first-sentences baseline."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

from digest_assets.articles.summaries.extractive import summarize
from digest_assets.records import Document
from digest_assets.text.sentences import UNSPACED, count_words, split_sentences

_TOKEN = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")
_REFERENCE_TOKENS = range(8, 201)
_BODY_WORDS_LEAST = 150
_OPENING_TOKENS = 300
_COPIED_PAIRS = 0.8
_MEASURES = ("rouge1", "rouge2", "rougeL")


def evaluate_summaries(documents: list[tuple[str, Document]]) -> dict[str, float | int]:
    """Mean F1 as `summary_rouge1`, `summary_baseline_rouge1` and so on, with counts of `articles` and `feeds`."""
    scores: dict[str, list[float]] = defaultdict(list)
    feeds: list[str] = []
    # A feed that is given in several versions repeats its articles; a site's tagline describes none of them.
    distinct = {(document.title, document.description): (feed, document) for feed, document in documents}
    uses = Counter(description for _, description in distinct)
    for feed, document in distinct.values():
        reference = _tokens(document.description)
        if uses[document.description] > 2 or not _is_reference(reference, document):
            continue
        feeds.append(feed)
        written = summarize(replace(document, description=""))
        for name, text, usual in (("summary", written.summary, 90), ("overview", written.overview, 30)):
            baseline = _first_sentences(document, count_words(text) or usual)
            for prefix, candidate in ((name, text), (f"{name}_baseline", baseline)):
                for measure, score in zip(_MEASURES, rouge(_tokens(candidate), reference), strict=True):
                    scores[f"{prefix}_{measure}"].append(score)
    means = {name: round(fmean(values), 4) for name, values in scores.items()}
    return {"articles": len(feeds), "feeds": len(set(feeds)), **means}


def rouge(candidate: list[str], reference: list[str]) -> tuple[float, float, float]:
    """F1 of ROUGE-1, ROUGE-2 and ROUGE-L, without stemming."""
    total = len(candidate) + len(reference)
    words = (Counter(candidate) & Counter(reference)).total()
    pairs = (Counter(pairwise(candidate)) & Counter(pairwise(reference))).total()
    if not words:
        return 0.0, 0.0, 0.0
    return 2 * words / total, 2 * pairs / max(1, total - 2), 2 * _longest_common(candidate, reference) / total


def _longest_common(first: list[str], second: list[str]) -> int:
    row = [0] * (len(second) + 1)
    for word in first:
        diagonal = 0
        for at, other in enumerate(second, start=1):
            diagonal, row[at] = row[at], diagonal + 1 if word == other else max(row[at], row[at - 1])
    return row[-1]


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower())


def _is_reference(reference: list[str], document: Document) -> bool:
    """Whether the description is an author's summary of a full text, and not just that text's opening."""
    if len(reference) not in _REFERENCE_TOKENS:
        return False
    body = " ".join(block.text for block in document.body[:80])
    if count_words(body) < _BODY_WORDS_LEAST:
        return False
    opening = set(pairwise(_tokens(body[:6000])[:_OPENING_TOKENS]))
    pairs = list(pairwise(reference[:30]))  # a generated teaser's tail is "read more" or the like
    return sum(pair in opening for pair in pairs) < _COPIED_PAIRS * len(pairs)


def _first_sentences(document: Document, words: int) -> str:
    """The opening sentences of the paragraphs, as many as come nearest to that length."""
    kept: list[str] = []
    for block in document.body:
        for sentence in split_sentences(block.text) if block.kind == "paragraph" else ():
            if kept and count_words(sentence) > 2 * words:
                return " ".join(kept)
            kept.append(sentence)
            words -= count_words(sentence)
    return " ".join(kept)
