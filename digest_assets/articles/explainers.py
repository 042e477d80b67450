"""Explainers with no model, from articles whose own structure is plainly steps, stages or pros and cons."""

import re
import unicodedata
from dataclasses import replace

from digest_assets.articles.explainer_outlines import find_outlines
from digest_assets.articles.explainer_rules import shape_fault
from digest_assets.articles.summaries import summarize
from digest_assets.records import Document, Explainer

_PASSAGE_LEAST = 12
_QUOTES = "\"'`‘’‚‛“”„‟«»‹›′″「」"
_IGNORED = dict.fromkeys(map(ord, _QUOTES + "\u00ad\u200b\u2060\ufeff")) | dict.fromkeys(map(ord, "‐‑‒–—−"), "-")


def find_explainer(document: Document) -> Explainer | None:
    if len(document.body) < 4 or not document.title:
        return None
    for outline in find_outlines(document):
        if not shape_fault(outline.shape, outline.parts):
            blurb = outline.blurb or summarize(document).overview
            return replace(outline, blurb=blurb) if blurb else None
    return None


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
