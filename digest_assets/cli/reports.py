"""status, and the lines that end a refresh."""

from argparse import Namespace
from collections.abc import Collection, Sequence
from typing import Any

from digest_assets.articles.model.budget import Budget
from digest_assets.cli.console import add_command, counted, quoted
from digest_assets.clients.alerts import waiting_alerts
from digest_assets.feeds.entries.step import NEEDS_A_LOOK
from digest_assets.feeds.lists.addresses import is_web
from digest_assets.files import is_held, writer_lock
from digest_assets.home import Home, utc_now
from digest_assets.newsletter.approval import status_notice
from digest_assets.settings import load_settings
from digest_assets.warehouse import reading
from digest_assets.warehouse.connection import Row
from digest_assets.workspace import kept_backups, require_state

_FEEDS_SHOWN = 5
_NAMES_SHOWN = 3
# A moved feed is followed and a stale one does no harm, so each kind gets one line.
_BRIEFLY = {
    "moved": "moved; put the new address in sources.csv",
    "stale": "long without a post; look for a new feed, or disable",
}


def declare(commands: Any) -> None:
    flags = add_command(commands, "status", status, "tell how things stand")
    flags.add_argument("--all", action="store_true", help="list every feed that needs a look")


def status(home: Home, arguments: Namespace) -> None:
    if is_held(writer_lock(home)):
        print("A run is under way.")
    if waiting := waiting_alerts(home):
        print(f"{counted(len(waiting), 'alert is', 'alerts are')} waiting for the webhook.")
    if home.snapshot.exists():
        _print_publication(home, arguments.all)
    require_state(home)
    if not home.snapshot.exists():
        print(f"No refresh has finished yet. Run: digest refresh --home {quoted(home.root)}")


def _print_publication(home: Home, in_full: bool) -> None:
    built_at = reading.overview(home.snapshot)["built_at"]
    print(f"Last good refresh: {built_at:%Y-%m-%d %H:%M} UTC ({_age((utc_now() - built_at).total_seconds())})")
    print_totals(home)
    if notice := status_notice(home):
        print(notice)
    pages = reading.page_progress(home.snapshot)
    _print_pages(pages)
    _print_feeds(reading.health(home.snapshot), {row["source_id"] for row in pages}, in_full)
    _print_set_aside(reading.set_aside(home.snapshot), in_full)
    print_places(home)
    if (model := load_settings(home.settings_file).model).is_on:
        print(f"Model:     {model.local or model.name}, with {Budget(home, model).describe()}")
    else:
        print(model_advice(home))
    print(f"Backup:    {max(kept_backups(home), default='none yet  (digest backup --rotate)')}")


def model_advice(home: Home) -> str:
    return (
        "Model:     none, so summaries are sentences taken from each post. To have them written, choose one:\n"
        f"  local, with no key or account:  digest model local --home {quoted(home.root)}\n"
        "  hosted, which writes best:      set model.base_url and model.name in digest.toml (docs/model.md)"
    )


def _print_pages(feeds: Sequence[Row]) -> None:
    read, *rest = (sum(feed[f"{name}_count"] for feed in feeds) for name in ("read", "waiting", "retry", "failed"))
    states = ("waiting for the next refreshes", "to be tried again", "could not be read")
    if feeds:
        others = "".join(f"; {count:,} {state}" for count, state in zip(rest, states, strict=True) if count)
        print(f"Pages behind teasers: {read:,} of {read + sum(rest):,} read{others}.")


def _print_feeds(feeds: Sequence[Row], with_pages: Collection[str], in_full: bool) -> None:
    troubled = [feed for state in NEEDS_A_LOOK for feed in feeds if feed["status"] == state]
    brief = {} if in_full or len(troubled) <= _FEEDS_SHOWN else _BRIEFLY
    print_troubled([feed for feed in troubled if feed["status"] not in brief], None if in_full else _FEEDS_SHOWN)
    if not troubled:
        print("No feed needs a look.")
    groups = {about: [feed for feed in troubled if feed["status"] == state] for state, about in brief.items()}
    for feed in feeds:
        if feed["teasers_only"] and feed["source_id"] not in with_pages and (why := _why_no_pages(feed)):
            groups.setdefault(f"with only teasers, {why}", []).append(feed)
    groups["private, with posts kept off the site, feeds, search and email; to publish, set public in sources.csv"] = [
        feed
        for feed in feeds
        if not feed.get("public", True)  # a snapshot from 0.2 has no such column
    ]
    for about, group in groups.items():
        if names := [feed["name"] for feed in group[: None if in_full else _NAMES_SHOWN]]:
            more = " and more (digest status --all)" * (len(group) > len(names))
            print(f"{counted(len(group), 'feed')} {about}: {', '.join(names)}{more}")


def _why_no_pages(feed: Row) -> str:
    """For a feed of teasers of which no page is wanted; "" where there is nothing to add."""
    if feed["full_text"] is False:
        return "and full_text off; clear that cell in sources.csv for better topics and summaries"
    if not is_web(feed["feed_url"]):
        return "read from a file, with no site of its own to fetch whole texts from"
    if feed["full_text"] or feed.get("find_posts"):  # the poll of a blog without a feed reads its pages
        return ""
    return "whose pages are not a blog's own; set full_text to true to fetch them from any site"


def _print_set_aside(rows: Sequence[Row], in_full: bool) -> None:
    for row in rows[: None if in_full else _FEEDS_SHOWN]:
        print(f"Set aside: {row['work']} of {row['article_id']} ({row['title'][:60]}): {row['cause']}")
    if not in_full and len(rows) > _FEEDS_SHOWN:
        print(f"Set aside: {len(rows) - _FEEDS_SHOWN} more (digest status --all)")


def print_totals(home: Home) -> None:
    totals = reading.overview(home.snapshot)
    print(
        f"{counted(totals['articles'], 'article')} from {counted(totals['companies'], 'company', 'companies')} "
        f"and {counted(totals['sources'], 'source')}, in {counted(totals['topics'], 'topic')}, "
        f"with {counted(totals['explainers'], 'explainer')}."
    )


def print_troubled(feeds: Sequence[Row], limit: int | None) -> None:
    if feeds:
        print(f"{counted(len(feeds), 'feed needs', 'feeds need')} a look:")
    for feed in feeds[:limit]:
        print(f"  {feed['name']} is {feed['status']}: {feed['cause']}\n    {feed['advice']}")
    if limit and len(feeds) > limit:
        print(f"  and {len(feeds) - limit} more: see `digest status --all`")


def print_places(home: Home) -> None:
    print(f"Site:      {home.site}  (digest serve --home {quoted(home.root)})")
    print(f"Warehouse: {home.snapshot}  (duckdb -readonly {quoted(home.snapshot)})")


def _age(seconds: float) -> str:
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return f"{counted(int(seconds // length), unit)} ago"
    return "just now"
