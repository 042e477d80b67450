"""What has been mailed, and to whom. In files, which outlast a restore and never wait on a refresh."""

import json
import os
from contextlib import suppress
from datetime import date
from pathlib import Path

from digest_assets.errors import UsageError, is_shortage
from digest_assets.files import write_atomically
from digest_assets.home import Home
from digest_assets.warehouse.connection import Row, fetch_rows
from digest_assets.warehouse.reading import open_snapshot
from digest_assets.warehouse.store import Store

SENT, REFUSED, DEFERRED, UNSURE = "sent", "refused", "deferred", "unsure"
_EVERYONE = "*"
# Stands in the place of an address, for an issue that a list provider sends.
CAMPAIGN = "campaign"

_ISSUE_TABLES = ("issues", "issue_stories", "issue_approvals")
# An issue's rows in each of those.
Issue = dict[str, list[Row]]


def mail_lock(home: Home) -> Path:
    """Held for the whole of a send, and taken before the writer's lock."""
    return home.locks / "mail.lock"


def mail_folders(home: Home) -> tuple[Path, Path]:
    """What has been mailed is written twice. The copy among the backups outlasts the state, and is never behind."""
    return home.mail_ledger, home.backups / "mail"


def make_mail_folders(home: Home) -> tuple[Path, Path]:
    for folder in (home.backups, *mail_folders(home)):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return mail_folders(home)


def _joined(files: list[Path]) -> str:
    """Ledgers, oldest first, as one. A ledger only grows, so one that begins another adds nothing."""
    whole = ""
    for text in (file.read_text(encoding="ascii", errors="replace") for file in files if file.exists()):
        if not whole.startswith(text):
            whole = text if text.startswith(whole) else f"{whole}\n{text}"
    return whole


def merge_ledgers(home: Home, packed: Home) -> None:
    """Adds what a backup's ledgers know to the home's, and forgets nothing."""
    folders = (packed.mail_ledger, *mail_folders(home))
    for name in {file.name for folder in folders for file in folder.glob("*.log")}:
        whole = _joined([folder / name for folder in folders]).encode("ascii", errors="replace")
        for file in (folder / name for folder in make_mail_folders(home)):
            if not (file.exists() and file.read_bytes() == whole):
                write_atomically(file, whole, durably=True)


class Ledger:
    """One line per event. The last line about an address stands, but nothing takes back a `sent`."""

    def __init__(self, home: Home, week: date) -> None:
        self._home, self.path = home, home.mail_ledger / f"{week}.log"
        self._outcomes: dict[str, str] = {}
        for line in _joined([folder / self.path.name for folder in mail_folders(home)]).split("\n"):
            address, outcome, *_ = *line.split(" ", 2), ""
            if outcome in (SENT, REFUSED, DEFERRED, UNSURE) and self._outcomes.get(address) != SENT:
                self._outcomes[address] = outcome

    def outcome(self, address: str) -> str:
        """An address that has not been tried is as good as deferred."""
        return self._outcomes.get(address.lower(), DEFERRED)

    def addresses(self) -> dict[str, str]:
        """Each that has been tried, with its outcome."""
        return {address: outcome for address, outcome in self._outcomes.items() if "@" in address}

    def record(self, address: str, outcome: str, reason: str = "") -> None:
        for folder in reversed(make_mail_folders(self._home)):
            # The line break comes first, which sets aside a line that a full disk cut short.
            with (folder / self.path.name).open("a", encoding="ascii", errors="replace") as file:
                file.write(f"\n{address.lower()} {outcome} {reason}".rstrip())
                file.flush()
                os.fsync(file.fileno())
        self._outcomes[address.lower()] = outcome

    @property
    def has_mailed_anyone(self) -> bool:
        return any("@" in address and outcome in (SENT, UNSURE) for address, outcome in self._outcomes.items())

    @property
    def is_finished(self) -> bool:
        return self.outcome(_EVERYONE) in (SENT, UNSURE)

    @property
    def is_lost(self) -> bool:
        return self.outcome(_EVERYONE) == UNSURE

    def note_loss(self) -> None:
        """For an issue that was mailed, nobody knows to whom."""
        if not self.is_finished:
            self.record(_EVERYONE, UNSURE, "the ledger was lost")

    def reopen(self) -> None:
        self.record(_EVERYONE, DEFERRED)

    def finish(self) -> None:
        if not self.is_finished:
            self.record(_EVERYONE, SENT)


def keep_mailed_issue(home: Home, store: Store, week: date) -> None:
    issue = {table: store.rows(f"from {table} where week = ?", week) for table in _ISSUE_TABLES}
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
    for table in _ISSUE_TABLES:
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
