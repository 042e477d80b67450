"""Corrects the times that were taken while this machine's clock was wrong."""

from collections.abc import Collection
from datetime import datetime, timedelta

from digest_assets.articles.identity.matching import CLOCK_SLACK, EARLIEST_BELIEVABLE
from digest_assets.feeds.stored import FetchState
from digest_assets.warehouse.store import Store
from digest_assets.workspace import Workspace

_STAMPS = {
    "fetch_state": ("last_polled_at", "first_success_at", "last_success_at", "covered_from", "fetched_whole_at"),
    "raw_bodies": ("fetched_at",),
}
BEHIND = "This machine's clock seems to be behind: it says {now:%Y-%m-%d %H:%M} UTC, but later posts are stored."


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


def correct_clock(workspace: Workspace, active: Collection[FetchState]) -> bool:
    """Returns whether polls were dated anew. Reads entries only where the clock has jumped since the last poll."""
    store, now = workspace.store, workspace.now
    last_poll = max(filter(None, (state.last_polled_at for state in active)), default=now)
    # Just before this poll, so that what it brings still counts as later.
    instead = now - timedelta(seconds=1)
    was_ahead = last_poll > now + CLOCK_SLACK
    if was_ahead and feeds_vouch_for_later_times(store, now, CLOCK_SLACK):
        workspace.log(BEHIND.format(now=now))
        return False
    # An issue picked in the future would pass for having weighed the posts that are yet to come.
    backdate_picks(store, now, instead - timedelta(seconds=1))
    if was_ahead:
        _correct(workspace, now + CLOCK_SLACK, datetime.max, instead)
        return True
    if last_poll < now - CLOCK_SLACK:
        since, until = last_poll - CLOCK_SLACK, last_poll
        if was_behind(store, since, until, now, CLOCK_SLACK):
            _correct(workspace, since, until, instead)
            return True
    return False


def _correct(workspace: Workspace, since: datetime, until: datetime, instead: datetime) -> None:
    believable = (EARLIEST_BELIEVABLE, instead + CLOCK_SLACK)
    if corrected := restamp(workspace.store, since, until, instead, believable):
        workspace.log(f"Corrected the dates of {corrected:,} entries that were stored under a wrong clock.")
