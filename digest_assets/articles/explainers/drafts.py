"""Starts an editor's explainer file from an article."""

import json

from digest_assets.articles.explainers.extraction import find_explainer
from digest_assets.articles.explainers.parts import is_claim, section_part
from digest_assets.articles.explainers.rules import PARTS_LEAST, PARTS_MOST
from digest_assets.articles.model.passages import passages
from digest_assets.articles.summaries.extractive import summarize
from digest_assets.records import Document, Explainer, ExplainerPart

_CANDIDATE_WORDS = 600
_CANDIDATES = 15
_UNNAMED_PARTS = 4


def candidate_passages(document: Document) -> list[str]:
    """Telling sentences that make sense alone, in the article's order."""
    found = [it.text for it in passages(document, _CANDIDATE_WORDS) if it.kind != "heading" and is_claim(it.text)]
    return _spread(found, _CANDIDATES)


def first_outline(document: Document) -> Explainer:
    """The article's own steps; else a part for each section; else candidate passages, for the editor to label."""
    if found := find_explainer(document):
        return found
    blocks = document.body
    starts = [at for at, block in enumerate(blocks) if block.kind == "heading"]
    sections = (
        section_part(blocks[at].text, blocks[at + 1 : end])
        for at, end in zip(starts, [*starts[1:], None], strict=False)
    )
    parts = list({part.label.casefold(): part for part in sections if part}.values())[:PARTS_MOST]
    if len(parts) < PARTS_LEAST:
        chosen = _spread(candidate_passages(document), _UNNAMED_PARTS)
        parts = [ExplainerPart(f"Label {number}", text, text) for number, text in enumerate(chosen, start=1)]
    return Explainer(document.title, summarize(document).overview or document.title, "workflow", tuple(parts))


def draft_text(explainer: Explainer, candidates: list[str], source: str) -> str:
    """A file that reads back as `explainer`, once its `draft` line is deleted."""
    lines = [
        "---",
        "draft: true  # delete this line to publish",
        f"title: {json.dumps(explainer.title, ensure_ascii=False)}",
        f"blurb: {json.dumps(explainer.blurb, ensure_ascii=False)}",
        f"shape: {explainer.shape}  # workflow, pipeline or tradeoff, whose parts start '## Gain: ' or '## Cost: '",
        "---",
    ]
    for part in explainer.parts:
        side = f"{part.side.capitalize()}: " if part.side else ""
        lines += ["", f"## {side}{part.label}", "", part.claim, "", f"> {part.passage}", "", f"Source: {source}"]
    used = {part.passage for part in explainer.parts}
    if others := [text for text in candidates if text not in used and "-->" not in text]:
        lines += ["", "<!-- More passages from the article:", *(f"\n> {text}" for text in others), "-->"]
    return "\n".join(lines) + "\n"


def _spread(texts: list[str], most: int) -> list[str]:
    return texts if len(texts) <= most else [texts[at * (len(texts) - 1) // (most - 1)] for at in range(most)]
