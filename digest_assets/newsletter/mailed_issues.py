"""Keeps each mailed issue outside the database, and gives it back to a state from before it was mailed."""

import json
from contextlib import suppress
from datetime import date

from digest_assets.errors import UsageError, is_shortage
from digest_assets.files import write_atomically
from digest_assets.home import Home
from digest_assets.newsletter.ledger import Ledger, mail_folders, make_mail_folders
from digest_assets.warehouse.connection import Row, fetch_rows
from digest_assets.warehouse.reading import open_snapshot
from digest_assets.warehouse.store import Store

_TABLES = ("issues", "issue_stories", "issue_approvals")
# An issue's rows in each of those.
Issue = dict[str, list[Row]]


def keep_mailed_issue(home: Home, store: Store, week: date) -> None:
    issue = {table: store.rows(f"from {table} where week = ?", week) for table in _TABLES}
    for folder in make_mail_folders(home):
        write_atomically(folder / f"{week}.json", json.dumps(issue, default=str).encode(), durably=True)


def carry_over(home: Home, restored: Store) -> None:
    """Gives a restored state the issues mailed since, and takes out the approvals withdrawn since."""
    headings, stories = _published(home)
    mailed: dict[date, Issue] = {
        row["week"]: {
            "issues": [row],
            "issue_stories": [story for story in stories if story["week"] == row["week"]],
            "issue_approvals": [row] if row.get("approved_at") else [],
        }
        for row in headings
        if row["sent_at"]
    }
    for file in (file for folder in mail_folders(home) for file in folder.glob("*.json")):
        with suppress(ValueError):  # there are two copies, and the snapshot
            mailed[date.fromisoformat(file.stem)] = json.loads(file.read_bytes())
    sent = set(restored.column("select week from issues where sent_at is not null"))
    mailed = {week: issue for week, issue in mailed.items() if week not in sent}
    withdrawn = {row["week"] for row in headings if row.get("approved_at") and not row["is_approved"]} - sent
    for table in _TABLES:
        outdated = {*mailed, *(withdrawn if table == "issue_approvals" else ())}
        kept = [row for row in restored.table(table) if row["week"] not in outdated]
        if outdated:
            restored.replace(table, [*kept, *(row for issue in mailed.values() for row in issue[table])])
    for week in mailed:
        if not any((folder / f"{week}.log").exists() for folder in mail_folders(home)):
            Ledger(home, week).note_loss()


def _published(home: Home) -> tuple[list[Row], list[Row]]:
    try:
        with open_snapshot(home.snapshot) as snapshot:
            return fetch_rows(snapshot, "from digest_issues"), fetch_rows(snapshot, "from digest_articles")
    except UsageError as error:  # the accident may have taken it too
        if is_shortage(error):
            raise
        return [], []
