"""What one run of the model's job asks, and in which order."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from digest_assets.articles.doc import stored_texts
from digest_assets.articles.model.writer import EXPLAINER_SOURCE_LEAST, PROMPT_VERSION, SUMMARY_SOURCE_LEAST
from digest_assets.settings import ModelSettings
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store
from digest_assets.workspace import Workspace

BEST_PER_TOPIC = 5
# Articles that always time out must not hold up those behind them.
AT_THE_BACK_FOR = timedelta(days=1)

Wanted = Literal["summary", "explainer", "verdict"]


class Asker(NamedTuple):
    model: str
    prompt_version: str
    setup: str  # stands for the settings that could turn a refusal into a pass


_SETTLED = "where model = $1 and prompt_version = $2 and ({} is not null or setup = $3)"
_BEST_FIRST = """
    qualify row_number() over (partition by text_key order by merit desc, published_at desc, article_id) = 1
    order by merit desc, published_at desc, article_id
    limit $5
"""


def lacking_summary(store: Store, asker: Asker, least_words: int, limit: int) -> list[tuple[str, float]]:
    """Articles with their merit, the highest first."""
    sql = f"""
        select article_id, merit
        from (from marts.article_inputs where is_public)
        join marts.article_judgments using (article_id)
        anti join (from model_results {_SETTLED.format("summary")}) using (text_key)
        anti join (from marts.article_edits where action = 'summary') using (article_id)
        where word_count >= $4
        {_BEST_FIRST}
    """
    return store.connection.execute(sql, [*asker, least_words, limit]).fetchall()


def lacking_explainer(
    store: Store, asker: Asker, least_words: int, limit: int, per_topic: int
) -> list[tuple[str, float]]:
    """Those of each topic's best engineering posts that have no explainer, with their merit, the highest first."""
    sql = f"""
        with best as (
            select article_id, text_key, merit, published_at
            from (from marts.article_inputs where is_public)
            join marts.article_judgments using (article_id)
            join marts.article_topics using (article_id)
            where kind = 'engineering' and word_count >= $4
            qualify row_number() over (partition by topic_id order by merit desc, published_at desc, article_id) <= $6
        )
        select article_id, merit
        from best
        anti join (from model_explainers {_SETTLED.format("explainer")}) using (text_key)
        anti join (from annotations.summaries where explainer is not null) using (article_id)
        {_BEST_FIRST}
    """
    return store.connection.execute(sql, [*asker, least_words, limit, per_topic]).fetchall()


def lacking_verdict(store: Store, model: str, taxonomy_key: str, limit: int) -> list[str]:
    """Newest first. Those judged under another taxonomy follow those never judged."""
    return store.column(
        """
        select article_id
        from (from marts.article_inputs where is_public)
        left join (from model_judgments where model = ?) judged using (article_id, text_key)
        where taxonomy_key is distinct from ?
        order by taxonomy_key is not null, published_at desc, article_id
        limit ?
        """,
        model,
        taxonomy_key,
        limit,
    )


def has_passed(store: Store, asker: Asker) -> bool:
    sql = "select count(summary) > 0 from model_results where model = ? and prompt_version = ?"
    return bool(store.value(sql, asker.model, asker.prompt_version))


class Task(NamedTuple):
    wanted: Wanted
    article: Row


class Queue(NamedTuple):
    writing: list[Task]
    verdicts: list[Task]
    topic_ids: list[str]


def asker_of(settings: ModelSettings) -> Asker:
    setup = short_hash(settings.base_url, settings.extra_body, settings.entailment_model, settings.max_input_words)
    return Asker(settings.name, PROMPT_VERSION, setup)


def taxonomy_key(topic_ids: list[str]) -> str:
    return short_hash(*topic_ids)


def read_queue(workspace: Workspace, settings: ModelSettings) -> Queue:
    """Writing goes by merit and verdicts by date. Articles that failed lately come last."""
    store, asker, failed = workspace.store, asker_of(settings), failed_lately(workspace)
    workspace.marts.build("article_inputs", "article_edits", "article_judgments", "article_topics")

    def first(limit: int, article_ids: list[str]) -> list[Row]:
        return stored_texts(store, sorted(article_ids, key=lambda it: failed.get(it, datetime.min))[:limit])

    limit = settings.articles_per_run + len(failed)
    merits: dict[Wanted, dict[str, float]] = {
        "summary": dict(lacking_summary(store, asker, SUMMARY_SOURCE_LEAST, limit))
    }
    if settings.explainers:
        best = lacking_explainer(store, asker, EXPLAINER_SOURCE_LEAST, limit, BEST_PER_TOPIC)
        merits["explainer"] = dict(best)
    merit = merits["summary"] | merits.get("explainer", {})
    articles = first(settings.articles_per_run, sorted(merit, key=lambda article_id: -merit[article_id]))
    # An article's two questions go together, so that a server's prompt cache serves the second.
    writing = [Task(wanted, it) for it in articles for wanted in merits if it["article_id"] in merits[wanted]]

    topic_ids = sorted(topic["topic_id"] for topic in store.table("taxonomy"))
    limit = settings.verdicts_per_run + len(failed)
    unjudged = lacking_verdict(store, settings.name, taxonomy_key(topic_ids), limit)
    return Queue(writing, [Task("verdict", it) for it in first(settings.verdicts_per_run, unjudged)], topic_ids)


def failed_lately(workspace: Workspace) -> dict[str, datetime]:
    rows = workspace.store.table("model_failures")
    return {row["article_id"]: row["failed_at"] for row in rows if workspace.now - row["failed_at"] < AT_THE_BACK_FOR}
