"""Mails an issue once to each subscriber, however often the send is interrupted and run again."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, date
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, parseaddr
from functools import partial
from urllib.parse import quote

from digest_assets.clients.smtp import RefusedError, open_mailer
from digest_assets.errors import MailError, UsageError
from digest_assets.home import Home, utc_now
from digest_assets.pipeline import locks
from digest_assets.pipeline.mail_ledger import DEFERRED, REFUSED, SENT, UNSURE, Ledger
from digest_assets.pipeline.subscribers import plain_address, read_subscribers
from digest_assets.pipeline.weekly import build_issue
from digest_assets.pipeline.workspace import Log, Report, open_workspace
from digest_assets.render.email import render_email
from digest_assets.settings import DEFAULT_BASE_URL, Settings, load_settings
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse import weekly_queries
from digest_assets.warehouse.connection import Row

# Under the default limit, Python folds a long List-Unsubscribe into encoded words that no client reads.
_HEADER_POLICY = SMTP.clone(max_line_length=998)
_EXAMPLE_SENDER, _EXAMPLE_READER = "digest@example.com", "reader@example.com"


def compose(settings: Settings, week: date, stories: Sequence[Row], recipient: str = _EXAMPLE_READER) -> EmailMessage:
    sender = plain_address(settings.email.sender) or _EXAMPLE_SENDER
    one_click = settings.email.unsubscribe_url.replace("{email}", quote(recipient, safe=""))
    by_mail = f"mailto:{quote(sender, safe='@')}?subject=unsubscribe"
    subject, text, html = render_email(settings.site, week, stories, one_click or by_mail)
    message = EmailMessage(SMTP)
    message.set_content(text, cte="quoted-printable")
    message.add_alternative(html, subtype="html", cte="quoted-printable")
    message.policy = _HEADER_POLICY
    message["Subject"] = " ".join(subject.split())
    message["From"] = Address(parseaddr(settings.email.sender)[0] or settings.site.title, addr_spec=sender)
    message["To"] = recipient
    message["Date"] = format_datetime(utc_now().replace(tzinfo=UTC))
    # The same for a repeat, which mailboxes then fold into one.
    token = short_hash(settings.site.base_url, recipient.lower(), length=24)
    message["Message-ID"] = f"<{week}.{token}@{sender.partition('@')[2]}>"
    message["List-Unsubscribe"] = ", ".join(f"<{link}>" for link in (one_click, by_mail) if link)
    if one_click.startswith("https://"):
        message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    message["Precedence"] = "bulk"
    return message


def issue_stories(home: Home, week: date, log: Log, freeze: bool = False) -> list[Row]:
    """The issue's stories, picked now if the week has no issue yet."""
    with open_workspace(home, log) as workspace:
        if not weekly_queries.stories(workspace.store, week):
            build_issue(workspace, week)
        if not (stories := weekly_queries.stories(workspace.store, week)):
            raise UsageError(f"the week of {week} has no new article, so it has no issue; choose one with --week")
        if freeze:
            weekly_queries.freeze(workspace.store, week, workspace.now)
    return stories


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
        owed = (DEFERRED, UNSURE) if resend_unsure else (DEFERRED,)
        if waiting := [address for address in everyone if ledger.outcome(address) in owed]:
            with open_mailer(settings.email):
                pass  # a server that cannot be used must not freeze the issue
            _deliver(settings, week, issue_stories(home, week, log, freeze=True), waiting, ledger, log)
        outcomes = Counter(map(ledger.outcome, everyone))
        if outcomes[DEFERRED]:
            raise MailError(f"the mail server deferred {outcomes[DEFERRED]} messages; sending again retries only those")
        ledger.finish()
    sent_now = sum(ledger.outcome(address) == SENT for address in waiting)
    return {
        "week": str(week),
        "sent": sent_now,
        "sent_before": outcomes[SENT] - sent_now,
        "refused": outcomes[REFUSED],
        "unsure": outcomes[UNSURE],
    }


def _deliver(settings: Settings, week: date, stories: list[Row], waiting: list[str], ledger: Ledger, log: Log) -> None:
    sender = plain_address(settings.email.sender)
    with open_mailer(settings.email) as mailer:
        for address in waiting:
            message = compose(settings, week, stories, address).as_bytes()
            try:
                # If we die between the closing dot and the answer, the ledger is left saying "unsure".
                mailer.send(sender, address, message, before_commit=partial(ledger.record, address, UNSURE))
            except RefusedError as refusal:
                ledger.record(address, REFUSED if refusal.code >= 500 else DEFERRED)
                log(f"The mail server answered {refusal.code} to one message; the ledger has the address")
            else:
                ledger.record(address, SENT)
