"""Puts together an issue of the weekly digest."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from digest_assets.errors import InputError, UsageError
from digest_assets.home import monday_of
from digest_assets.newsletter import queries
from digest_assets.newsletter.edits import store_issue_edits
from digest_assets.newsletter.picks import Contender, Lineup, weakness
from digest_assets.steps import Step, WeeklyStep
from digest_assets.warehouse.connection import Row
from digest_assets.workspace import Report, Workspace


def parse_week(text: str) -> date:
    """The Monday of the week of this day."""
    try:
        return monday_of(date.fromisoformat(text.strip()))
    except ValueError:
        raise UsageError(f"the week must be given as one of its days, such as 2026-03-02, not {text!r}") from None


def last_full_week(now: datetime) -> date:
    return monday_of(now.date()) - timedelta(weeks=1)


class Draft(NamedTuple):
    issue: Row  # of `digest_issues`; empty where the week has no issue
    wording: str  # the hash that an approval stores
    stories: list[Row]  # of `digest_articles`, each with a `flag` that says why its blurb is weak, or ""
    left_out: list[Row]  # the other posts in scope, best first, each with its `reason`
    mistakes: list[Row]  # the lines of the editor's file that do not apply


def read_draft(workspace: Workspace, week: date, pick_again: bool = False) -> Draft:
    """The issue as it would go out now. Nothing is stored."""
    with undone(workspace):
        return _draft(workspace, week, pick_again)


def _draft(workspace: Workspace, week: date, pick_again: bool) -> Draft:
    store, settings = workspace.store, workspace.settings
    contenders, good_merit = [], 1.0
    if not (is_sent := queries.is_sent(store, week)):
        store_issue_edits(workspace)
        workspace.marts.build(*WEEKLY_DIGEST.reads, "digest_stories")
        rows = queries.contenders(store, week, any_language=bool(settings.publication.languages))
        contenders, good_merit = [Contender(**row) for row in rows], queries.good_merit(store)
        if pick_again or not queries.is_settled(store, week, workspace.now):
            queries.save_issue(store, week, Lineup(settings.issue, good_merit).fill(contenders), workspace.now)
    workspace.marts.build("digest_issues")
    languages = {contender.article_id: contender.language for contender in contenders}
    stories = [
        story | {"flag": "" if is_sent else weakness(story, languages.get(story["article_id"], "en"))}
        for story in queries.stories(store, week)
    ]
    forms = {story["article_id"]: story["form"] for story in stories}
    lineup = Lineup(settings.issue, good_merit, ((c, forms[c.article_id]) for c in contenders if c.article_id in forms))
    left_out = [
        {
            key: getattr(c, key)
            for key in ("article_id", "title", "company", "url", "overview", "merit", "kind", "dropped")
        }
        | {"reason": lineup.reason(c), "can_add": not c.other_issue}
        for c in sorted(contenders, key=lambda contender: -contender.merit)
        if c.article_id not in forms
    ]
    issue = queries.issue(store, week) if stories else {}
    return Draft(issue, queries.wording(store, week), stories, left_out, queries.mistakes(store, week))


def build_issue(workspace: Workspace, week: date) -> Report:
    """Picks afresh, unless the issue has been sent."""
    if not (frozen := queries.is_sent(workspace.store, week)):
        workspace.marts.require_sound()
    draft = _draft(workspace, week, pick_again=True)
    report: Report = {"week": str(week), "frozen": frozen, "dagster/row_count": len(draft.stories)}
    report |= {"left_out": left_out_lines(draft), "flagged": flag_lines(draft)}
    if draft.mistakes:
        report["not_applied"] = "\n".join(str(InputError(**mistake)) for mistake in draft.mistakes)
    if not draft.stories:
        report["why_empty"] = _why_empty(draft)
    shown = ("section", "title", "company", "topic_name", "article_id")
    return report | {"preview": [{column: story[column] for column in shown} for story in draft.stories]}


def left_out_lines(draft: Draft) -> str:
    return "\n".join("  {article_id}  {title} ({company}): {reason}".format(**post) for post in draft.left_out)


def flag_lines(draft: Draft) -> str:
    return "\n".join("  {article_id}  {title}: {flag}".format(**story) for story in draft.stories if story["flag"])


def ready_issue(workspace: Workspace, week: date) -> Draft:
    """The issue, picked now if the week has none yet, or only a lapsed draft.

    A line of the editor's file that does not apply is an error here: a mistyped `drop` must not be mailed.
    """
    if not (is_sent := queries.is_sent(workspace.store, week)):
        workspace.marts.require_sound()
    draft = _draft(workspace, week, pick_again=False)
    if draft.mistakes and not is_sent:
        raise InputError(**draft.mistakes[0])
    if not draft.issue:
        raise UsageError(f"the week of {week} has {_why_empty(draft)}, so it has no issue; choose another with --week")
    return draft


def _why_empty(draft: Draft) -> str:
    reasons = ", ".join(f"{n} {why}" for why, n in Counter(post["reason"] for post in draft.left_out).most_common())
    return f"no article fit for an issue ({reasons})" if reasons else "no new article in scope"


@contextmanager
def undone(workspace: Workspace) -> Iterator[None]:
    """Takes back any picking: a look at an issue must not publish it."""
    with suppress(_UndoError), workspace.store.transaction():
        yield
        raise _UndoError


class _UndoError(Exception):
    """Rolls a transaction back."""


WEEKLY_DIGEST = WeeklyStep(
    name="weekly_digest",
    about="Picks a week's best articles, unless its issue has been sent. It mails nobody.",
    group="published",
    reads=(
        "articles",
        "editor_references",
        "explainers",
        "explainer_parts",
        "article_heads",
        "article_judgments",
        "article_events",
        "events",
        "article_topics",
        "publication_articles",
    ),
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
