"""Mails an issue once to each subscriber, however often the send is interrupted and run again."""

import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from contextlib import closing
from datetime import date
from email.utils import make_msgid
from functools import partial

from digest_assets.errors import MailError, UsageError
from digest_assets.files import hold
from digest_assets.home import Home
from digest_assets.newsletter.approval import release_issue
from digest_assets.newsletter.campaigns import hand_over, provider_for
from digest_assets.newsletter.ledger import CAMPAIGN, DEFERRED, REFUSED, SENT, UNSURE, Ledger, mail_lock
from digest_assets.newsletter.message import compose
from digest_assets.newsletter.smtp import DroppedError, Mailer, RefusedError, password_for
from digest_assets.newsletter.subscribers import plain_address, read_subscriptions
from digest_assets.settings import DEFAULT_BASE_URL, EmailSettings, Settings, load_settings
from digest_assets.site.render.theme import Theme
from digest_assets.warehouse.connection import Row
from digest_assets.workspace import Log, Report

# Servers hang up after so many messages, and then take a new connection. One that keeps doing it is in trouble,
# and one that keeps naming a quota will do so until tomorrow.
HANG_UPS_IN_A_ROW = 3
# Seconds to wait after each throttled message in a row. After the last, the rest is left to the next send.
THROTTLE_WAITS = (1, 4, 15, 40)


def recipients(home: Home, settings: Settings) -> dict[str, str]:
    """Each address with its own unsubscribe link; none where a provider has the list.

    Raises UsageError where the settings are not fit for sending.
    """
    email, file = settings.email, home.settings_file
    if settings.site.base_url == DEFAULT_BASE_URL:
        raise UsageError(f"{file}: set site.base_url before sending, or every link would point to localhost")
    if email.provider != "smtp":
        provider_for(email)
        return {}
    if not email.smtp_host:
        raise UsageError(f"{file}: set email.smtp_host or email.provider to send mail")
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
        return {plain_address(email.list_address): ""}
    listed = home.root / email.subscribers_file
    if not (subscribers := read_subscriptions(listed, email.export_is_confirmed, email.ignored_columns)):
        raise UsageError(f"{listed} lists no address")
    return subscribers


def send_issue(home: Home, week: date, log: Log, resend_unsure: bool = False) -> Report:
    """`paused` counts what throttling left to the next send. `note` says what a provider did, in place of counts."""
    settings = load_settings(home.settings_file)
    everyone = recipients(home, settings)
    report = {"week": str(week), **dict.fromkeys(("sent", "sent_before", "refused", "unsure", "paused"), 0)}
    with hold(mail_lock(home), on_wait=lambda: log("Waiting for another send to finish")):
        ledger = Ledger(home, week)
        if ledger.is_lost:
            if not resend_unsure:
                return report | {"note": "it was mailed, but its ledger is lost; --resend-unsure mails everyone again."}
            ledger.reopen()
        if settings.email.provider != "smtp":
            return report | hand_over(home, settings, week, ledger, log, resend_unsure)
        if ledger.outcome(CAMPAIGN) == SENT:
            return report | {"note": "a list provider has sent it already."}
        if ledger.outcome(CAMPAIGN) == UNSURE and not resend_unsure:
            raise UsageError(f"a list provider may have sent the week of {week}; if not, send with --resend-unsure")
        owed = {DEFERRED, UNSURE} if resend_unsure else {DEFERRED}
        if _mostly_refused(ledger, everyone):
            owed.add(REFUSED)
        failure = None
        if waiting := [address for address in everyone if ledger.outcome(address) in owed]:
            try:
                with closing(Mailer(settings.email)) as mailer:
                    mailer.connect()  # a server that cannot be used must not freeze the issue
            except RefusedError as error:
                log(f"The mail server is throttling: {error}")
                return report | {"paused": len(waiting)}
            issue, stories = release_issue(home, week, log)
            theme = Theme.load(home.theme)

            def message_to(address: str) -> bytes:
                return compose(settings, week, stories, address, issue, everyone[address], theme).as_bytes()

            failure = _deliver(settings.email, message_to, waiting, ledger, log)
        outcomes = Counter(map(ledger.outcome, everyone))
        if not (left := outcomes[DEFERRED] + outcomes[REFUSED] * _mostly_refused(ledger, everyone)):
            ledger.finish()
        elif not _is_throttling(failure):
            raise MailError(
                f"{left} of {len(everyone)} messages did not go ({failure}); sending again retries only those. "
                f"{ledger.path} has the addresses"
            )
    sent_now = sum(ledger.outcome(address) == SENT for address in waiting)
    return report | {
        "sent": sent_now,
        "sent_before": outcomes[SENT] - sent_now,
        "refused": outcomes[REFUSED],
        "unsure": outcomes[UNSURE],
        "paused": left,
    }


def send_test(home: Home, week: date, issue: Row, stories: Sequence[Row], typed: str) -> str:
    """Mails the issue to one address, which it returns. That freezes nothing, and no ledger hears of it."""
    settings = load_settings(home.settings_file)
    if not (address := plain_address(typed)):
        raise UsageError(f"{typed!r} is not an email address; type one, such as you@example.com")
    if not (settings.email.smtp_host and (sender := plain_address(settings.email.sender))):
        raise UsageError(f"{home.settings_file}: set email.smtp_host and email.sender to send a test")
    marked = issue | {"subject": f"[Test] {issue['subject']}"}
    message = compose(settings, week, stories, address, marked, theme=Theme.load(home.theme))
    # Or a mailbox would take the issue itself for a repeat of the test.
    message.replace_header("Message-ID", make_msgid(domain=sender.partition("@")[2]))
    try:
        with closing(Mailer(settings.email)) as mailer:
            mailer.send(sender, address, message.as_bytes(), before_commit=lambda: None)
    except MailError as error:
        raise MailError(f"the test was not sent: {error}. Check the address, and [email] in digest.toml") from None
    return address


def _mostly_refused(ledger: Ledger, everyone: dict[str, str]) -> bool:
    """Then the fault is the server's, such as a relay that wants a login, and not that of the addresses."""
    return 2 * sum(ledger.outcome(address) == REFUSED for address in everyone) > len(everyone)


def _is_throttling(failure: MailError | None) -> bool:
    return isinstance(failure, RefusedError) and failure.is_throttling


def _deliver(
    email: EmailSettings, message_to: Callable[[str], bytes], waiting: list[str], ledger: Ledger, log: Log
) -> MailError | None:
    """Returns the last failure that left a message owed, or else the last of any kind."""
    sender, setbacks, sent, waits = plain_address(email.sender), 0, 0, iter(THROTTLE_WAITS)
    failures: dict[str, MailError] = {}
    queue, next_turn = deque((address, -1) for address in waiting), 0.0
    with closing(Mailer(email)) as mailer:
        while queue and setbacks < HANG_UPS_IN_A_ROW:
            address, sent_at_last_try = queue.popleft()
            failures.pop(address, None)
            message = message_to(address)
            if (early := next_turn - time.monotonic()) > 0:
                time.sleep(early)
            next_turn = time.monotonic() + (60 / email.per_minute if email.per_minute else 0)
            try:
                # If we die between the closing dot and the answer, the ledger is left saying "unsure".
                mailer.send(sender, address, message, before_commit=partial(ledger.record, address, UNSURE))
            except (RefusedError, DroppedError) as error:
                failures[address] = error
                if isinstance(error, RefusedError):
                    ledger.record(address, REFUSED if error.is_final else DEFERRED, str(error))
                if _is_throttling(error):
                    log(f"The mail server is throttling: {error}")
                    if (wait := next(waits, None)) is None:
                        break
                    mailer.close()  # it may not outlast the wait
                    next_turn += wait
                    queue.append((address, sent))
                    continue
                log(f"One message failed: {error}")
                if not mailer.is_connected or (isinstance(error, RefusedError) and error.is_limit):
                    setbacks += 1
                if not mailer.is_connected and sent > sent_at_last_try and ledger.outcome(address) == DEFERRED:
                    queue.append((address, sent))  # while the send gets on
            else:
                ledger.record(address, SENT)
                setbacks, sent, waits = 0, sent + 1, iter(THROTTLE_WAITS)
    owed = [error for address, error in failures.items() if ledger.outcome(address) == DEFERRED]
    return next(reversed(owed or list(failures.values())), None)
