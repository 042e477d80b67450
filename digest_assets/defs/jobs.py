"""The jobs. Email is an op and not an asset, since materialising twice must never mail twice."""

from datetime import date
from typing import Any

import dagster as dg

from digest_assets.defs.graph import Graph
from digest_assets.defs.instance.history import prune_runs
from digest_assets.defs.reporting import as_metadata
from digest_assets.defs.resources import UNPUBLISH_TAG, Runtime, plain_failures
from digest_assets.defs.typed_files import typed_files
from digest_assets.home import utc_now
from digest_assets.newsletter.step import last_full_week, monday_of
from digest_assets.settings import load_settings

REFRESH, REPUBLISH = "refresh_job", "republish_job"
MODEL, SEARCH, WEEKLY = "model_summaries_job", "search_index_job", "weekly_digest_job"
RELATED, BACKUP, CONFIRM = "related_articles_job", "backup_job", "confirm_unpublish_job"
EMAIL, BACKFILL, PRUNE = "send_email_job", "backfill_job", "prune_history_job"


class SendConfig(dg.Config):
    week: str = ""  # any day of it; blank for the last full week
    resend_unsure: bool = False


class BackfillConfig(dg.Config):
    sources: list[str] = []  # noqa: RUF012 (pydantic copies defaults)
    max_pages: int = 200


@dg.op
def send_email(context: dg.OpExecutionContext, config: SendConfig, runtime: Runtime) -> None:
    """Mails an issue to those whom its ledger does not list yet."""
    from digest_assets.newsletter.sending import send_issue

    week = monday_of(date.fromisoformat(config.week)) if config.week else last_full_week(utc_now())
    with plain_failures():
        context.add_output_metadata(send_issue(runtime.home, week, runtime.logger(context), config.resend_unsure))


@dg.op
def backfill(context: dg.OpExecutionContext, config: BackfillConfig, runtime: Runtime) -> None:
    """Walks the archives of the named sources, or of all. The next refresh publishes what it finds."""
    from digest_assets.feeds.entries.backfill import backfill_sources

    with plain_failures():
        report = backfill_sources(runtime.home, config.sources, config.max_pages, runtime.logger(context))
    context.add_output_metadata(as_metadata(report))


@dg.op
def prune_history(context: dg.OpExecutionContext, runtime: Runtime) -> None:
    """Deletes runs older than retention.run_days."""
    with plain_failures():
        days = load_settings(runtime.home.settings_file).retention.run_days
    context.add_output_metadata({"runs_deleted": prune_runs(context.instance, days)})


@dg.op
def backup(context: dg.OpExecutionContext, runtime: Runtime) -> None:
    """Packs the typed files and the state into backups/, and deletes those beyond retention.backups."""
    from digest_assets.operations.backup import back_up_in_rotation

    with plain_failures():
        archive, files = back_up_in_rotation(runtime.home, runtime.logger(context))
    context.add_output_metadata({"path": str(archive), "files": files})


def all_jobs(graph: Graph) -> list[Any]:
    """Refreshing and republishing use the project's executor; the small jobs always run in one process."""
    here: dict[str, Any] = {"executor_def": dg.in_process_executor}
    # The sensor evaluates typed_files: a run with such a mistake fails before it gets there.
    everything, offline = (
        dg.AssetSelection.assets(*graph.refresh(polling)) - dg.AssetSelection.checks(typed_files)
        for polling in (True, False)
    )
    weekly = ["weekly_digest", *(name for name in graph.descendants("weekly_digest") if name in graph.refresh())]

    @dg.job(name=EMAIL, description=send_email.description, **here)
    def send_email_job() -> None:
        send_email()

    @dg.job(name=BACKFILL, description=backfill.description, **here)
    def backfill_job() -> None:
        backfill()

    @dg.job(name=PRUNE, description=prune_history.description, **here)
    def prune_history_job() -> None:
        prune_history()

    @dg.job(name=BACKUP, description=backup.description, **here)
    def backup_job() -> None:
        backup()

    return [
        dg.define_asset_job(
            REFRESH, everything, description="Polls, deduplicates, enriches, aggregates and publishes."
        ),
        dg.define_asset_job(
            REPUBLISH, offline, description="Re-files and republishes what is stored, without polling."
        ),
        dg.define_asset_job(
            CONFIRM,
            offline,
            description="Republishes even if that unpublishes most of the site, which any other run holds back.",
            run_tags={UNPUBLISH_TAG: "true"},
        ),
        dg.define_asset_job(MODEL, ["model_summaries"], description="Asks the language model for summaries.", **here),
        dg.define_asset_job(RELATED, ["related_articles"], description="Relates articles by embeddings.", **here),
        dg.define_asset_job(SEARCH, ["search_index"], description="Rebuilds the search index.", **here),
        dg.define_asset_job(WEEKLY, weekly, description="Picks a week's articles, and publishes the issue.", **here),
        send_email_job,
        backfill_job,
        prune_history_job,
        backup_job,
    ]
