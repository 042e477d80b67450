"""Which articles belong in which part of data/texts, and what each shows."""

from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store

ENTRIES_PER_PART = 1000
INPUTS = ("marts.article_inputs", "marts.article_edits", "entries")

_ARTICLES = """
    with retitled as (
        select article_id, arg_max(value, position) as title
        from marts.article_edits where action = 'title' group by all
    ),
    shown as (
        select
            first_seq // $1 as part, first_seq, article_id, coalesce(retitled.title, entry.title) as title,
            nullif(link, '') as url, company, head.published_at, text_key
        from marts.article_heads head
        join marts.article_inputs using (article_id)
        join entries entry on entry.seq = head.entry_seq
        left join retitled using (article_id)
    )
    select *, hash(article_id, title, url, company, published_at, text_key) as version from shown
"""


def part_versions(store: Store) -> dict[int, str]:
    sql = f"select part, count(*) || ':' || sum(version) as version from ({_ARTICLES}) group by part order by part"
    return {row["part"]: row["version"] for row in store.rows(sql, ENTRIES_PER_PART)}


def articles_of(store: Store, parts: list[int]) -> list[Row]:
    sql = f"""
        select * replace (version::varchar as version) from ({_ARTICLES})
        where first_seq >= $2 * $1 and first_seq < ($3 + 1) * $1 and list_contains($4, part)
        order by first_seq
    """
    return store.rows(sql, ENTRIES_PER_PART, min(parts), max(parts), parts)
