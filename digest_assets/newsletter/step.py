"""Puts together an issue of the weekly digest."""

from collections import Counter
from contextlib import suppress
from datetime import date, datetime, timedelta

from digest_assets.errors import InputError, UsageError
from digest_assets.newsletter import queries as weekly_queries
from digest_assets.newsletter.edits import store_issue_edits
from digest_assets.newsletter.picks import Contender, objection, pick_stories
from digest_assets.steps import Step, WeeklyStep
from digest_assets.warehouse.connection import Row
from digest_assets.workspace import Report, Workspace


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def parse_week(text: str) -> date:
    """The Monday of the week of this day."""
    try:
        return monday_of(date.fromisoformat(text.strip()))
    except ValueError:
        raise UsageError(f"the week must be given as one of its days, such as 2026-03-02, not {text!r}") from None


def last_full_week(now: datetime) -> date:
    return monday_of(now.date()) - timedelta(weeks=1)


def build_issue(workspace: Workspace, week: date) -> Report:
    """Picks afresh, unless the issue has been sent. `left_out` says why the other articles were not fit for it."""
    store, left_out = workspace.store, ""
    if not (frozen := weekly_queries.is_sent(store, week)):
        workspace.marts.require_sound()
        store_issue_edits(workspace)
        workspace.marts.build("digest_issues", "article_links")
        rows = weekly_queries.contenders(store, week, any_language=bool(workspace.settings.publication.languages))
        contenders, best_merit = [Contender(**row) for row in rows], weekly_queries.best_merit(store)
        weekly_queries.save_issue(store, week, pick_stories(contenders, best_merit), workspace.now)
        reasons = Counter(objection(contender, best_merit) for contender in contenders if not contender.added)
        left_out = ", ".join(f"{count} {reason}" for reason, count in reasons.most_common() if reason)
    stories = weekly_queries.stories(store, week)
    shown = ("section", "title", "company", "topic_name", "article_id")
    report = {"week": str(week), "frozen": frozen, "dagster/row_count": len(stories), "left_out": left_out}
    if mistakes := weekly_queries.mistakes(store, week):
        report["not_applied"] = "\n".join(str(InputError(**mistake)) for mistake in mistakes)
    if not stories:
        report["why_empty"] = f"no article fit for an issue ({left_out})" if left_out else "no new article"
    return report | {"preview": [{column: story[column] for column in shown} for story in stories]}


def issue_stories(workspace: Workspace, week: date) -> list[Row]:
    """The issue's stories, picked now if the week has no issue yet, or only a lapsed draft.

    A line of the editor's file that does not apply is an error here: a mistyped `drop` must not be mailed.
    """
    store, why_empty = workspace.store, None
    if not weekly_queries.is_sent(store, week):
        workspace.marts.require_sound()
        store_issue_edits(workspace)
        workspace.marts.build("digest_issues")
        if not weekly_queries.is_settled(store, week, workspace.now):
            why_empty = build_issue(workspace, week).get("why_empty")
        if mistakes := weekly_queries.mistakes(store, week):
            raise InputError(**mistakes[0])
    if why_empty:
        raise UsageError(f"the week of {week} has {why_empty}, so it has no issue; choose another with --week")
    return weekly_queries.stories(store, week)


def preview_issue(workspace: Workspace, week: date) -> tuple[Row, list[Row]]:
    """The issue's row and its stories, undoing any picking: a look at an issue must not publish it."""
    with suppress(_UndoError), workspace.store.transaction():
        stories = issue_stories(workspace, week)
        issue = weekly_queries.issue(workspace.store, week)
        raise _UndoError
    return issue, stories


class _UndoError(Exception):
    """Rolls a transaction back."""


WEEKLY_DIGEST = WeeklyStep(
    name="weekly_digest",
    about="Picks a week's best articles, unless its issue has been sent. It mails nobody.",
    group="published",
    reads=("articles", "article_heads", "article_judgments", "article_links", "article_topics", "publication_articles"),
    writes=("issues", "issue_stories", "issue_approvals"),
    run=build_issue,
)
DIGEST_ARTICLES = Step(
    name="digest_articles",
    about="The stories of each issue, with the editor's changes in data/editorial/issues.",
    group="published",
    reads=("entries", "editor_references"),
    writes=("issue_edits", "digest_stories"),
    run=store_issue_edits,
)
