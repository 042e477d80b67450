"""The history of counts, stored as changes so that years of it stay small."""

from datetime import date

from digest_assets.warehouse.store import Store

_CHANGES = """
    with counts as (
        select 'topic' as kind, topic_id as id, post_count, company_count from marts.topic_stats
        union all
        select 'entity', entity_id, post_count, company_count from marts.entities
    ),
    earlier as (
        select kind, id, arg_max((post_count, company_count), day) as last
        from count_changes where day < $1 group by all
    )
    select $1 as day, kind, id, coalesce(post_count, 0) as posts, coalesce(company_count, 0) as companies
    from counts
    full join earlier using (kind, id)
    where (posts, companies) != coalesce(last, (0, 0))
"""


def record_changes(store: Store, today: date) -> None:
    """The day's last refresh decides. A clock that is set back rewrites nothing."""
    if store.value("select max(day) > ? from count_changes", today):
        return
    removed = store.value("delete from count_changes where day = ?", today)
    if store.value(f"insert into count_changes {_CHANGES}", today) or removed:
        store.touch("count_changes")
