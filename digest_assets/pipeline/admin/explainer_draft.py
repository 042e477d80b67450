"""Writes the draft of an explainer into the editor's folder."""

from pathlib import Path

from digest_assets.articles.explainers.drafts import candidate_passages, draft_text, first_outline
from digest_assets.articles.explainers.rules import PARTS_LEAST
from digest_assets.clients.language_model import LanguageModel
from digest_assets.errors import ModelError, UsageError
from digest_assets.files import write_atomically
from digest_assets.home import Home
from digest_assets.pipeline.articles.editorial import id_in
from digest_assets.pipeline.enrich.documents import to_document
from digest_assets.pipeline.enrich.model_summaries import model_settings
from digest_assets.pipeline.enrich.model_writer import Writer
from digest_assets.pipeline.workspace import Log, open_workspace
from digest_assets.text.links import clean_link
from digest_assets.warehouse import reading
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.queries import enrich as enrich_queries


def write_draft(home: Home, reference: str, may_ask_model: bool, log: Log) -> Path:
    article = _find(home, reference.strip())
    with open_workspace(home, log) as workspace:
        rows = enrich_queries.documents(workspace.store, [article["article_id"]])
        is_public = workspace.store.rows(
            "from marts.article_heads where is_public and article_id = ?", article["article_id"]
        )
        has_model = may_ask_model and bool(is_public and workspace.settings.model.base_url)
    if not rows:
        raise UsageError(f"{article['title']!r} is not published, so no explainer can cite it")
    # Under the article's slug, it takes the place of any explainer that Digest drew from it.
    path = home.editorial / "explainers" / f"{article['slug']}.md"
    if path.exists():
        raise UsageError(f"{path} exists already; edit it, or delete it first")
    document = to_document(rows[0])
    explainer = first_outline(document)
    if len(explainer.parts) < PARTS_LEAST:
        raise UsageError(
            f"Digest holds too little of {document.title!r} to draw on; if its feed gives teasers, turn on full_text"
        )
    if has_model:
        settings = model_settings(home)
        try:
            explainer = Writer(LanguageModel(settings), settings, home.root).explainer(document)
        except (ModelError, UsageError) as error:
            log(f"Drafted without the model: {error}")
    write_atomically(path, draft_text(explainer, candidate_passages(document), article["article_id"]).encode())
    return path


def _find(home: Home, text: str) -> Row:
    with reading.open_snapshot(home.snapshot) as connection:
        found = reading.find_articles(connection, id_in(text), clean_link(text), text) if text else []
    if len(found) != 1:
        choices = "".join(f"\n  {article['article_id']}  {article['title']}" for article in found)
        raise UsageError(f"{'several articles match' if found else 'no article matches'} {text!r}{choices}")
    return found[0]
