"""What analysts and readers get."""

import warnings
from datetime import date

import dagster as dg

from digest_assets.defs.graph import Step
from digest_assets.defs.reporting import as_metadata, data_version
from digest_assets.defs.resources import Runtime, plain_failures, selected_assets
from digest_assets.defs.steps import as_asset, slow_step, step
from digest_assets.home import Home
from digest_assets.newsletter.edits import store_issue_edits
from digest_assets.newsletter.step import build_issue, last_full_week
from digest_assets.search.step import publish_texts
from digest_assets.settings import load_settings
from digest_assets.warehouse.catalog import public_models
from digest_assets.warehouse.step import publish_output, publish_snapshot, record_counts
from digest_assets.workspace import Log, Report, Workspace

warnings.filterwarnings("ignore", ".*`backfill_policy`", dg.BetaWarning)

WEEKS = dg.WeeklyPartitionsDefinition(start_date="2026-01-05", day_offset=1)


@step(deps=["article_edits", "article_heads", "article_inputs", "entries", "full_texts"], writes=["texts"])
def article_texts(workspace: Workspace) -> Report:
    """data/texts: the articles' whole texts as Parquet files, and the index of `digest search`."""
    return publish_texts(workspace)


@step(deps=["entities", "topic_stats"], writes=["count_changes"], implied=True)
def count_history(workspace: Workspace) -> Report:
    """Each topic's and entity's counts, on every day that they changed."""
    return record_counts(workspace)


@step(
    deps=["article_entries", "article_heads", *(model.name for model in public_models())], writes=["snapshot_content"]
)
def warehouse(workspace: Workspace) -> Report:
    """data/warehouse.duckdb: the analysts' read-only snapshot, swapped in whole once the blocking checks pass."""
    return publish_snapshot(workspace)


@step(deps=["warehouse"], writes=["site:twins"])
def markdown_twins(workspace: Workspace) -> Report:
    """Every page as Markdown, for language models."""
    return publish_output(workspace, "twins")


@step(deps=["warehouse"], writes=["site:feeds"])
def site_feeds(workspace: Workspace) -> Report:
    """Atom feeds, OPML, sitemaps, robots.txt and llms.txt."""
    return publish_output(workspace, "feeds")


@step(deps=["warehouse", "markdown_twins", "site_feeds"], writes=["site:html"])
def site(workspace: Workspace) -> Report:
    """data/site: the static HTML site. Only pages whose inputs changed are written."""
    report = publish_output(workspace, "html")
    return report | {
        "address": dg.MetadataValue.url(workspace.settings.site.base_url),
        "path": str(workspace.home.site),
    }


@slow_step(deps=["site"])
def search_index(home: Home, log: Log) -> Report:
    """The site's Pagefind index, over titles and previews."""
    from digest_assets.site.search import build_search_index

    return {"dagster/row_count": build_search_index(home, load_settings(home.settings_file))}


@step(deps=["entries", "editorial", "entry_articles"], writes=["issue_edits"])
def issue_edits(workspace: Workspace) -> Report:
    """The editor's changes to single issues, in data/editorial/issues."""
    return store_issue_edits(workspace)


def weekly_digest(context: dg.AssetExecutionContext, runtime: Runtime) -> dg.MaterializeResult[None]:
    """A week's best articles, frozen once sent. Materialising it publishes the issue, and mails nobody."""
    with plain_failures():
        workspace = runtime.workspace(context)
        runtime.graph.prepare("weekly_digest", workspace)
        if context.has_partition_key or context.has_partition_key_range:
            for week in context.partition_keys:
                report = build_issue(workspace, date.fromisoformat(week))
                context.add_asset_metadata(as_metadata(report), partition_key=week)
        else:
            context.add_asset_metadata(as_metadata(build_issue(workspace, last_full_week(workspace.now))))
        if "site" not in selected_assets(context):
            for name in runtime.graph.descendants("weekly_digest"):
                if name in runtime.graph.steps and runtime.graph.steps[name].in_refresh:
                    runtime.graph.run(name, workspace)
    return dg.MaterializeResult(data_version=data_version(workspace, "issues", "issue_stories"))


weekly_issues = as_asset(
    weekly_digest,
    Step(weekly_digest, ("issue_stories", "issues", "issue_approvals"), in_refresh=False),
    deps=[
        *("editorial", "entries"),
        *("articles", "article_judgments", "article_links", "article_topics", "entry_articles", "filings"),
        *("article_heads", "issue_edits", "publication_articles"),
    ],
    partitions_def=WEEKS,
    backfill_policy=dg.BackfillPolicy.single_run(),
)
