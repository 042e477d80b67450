"""The decorators of the Python assets. They add the lock, metadata and a data version to `dagster.asset`."""

import time
from collections.abc import Callable, Sequence
from typing import Any

import dagster as dg
from pydantic import Field

from digest_assets.defs.graph import Step
from digest_assets.defs.reporting import ROWS, announce, as_metadata, data_version, with_growth
from digest_assets.defs.resources import Context, Runtime, plain_failures, selected_assets
from digest_assets.home import Home
from digest_assets.operations.alerts import report_good_refresh
from digest_assets.settings import Settings, load_settings
from digest_assets.steps import ShardedStep
from digest_assets.workspace import Log, Report, Workspace

# Only Celery reads this tag: whatever opens the warehouse goes to one queue.
WAREHOUSE_QUEUE = {"dagster-celery/queue": "warehouse"}


class PollConfig(dg.Config):
    force: bool = Field(False, description="Also poll the feeds that are not due.")


def step(
    deps: Sequence[str] = (),
    writes: Sequence[str] = (),
    bookkeeping: Sequence[str] = (),
    shards: ShardedStep[Any, Any] | None = None,
    polls: bool = False,
    implied: bool = False,
    forcible: bool = False,
) -> Callable[[Callable[[Workspace], Report]], dg.AssetsDefinition]:
    """An asset of the refresh, done under the writer's lock. `Step` explains the arguments."""

    def define(function: Callable[[Workspace], Report]) -> dg.AssetsDefinition:
        def compute(context: dg.AssetExecutionContext, runtime: Runtime) -> dg.MaterializeResult[None]:
            metadata, version = materialize(context, runtime, function.__name__)
            return dg.MaterializeResult(metadata=metadata, data_version=version)

        def with_config(
            context: dg.AssetExecutionContext, config: PollConfig, runtime: Runtime
        ) -> dg.MaterializeResult[None]:
            with plain_failures():
                runtime.workspace(context).force |= config.force
            return compute(context, runtime)

        facts = Step(function, tuple(writes), tuple(bookkeeping), shards, polls, implied)
        return as_asset(with_config if forcible else compute, facts, deps)

    return define


def slow_step(
    deps: Sequence[str],
    writes: Sequence[str] = (),
    bookkeeping: Sequence[str] = (),
    off: Callable[[Settings], str | None] = lambda _: None,
) -> Callable[[Callable[[Home, Log], Report]], dg.AssetsDefinition]:
    """An asset with a job of its own, which takes the lock only for moments. `off` says why it is switched off."""

    def define(function: Callable[[Home, Log], Report]) -> dg.AssetsDefinition:
        def compute(context: dg.AssetExecutionContext, runtime: Runtime) -> dg.MaterializeResult[None]:
            with plain_failures():
                report = function(runtime.release(), runtime.logger(context))
                if reason := off(load_settings(runtime.home.settings_file)):
                    report["switched_off"] = reason
                version = data_version(runtime.workspace(context), *writes) if writes else None
            return dg.MaterializeResult(metadata=as_metadata(report), data_version=version)

        return as_asset(compute, Step(function, tuple(writes), tuple(bookkeeping), in_refresh=False, off=off), deps)

    return define


def as_asset(compute: Any, facts: Step, deps: Sequence[str], **options: Any) -> dg.AssetsDefinition:
    """Named and described by the step's function, and grouped by its module."""
    compute.step = facts
    asset: dg.AssetsDefinition = dg.asset(
        name=facts.function.__name__,
        description=" ".join((facts.function.__doc__ or "").split()),
        group_name=facts.function.__module__.rpartition(".")[2],
        deps=deps,
        kinds={"python"},
        op_tags=WAREHOUSE_QUEUE,
        **options,
    )(compute)
    return asset


def materialize(
    context: Context, runtime: Runtime, name: str, work: Callable[[Workspace], Report] | None = None
) -> tuple[dict[str, Any], dg.DataVersion]:
    writes = runtime.graph.steps[name].writes
    with plain_failures():
        workspace = runtime.catch_up(context, [name])
        started = time.perf_counter()
        report = runtime.run_once(context, name, work)
        if ROWS not in report and writes and workspace.store.has_table(writes[0]):
            report = {ROWS: workspace.store.count(writes[0])} | report
        report = with_growth(workspace, name, report)
    if warning := report.get("warning"):
        context.log.warning(warning)
    ends_a_refresh = name == "site" and "raw_feeds" in selected_assets(context)
    if ends_a_refresh and (trouble := report_good_refresh(runtime.home)):
        runtime.logger(context)(f"Warning: {trouble}")
    return as_metadata(announce(name, report, started)), data_version(workspace, *writes)
