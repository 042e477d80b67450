"""An asset for every SQL model, and an asset check for every SQL check."""

import textwrap
import time
from collections.abc import Callable, Iterator
from typing import Any

import dagster as dg

from digest_assets.defs.graph import Graph
from digest_assets.defs.reporting import (
    ROWS,
    announce,
    as_metadata,
    check_result,
    check_spec,
    data_version,
    with_growth,
)
from digest_assets.defs.resources import Runtime, plain_failures
from digest_assets.defs.steps import WAREHOUSE_QUEUE
from digest_assets.feeds.entries.step import assess_feeds
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse.catalog import Check, Model, checks, models
from digest_assets.workspace import Report, Workspace

_MORE_TO_SAY: dict[str, Callable[[Workspace], Report]] = {
    "feed_health": assess_feeds,
    "articles": lambda workspace: {"unpublished": workspace.marts.count("unpublished_articles")},
}


def model_assets(graph: Graph) -> list[dg.AssetsDefinition]:
    """A few ops hold them all, since an op costs more than most models do."""
    return [_stage(f"sql_models_{number}", names, graph) for number, names in enumerate(graph.stages(), start=1)]


def step_checks(graph: Graph) -> list[dg.AssetChecksDefinition]:
    """The checks of Python assets, as ops of their own so that they can run alone."""
    return [_lone_check(check) for check in checks() if check.asset not in graph.models]


def _stage(op_name: str, names: list[str], graph: Graph) -> dg.AssetsDefinition:
    own_checks = [check for check in checks() if check.asset in names]

    @dg.multi_asset(
        name=op_name,
        specs=[_spec(graph.models[name], graph.parents[name]) for name in names],
        check_specs=[check_spec(check) for check in own_checks],
        can_subset=True,
        op_tags=WAREHOUSE_QUEUE,
    )
    def build(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        chosen = [graph.models[name] for name in names if dg.AssetKey(name) in context.selected_asset_keys]
        wanted_checks = {key.name for key in context.selected_asset_check_keys}
        with plain_failures():
            workspace = runtime.catch_up(context, [model.name for model in chosen])
            results = _build(context, workspace, chosen)
            verdicts = [check_result(workspace, check) for check in own_checks if check.name in wanted_checks]
        yield from [*results, *verdicts]

    return build


def _spec(model: Model, parents: list[str]) -> dg.AssetSpec:
    return dg.AssetSpec(
        model.name,
        deps=parents,
        description=model.description,
        group_name=model.path.parent.name.lower(),
        code_version=short_hash(model.select),
        kinds={"duckdb", "sql"},
        skippable=True,
    )


def _build(context: dg.AssetExecutionContext, workspace: Workspace, chosen: list[Model]) -> list[Any]:
    started = time.perf_counter()
    results: list[Any] = []
    changed = []
    latest = context.instance.get_latest_materialization_events([dg.AssetKey(model.name) for model in chosen])
    with workspace.store.transaction():
        workspace.marts.build(*(model.name for model in chosen))
        for model in chosen:
            version = data_version(workspace, f"marts.{model.name}")
            event = latest.get(dg.AssetKey(model.name))
            last = event and event.asset_materialization
            if last and (last.tags or {}).get("dagster/data_version") == version.value:
                # Counting and sorting again would cost an idle refresh more than all else.
                kept = {key: last.metadata[key] for key in (ROWS, "preview") if key in last.metadata}
                report = kept | ({ROWS: kept[ROWS].value} if ROWS in kept else {})
            else:
                report = _describe(workspace, model)
                changed.append(model.name)
            report = with_growth(workspace, model.name, report) if model.is_public else report
            report |= _MORE_TO_SAY[model.name](workspace) if model.name in _MORE_TO_SAY else {}
            results.append(
                dg.MaterializeResult(asset_key=model.name, metadata=as_metadata(report), data_version=version)
            )
    if public := [name for name in changed if models()[name].is_public]:
        announce("SQL models", {}, started, textwrap.shorten(", ".join(public), 70, placeholder=" …"))
    return results


def _describe(workspace: Workspace, model: Model) -> Report:
    if model.is_public and model.in_marts:
        return {ROWS: workspace.marts.count(model.name), "preview": workspace.marts.preview(model.name)}
    return {} if model.is_view else {ROWS: workspace.marts.count(model.name)}


def _lone_check(check: Check) -> dg.AssetChecksDefinition:
    @dg.asset_check(
        asset=check.asset,
        name=check.name,
        description=check.description,
        blocking=check.blocking,
        op_tags=WAREHOUSE_QUEUE,
    )
    def evaluate(context: dg.AssetCheckExecutionContext, runtime: Runtime) -> dg.AssetCheckResult:
        with plain_failures():
            return check_result(runtime.workspace(context), check)

    return evaluate
