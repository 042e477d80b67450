"""With email.require_approval, an issue goes only as it read when it was approved."""

from datetime import date

from digest_assets.clients.alerts import alert_settings, post_alert
from digest_assets.errors import FetchError, UsageError
from digest_assets.files import write_atomically
from digest_assets.home import Home, utc_now
from digest_assets.newsletter import queries
from digest_assets.newsletter.ledger import keep_mailed_issue
from digest_assets.newsletter.step import last_full_week, ready_issue
from digest_assets.settings import Settings, load_settings
from digest_assets.warehouse.connection import Row, fetch_rows
from digest_assets.warehouse.reading import open_snapshot
from digest_assets.warehouse.step import publish_snapshot
from digest_assets.workspace import Log, Workspace, open_workspace


def approve_issue(workspace: Workspace, week: date, wording: str = "") -> list[Row]:
    """Returns the stories that were approved."""
    _require_unsent(workspace, week)
    draft = ready_issue(workspace, week)
    require_wording(workspace, week, wording)
    approval = {"week": week, "approved_at": workspace.now, "wording": draft.wording}
    queries.replace_week(workspace.store, "issue_approvals", week, [approval])
    publish_snapshot(workspace)  # where the schedule looks
    return draft.stories


def withdraw_approval(workspace: Workspace, week: date) -> None:
    """The row stays, as that of an issue that has changed, so that restoring a backup does not approve it again."""
    _require_unsent(workspace, week)
    rows = workspace.store.table("issue_approvals")
    workspace.store.replace("issue_approvals", [row | {"wording": ""} if row["week"] == week else row for row in rows])
    publish_snapshot(workspace)


def _require_unsent(workspace: Workspace, week: date) -> None:
    if queries.is_sent(workspace.store, week):
        raise UsageError(f"the issue for the week of {week} has been sent already")


def require_wording(workspace: Workspace, week: date, wording: str) -> None:
    """`wording` is the hash of the issue that the editor read, or blank for whatever it says now."""
    workspace.marts.build("digest_wordings")
    if wording and wording != queries.wording(workspace.store, week):
        raise UsageError(
            f"the issue for the week of {week} has changed since you read it. Read it and approve it again"
        )


def wait_notice(settings: Settings, issue: Row | None) -> str:
    """What to tell the operator about a row of `digest_issues`; "" where it does not wait for approval."""
    if not (issue and settings.email.require_approval) or issue["sent_at"] or issue.get("is_approved"):
        return ""
    week = issue["week"]
    state = "has changed since it was approved" if issue.get("approved_at") else "waits for approval"
    return (
        f"The issue for the week of {week} {state}. Read it with `digest email preview --week {week}`, "
        f"then run `digest email approve --week {week}`."
    )


def status_notice(home: Home) -> str:
    """About last week's issue, where there is a way to send it."""
    settings = load_settings(home.settings_file)
    return wait_notice(settings, _published(home, last_full_week(utc_now()))) if settings.email.is_configured else ""


def announce_draft(home: Home, settings: Settings, week: date) -> str:
    """The notice, if the published issue waits. It is posted once, and again after an approval is withdrawn."""
    issue = _published(home, week)
    if not (issue and (notice := wait_notice(settings, issue))):
        return ""
    told, occasion = home.mail_ledger / f"{week}.told", str(issue.get("approved_at")).encode()
    webhook_url = alert_settings(home.settings_file)[1].webhook_url
    if webhook_url and not (told.exists() and told.read_bytes() == occasion):
        try:
            post_alert(webhook_url, f"{settings.site.title}: {notice}", week=str(week))
        except FetchError as error:
            return f"{notice} ({error})"
        write_atomically(told, occasion)
    return notice


def _published(home: Home, week: date) -> Row | None:
    with open_snapshot(home.snapshot) as connection:
        return next(iter(fetch_rows(connection, "from digest_issues where week = ?", week)), None)


def release_issue(home: Home, week: date, log: Log) -> tuple[Row, list[Row]]:
    """Freezes the issue for sending, under the same hold of the lock in which its approval is checked."""
    with open_workspace(home, log) as workspace:
        draft = ready_issue(workspace, week)
        if notice := wait_notice(workspace.settings, draft.issue):
            raise UsageError(f"nothing was sent. {notice}")
        queries.freeze(workspace.store, week, workspace.now)
        keep_mailed_issue(home, workspace.store, week)
    return draft.issue, draft.stories
