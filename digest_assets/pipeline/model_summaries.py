"""Has a language model rewrite the newest summaries. The lock is taken only to read and to commit."""

import time
from dataclasses import asdict

from digest_assets.clients.language_model import LanguageModel
from digest_assets.errors import ModelError, UsageError
from digest_assets.home import Home, utc_now
from digest_assets.pipeline.documents import to_document
from digest_assets.pipeline.model_writer import PROMPT_VERSION, SUMMARY_SOURCE_LEAST, write_with_model
from digest_assets.pipeline.workspace import Log, Report, open_workspace
from digest_assets.settings import load_settings
from digest_assets.warehouse import enrich_queries
from digest_assets.warehouse.connection import Row

# One article that always times out must not hold up those behind it, nor a dead endpoint use the whole budget.
FAILURES_IN_A_ROW = 2


def write_model_summaries(home: Home, log: Log) -> Report:
    settings = load_settings(home.settings_file).model
    if not settings.base_url:
        return {"note": "No model is configured (model.base_url), so the extracted summaries stay."}
    if not settings.name:
        raise UsageError(f"{home.settings_file}: model.name must be set beside model.base_url")
    with open_workspace(home, log) as workspace:
        article_ids = enrich_queries.pending_for_model(
            workspace.store, settings.name, PROMPT_VERSION, SUMMARY_SOURCE_LEAST, settings.articles_per_run
        )
        articles = enrich_queries.documents(workspace.store, article_ids)

    model = LanguageModel(settings)
    deadline = time.monotonic() + 60 * settings.minutes_per_run
    results: list[Row] = []
    failures: list[ModelError] = []
    for article in articles:
        if time.monotonic() >= deadline or len(failures) == FAILURES_IN_A_ROW:
            break
        try:
            written = write_with_model(model, to_document(article), settings)
        except ModelError as error:
            failures.append(error)
            continue
        failures.clear()
        result = {"text_key": article["text_key"], "model": settings.name, "prompt_version": PROMPT_VERSION}
        result |= {"created_at": utc_now(), "rejection": written.rejection or None}
        result |= written.summary._asdict() if written.summary else {}
        results.append(result | {"explainer": asdict(written.explainer) if written.explainer else None})
        # At once, since an answer costs far more than a commit.
        with open_workspace(home, log) as workspace:
            workspace.store.upsert("model_results", results[-1:])
        log(f"{'Accepted' if written.summary else f'Refused ({written.rejection})'}: {article['title']}")
    if failures:
        raise failures[-1]
    rejections = [{"rejection": result["rejection"]} for result in results if result["rejection"]]
    return {"asked": len(results), "accepted": len(results) - len(rejections), "rejections": rejections}
