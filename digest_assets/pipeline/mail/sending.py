"""Mails an issue once to each subscriber, however often the send is interrupted and run again."""

from collections import Counter, deque
from contextlib import closing
from datetime import date
from functools import partial

from digest_assets.clients.smtp import DroppedError, Mailer, RefusedError, password_for
from digest_assets.errors import MailError, UsageError
from digest_assets.home import Home
from digest_assets.pipeline import locks
from digest_assets.pipeline.mail.ledger import DEFERRED, REFUSED, SENT, UNSURE, Ledger
from digest_assets.pipeline.mail.message import compose
from digest_assets.pipeline.mail.subscribers import plain_address, read_subscribers
from digest_assets.pipeline.publish.weekly_digest import issue_stories
from digest_assets.pipeline.workspace import Log, Report, open_workspace
from digest_assets.settings import DEFAULT_BASE_URL, Settings, load_settings
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.queries import weekly as weekly_queries

# Servers hang up after so many messages, and then take a new connection. One that keeps doing it is in trouble.
HANG_UPS_IN_A_ROW = 3


def recipients(home: Home, settings: Settings) -> list[str]:
    """Raises UsageError where the settings are not fit for sending."""
    email, file = settings.email, home.settings_file
    if settings.site.base_url == DEFAULT_BASE_URL:
        raise UsageError(f"{file}: set site.base_url before sending, or every link would point to localhost")
    if not email.smtp_host:
        raise UsageError(f"{file}: set email.smtp_host to send mail")
    if not plain_address(email.sender):
        raise UsageError(f"{file}: email.sender must be an address, not {email.sender!r}")
    if email.list_address and not plain_address(email.list_address):
        raise UsageError(f"{file}: email.list_address must be an address, not {email.list_address!r}")
    if email.list_address and "{email}" in email.unsubscribe_url:
        raise UsageError(
            f"{file}: with email.list_address, {{email}} in email.unsubscribe_url would be the list itself"
        )
    password_for(email)
    if email.list_address:
        return [plain_address(email.list_address)]
    if not (subscribers := read_subscribers(home.root / email.subscribers_file)):
        raise UsageError(f"{home.root / email.subscribers_file} lists no address")
    return subscribers


def send_issue(home: Home, week: date, log: Log, resend_unsure: bool = False) -> Report:
    settings = load_settings(home.settings_file)
    everyone = recipients(home, settings)
    with locks.hold(home.locks / "mail.lock", on_wait=lambda: log("Waiting for another send to finish")):
        ledger = Ledger(home, week)
        owed = {DEFERRED, UNSURE} if resend_unsure else {DEFERRED}
        if _mostly_refused(ledger, everyone):
            owed.add(REFUSED)
        refusal = ""
        if waiting := [address for address in everyone if ledger.outcome(address) in owed]:
            with closing(Mailer(settings.email)) as mailer:
                mailer.connect()  # a server that cannot be used must not freeze the issue
            with open_workspace(home, log) as workspace:
                stories = issue_stories(workspace, week)
                weekly_queries.freeze(workspace.store, week, workspace.now)
            refusal = _deliver(settings, week, stories, waiting, ledger, log)
        outcomes = Counter(map(ledger.outcome, everyone))
        if left := outcomes[DEFERRED] + outcomes[REFUSED] * _mostly_refused(ledger, everyone):
            raise MailError(
                f"{left} of {len(everyone)} messages did not go ({refusal}); sending again retries only those. "
                f"{ledger.path} has the addresses"
            )
        ledger.finish()
    sent_now = sum(ledger.outcome(address) == SENT for address in waiting)
    return {
        "week": str(week),
        "sent": sent_now,
        "sent_before": outcomes[SENT] - sent_now,
        "refused": outcomes[REFUSED],
        "unsure": outcomes[UNSURE],
    }


def _mostly_refused(ledger: Ledger, everyone: list[str]) -> bool:
    """Then the fault is the server's, such as a relay that wants a login, and not that of the addresses."""
    return 2 * sum(ledger.outcome(address) == REFUSED for address in everyone) > len(everyone)


def _deliver(settings: Settings, week: date, stories: list[Row], waiting: list[str], ledger: Ledger, log: Log) -> str:
    """Returns the cause of the last failure."""
    sender, cause, hang_ups, sent = plain_address(settings.email.sender), "", 0, 0
    queue = deque((address, -1) for address in waiting)
    with closing(Mailer(settings.email)) as mailer:
        while queue and hang_ups < HANG_UPS_IN_A_ROW:
            address, sent_at_last_try = queue.popleft()
            message = compose(settings, week, stories, address).as_bytes()
            try:
                # If we die between the closing dot and the answer, the ledger is left saying "unsure".
                mailer.send(sender, address, message, before_commit=partial(ledger.record, address, UNSURE))
            except (RefusedError, DroppedError) as error:
                cause = str(error)
                log(f"One message failed: {cause}")
                if isinstance(error, RefusedError):
                    ledger.record(address, REFUSED if error.is_final else DEFERRED, cause)
                if not mailer.is_connected:
                    hang_ups += 1
                    if sent > sent_at_last_try and ledger.outcome(address) == DEFERRED:  # while the send gets on
                        queue.append((address, sent))
            else:
                ledger.record(address, SENT)
                hang_ups, sent = 0, sent + 1
    return cause
