"""The commands that run a Dagster job."""

import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

from digest_assets import defs
from digest_assets.cli.console import add_command, counted, positive, progress
from digest_assets.cli.reports import print_places, print_totals, print_troubled
from digest_assets.clients.alerts import deliver_waiting, report_failure
from digest_assets.errors import DigestError, FetchError, RunFailedError, UsageError
from digest_assets.home import Home, utc_now
from digest_assets.operations.homes import check_editorial, check_sources
from digest_assets.text.typed_files import suggestion
from digest_assets.warehouse import reading
from digest_assets.workspace import open_workspace

_FEEDS_SHOWN = 10


def declare(commands: Any) -> None:
    refresh_flags = add_command(commands, "refresh", refresh, "poll, deduplicate, enrich, aggregate and publish")
    refresh_flags.add_argument("--force", action="store_true", help="also poll sources that are not due")
    refresh_flags.add_argument(
        "--start-empty", action="store_true", help="where the state is missing, give up the archive"
    )
    republish_flags = add_command(
        commands, "republish", _republish, "re-file and republish what is stored, without polling"
    )
    for command in (refresh_flags, republish_flags):
        command.add_argument("--allow-unpublish", action="store_true", help="publish even if most of the site goes")
    flags = add_command(commands, "tick", tick, "do now what schedules would do at their next tick")
    flags.add_argument("schedules", metavar="SCHEDULE", nargs="+", help="such as weekly_digest, send_email or backup")
    add_command(commands, "index", index, "check and mend the site's search index")
    flags = add_command(commands, "backfill", backfill, "walk sources' archives and publish what is found")
    flags.add_argument("sources", metavar="SOURCE", nargs="*", help="ids, names or addresses (default: all)")
    flags.add_argument("--max-pages", type=positive, default=200, help="per source (default: %(default)s)")


def run_job(home: Home, job: str, tags: dict[str, str] | None = None, **ops: dict[str, Any]) -> defs.Outcome:
    from digest_assets.defs.instance import runs  # Dagster takes a second to load, which --help should not

    return runs.run_job(home, job, progress, tags, ops)


def refresh(home: Home, arguments: Namespace) -> None:
    asked = {defs.FORCE_TAG: arguments.force, defs.UNPUBLISH_TAG: arguments.allow_unpublish}
    tags = {tag: "true" for tag, is_asked in asked.items() if is_asked}
    if arguments.start_empty and not home.database.exists():
        with open_workspace(home, progress, start_empty=True):
            tags[defs.UNPUBLISH_TAG] = "true"
    with _alerting(home, defs.REFRESH):
        _publish(home, defs.REFRESH, tags)


def _republish(home: Home, arguments: Namespace) -> None:
    republish(home, arguments.allow_unpublish)


def republish(home: Home, allow_unpublish: bool = False) -> None:
    _publish(home, defs.REPUBLISH, {defs.UNPUBLISH_TAG: "true"} if allow_unpublish else {})


def tick(home: Home, arguments: Namespace) -> None:
    """For a machine without the daemon. One job's failure does not stop the others."""
    from digest_assets.defs.instance.runs import run_decision
    from digest_assets.defs.schedules import DECIDERS

    failed = []
    names = {name.removesuffix("_schedule"): name for name in DECIDERS}
    wanted = [name.removesuffix("_schedule") for name in arguments.schedules]
    if unknown := [name for name in wanted if name not in names]:
        raise UsageError(f"there is no schedule {unknown[0]!r}; {suggestion(unknown[0], names)}")
    for name in wanted:
        job, decide = DECIDERS[names[name]]
        try:
            with _alerting(home, job):
                print(f"{name}: {run_decision(home, job, decide(home, utc_now()), progress)}")
        except RunFailedError as error:
            failed.append(f"{name}: {error}")
    if failed:
        raise DigestError("\n".join(failed))


@contextmanager
def _alerting(home: Home, job: str) -> Iterator[None]:
    """No daemon may be there to report a failure, and nobody watches a command that has no terminal."""
    try:
        yield
    except (DigestError, OSError) as error:
        if not sys.stderr.isatty():
            run = (error.run_id, error.cause) if isinstance(error, RunFailedError) else (str(uuid4()), str(error))
            with _noting_webhook_trouble():
                report_failure(home, job, *run)
        raise
    with _noting_webhook_trouble():
        deliver_waiting(home)


@contextmanager
def _noting_webhook_trouble() -> Iterator[None]:
    try:
        yield
    except FetchError as error:
        progress(f"Warning: an alert is waiting, as {error}")


def index(home: Home, arguments: Namespace) -> None:
    reading.overview(home.snapshot)
    indexed = run_job(home, defs.SEARCH).reports["search_index"]["dagster/row_count"]
    print(f"The search index holds {counted(indexed, 'article')}.")


def backfill(home: Home, arguments: Namespace) -> None:
    from digest_assets.feeds.sources.admin import find_source
    from digest_assets.feeds.sources.step import sync_sources

    with open_workspace(home, progress) as workspace:
        sync_sources(workspace)
        sources = [find_source(workspace, name).source_id for name in arguments.sources]
    config = {"sources": sources, "max_pages": arguments.max_pages}
    new = run_job(home, defs.BACKFILL, backfill=config).reports["backfill"]["new"]
    print(f"Found {counted(new, 'older entry', 'older entries')}.")
    if new:
        republish(home)


def _publish(home: Home, job: str, tags: dict[str, str]) -> None:
    check_sources(home)
    check_editorial(home)
    started = time.perf_counter()
    outcome = run_job(home, job, tags)
    print(f"Done in {time.perf_counter() - started:.1f} s. {_changes(outcome.reports)}")
    for name in ("raw_feeds", "site"):
        if warning := outcome.reports.get(name, {}).get("warning"):
            print(f"Warning: {warning}" if name == "site" else warning)
    print_totals(home)
    feeds = reading.health(home.snapshot)
    print_troubled([feed for feed in feeds if feed["status"] in ("failing", "gone", "suspect")], _FEEDS_SHOWN)
    for fault in outcome.failed_checks.get("editorial_applies", ()):
        print(f"Editorial: {fault['warning']}")
    print_places(home)


def _changes(reports: dict[str, dict[str, Any]]) -> str:
    written = sum(reports[name]["written"] for name in ("site", "markdown_twins", "site_feeds"))
    new = reports["articles"]["new_since_last_run"]
    articles = counted(new, "new article") if new >= 0 else f"{counted(-new, 'article')} fewer"
    polled = f"{counted(reports['raw_feeds']['polled'], 'feed')} polled, " if "raw_feeds" in reports else ""
    return f"{polled}{articles}, {counted(written, 'file')} written."
