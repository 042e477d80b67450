"""What the UI shows of an asset before any run: schema, column lineage, code, freshness, and whether it is off."""

import inspect
import warnings
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

import dagster as dg

from digest_assets.articles.annotators import Annotator
from digest_assets.defs.graph import Graph
from digest_assets.settings import Settings
from digest_assets.steps import Asset, Sharded, SlowStep
from digest_assets.warehouse.catalog import models
from digest_assets.warehouse.schema import column_origins, table_columns

warnings.filterwarnings("ignore", ".*CodeReference", dg.BetaWarning)

# The schedule ticks every 15 minutes, and a tick is skipped while a long run writes.
_FRESH = dg.FreshnessPolicy.time_window(fail_window=timedelta(hours=3), warn_window=timedelta(hours=1))
_KEPT_FRESH = ("warehouse", "site")


def describe(spec: dg.AssetSpec, graph: Graph, settings: Settings) -> dg.AssetSpec:
    name = spec.key.path[-1]
    if not (asset := graph.assets.get(name) or graph.virtual.get(name)):
        return spec
    tables = [table for table in asset.tables if table in table_columns()]
    metadata: dict[str, Any] = {"dagster/code_references": dg.CodeReferencesMetadataValue(code_references=_code(asset))}
    if tables:
        metadata["dagster/column_schema"] = dg.TableSchema(
            [
                dg.TableColumn(_shown(asset, table, column.name), column.type, column.description)
                for table in tables
                for column in table_columns()[table]
            ]
        )
    if name in models():
        lineage = {
            column: sorted({dep for origin in origins for dep in _parent_columns(graph, name, *origin)})
            for column, origins in column_origins(models()[name]).items()
        }
        metadata["dagster/column_lineage"] = dg.TableColumnLineage(
            {column: [dg.TableColumnDep(*dep) for dep in deps] for column, deps in lineage.items() if deps}
        )
    if isinstance(asset, SlowStep) and name == asset.name and (reason := asset.off(settings)):
        spec = spec.replace_attributes(description=f"Switched off: {reason}. {spec.description}")
        spec = spec.merge_attributes(tags={"switched_off": ""})
    if name in _KEPT_FRESH:
        spec = spec.replace_attributes(freshness_policy=_FRESH)
    return spec.merge_attributes(metadata=metadata)


def _shown(asset: Asset, table: str, column: str) -> str:
    """An asset lists the columns of all its tables. Those of any but the first go by their table's name too."""
    first = next(each for each in asset.tables if each in table_columns())
    return column if table == first else f"{table.removeprefix('annotations.')}.{column}"


def _parent_columns(graph: Graph, child: str, table: str, column: str) -> Iterator[tuple[str, str]]:
    """Follows a column back, through private models, to the assets that hold what it was made from."""
    if (owner := graph.owners.get(table)) in graph.parents[child]:
        assert owner
        yield owner, _shown(graph.virtual.get(owner) or graph.assets[owner], table, column)
    elif table in models():
        for origin in column_origins(models()[table]).get(column, ()):
            yield from _parent_columns(graph, child, *origin)


def _code(asset: Asset) -> list[Any]:
    run = getattr(asset, "together", None) or getattr(asset, "run", None)
    python = Annotator.known.get(asset.name) or (run.commit if isinstance(run, Sharded) else run)
    places = [(inspect.getfile(python), inspect.getsourcelines(python)[1], "step.py")] if python else []
    places += [(str(models()[name].path), 1, f"{name}.sql") for name in asset.models]
    return [dg.LocalFileCodeReference(file_path=path, line_number=line, label=label) for path, line, label in places]
