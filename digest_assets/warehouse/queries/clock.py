"""Finds and replaces the times that a wrong clock stamped."""

from datetime import datetime, timedelta

from digest_assets.warehouse.store import Store

_STAMPS = {
    "fetch_state": ("last_polled_at", "first_success_at", "last_success_at", "covered_from", "fetched_whole_at"),
    "raw_bodies": ("fetched_at",),
}


def feeds_vouch_for_later_times(store: Store, now: datetime, slack: timedelta) -> bool:
    """Whether the entries first seen after `now` were also published after it: one when it was seen, or most."""
    sql = """
        select coalesce(
            bool_or(later and stated_at > first_seen_at - interval 7 days) or 2 * count_if(later) > count(*), false
        )
        from (select *, stated_at > $1 + $2 / 2 as later from entries)
        where first_seen_at > $1 + $2 and stated_at <= first_seen_at + $2
    """
    return bool(store.value(sql, now, slack))


def was_behind(store: Store, since: datetime, until: datetime, now: datetime, slack: timedelta) -> bool:
    """Whether a span's entries were stored after later ones or, if they are the first, before most were written."""
    sql = """
        with span as (select first_seq, first_seen_at, stated_at from entries where first_seen_at between $1 and $2),
        earlier as (
            select max(first_seen_at) as latest from entries where first_seq < (select min(first_seq) from span)
        )
        select coalesce(
            (select latest between $2 + $4 and $3 from earlier),
            (select count_if(stated_at between first_seen_at + $4 and $3 + $4) > count(stated_at) / 2 from span),
            false
        )
    """
    return bool(store.value(sql, since, until, now, slack))


def backdate_picks(store: Store, now: datetime, instead: datetime) -> None:
    """Moves the time of picking of any issue that was picked after `now`."""
    with store.transaction():
        if store.value("update issues set picked_at = ? where picked_at > ?", instead, now):
            store.touch("issues")


def restamp(
    store: Store, since: datetime, until: datetime, instead: datetime, believable: tuple[datetime, datetime]
) -> int:
    """Replaces the times in a span, and returns how many entries that dates anew."""
    with store.transaction():
        for table, columns in _STAMPS.items():
            changes = ", ".join(f"{name} = if({name} between $1 and $2, $3, {name})" for name in columns)
            store.execute(f"update {table} set {changes}", since, until, instead)
            store.touch(table)
        store.execute("update fetch_state set next_poll_at = null where last_polled_at = ?", instead)
        if store.value("update full_texts set retry_at = $3 where retry_at between $1 and $2", since, until, instead):
            store.touch("full_texts")
        if store.value("delete from count_changes where day > $2::date and day <= $1::date", until, instead):
            store.touch("count_changes")
        corrected = store.value(
            """
            update entries
            set first_seen_at = $3, published_at = if(stated_at between $4 and $5, stated_at, $3)
            where first_seen_at between $1 and $2
            """,
            *(since, until, instead, *believable),
        )
        if corrected:
            store.touch("entries")
    return int(corrected)
