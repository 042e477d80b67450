"""The jobs. Email is an op and not an asset, since materialising twice must never mail twice."""

from typing import Any

import dagster as dg

from digest_assets import defs
from digest_assets.defs.assets import WEEKS, as_metadata
from digest_assets.defs.graph import Graph
from digest_assets.defs.instance.history import prune_runs
from digest_assets.defs.resources import Runtime, plain_failures
from digest_assets.home import utc_now
from digest_assets.newsletter.step import WEEKLY_DIGEST, last_full_week, parse_week
from digest_assets.settings import load_settings

TYPED_FILES = dg.AssetCheckKey(dg.AssetKey("editorial"), "typed_files")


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

    with plain_failures():
        week = parse_week(config.week) if config.week else last_full_week(utc_now())
        context.add_output_metadata(send_issue(runtime.home, week, runtime.logger(context), config.resend_unsure))
        if WEEKS.has_partition_key(str(week)):  # its partition now shows it as frozen
            report = as_metadata(WEEKLY_DIGEST.run(runtime.workspace(context), week))
            context.log_event(dg.AssetMaterialization(WEEKLY_DIGEST.name, metadata=report, partition=str(week)))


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
    here = dg.in_process_executor
    # The sensor evaluates typed_files: a run with such a mistake fails before it gets there.
    everything, offline = (
        dg.AssetSelection.assets(*(step.name for step in graph.refresh(polling)))
        - dg.AssetSelection.checks(TYPED_FILES)
        for polling in (True, False)
    )
    after_picks = [step.name for step in graph.refresh() if step.name in graph.descendants("weekly_digest")]
    confirming = "Republishes even if that unpublishes most of the site, which any other run holds back."
    small = {
        defs.MODEL: (["model_summaries"], "Asks the language model for summaries."),
        defs.SEARCH: (["search_index"], "Mends the search index."),
        defs.WEEKLY: (["weekly_digest", *after_picks], "Picks a week's articles, and publishes the issue."),
    }
    ops = {defs.EMAIL: send_email, defs.BACKFILL: backfill, defs.PRUNE: prune_history, defs.BACKUP: backup}
    return [
        dg.define_asset_job(defs.REFRESH, everything, description="Polls, deduplicates, enriches and publishes."),
        dg.define_asset_job(defs.REPUBLISH, offline, description="Republishes what is stored, without polling."),
        dg.define_asset_job(defs.CONFIRM, offline, description=confirming, run_tags={defs.UNPUBLISH_TAG: "true"}),
        *(dg.define_asset_job(job, keys, description=about, executor_def=here) for job, (keys, about) in small.items()),
        *(
            dg.GraphDefinition(job, description=op.description, node_defs=[op]).to_job(executor_def=here)
            for job, op in ops.items()
        ),
    ]
