"""Puts together an issue of the weekly digest."""

from contextlib import suppress
from datetime import date, datetime, timedelta

from digest_assets.articles.editorial.weekly_picks import Contender, pick_stories
from digest_assets.errors import UsageError
from digest_assets.pipeline.workspace import Report, Workspace
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.queries import weekly as weekly_queries

# A thin week is filled from this many weeks before it.
WEEKS_BACK = 3


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def last_full_week(now: datetime) -> date:
    return monday_of(now.date()) - timedelta(weeks=1)


def build_issue(workspace: Workspace, week: date) -> Report:
    """Picks afresh, unless the issue has been sent."""
    store = workspace.store
    frozen = weekly_queries.is_sent(store, week)
    if not frozen:
        workspace.marts.require_sound()
        contenders = [Contender(**row) for row in weekly_queries.contenders(store, week, WEEKS_BACK)]
        weekly_queries.save_issue(store, week, pick_stories(contenders), workspace.now)
    stories = weekly_queries.stories(store, week)
    preview = [{column: story[column] for column in ("title", "company", "topic_name")} for story in stories]
    return {"week": str(week), "frozen": frozen, "dagster/row_count": len(stories), "preview": preview}


def issue_stories(workspace: Workspace, week: date) -> list[Row]:
    """The issue's stories, picked now if the week has no issue yet, or only a lapsed draft."""
    if not weekly_queries.is_settled(workspace.store, week, workspace.now):
        build_issue(workspace, week)
    if not (stories := weekly_queries.stories(workspace.store, week)):
        raise UsageError(f"the week of {week} has no new article, so it has no issue; choose another with --week")
    return stories


def preview_stories(workspace: Workspace, week: date) -> list[Row]:
    """The same, undoing any picking: a look at an issue must not publish it."""
    with suppress(_UndoError), workspace.store.transaction():
        stories = issue_stories(workspace, week)
        raise _UndoError
    return stories


class _UndoError(Exception):
    """Rolls a transaction back."""
