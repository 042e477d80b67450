"""An issue as a subject, a text body and an HTML body, and one subscriber's copy of it as a MIME message."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, date
from email.header import Header
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, formataddr
from typing import Any
from urllib.parse import quote

from digest_assets.home import utc_now
from digest_assets.newsletter.subscribers import plain_address
from digest_assets.settings import Settings, SiteSettings
from digest_assets.site.render.introduction import paragraphs
from digest_assets.site.render.links import Links, web_address
from digest_assets.site.render.theme import NO_THEME, Theme, templates_for
from digest_assets.site.render.wording import SUMMARY_ORIGINS, clip, coverage, day, one_line
from digest_assets.text.slugs import short_hash

Row = Mapping[str, Any]

# Transfer encoding adds a third, and Gmail clips a message at 102 KB.
MAX_BYTES = 56_000
# Shares of each field's usual room, tried in turn: escapes and non-Latin text can take many bytes a character.
_ROOM = (1.0, 0.5, 0.25, 0.1, 0.05)
# What Listmonk's Go templates or Buttondown's Django templates would run.
_TEMPLATE_CODE = re.compile(r"\{(?=[{%#])|@(?=TrackLink)")
_LINK_STYLE = "color:#a8340f"
_UNSUBSCRIBE = "\0unsubscribe"
# Under the default limit, Python folds a long List-Unsubscribe into encoded words that no client reads.
_HEADER_POLICY = SMTP.clone(max_line_length=998)
_EXAMPLE_SENDER, _EXAMPLE_READER = "digest@example.com", "reader@example.com"
_QUOTED_BYTES = re.compile(rb"[=\x7f-\xff]")


def render_email(
    site: SiteSettings,
    week: date,
    stories: Sequence[Row],
    unsubscribe_url: str,
    issue: Row | None = None,
    theme: Theme = NO_THEME,
) -> tuple[str, str, str]:
    """Subject, text and HTML, from rows of `digest_articles` and `digest_issues`. The link is https or mailto."""
    is_mailto = unsubscribe_url.startswith("mailto:")
    unsubscribe = quote(unsubscribe_url, ":@?&=%+,") if is_mailto else web_address(unsubscribe_url)
    subject, text, html = _render(site, theme, week, stories, unsubscribe, issue or {}, ("issue.txt", "issue.html"))
    return subject, text, html


def render_campaign(
    site: SiteSettings, week: date, stories: Sequence[Row], unsubscribe_tag: str, issue: Row, theme: Theme = NO_THEME
) -> tuple[str, str]:
    """Subject and HTML to go inside a provider's template. An invisible joiner keeps `{{` in a title from running."""
    rendered = _render(site, theme, week, stories, _UNSUBSCRIBE, issue, ("body.html",))
    subject, html = (_TEMPLATE_CODE.sub("\\g<0>\u2060", text) for text in rendered)
    return subject, html.replace(_UNSUBSCRIBE, unsubscribe_tag)


def _render(
    site: SiteSettings,
    theme: Theme,
    week: date,
    stories: Sequence[Row],
    unsubscribe: str,
    issue: Row,
    templates: Sequence[str],
) -> list[str]:
    links, render = Links(site.base_url), templates_for(site, theme).render
    issue_url = links.absolute(f"digest/{week:%Y-%m-%d}")
    dateline = f"{clip(one_line(site.title), 80)}: the week of {day(week)}"
    subject = clip(one_line(issue.get("subject") or ""), 150) or dateline
    opening = paragraphs(issue.get("introduction"), issue.get("is_markdown", True), _LINK_STYLE)
    for room in _ROOM:
        entries = [_story(story, links, issue_url, room) for story in stories]
        values = {
            "subject": subject,
            "dateline": dateline,
            "introduction": [paragraph.text for paragraph in opening],
            "introduction_html": [paragraph.html for paragraph in opening],
            "week": week.isoformat(),
            "issue_url": issue_url,
            "unsubscribe": unsubscribe,
            "stories": entries,
            "posts": [entry for entry in entries if entry["form"] in ("story", "brief")],
        }
        rendered = [subject, *(render(f"email/{name}", **values) for name in templates)]
        if len("".join(rendered).encode()) <= MAX_BYTES:
            break
    return rendered


def _story(row: Row, links: Links, issue_url: str, room: float) -> dict[str, Any]:
    def fitted(field: str, length: int) -> str:
        return clip(one_line(row.get(field) or ""), int(length * room))

    page = links.absolute(f"articles/{row['slug']}") if row.get("slug") else ""
    page = links.absolute(f"explainers/{row['explainer_slug']}") if row.get("explainer_slug") else page
    others = [(label, web_address(url)) for label, url in coverage(row)]
    # An address cannot be shortened, so one that is too long gives way to a page that links to it.
    fitting = (address for address in (web_address(row.get("url")), page) if 0 < len(address) <= 1000 * room)
    # Nor can a result, which might lose its condition.
    figure = one_line(row.get("figure") or "")
    return {
        "section": fitted("section", 200),
        "title": fitted("title", 240),
        "company": fitted("company", 80),
        "topic": fitted("topic_name", 80),
        # Within the blurb, so that no theme can show a paid pick without it.
        "overview": " ".join(filter(None, (fitted("overview", 600), row.get("disclosure")))),
        "form": row.get("form") or "story",
        "coverage": [(label, _inert(url)) for label, url in others[: int(8 * room)] if 0 < len(url) <= 400 * room],
        "figure": figure if len(figure) <= 400 * room else "",
        "origin": "" if row.get("disclosure") else SUMMARY_ORIGINS.get(row.get("summary_method") or "", ""),
        "url": _inert(next(fitting, issue_url)),
    }


def _inert(address: str) -> str:
    return _TEMPLATE_CODE.sub(lambda found: quote(found[0]), address)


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
