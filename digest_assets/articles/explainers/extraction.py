"""Explainers with no model, from articles whose own structure is plainly steps, stages or pros and cons."""

import re
import unicodedata
from dataclasses import replace
from itertools import takewhile

from digest_assets.articles.explainers.outlines import find_outlines
from digest_assets.articles.explainers.parts import content_stems, is_claim
from digest_assets.articles.explainers.rules import shape_fault
from digest_assets.articles.summaries.extractive import summarize
from digest_assets.records import Document, Explainer
from digest_assets.text.reading import read
from digest_assets.text.sentences import split_sentences

_PASSAGE_LEAST = 12
_QUOTES = "\"'`‘’‚‛“”„‟«»‹›′″「」"
_IGNORED = dict.fromkeys(map(ord, _QUOTES + "\u00ad\u200b\u2060\ufeff")) | dict.fromkeys(map(ord, "‐‑‒–—−"), "-")


def find_explainer(document: Document) -> Explainer | None:
    if len(document.body) < 4 or not document.title:
        return None
    for outline in find_outlines(document):
        if not shape_fault(outline.shape, outline.parts) and (blurb := _blurb(outline, document)):
            return replace(outline, blurb=blurb)
    return None


def _blurb(outline: Explainer, document: Document) -> str:
    """The article's own statement of the idea: a sentence before the first part that speaks of the title."""
    subject = content_stems(outline.title)
    if outline.title == document.title:
        overview = summarize(document).overview
        if len(content_stems(overview) & subject) >= 2 and all(it.claim not in overview for it in outline.parts):
            return overview
    before = takewhile(lambda sentence: outline.parts[0].passage not in sentence, read(document).sentences)
    sentences = [*split_sentences(document.description), *before]
    if outline.title != document.title and outline.title in sentences:
        sentences = sentences[sentences.index(outline.title) :]
    fitting = (it for it in sentences if len(content_stems(it) & subject) >= 2 and it != outline.title and is_claim(it))
    return next(fitting, "")


def passage_found(passage: str, document: Document) -> bool:
    """Whether the article holds the passage, whatever its white space, quotation marks and dashes."""
    wanted = _comparable(passage)
    if len(wanted) < _PASSAGE_LEAST:
        return False
    # A passage that starts or ends inside a number would quote "140 ms" as "40 ms".
    pattern = re.compile(
        (r"(?<!\d)(?<!\d[.,])" if wanted[0].isdigit() else "")
        + re.escape(wanted)
        + (r"(?![.,]?\d)" if wanted[-1].isdigit() else "")
    )
    body = " ".join(block.text for block in document.body)
    return any(pattern.search(_comparable(text)) for text in (body, document.description, document.title))


def _comparable(text: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFKC", text.translate(_IGNORED)).split())
    return re.sub(r"(?<!\d) | (?!\d)", "", re.sub("-+", "-", spaced))
