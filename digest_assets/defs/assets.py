"""Hands the graph's assets to Dagster, with their checks, their data versions and what a materialisation shows."""

import textwrap
import time
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import dagster as dg
from pydantic import Field

from digest_assets.clients.alerts import report_good_refresh
from digest_assets.defs.graph import Graph
from digest_assets.defs.resources import Context, Runtime, plain_failures
from digest_assets.newsletter.step import last_full_week, parse_week
from digest_assets.settings import load_settings
from digest_assets.steps import Asset, SlowStep, Step, WeeklyStep, run_steps
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse.catalog import Check, checks, models
from digest_assets.workspace import Log, Report, Workspace

warnings.filterwarnings("ignore", ".*`backfill_policy`", dg.BetaWarning)
warnings.filterwarnings("ignore", "Virtual assets", dg.PreviewWarning)

ROWS = "dagster/row_count"
WEEKS = dg.WeeklyPartitionsDefinition(start_date="2026-01-05", day_offset=1)
# Only Celery reads this tag: whatever opens the warehouse goes to one queue.
WAREHOUSE_QUEUE = {"dagster-celery/queue": "warehouse"}


class PollConfig(dg.Config):
    force: bool = Field(False, description="Also poll the feeds that are not due.")


def spec_of(asset: Asset, parents: Sequence[str]) -> dg.AssetSpec:
    model, is_sql = models().get(asset.name), isinstance(asset, Step) and not asset.has_code
    return dg.AssetSpec(
        asset.name,
        deps=parents,
        description=asset.about,
        group_name=asset.group,
        code_version=short_hash(model.select) if model else None,
        kinds={"sql" if is_sql else "python", *(["duckdb"] if model else [])},
        skippable=isinstance(asset, Step),
    )


def refresh_op(name: str, steps: Sequence[Step], graph: Graph) -> dg.AssetsDefinition:
    own_checks = [check for check in checks() if check.asset in {step.name for step in steps}]

    def make(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        chosen = [step for step in steps if dg.AssetKey(step.name) in context.selected_asset_keys]
        wanted = {key.name for key in context.selected_asset_check_keys}
        with plain_failures():
            workspace, started = runtime.workspace(context), time.perf_counter()
            results = results_of(context, runtime, chosen, run_steps(workspace, chosen), started)
            verdicts = [check_result(workspace, check) for check in own_checks if check.name in wanted]
        yield from [*results, *verdicts]

    def poll(context: dg.AssetExecutionContext, config: PollConfig, runtime: Runtime) -> Iterator[Any]:
        with plain_failures():
            runtime.workspace(context).force |= config.force
        yield from make(context, runtime)

    return dg.multi_asset(
        name=name,
        specs=[spec_of(step, graph.parents[step.name]) for step in steps],
        check_specs=[check_spec(check) for check in own_checks],
        can_subset=True,
        op_tags=WAREHOUSE_QUEUE,
    )(poll if name == "raw_feeds" else make)


def other_assets(graph: Graph) -> Iterator[dg.AssetsDefinition | dg.AssetSpec]:
    """Those outside the refresh."""
    for name, writer in graph.virtual.items():
        about = f"What {writer.name} has stored. The next refresh publishes it."
        yield dg.AssetSpec(name, deps=[writer.name], description=about, group_name=writer.group, is_virtual=True)
    for name, asset in graph.assets.items():
        if isinstance(asset, SlowStep):
            yield _slow_op(asset, graph)
        elif isinstance(asset, WeeklyStep):
            # It has no version, or Dagster would call every finished week unsynced at each new post.
            about = "The articles of one week, as they stand when its issue is picked."
            yield dg.AssetSpec("week_articles", deps=graph.parents[name], description=about, group_name=asset.group)
            yield _weekly_op(asset, ["week_articles"])


def _slow_op(step: SlowStep, graph: Graph) -> dg.AssetsDefinition:
    @dg.multi_asset(name=step.name, specs=[spec_of(step, graph.parents[step.name])], op_tags=WAREHOUSE_QUEUE)
    def make(context: dg.AssetExecutionContext, runtime: Runtime) -> dg.MaterializeResult[None]:
        with plain_failures():
            report = step.run(runtime.release(), runtime.logger(context))
            if reason := step.off(load_settings(runtime.home.settings_file)):
                report["switched_off"] = reason
            version = _data_version(runtime.workspace(context), step) if step.writes else None
        return dg.MaterializeResult(metadata=as_metadata(report), data_version=version)

    return make


def _weekly_op(step: WeeklyStep, parents: Sequence[str]) -> dg.AssetsDefinition:
    @dg.multi_asset(
        name=step.name,
        specs=[spec_of(step, parents)],
        partitions_def=WEEKS,
        backfill_policy=dg.BackfillPolicy.single_run(),
        op_tags=WAREHOUSE_QUEUE | {"dagster/priority": "-1"},  # in a run of everything, after the week's articles
    )
    def make(context: dg.AssetExecutionContext, runtime: Runtime) -> dg.MaterializeResult[None]:
        with plain_failures():
            workspace = runtime.workspace(context)
            if context.has_partition_key or context.has_partition_key_range:
                for week in context.partition_keys:
                    context.add_asset_metadata(as_metadata(step.run(workspace, parse_week(week))), partition_key=week)
            else:
                context.add_asset_metadata(as_metadata(step.run(workspace, last_full_week(workspace.now))))
        return dg.MaterializeResult(data_version=_data_version(workspace, step))

    return make


def results_of(
    context: Context, runtime: Runtime, steps: Sequence[Step], reports: dict[str, Report], started: float
) -> list[dg.MaterializeResult[None]]:
    workspace, changed = runtime.workspace(context), []
    results: list[dg.MaterializeResult[None]] = []
    latest = context.instance.get_latest_materialization_events([dg.AssetKey(step.name) for step in steps])
    with workspace.store.transaction():
        for step in steps:
            version, event = _data_version(workspace, step), latest.get(dg.AssetKey(step.name))
            last = event and event.asset_materialization
            if last and (last.tags or {}).get("dagster/data_version") == version.value:
                # Counting and sorting again would cost an idle refresh more than all else.
                contents = {key: last.metadata[key] for key in (ROWS, "preview") if key in last.metadata}
                contents |= {ROWS: contents[ROWS].value} if ROWS in contents else {}
            else:
                contents = _contents(workspace, step)
                changed.append(step.name)
            report = _with_growth(workspace, step.name, contents | reports[step.name])
            if warning := report.get("warning"):
                context.log.warning(warning)
            metadata = as_metadata(report | {"seconds": round(time.perf_counter() - started, 2)})
            results.append(dg.MaterializeResult(asset_key=step.name, metadata=metadata, data_version=version))
    if Runtime.echo and steps:
        _announce(Runtime.echo, steps, reports, changed, time.perf_counter() - started)
    if "site" in reports and _has_polled(context) and (trouble := report_good_refresh(runtime.home)):
        runtime.logger(context)(f"Warning: {trouble}")
    return results


def _has_polled(context: Context) -> bool:
    last_poll = context.instance.get_latest_materialization_event(dg.AssetKey("raw_feeds"))
    return bool(last_poll and last_poll.run_id == context.run.run_id)


def _data_version(workspace: Workspace, asset: Asset) -> dg.DataVersion:
    tables = (f"marts.{table}" if table in asset.models else table for table in (asset.name, *asset.writes))
    return dg.DataVersion(short_hash(*map(workspace.marts.version, tables), length=16))


def _contents(workspace: Workspace, step: Step) -> Report:
    if model := models().get(step.name):
        preview = _table(workspace.marts.preview(model.name), [column.name for column in model.columns])
        return {ROWS: workspace.marts.count(model.name), "preview": preview}
    return {ROWS: workspace.store.count(step.writes[0])} if workspace.store.has_table(step.writes[0]) else {}


def _with_growth(workspace: Workspace, name: str, report: Report) -> Report:
    if ROWS not in report:
        return report
    before = int(workspace.store.versions.get(f"rows:{name}", 0))
    workspace.store.set_version(f"rows:{name}", str(report[ROWS]))
    return report | {"new_since_last_run": report[ROWS] - before}


def _announce(echo: Log, steps: Sequence[Step], reports: dict[str, Report], changed: list[str], seconds: float) -> None:
    """One line for each op: the counts that its steps report, or else the tables that changed."""
    counts = Counter[str]()
    for report in reports.values():
        counts |= Counter({key: value for key, value in report.items() if type(value) is int and key != ROWS})
    figures = ", ".join(f"{value:,} {key.replace('_', ' ')}" for key, value in counts.items())
    if figures or changed:
        name = steps[0].together.__name__ if steps[0].together else steps[0].name if steps[0].run else "SQL models"
        note = figures or textwrap.shorten(", ".join(each for each in changed if each != name), 70, placeholder=" …")
        echo(f"  {name:<18}{seconds:6.1f} s  {note}".rstrip())


def _table(rows: list[dict[str, Any]], columns: Sequence[str] = ()) -> dg.TableMetadataValue:
    """A table, not Markdown, so that publishers' text stays text."""
    cells = [
        {key: value if isinstance(value, int | float | None) else str(value)[:300] for key, value in row.items()}
        for row in rows
    ]
    schema = dg.TableSchema([dg.TableColumn(name) for name in (rows[0] if rows else columns)])
    return dg.MetadataValue.table([dg.TableRecord(row) for row in cells], schema)


def as_metadata(report: Report) -> dict[str, Any]:
    values = {key: _table(value) if isinstance(value, list) else value for key, value in report.items() if value != []}
    return values | ({"address": dg.MetadataValue.url(report["address"])} if "address" in report else {})


def check_spec(check: Check) -> dg.AssetCheckSpec:
    return dg.AssetCheckSpec(check.name, asset=check.asset, description=check.description, blocking=check.blocking)


def check_result(workspace: Workspace, check: Check) -> dg.AssetCheckResult:
    faults = workspace.marts.faults(check)
    return dg.AssetCheckResult(
        asset_key=check.asset,
        check_name=check.name,
        passed=not faults.total,
        severity=dg.AssetCheckSeverity.ERROR if check.blocking else dg.AssetCheckSeverity.WARN,
        metadata=as_metadata({"rows_at_fault": faults.total, "sample": faults.sample}),
    )
