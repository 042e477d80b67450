"""Has a language model rewrite the newest summaries. The lock is taken only to read and to commit."""

import time
from dataclasses import asdict
from datetime import datetime, timedelta

from digest_assets.clients.language_model import LanguageModel
from digest_assets.errors import ModelError, UsageError
from digest_assets.home import Home, utc_now
from digest_assets.pipeline import locks
from digest_assets.pipeline.enrich.documents import to_document
from digest_assets.pipeline.enrich.model_writer import PROMPT_VERSION, SUMMARY_SOURCE_LEAST, write_with_model
from digest_assets.pipeline.workspace import Log, Report, Workspace, open_workspace
from digest_assets.settings import ModelSettings, load_settings
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.queries import enrich as enrich_queries

# A dead endpoint must not use the whole budget.
FAILURES_IN_A_ROW = 2
# Nor may articles that always time out hold up those behind them.
AT_THE_BACK_FOR = timedelta(days=1)


def write_model_summaries(home: Home, log: Log) -> Report:
    settings = load_settings(home.settings_file).model
    if not settings.base_url:
        return {"note": "No model is configured (model.base_url), so the extracted summaries stay."}
    if not settings.name:
        raise UsageError(f"{home.settings_file}: model.name must be set beside model.base_url")
    # Two jobs at once would pay for each answer twice.
    with locks.hold(home.locks / "model.lock", on_wait=lambda: log("Waiting for another model job to finish")):
        return _write_queue(home, settings, log)


def _write_queue(home: Home, settings: ModelSettings, log: Log) -> Report:
    with open_workspace(home, log) as workspace:
        articles = _queue(workspace)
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
            with open_workspace(home, log) as workspace:
                failed = _failed_lately(workspace) | {article["article_id"]: workspace.now}
                workspace.store.replace("model_failures", [{"article_id": k, "failed_at": failed[k]} for k in failed])
            log(f"No answer ({error}): {article['title']}")
            continue
        failures.clear()
        result = {"text_key": article["text_key"], "model": settings.name, "prompt_version": PROMPT_VERSION}
        result |= {"created_at": utc_now(), "rejection": written.rejection or None}
        result |= written.summary._asdict() if written.summary else {}
        results.append(result)
        # At once, since an answer costs far more than a commit.
        with open_workspace(home, log) as workspace:
            workspace.store.upsert("model_results", results[-1:])
            if written.explainer:
                workspace.store.upsert("model_explainers", [result | {"explainer": asdict(written.explainer)}])
        log(f"{'Accepted' if written.summary else f'Refused ({written.rejection})'}: {article['title']}")
    if failures and not results:
        raise failures[-1]
    rejections = [{"rejection": result["rejection"]} for result in results if result["rejection"]]
    return {"asked": len(results), "accepted": len(results) - len(rejections), "rejections": rejections}


def _queue(workspace: Workspace) -> list[Row]:
    """One run's articles: newest first, and then those that failed lately."""
    settings, failed = workspace.settings.model, _failed_lately(workspace)
    article_ids = enrich_queries.pending_for_model(
        workspace.store, settings.name, PROMPT_VERSION, SUMMARY_SOURCE_LEAST, settings.articles_per_run + len(failed)
    )
    article_ids.sort(key=lambda article_id: failed.get(article_id, datetime.min))
    return enrich_queries.documents(workspace.store, article_ids[: settings.articles_per_run])


def _failed_lately(workspace: Workspace) -> dict[str, datetime]:
    rows = workspace.store.table("model_failures")
    return {row["article_id"]: row["failed_at"] for row in rows if workspace.now - row["failed_at"] < AT_THE_BACK_FOR}
