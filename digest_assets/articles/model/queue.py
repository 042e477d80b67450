"""Which articles the writer is to work on, in which order, and their texts."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from digest_assets.articles.doc import stored_texts, to_document
from digest_assets.articles.editorial.step import articles_named, the_one
from digest_assets.articles.model import prompts
from digest_assets.articles.model.evidence import Article
from digest_assets.articles.model.writer import SUMMARY_SOURCE_LEAST
from digest_assets.errors import UsageError
from digest_assets.settings import ModelSettings
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse.connection import Connection, Row
from digest_assets.warehouse.store import Store
from digest_assets.workspace import Workspace

# Articles that always time out must not hold up those behind them.
AT_THE_BACK_FOR = timedelta(days=1)

# The home page shows the newest engineering and release posts, keeps good ones for a fortnight longer, and makes room
# for each company's latest. The weekly issue draws on the week's.
_LACKING_SUMMARY = """
    with ranked as (
        select
            article_id, text_key, inputs.word_count, inputs.is_public,
            inputs.is_public and kind in ('engineering', 'release') as leads,
            epoch(inputs.published_at) / 86400 + least(1, 2 * merit) * 14 as freshness,
            inputs.published_at >= $1 - interval 8 days or (
                inputs.published_at >= $1 - interval 90 days
                and row_number() over (partition by company_slug, leads order by freshness desc, article_id) <= 2
            ) as is_in_view
        from marts.article_inputs inputs
        join marts.article_heads using (article_id)
        join marts.article_judgments using (article_id)
    )
    select article_id
    from ranked
    anti join (
        from model_results where model = $2 and prompt_version = $3 and (summary is not null or setup = $4)
    ) using (text_key)
    anti join (from marts.article_edits where action = 'summary') using (article_id)
    left join (from model_failures where failed_at > $5) using (article_id)
    where word_count >= $6 and (is_public or $7)
    qualify row_number() over (partition by text_key order by leads desc, freshness desc, article_id) = 1
    order by failed_at nulls first, leads desc, is_in_view desc, freshness desc, article_id
    limit $8
"""
# Those judged under another taxonomy follow those never judged.
_LACKING_VERDICT = """
    select article_id
    from marts.article_inputs
    left join (from model_judgments where model = ?) using (article_id, text_key)
    left join (from model_failures where failed_at > ?) using (article_id)
    where is_public and taxonomy_key is distinct from ? and article_id not in (select unnest(?::varchar[]))
    order by failed_at nulls first, taxonomy_key is not null, published_at desc, article_id
    limit ?
"""


class Asker(NamedTuple):
    """What an answer is cached under, beside the article's text."""

    model: str
    prompt_version: str
    setup: str  # stands for the settings that could turn a refusal into a pass


def asker_of(settings: ModelSettings) -> Asker:
    setup = short_hash(settings.base_url, settings.extra_body, settings.entailment_model, settings.max_input_words)
    return Asker(settings.local or settings.name, prompts.VERSION + "-plain" * settings.summary_only, setup)


def lacking_summary(workspace: Workspace, asker: Asker, limit: int) -> list[str]:
    """What readers see first comes first. Articles on which the endpoint lately failed come last."""
    workspace.marts.build("article_inputs", "article_edits", "article_judgments")
    since = workspace.now - AT_THE_BACK_FOR
    is_local = bool(workspace.settings.model.local)
    return workspace.store.column(_LACKING_SUMMARY, workspace.now, *asker, since, SUMMARY_SOURCE_LEAST, is_local, limit)


def lacking_verdict(workspace: Workspace, asker: Asker, topics: list[str], taken: list[str], limit: int) -> list[str]:
    """Newest first, without those `taken` for a summary, which brings a verdict with it."""
    since = workspace.now - AT_THE_BACK_FOR
    return workspace.store.column(_LACKING_VERDICT, asker.model, since, short_hash(*topics), taken, limit)


def offered_topics(store: Store, settings: ModelSettings) -> list[str]:
    """None where the model is not to give verdicts."""
    if settings.summary_only or not settings.verdicts_per_run:
        return []
    return store.column("select topic_id from taxonomy order by topic_id")


def has_passed(store: Store, asker: Asker) -> bool:
    sql = "select count(summary) > 0 from model_results where model = ? and prompt_version = ?"
    return bool(store.value(sql, asker.model, asker.prompt_version))


def note_failures(workspace: Workspace, failed: dict[str, datetime]) -> None:
    rows = workspace.store.rows("from model_failures where failed_at > ?", workspace.now - AT_THE_BACK_FOR)
    kept = {row["article_id"]: row["failed_at"] for row in rows} | failed
    workspace.store.replace("model_failures", [{"article_id": key, "failed_at": at} for key, at in kept.items()])


def load_articles(workspace: Workspace, article_ids: Sequence[str]) -> dict[str, Article]:
    """By id, in the order asked for. Unpublished articles are left out."""
    workspace.marts.build("article_inputs")
    sql = """
        select article_id, company, authors, if(undated, '', strftime(head.published_at, '%-d %B %Y')) as date
        from marts.article_heads head
        join entries on seq = entry_seq
        where article_id in (select unnest(?::varchar[]))
    """
    heads = {row["article_id"]: row for row in workspace.store.rows(sql, list(article_ids))}
    found = {}
    for row in stored_texts(workspace.store, article_ids):
        head = heads[key := row["article_id"]]
        about = head["company"] or "", tuple(head["authors"] or ())[:5], head["date"]
        found[key] = Article(to_document(row), *about, key, row["text_key"], row["is_public"])
    return found


def find_article(snapshot: Connection, reference: str) -> Row:
    """The one published article with this id, address or title."""
    if (article := the_one(articles_named(snapshot, reference), reference))["reason"]:
        raise UsageError(f"{article['title']!r} is not published, so the writer does not read it")
    return article
