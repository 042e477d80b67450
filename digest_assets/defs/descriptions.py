"""What the UI shows of an asset before any run: schema, column lineage, code, freshness, and whether it is off."""

import inspect
import warnings
from collections.abc import Callable
from datetime import timedelta
from typing import Any

import dagster as dg

from digest_assets.defs.graph import Graph
from digest_assets.settings import Settings
from digest_assets.warehouse.catalog import Model, models
from digest_assets.warehouse.schema import column_origins, table_columns

warnings.filterwarnings("ignore", ".*CodeReference", dg.BetaWarning)

# The schedule ticks every 15 minutes, and a tick is skipped while a long run writes.
_FRESH = dg.FreshnessPolicy.time_window(fail_window=timedelta(hours=3), warn_window=timedelta(hours=1))
_KEPT_FRESH = ("warehouse", "site")


def describe(spec: dg.AssetSpec, graph: Graph, settings: Settings) -> dg.AssetSpec:
    name = spec.key.path[-1]
    model, step = models().get(name), graph.steps.get(name)
    metadata: dict[str, Any] = {}
    code = _python_code(step.function) if step else []
    if columns := table_columns().get(name if model or not step or not step.writes else step.writes[0]):
        metadata["dagster/column_schema"] = dg.TableSchema([dg.TableColumn(*column) for column in columns])
    if model:
        code.append(dg.LocalFileCodeReference(file_path=str(model.path), line_number=1, label=model.path.name))
        metadata["dagster/column_lineage"] = _lineage(model, graph)
    metadata["dagster/code_references"] = dg.CodeReferencesMetadataValue(code_references=list(code))
    if step and (reason := step.off(settings)):
        spec = spec.replace_attributes(description=f"Switched off: {reason}. {spec.description}")
        spec = spec.merge_attributes(tags={"switched_off": ""})
    if name in _KEPT_FRESH:
        spec = spec.replace_attributes(freshness_policy=_FRESH)
    return spec.merge_attributes(metadata=metadata)


def _python_code(function: Callable[..., Any]) -> list[dg.LocalFileCodeReference]:
    """The asset, and the modules of the pipeline that it calls."""
    found = [(inspect.getfile(function), function.__code__.co_firstlineno, "the asset")]
    for called in inspect.getclosurevars(function).globals.values():
        called = getattr(called, "plan", called)
        if inspect.isfunction(called) and ".pipeline." in called.__module__:
            found.append(
                (inspect.getfile(called), called.__code__.co_firstlineno, called.__module__.rpartition(".")[2])
            )
    return [dg.LocalFileCodeReference(file_path=path, line_number=line, label=label) for path, line, label in found]


def _lineage(model: Model, graph: Graph) -> dg.TableColumnLineage:
    return dg.TableColumnLineage(
        {
            name: [
                dg.TableColumnDep(dg.AssetKey(asset), column)
                for asset, column in sorted({(graph.owners[table], column) for table, column in origins})
            ]
            for name, origins in column_origins(model).items()
            if origins
        }
    )
