"""What a materialisation shows: its figures, preview and data version, and a line on the terminal."""

import time
from typing import Any

import dagster as dg

from digest_assets.defs.resources import Runtime
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse.catalog import Check
from digest_assets.workspace import Report, Workspace

ROWS = "dagster/row_count"


def table_value(rows: list[dict[str, Any]]) -> dg.TableMetadataValue:
    """A table, not Markdown, so that publishers' text stays text."""
    cells = [
        {key: value if isinstance(value, int | float | None) else str(value)[:300] for key, value in row.items()}
        for row in rows
    ]
    schema = dg.TableSchema([dg.TableColumn(name) for name in (rows[0] if rows else ())])
    return dg.MetadataValue.table([dg.TableRecord(row) for row in cells], schema)


def as_metadata(report: Report) -> dict[str, Any]:
    return {
        key: table_value(value) if isinstance(value, list) else value for key, value in report.items() if value != []
    }


def with_growth(workspace: Workspace, name: str, report: Report) -> Report:
    if ROWS not in report:
        return report
    before = int(workspace.store.versions.get(f"rows:{name}", 0))
    workspace.store.set_version(f"rows:{name}", str(report[ROWS]))
    return report | {"new_since_last_run": report[ROWS] - before}


def data_version(workspace: Workspace, *tables: str) -> dg.DataVersion:
    return dg.DataVersion(short_hash(*map(workspace.marts.version, tables), length=16))


def announce(name: str, report: Report, started: float, note: str = "") -> Report:
    """Adds the time taken, and prints the counts."""
    seconds = round(time.perf_counter() - started, 2)
    if Runtime.echo:
        counts = {key.replace(ROWS, "rows"): value for key, value in report.items() if type(value) is int and value}
        counts.pop("new_since_last_run", None)
        figures = ", ".join(f"{value:,} {key.replace('_', ' ')}" for key, value in counts.items())
        Runtime.echo(f"  {name:<18}{seconds:6.1f} s  {figures or note}".rstrip())
    return report | {"seconds": seconds}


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
