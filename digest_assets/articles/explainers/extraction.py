"""Explainers with no model, from articles whose own structure is plainly steps, stages or pros and cons."""

import re
import unicodedata
from dataclasses import replace

from digest_assets.articles.explainers.outlines import NUMERALS, find_outlines
from digest_assets.articles.explainers.parts import content_stems
from digest_assets.articles.explainers.rules import shape_fault
from digest_assets.articles.summaries.extractive import summarize
from digest_assets.records import Document, Explainer

_PASSAGE_LEAST = 12
_QUOTES = "\"'`‘’‚‛“”„‟«»‹›′″「」"
_IGNORED = dict.fromkeys(map(ord, _QUOTES + "\u00ad\u200b\u2060\ufeff")) | dict.fromkeys(map(ord, "‐‑‒–—−"), "-")


def find_explainer(document: Document) -> Explainer | None:
    if len(document.body) < 4 or not document.title:
        return None
    for outline in find_outlines(document):
        if not shape_fault(outline.shape, outline.parts):
            return replace(outline, blurb=_blurb(outline, document))
    return None


def _blurb(outline: Explainer, document: Document) -> str:
    """The article's overview where that speaks of the outline's title; else what the diagram holds."""
    if outline.title == document.title:
        for source in (replace(document, body=()), document):
            overview = summarize(source).overview
            if len(content_stems(overview) & content_stems(outline.title)) >= 2:
                return overview
    parts = outline.parts
    if outline.shape == "tradeoff":
        gains = sum(part.side == "gain" for part in parts)
        return f"{_counted(gains, 'gain').capitalize()} weighed against {_counted(len(parts) - gains, 'cost')}."
    counted = _counted(len(parts), "stage" if outline.shape == "pipeline" else "step")
    return f"{counted.capitalize()}, from “{parts[0].label}” to “{parts[-1].label}”."


def _counted(count: int, noun: str) -> str:
    return f"{NUMERALS[count]} {noun}{'s' * (count > 1)}"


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
