"""Turns a pipeline step into an asset, with its schema, metadata and checks."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import dagster as dg

from digest_assets.defs.runtime import Context, Runtime, as_metadata, plain_failures, runtime_of, table_value
from digest_assets.pipeline.workspace import Report, Workspace
from digest_assets.warehouse.catalog import Check, Column, checks, models

ROWS = "dagster/row_count"


@dataclass(frozen=True)
class Step:
    """An asset named after a model takes its columns, row count and preview from it."""

    name: str
    group: str
    deps: Sequence[str]
    run: Callable[[Workspace], Report]
    description: str
    model: str = ""
    columns: Sequence[Column] = ()

    @property
    def main_model(self) -> str:
        return self.model or (self.name if self.name in models() else "")

    @property
    def checks(self) -> list[Check]:
        return [check for check in checks() if check.asset == self.name]

    def definition(self) -> dict[str, Any]:
        """Arguments that `asset` and `graph_asset` share."""
        columns = self.columns or models()[self.main_model].columns
        return {
            "name": self.name,
            "group_name": self.group,
            "description": self.description,
            "metadata": schema_metadata(columns),
            "kinds": {"duckdb"} if self.main_model else {"python"},
            "check_specs": [
                dg.AssetCheckSpec(check.name, asset=self.name, description=check.description, blocking=check.blocking)
                for check in self.checks
            ],
        }

    def metadata(self, workspace: Workspace, report: Report) -> dict[str, Any]:
        if name := self.main_model:
            report = {ROWS: workspace.marts.count(name), "preview": workspace.marts.preview(name)} | report
        if ROWS in report:
            report["new_since_last_run"] = report[ROWS] - int(workspace.store.versions.get(f"rows:{self.name}", 0))
            workspace.store.set_version(f"rows:{self.name}", str(report[ROWS]))
        return as_metadata(report)

    def check_results(self, workspace: Workspace) -> Iterator[dg.AssetCheckResult]:
        for check in self.checks:
            faults = workspace.marts.faults(check)
            yield dg.AssetCheckResult(
                asset_key=self.name,
                check_name=check.name,
                passed=not faults.total,
                severity=dg.AssetCheckSeverity.ERROR if check.blocking else dg.AssetCheckSeverity.WARN,
                metadata={"rows_at_fault": faults.total}
                | ({"sample": table_value(faults.sample)} if faults.total else {}),
            )


def schema_metadata(columns: Sequence[Column]) -> dict[str, dg.TableSchema]:
    return {"dagster/column_schema": dg.TableSchema([dg.TableColumn(*column) for column in columns])}


def building(*names: str) -> Callable[[Workspace], Report]:
    """A step that is SQL alone."""

    def build(workspace: Workspace) -> Report:
        workspace.marts.build(*names)
        return {}

    return build


def run_step(context: Context, step: Step, run: Callable[[Workspace], Report]) -> tuple[Workspace, dict[str, Any]]:
    with plain_failures():
        workspace = runtime_of(context).workspace(context)
        started = time.perf_counter()
        report = run(workspace)
    if warning := report.get("warning"):
        context.log.warning(warning)
    metadata = step.metadata(workspace, report)
    metadata["seconds"] = round(time.perf_counter() - started, 2)
    if Runtime.echo:
        Runtime.echo(_progress_line(step.name, metadata))
    return workspace, metadata


def _progress_line(name: str, metadata: dict[str, Any]) -> str:
    counts = {key.replace(ROWS, "rows"): value for key, value in metadata.items() if type(value) is int and value}
    counts.pop("new_since_last_run", None)
    figures = ", ".join(f"{value:,} {key.replace('_', ' ')}" for key, value in counts.items())
    return f"  {name:<15}{metadata['seconds']:6.1f} s  {figures}".rstrip()


def local_asset(step: Step, op_tags: dict[str, str]) -> dg.AssetsDefinition:
    def materialize(context: dg.AssetExecutionContext) -> Iterator[Any]:
        workspace, metadata = run_step(context, step, step.run)
        yield dg.MaterializeResult(metadata=metadata)
        yield from step.check_results(workspace)

    define = dg.asset(deps=step.deps, required_resource_keys={"runtime"}, op_tags=op_tags, **step.definition())
    asset: dg.AssetsDefinition = define(materialize)
    return asset
