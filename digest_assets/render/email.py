"""The weekly digest as a subject, a text body and an HTML body."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any
from urllib.parse import quote

from digest_assets.render.links import Links, web_address
from digest_assets.render.template_engine import templates_for
from digest_assets.render.theme import NO_THEME, Theme
from digest_assets.render.wording import SUMMARY_ORIGINS, clip, day, one_line
from digest_assets.settings import SiteSettings

Row = Mapping[str, Any]

# Transfer encoding adds a third, and Gmail clips a message at 102 KB.
MAX_BYTES = 56_000
# Shares of each field's usual room, tried in turn: escapes and non-Latin text can take many bytes a character.
_ROOM = (1.0, 0.5, 0.25, 0.1, 0.05)
# What Listmonk's Go templates or Buttondown's Django templates would run.
_TEMPLATE_CODE = re.compile(r"\{(?=[{%#])|@(?=TrackLink)")
_UNSUBSCRIBE = "\0unsubscribe"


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
    for room in _ROOM:
        values = {
            "subject": subject,
            "dateline": dateline,
            "introduction": list(filter(None, map(one_line, (issue.get("introduction") or "").split("\n\n")))),
            "week": week.isoformat(),
            "issue_url": issue_url,
            "unsubscribe": unsubscribe,
            "stories": [_story(story, links, issue_url, room) for story in stories],
        }
        rendered = [subject, *(render(f"email/{name}", **values) for name in templates)]
        if len("".join(rendered).encode()) <= MAX_BYTES:
            break
    return rendered


def _story(row: Row, links: Links, issue_url: str, room: float) -> dict[str, str]:
    def fitted(field: str, length: int) -> str:
        return clip(one_line(row.get(field) or ""), int(length * room))

    page = links.absolute(f"articles/{row['slug']}") if row.get("slug") else ""
    # An address cannot be shortened, so one that is too long gives way to a page that links to it.
    fitting = (address for address in (web_address(row.get("url")), page) if 0 < len(address) <= 1000 * room)
    # Nor can a result, which might lose its condition.
    figure = one_line(row.get("figure") or "")
    return {
        "section": fitted("section", 200),
        "title": fitted("title", 240),
        "company": fitted("company", 80),
        "topic": fitted("topic_name", 80),
        "overview": fitted("overview", 600),
        "figure": figure if len(figure) <= 400 * room else "",
        "origin": SUMMARY_ORIGINS.get(row.get("summary_method") or "", ""),
        "url": _TEMPLATE_CODE.sub(lambda found: quote(found[0]), next(fitting, issue_url)),
    }
