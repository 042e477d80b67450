"""One subscriber's copy of an issue, as a MIME message."""

import re
from collections.abc import Sequence
from datetime import UTC, date
from email.header import Header
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, formataddr
from urllib.parse import quote

from digest_assets.home import utc_now
from digest_assets.pipeline.mail.subscribers import plain_address
from digest_assets.render.email import render_email
from digest_assets.render.theme import NO_THEME, Theme
from digest_assets.render.wording import clip, one_line
from digest_assets.settings import Settings
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse.connection import Row

# Under the default limit, Python folds a long List-Unsubscribe into encoded words that no client reads.
_HEADER_POLICY = SMTP.clone(max_line_length=998)
_EXAMPLE_SENDER, _EXAMPLE_READER = "digest@example.com", "reader@example.com"
_QUOTED_BYTES = re.compile(rb"[=\x7f-\xff]")


def compose(
    settings: Settings,
    week: date,
    stories: Sequence[Row],
    recipient: str = _EXAMPLE_READER,
    issue: Row | None = None,
    own_link: str = "",
    theme: Theme = NO_THEME,
) -> EmailMessage:
    """`issue` is the week's row of `digest_issues`, and `own_link` the recipient's unsubscribe link."""
    sender = plain_address(settings.email.sender) or _EXAMPLE_SENDER
    one_click = own_link or settings.email.unsubscribe_url.replace("{email}", quote(recipient, safe=""))
    one_click = quote(one_click, safe="%/:?#[]@!$&'()*+,;=")
    by_mail = f"mailto:{quote(sender, safe='@')}?subject=unsubscribe"
    subject, text, html = render_email(settings.site, week, stories, one_click or by_mail, issue, theme)
    message = EmailMessage(SMTP)
    message.set_content(text, cte=_shorter_encoding(text))
    message.add_alternative(html, subtype="html", cte=_shorter_encoding(html))
    message.policy = _HEADER_POLICY
    name = clip(one_line(settings.email.sender.rpartition("<")[0].strip(' "') or settings.site.title), 80)
    # The same for a repeat, which mailboxes then fold into one.
    token = short_hash(settings.site.base_url, recipient.lower(), length=24)
    headers = {
        "Subject": subject if _is_plain(subject) else _encoded(subject),
        "From": formataddr((name, sender)) if _is_plain(name) else f"{_encoded(name)} <{sender}>",
        "To": recipient,
        "Date": format_datetime(utc_now().replace(tzinfo=UTC)),
        "Message-ID": f"<{week}.{token}@{sender.partition('@')[2]}>",
        "List-Unsubscribe": ", ".join(f"<{link}>" for link in (one_click, by_mail) if link),
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click" if one_click.startswith("https://") else "",
        "Precedence": "bulk",
    }
    # Raw, since Python would otherwise decode any text that looks like an encoded word, line breaks included.
    for header, value in headers.items():
        if value:
            message.set_raw(header, value)
    for header, value in settings.email.headers.items():
        del message[header]
        if value.isascii():
            message.set_raw(header, value)
        else:
            message[header] = value
    return message


def _is_plain(text: str) -> bool:
    return text.isascii() and text.isprintable() and "=?" not in text


def _encoded(text: str) -> str:
    return Header(text, "utf-8", header_name="Subject").encode()


def _shorter_encoding(body: str) -> str:
    """Quoted-printable triples non-Latin text, where base64 adds a third."""
    raw = body.encode()
    return "base64" if 8 * len(_QUOTED_BYTES.findall(raw)) > len(raw) else "quoted-printable"
