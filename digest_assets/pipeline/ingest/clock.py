"""Corrects the times that were taken while this machine's clock was wrong.

When two refreshes disagree about the time, either may be the wrong one. The dates that feeds state decide.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from digest_assets.articles.identity.matching import CLOCK_SLACK, EARLIEST_BELIEVABLE
from digest_assets.pipeline.ingest.fetch_state import FetchState
from digest_assets.pipeline.workspace import Workspace
from digest_assets.warehouse.queries import clock as clock_queries

BEHIND = "This machine's clock seems to be behind: it says {now:%Y-%m-%d %H:%M} UTC, but later posts are stored."


def correct_clock(workspace: Workspace, active: Collection[FetchState]) -> bool:
    """Returns whether polls were dated anew. Reads entries only where the clock has jumped since the last poll."""
    store, now = workspace.store, workspace.now
    last_poll = max(filter(None, (state.last_polled_at for state in active)), default=now)
    # Just before this poll, so that what it brings still counts as later.
    instead = now - timedelta(seconds=1)
    was_ahead = last_poll > now + CLOCK_SLACK
    if was_ahead and clock_queries.feeds_vouch_for_later_times(store, now, CLOCK_SLACK):
        workspace.log(BEHIND.format(now=now))
        return False
    # An issue picked in the future would pass for having weighed the posts that are yet to come.
    clock_queries.backdate_picks(store, now, instead - timedelta(seconds=1))
    if was_ahead:
        _correct(workspace, now + CLOCK_SLACK, datetime.max, instead)
        return True
    if last_poll < now - CLOCK_SLACK:
        since, until = last_poll - CLOCK_SLACK, last_poll
        if clock_queries.was_behind(store, since, until, now, CLOCK_SLACK):
            _correct(workspace, since, until, instead)
            return True
    return False


def _correct(workspace: Workspace, since: datetime, until: datetime, instead: datetime) -> None:
    believable = (EARLIEST_BELIEVABLE, instead + CLOCK_SLACK)
    if corrected := clock_queries.restamp(workspace.store, since, until, instead, believable):
        workspace.log(f"Corrected the dates of {corrected:,} entries that were stored under a wrong clock.")
