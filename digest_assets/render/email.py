"""The weekly digest as a subject, a text body and an HTML body."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any
from urllib.parse import quote

from digest_assets.render.environment import environment
from digest_assets.render.links import Links, web_address
from digest_assets.render.wording import SUMMARY_ORIGINS, clip, day, one_line
from digest_assets.settings import SiteSettings

# Transfer encoding adds a third, and Gmail clips a message at 102 KB.
MAX_BYTES = 56_000
# Shares of each field's usual room, tried in turn: escapes and non-Latin text can take many bytes a character.
_ROOM = (1.0, 0.5, 0.25, 0.1)


def render_email(
    site: SiteSettings, week: date, stories: Sequence[Mapping[str, Any]], unsubscribe_url: str
) -> tuple[str, str, str]:
    """Subject, text and HTML. `stories` are rows of `digest_articles`; `unsubscribe_url` is https or mailto."""
    links, jinja = Links(site.base_url), environment(site)
    issue_url = links.absolute(f"digest/{week:%Y-%m-%d}")
    subject = f"{clip(one_line(site.title), 80)}: the week of {day(week)}"
    is_mailto = unsubscribe_url.startswith("mailto:")
    unsubscribe = quote(unsubscribe_url, ":@?&=%+,") if is_mailto else web_address(unsubscribe_url)
    for room in _ROOM:
        values = {
            "subject": subject,
            "week": week,
            "issue_url": issue_url,
            "unsubscribe": unsubscribe,
            "stories": [_story(story, links, issue_url, room) for story in stories],
        }
        text, html = (jinja.get_template(f"email/issue.{suffix}").render(values) for suffix in ("txt", "html"))
        if len((subject + text + html).encode()) <= MAX_BYTES:
            break
    return subject, text, html


def _story(row: Mapping[str, Any], links: Links, issue_url: str, room: float) -> dict[str, str]:
    def fitted(field: str, length: int) -> str:
        return clip(one_line(row.get(field) or ""), int(length * room))

    page = links.absolute(f"articles/{row['slug']}") if row.get("slug") else ""
    # An address cannot be shortened, so one that is too long gives way to a page that links to it.
    fitting = (address for address in (web_address(row.get("url")), page) if 0 < len(address) <= 1000 * room)
    return {
        "title": fitted("title", 240),
        "company": fitted("company", 80),
        "topic": fitted("topic_name", 80),
        "overview": fitted("overview", 600),
        "origin": SUMMARY_ORIGINS.get(row.get("summary_method") or "", ""),
        "url": next(fitting, issue_url),
    }
