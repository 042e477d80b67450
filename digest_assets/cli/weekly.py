"""digest weekly and digest email."""

from argparse import Namespace
from collections.abc import Sequence
from datetime import date
from typing import Any

from digest_assets import defs
from digest_assets.cli.console import add_command, add_group, counted, day, progress
from digest_assets.cli.runs import republish, run_job
from digest_assets.errors import UsageError
from digest_assets.files import write_atomically
from digest_assets.home import Home, monday_of, utc_now
from digest_assets.newsletter.approval import announce_draft, approve_issue, require_wording, withdraw_approval
from digest_assets.newsletter.message import compose
from digest_assets.newsletter.sending import recipients
from digest_assets.newsletter.step import build_issue, flag_lines, last_full_week, left_out_lines, ready_issue, undone
from digest_assets.settings import load_settings
from digest_assets.site.render.theme import Theme
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.reading import has_issue
from digest_assets.workspace import open_workspace


def declare(commands: Any) -> None:
    weekly = add_command(commands, "weekly", build, "pick a week's articles and publish the issue")
    group = add_group(commands, "email", "preview, approve or send the weekly digest")
    preview_flags = add_command(group, "preview", preview, "print the email, and save it as .eml and .html")
    approve_flags = add_command(group, "approve", approve, "allow the issue to be sent, as it reads now")
    send_flags = add_command(group, "send", send, "mail the issue to those who have not had it")
    send_flags.add_argument(
        "--resend-unsure", action="store_true", help="also to those whose delivery a crash left unknown"
    )
    approve_flags.add_argument("--withdraw", action="store_true", help="take the approval back")
    for command in (approve_flags, send_flags):
        command.add_argument("--wording", default="", help="for the desk: the hash of the words that were read")
    for command in (weekly, preview_flags, approve_flags, send_flags):
        command.add_argument(
            "--week", type=day, metavar="DATE", help="any day of the week (default: the last full one)"
        )


def _week(arguments: Namespace) -> date:
    week = monday_of(arguments.week) if arguments.week else last_full_week(utc_now())
    if week > utc_now().date():
        raise UsageError(f"the week of {week} has not begun")
    return week


def build(home: Home, arguments: Namespace) -> None:
    from digest_assets.defs.assets import WEEKS

    week = _week(arguments)
    if week >= WEEKS.start.date():
        report = run_job(home, defs.WEEKLY, {"dagster/partition": str(week)}).reports["weekly_digest"]
    else:  # an archive's week, for which Dagster has no partition
        with open_workspace(home, progress) as workspace:
            report = build_issue(workspace, week)
        republish(home)
    frozen = " It has been sent, so it is unchanged." if report["frozen"] else ""
    if count := report["dagster/row_count"]:
        print(f"The issue for the week of {week} has {counted(count, 'article')}.{frozen}")
    else:
        print(f"The week of {week} has {report['why_empty']}, so it has no issue.")
    _advise(report.get("left_out", ""), report.get("flagged", ""))
    if report.get("not_applied"):
        print(f"Not applied, and to be corrected before sending:\n{report['not_applied']}")


def _advise(left_out: str, flagged: str) -> None:
    if left_out:
        print(f"Left out:\n{left_out}")
    if flagged:
        print(f"Blurbs to look at, which `blurbs` in the issue's file replaces:\n{flagged}")


def preview(home: Home, arguments: Namespace) -> None:
    week = _week(arguments)
    with open_workspace(home, progress) as workspace, undone(workspace):
        draft = ready_issue(workspace, week)
    message = compose(workspace.settings, week, draft.stories, issue=draft.issue, theme=Theme.load(home.theme))
    text, html = (part.get_content() for part in message.iter_parts())
    write_atomically(home.data / "email-preview.eml", message.as_bytes())
    write_atomically(home.data / "email-preview.html", html.encode())
    print(f"Subject: {message['Subject']}\n\n" + text.replace("\r\n", "\n"))
    print(f"Saved as {home.data / 'email-preview.eml'} ({len(message.as_bytes()) // 1024} KB) and .html beside it.")
    if not draft.issue["sent_at"]:
        print(f"To change it, write {home.issue_edits / f'{week}.yaml'}. Its stories are:")
        _list(draft.stories)
        _advise(left_out_lines(draft), flag_lines(draft))


def approve(home: Home, arguments: Namespace) -> None:
    week = _week(arguments)
    with open_workspace(home, progress) as workspace:
        if arguments.withdraw:
            withdraw_approval(workspace, week)
            print(f"The issue for the week of {week} is not approved.")
            return
        ready_issue(workspace, week)
    republish(home)  # an edit saved a moment ago would otherwise withdraw the approval
    with open_workspace(home, progress) as workspace:
        stories = approve_issue(workspace, week, arguments.wording)
    print(f"Approved the issue for the week of {week}, as it reads now:")
    _list(stories)
    is_scheduled = workspace.settings.email.is_configured and week == last_full_week(utc_now())
    print(f"Send it with `digest email send --week {week}`{', or leave it to the schedule' * is_scheduled}.")


def _list(stories: Sequence[Row]) -> None:
    for story in stories:
        print(f"  {story['article_id'] or story['form']:14}  {story['title']}")


def send(home: Home, arguments: Namespace) -> None:
    week = _week(arguments)
    recipients(home, settings := load_settings(home.settings_file))
    with open_workspace(home, progress) as workspace:
        is_frozen = bool(ready_issue(workspace, week).issue["sent_at"])
    # The email links to the issue's page, and must not miss an edit that was saved a moment ago.
    if not (is_frozen and has_issue(home.snapshot, week)):
        republish(home)
    if not is_frozen and (notice := announce_draft(home, settings, week)):
        raise UsageError(f"nothing was sent. {notice}")
    if arguments.wording and not is_frozen:
        with open_workspace(home, progress) as workspace:
            require_wording(workspace, week, arguments.wording)
    config = {"week": str(week), "resend_unsure": arguments.resend_unsure}
    report = run_job(home, defs.EMAIL, send_email=config).reports["send_email"]
    if report.get("note"):
        print(f"The issue for the week of {week}: {report['note']}")
        return
    print(f"Sent the issue for the week of {week} to {counted(report['sent'], 'address', 'addresses')}.")
    notes = {
        "sent_before": "had it already.",
        "refused": "refused by the server for good; the ledger in data/state/mail says why.",
        "unsure": "may or may not have it, as a send was cut off; --resend-unsure mails them again.",
        "paused": "still to go: the server is throttling. The schedule, or sending again, goes on from here.",
    }
    for key, note in notes.items():
        if report[key]:
            print(f"{report[key]} {note}")
