"""Reads and writes issues of the weekly digest."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime

from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store


def contenders(store: Store, week: date, any_language: bool) -> list[Row]:
    """In scope: the week's articles, those too late for the issue before, and those that the editor added."""
    return store.rows(
        """
        with edits as (
            select
                coalesce(member.article_id, entry_id) as article_id,
                bool_or(action = 'drop') as dropped,
                if(dropped, null, max(case action when 'add' then 'story' when 'brief' then 'brief' end)) as added
            from issue_edits left join entry_articles member using (entry_id)
            where week = $1
            group by 1
        ),
        -- An issue that a wrong clock sent before its week began passes on what it should have had.
        reach as (
            select max(week) as since from (select $1 - 7 as week union select week - 7 from issues where week < $1)
            where week not in (select week from issues where sent_at is not null and picked_at < week)
        ),
        wanted as (
            select article_id, coalesce(dropped, false) as dropped, coalesce(added, '') as added
            from marts.article_heads
            semi join marts.publication_articles using (article_id)
            left join edits using (article_id)
            where edits.added is not null or (published_at < $1 + 7 and (
                published_at >= $1
                or published_at >= (from reach)
                and first_seen_at > (select picked_at from issues where week = date_trunc('week', published_at))
            ))
        ),
        told as (select article_id, min(week) as other_issue from marts.digest_stories where week != $1 group by 1)
        select
            article_id, company, title, overview, merit, url, kind, language, pinned, undated,
            dropped, added, other_issue, event_id,
            coalesce((
                select company_count from marts.events
                anti join (from told join marts.article_events using (article_id)) using (event_id)
                where events.event_id = covering.event_id
            ), 0) as event_companies,
            $2 or language = 'und' or language = (
                select language from annotations.article_topics semi join marts.publication_articles using (article_id)
                where language != 'und' group by language order by count(*) desc, language limit 1
            ) as in_language,
            coalesce((
                select list(topic_id order by score desc, topic_id)
                from marts.article_topics filed where filed.article_id = article.article_id
            ), []) as topics
        from marts.articles article
        join wanted using (article_id)
        left join marts.article_events covering using (article_id)
        left join told using (article_id)
        order by article_id
        """,
        week,
        any_language,
    )


def good_merit(store: Store) -> float:
    """What the best tenth of the engineering posts and releases in scope reach."""
    sql = """
        select coalesce(quantile_cont(merit, 0.9), 1) from marts.article_judgments
        semi join marts.publication_articles using (article_id)
        where kind in ('engineering', 'release')
    """
    return float(store.value(sql))


def save_issue(store: Store, week: date, forms: Mapping[str, str], now: datetime) -> None:
    """Stores the choice alone: the texts follow the articles until the issue is frozen."""
    picked = [{"week": week, "position": at, "article_id": key, "form": forms[key]} for at, key in enumerate(forms, 1)]
    with store.transaction():
        replace_week(store, "issues", week, [{"week": week, "picked_at": now}])
        replace_week(store, "issue_stories", week, picked)


def is_settled(store: Store, week: date, now: datetime) -> bool:
    """Whether the week has an issue to stand by. One picked in mid-week is a draft, which lapses as the week ends."""
    sql = """
        from issues semi join marts.digest_stories using (week)
        where week = ? and (sent_at is not null or picked_at >= week + 7 or ? < week + 7)
    """
    return bool(store.rows(sql, week, now))


def is_sent(store: Store, week: date) -> bool:
    return bool(store.rows("from issues where week = ? and sent_at is not null", week))


def issue(store: Store, week: date) -> Row:
    (row,) = store.rows("from marts.digest_issues where week = ?", week)
    return row


def wording(store: Store, week: date) -> str:
    """The hash that an approval stores; "" where the week has no issue."""
    return "".join(store.column("select wording from marts.digest_wordings where week = ?", week))


def stories(store: Store, week: date) -> list[Row]:
    return store.rows("from marts.digest_articles where week = ? order by position", week)


def mistakes(store: Store, week: date) -> list[Row]:
    return store.rows("select file, line, cause from marts.issue_mistakes where week = ? order by line", week)


def freeze(store: Store, week: date, now: datetime) -> None:
    """Keeps exactly the words that are about to be mailed."""
    if is_sent(store, week):
        return
    heading, kept = issue(store, week), stories(store, week)
    with store.transaction():
        replace_week(store, "issue_stories", week, kept)
        replace_week(store, "issues", week, [heading | {"sent_at": now}])


def replace_week(store: Store, table: str, week: date, rows: Sequence[Row]) -> None:
    store.replace(table, [*(row for row in store.table(table) if row["week"] != week), *rows])
