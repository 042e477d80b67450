"""Finds the articles that a language model has yet to be asked about."""

from typing import NamedTuple

from digest_assets.warehouse.store import Store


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
        anti join (from extracts where explainer is not null) using (article_id)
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
