"""Reads and writes issues of the weekly digest."""

from collections.abc import Sequence
from datetime import date, datetime

from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store


def contenders(store: Store, week: date, weeks_back: int) -> list[Row]:
    """Articles of the week and of those before it that no other issue has, under any id that they once had."""
    return store.rows(
        """
        select
            article_id, company, content_type, language, word_count, pinned,
            overview != '' as has_overview,
            published_at >= $1 as in_week,
            coalesce((
                select list(topic_id order by score desc, topic_id)
                from marts.article_topics filed where filed.article_id = article.article_id
            ), []) as topics,
            (select count(*) from marts.article_sources via where via.article_id = article.article_id) as source_count
        from marts.articles article
        anti join (from marts.digest_stories where week != $1) using (article_id)
        where published_at >= $1 - 7 * $2 and published_at < $1 + 7
        order by article_id
        """,
        week,
        weeks_back,
    )


def save_issue(store: Store, week: date, article_ids: Sequence[str], now: datetime) -> None:
    """Stores the choice alone: the texts follow the articles until the issue is frozen."""
    picked = [{"week": week, "position": at, "article_id": key} for at, key in enumerate(article_ids, start=1)]
    issues = [issue for issue in store.table("issues") if issue["week"] != week]
    with store.transaction():
        store.replace("issues", [*issues, {"week": week, "picked_at": now}] if picked else issues)
        store.replace("issue_stories", [*store.rows("from issue_stories where week != ?", week), *picked])


def is_settled(store: Store, week: date, now: datetime) -> bool:
    """Whether the week has an issue to stand by. One picked in mid-week is a draft, which lapses as the week ends."""
    sql = "from marts.digest_issues where week = ? and (sent_at is not null or picked_at >= week + 7 or ? < week + 7)"
    return bool(store.rows(sql, week, now))


def is_sent(store: Store, week: date) -> bool:
    return bool(store.rows("from issues where week = ? and sent_at is not null", week))


def stories(store: Store, week: date) -> list[Row]:
    return store.rows("from marts.digest_articles where week = ? order by position", week)


def freeze(store: Store, week: date, now: datetime) -> None:
    """Keeps exactly the stories that are about to be mailed."""
    if is_sent(store, week):
        return
    kept = [*store.rows("from issue_stories where week != ?", week), *stories(store, week)]
    issues = [issue | {"sent_at": now} if issue["week"] == week else issue for issue in store.table("issues")]
    with store.transaction():
        store.replace("issue_stories", kept)
        store.replace("issues", issues)
