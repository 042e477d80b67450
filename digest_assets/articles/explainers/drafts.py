"""Starts an editor's explainer file from an article."""

import json
from pathlib import Path

from digest_assets.articles.explainers.extraction import find_explainer, is_claim, section_part
from digest_assets.articles.explainers.rules import PARTS_LEAST, PARTS_MOST
from digest_assets.articles.model.evidence import Article
from digest_assets.articles.model.queue import find_article, load_articles
from digest_assets.articles.model.writer import model_settings, open_writer
from digest_assets.articles.summaries.extractive import summarize
from digest_assets.errors import ModelError, UsageError
from digest_assets.files import write_atomically
from digest_assets.home import Home
from digest_assets.records import Document, Explainer, ExplainerPart
from digest_assets.settings import load_settings
from digest_assets.warehouse import reading
from digest_assets.warehouse.connection import Row
from digest_assets.workspace import Log, open_workspace

_CANDIDATE_WORDS = 600
_CANDIDATES = 15
_UNNAMED_PARTS = 4


def candidate_passages(document: Document) -> list[str]:
    """Telling sentences that make sense alone, in the article's order."""
    shown = Article(document).within(_CANDIDATE_WORDS)
    found = [it.text for it in shown if it.kind in ("paragraph", "bullet", "step", "quote") and is_claim(it.text)]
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
        f"shape: {explainer.shape}  # workflow, pipeline, layers, comparison ('## Approach: Label') or tradeoff "
        "('## Gain: Label', '## Cost: Label')",
        "---",
    ]
    for part in explainer.parts:
        side = f"{part.side.capitalize() if explainer.shape == 'tradeoff' else part.side}: " * bool(part.side)
        lines += ["", f"## {side}{part.label}", "", part.claim, "", f"> {part.passage}", "", f"Source: {source}"]
    used = {part.passage for part in explainer.parts}
    if others := [text for text in candidates if text not in used and "-->" not in text]:
        lines += ["", "<!-- More passages from the article:", *(f"\n> {text}" for text in others), "-->"]
    return "\n".join(lines) + "\n"


def _spread(texts: list[str], most: int) -> list[str]:
    return texts if len(texts) <= most else [texts[at * (len(texts) - 1) // (most - 1)] for at in range(most)]


def write_draft(home: Home, reference: str, may_ask_model: bool, log: Log) -> Path:
    with reading.open_snapshot(home.snapshot) as snapshot:
        found = find_article(snapshot, reference)
    with open_workspace(home, log) as workspace:
        article = load_articles(workspace, [found["article_id"]]).get(found["article_id"])
    if not article:
        raise UsageError(f"{found['title']!r} is not published, so no explainer can cite it")
    if (path := draft_path(home, found)).exists():
        raise UsageError(f"{path} exists already; edit it, or delete it first")
    explainer = outline(home, article, may_ask_model, log)
    write_atomically(path, draft_text(explainer, candidate_passages(article.document), article.article_id).encode())
    return path


def draft_path(home: Home, article: Row) -> Path:
    """Under the article's slug, it takes the place of any explainer that Digest drew from it."""
    return home.editorial / "explainers" / f"{article['slug']}.md"


def outline(home: Home, article: Article, may_ask_model: bool, log: Log) -> Explainer:
    """The model's, where one is set and it succeeds."""
    explainer = first_outline(document := article.document)
    if len(explainer.parts) < PARTS_LEAST:
        raise UsageError(
            f"Digest holds too little of {document.title!r} to draw on; if it is a teaser, `digest status` says why"
        )
    if may_ask_model and load_settings(home.settings_file).model.is_on:
        try:
            with open_writer(home, model_settings(home), log) as writer:
                explainer = writer.explain(article)
        except (ModelError, UsageError) as error:
            log(f"Drafted without the model: {error}")
    return explainer
