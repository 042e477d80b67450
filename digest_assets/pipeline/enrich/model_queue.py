"""What one run of the model's job asks, and in which order."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from digest_assets.pipeline.enrich.model_writer import EXPLAINER_SOURCE_LEAST, PROMPT_VERSION, SUMMARY_SOURCE_LEAST
from digest_assets.pipeline.workspace import Workspace
from digest_assets.settings import ModelSettings
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.queries import enrich as enrich_queries
from digest_assets.warehouse.queries import model as model_queries

BEST_PER_TOPIC = 5
# Articles that always time out must not hold up those behind them.
AT_THE_BACK_FOR = timedelta(days=1)

Wanted = Literal["summary", "explainer", "verdict"]


class Task(NamedTuple):
    wanted: Wanted
    article: Row


class Queue(NamedTuple):
    writing: list[Task]
    verdicts: list[Task]
    topic_ids: list[str]


def asker_of(settings: ModelSettings) -> model_queries.Asker:
    setup = short_hash(settings.base_url, settings.extra_body, settings.entailment_model, settings.max_input_words)
    return model_queries.Asker(settings.name, PROMPT_VERSION, setup)


def taxonomy_key(topic_ids: list[str]) -> str:
    return short_hash(*topic_ids)


def read_queue(workspace: Workspace, settings: ModelSettings) -> Queue:
    """Writing goes by merit and verdicts by date. Articles that failed lately come last."""
    store, asker, failed = workspace.store, asker_of(settings), failed_lately(workspace)
    workspace.marts.build("article_inputs", "article_edits", "article_judgments", "article_topics")

    def first(limit: int, article_ids: list[str]) -> list[Row]:
        return enrich_queries.documents(store, sorted(article_ids, key=lambda it: failed.get(it, datetime.min))[:limit])

    limit = settings.articles_per_run + len(failed)
    merits: dict[Wanted, dict[str, float]] = {
        "summary": dict(model_queries.lacking_summary(store, asker, SUMMARY_SOURCE_LEAST, limit))
    }
    if settings.explainers:
        best = model_queries.lacking_explainer(store, asker, EXPLAINER_SOURCE_LEAST, limit, BEST_PER_TOPIC)
        merits["explainer"] = dict(best)
    merit = merits["summary"] | merits.get("explainer", {})
    articles = first(settings.articles_per_run, sorted(merit, key=lambda article_id: -merit[article_id]))
    # An article's two questions go together, so that a server's prompt cache serves the second.
    writing = [Task(wanted, it) for it in articles for wanted in merits if it["article_id"] in merits[wanted]]

    topic_ids = sorted(topic["topic_id"] for topic in store.table("taxonomy"))
    limit = settings.verdicts_per_run + len(failed)
    unjudged = model_queries.lacking_verdict(store, settings.name, taxonomy_key(topic_ids), limit)
    return Queue(writing, [Task("verdict", it) for it in first(settings.verdicts_per_run, unjudged)], topic_ids)


def failed_lately(workspace: Workspace) -> dict[str, datetime]:
    rows = workspace.store.table("model_failures")
    return {row["article_id"]: row["failed_at"] for row in rows if workspace.now - row["failed_at"] < AT_THE_BACK_FOR}
