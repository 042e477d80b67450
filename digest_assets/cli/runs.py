"""The commands that run a Dagster job."""

import time
from argparse import Namespace
from typing import Any

from digest_assets.cli.console import counted, home_of, progress
from digest_assets.cli.reports import print_places, print_totals, print_troubled
from digest_assets.defs import jobs
from digest_assets.defs.instance.runs import run_job
from digest_assets.defs.resources import FORCE_TAG
from digest_assets.home import Home
from digest_assets.pipeline.admin.homes import check_editorial, check_sources
from digest_assets.pipeline.workspace import open_workspace
from digest_assets.warehouse import reading

_FEEDS_SHOWN = 10


def refresh(arguments: Namespace) -> None:
    _publish(home_of(arguments), jobs.REFRESH, {FORCE_TAG: "true"} if arguments.force else {})


def republish(arguments: Namespace) -> None:
    _publish(home_of(arguments), jobs.REPUBLISH, {})


def index(arguments: Namespace) -> None:
    home = home_of(arguments)
    reading.overview(home.snapshot)
    indexed = run_job(home, jobs.SEARCH, progress).reports["search_index"]["dagster/row_count"]
    print(f"The search index holds {counted(indexed, 'article')}.")


def relate(arguments: Namespace) -> None:
    report = run_job(home_of(arguments), jobs.RELATED, progress).reports["related_articles"]
    print(report.get("note") or f"Embedded {counted(report['embedded'], 'article')}.")
    republish(arguments)


def backfill(arguments: Namespace) -> None:
    from digest_assets.pipeline.admin.source_admin import find_source
    from digest_assets.pipeline.ingest.listed_sources import sync_sources

    home = home_of(arguments)
    with open_workspace(home, progress) as workspace:
        sync_sources(workspace)
        sources = [find_source(workspace, name).source_id for name in arguments.sources]
    config = {"sources": sources, "max_pages": arguments.max_pages}
    new = run_job(home, jobs.BACKFILL, progress, ops={"backfill": config}).reports["backfill"]["new"]
    print(f"Found {counted(new, 'older entry', 'older entries')}.")
    if new:
        republish(arguments)


def _publish(home: Home, job: str, tags: dict[str, str]) -> None:
    check_sources(home)
    check_editorial(home)
    started = time.perf_counter()
    outcome = run_job(home, job, progress, tags)
    print(f"Done in {time.perf_counter() - started:.1f} s. {_changes(outcome.reports)}")
    if warning := outcome.reports.get("raw_feeds", {}).get("warning"):
        print(warning)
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
