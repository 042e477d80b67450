"""status, and the lines that end a refresh."""

from argparse import Namespace
from collections.abc import Sequence

from digest_assets.cli.console import counted, home_of, quoted
from digest_assets.home import Home, utc_now
from digest_assets.pipeline import locks
from digest_assets.pipeline.ingest.feed_health import NEEDS_A_LOOK
from digest_assets.pipeline.mail.approval import status_notice
from digest_assets.warehouse import reading
from digest_assets.warehouse.connection import Row


def status(arguments: Namespace) -> None:
    home = home_of(arguments)
    if locks.is_held(locks.writer_lock(home)):
        print("A run is under way.")
    if not home.snapshot.exists():
        print(f"No refresh has finished yet. Run: digest refresh --home {quoted(home.root)}")
        return
    built_at = reading.overview(home.snapshot)["built_at"]
    print(f"Last good refresh: {built_at:%Y-%m-%d %H:%M} UTC ({_age((utc_now() - built_at).total_seconds())})")
    print_totals(home)
    if notice := status_notice(home):
        print(notice)
    feeds = reading.health(home.snapshot)
    troubled = [feed for state in NEEDS_A_LOOK for feed in feeds if feed["status"] == state]
    print_troubled(troubled, len(troubled))
    if not troubled:
        print("No feed needs a look.")
    if teasers := [feed["name"] for feed in feeds if feed["teasers_only"] and not feed["full_text"]]:
        print(f"Only teasers (turn full_text on for better topics and summaries): {', '.join(teasers)}")
    print_places(home)


def print_totals(home: Home) -> None:
    totals = reading.overview(home.snapshot)
    print(
        f"{counted(totals['articles'], 'article')} from {counted(totals['companies'], 'company', 'companies')} "
        f"and {counted(totals['sources'], 'source')}, in {counted(totals['topics'], 'topic')}, "
        f"with {counted(totals['explainers'], 'explainer')}."
    )


def print_troubled(feeds: Sequence[Row], limit: int) -> None:
    if feeds:
        print(f"{counted(len(feeds), 'feed needs', 'feeds need')} a look:")
    for feed in feeds[:limit]:
        print(f"  {feed['name']} is {feed['status']}: {feed['cause']}\n    {feed['advice']}")
    if len(feeds) > limit:
        print(f"  and {len(feeds) - limit} more: see `digest status`")


def print_places(home: Home) -> None:
    print(f"Site:      {home.site}  (digest serve --home {quoted(home.root)})")
    print(f"Warehouse: {home.snapshot}  (duckdb -readonly {quoted(home.snapshot)})")


def _age(seconds: float) -> str:
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return f"{counted(int(seconds // length), unit)} ago"
    return "just now"
