"""Assets with jobs of their own, so that they never delay a refresh."""

import warnings
from datetime import date

import dagster as dg

from digest_assets.defs.refresh_steps import FILE_COLUMNS
from digest_assets.defs.runtime import as_metadata, plain_failures, runtime_of
from digest_assets.defs.steps import schema_metadata
from digest_assets.pipeline.publish.weekly_digest import build_issue, last_full_week
from digest_assets.settings import load_settings
from digest_assets.warehouse.catalog import models

warnings.filterwarnings("ignore", ".*`backfill_policy`", dg.BetaWarning)

WEEKS = dg.WeeklyPartitionsDefinition(start_date="2026-01-05", day_offset=1)


def slow_assets(op_tags: dict[str, str]) -> list[dg.AssetsDefinition]:
    @dg.asset(
        deps=["summaries"],
        group_name="enrich",
        metadata=schema_metadata(models()["model_attempts"].columns),
        required_resource_keys={"runtime"},
        op_tags=op_tags,
    )
    def model_summaries(context: dg.AssetExecutionContext) -> dg.MaterializeResult[None]:
        """A language model's summaries of the newest articles, checked against the source. Off until one is set."""
        from digest_assets.pipeline.enrich.model_summaries import write_model_summaries

        runtime = runtime_of(context)
        with plain_failures():
            report = write_model_summaries(runtime.release(), runtime.logger(context))
        return dg.MaterializeResult(metadata=as_metadata(report))

    @dg.asset(
        deps=["site"],
        group_name="published",
        metadata=schema_metadata(FILE_COLUMNS[:1]),
        required_resource_keys={"runtime"},
        op_tags=op_tags,
    )
    def search_index(context: dg.AssetExecutionContext) -> dg.MaterializeResult[None]:
        """The site's Pagefind index, over titles and previews."""
        from digest_assets.pipeline.publish.site.search import build_search_index

        home = runtime_of(context).release()
        with plain_failures():
            indexed = build_search_index(home, load_settings(home.settings_file))
        return dg.MaterializeResult(metadata={"dagster/row_count": indexed})

    @dg.asset(
        deps=["topic_stats", "company_stats", "article_tags"],
        group_name="published",
        metadata=schema_metadata(models()["digest_articles"].columns),
        partitions_def=WEEKS,
        backfill_policy=dg.BackfillPolicy.single_run(),
        required_resource_keys={"runtime"},
        op_tags=op_tags,
    )
    def weekly_digest(context: dg.AssetExecutionContext) -> dg.MaterializeResult[None]:
        """A week's 10 to 15 best articles, frozen once sent. Materialising it mails nobody; a refresh publishes it."""
        with plain_failures():
            workspace = runtime_of(context).workspace(context)
            keyed = context.has_partition_key or context.has_partition_key_range
            weeks = map(date.fromisoformat, context.partition_keys) if keyed else [last_full_week(workspace.now)]
            reports = [build_issue(workspace, week) for week in weeks]
        return dg.MaterializeResult(metadata=as_metadata(reports[-1]))

    @dg.asset(
        deps=["articles"],
        group_name="enrich",
        metadata=schema_metadata(models()["related_articles"].columns),
        required_resource_keys={"runtime"},
        op_tags=op_tags,
    )
    def related_articles(context: dg.AssetExecutionContext) -> dg.MaterializeResult[None]:
        """Each article's nearest earlier articles by sentence embeddings. While this is off, pages relate by topic."""
        from digest_assets.pipeline.enrich.embeddings import relate_articles

        runtime = runtime_of(context)
        with plain_failures():
            return dg.MaterializeResult(metadata=relate_articles(runtime.release(), runtime.logger(context)))

    return [model_summaries, related_articles, search_index, weekly_digest]
