"""Questions about the asset graph, which is the only registry of what Digest makes and in which order."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import Any

import dagster as dg

from digest_assets.errors import InputError
from digest_assets.settings import Settings
from digest_assets.steps import ShardedStep
from digest_assets.warehouse.catalog import models
from digest_assets.workspace import Report, Workspace


@dataclass(frozen=True)
class Step:
    """What a Python asset does. Its compute function carries this."""

    function: Callable[..., Any]
    writes: tuple[str, ...]  # the tables, or other named versions, that make its data version
    bookkeeping: tuple[str, ...] = ()  # tables of which it is the last writer, but which change at every run
    shards: ShardedStep[Any, Any] | None = None
    polls: bool = False  # left out of a republish
    implied: bool = False  # also done by a run that selects what it feeds, but not it
    in_refresh: bool = True
    off: Callable[[Settings], str | None] = lambda _: None  # why it is switched off


def step_of(asset: dg.AssetsDefinition) -> Step:
    compute: Any = asset.op.compute_fn
    step: Step = compute.decorated_fn.step
    return step


class Graph:
    """The Python assets, and an asset for every SQL model that none of them is named after."""

    def __init__(self, assets: Iterable[dg.AssetsDefinition]) -> None:
        self.assets = {asset.key.path[-1]: asset for asset in assets}
        self.steps = {name: step_of(asset) for name, asset in self.assets.items()}
        self.models = {name: model for name, model in models().items() if name not in self.steps}
        self.owners = {name: name for name in models()}
        for name, step in self.steps.items():
            self.owners |= dict.fromkeys((*step.writes, *step.bookkeeping), name)
        parents = {name: {key.path[-1] for key in asset.dependency_keys} for name, asset in self.assets.items()}
        for name, model in self.models.items():
            tables = {table.removeprefix("marts.") for table in model.inputs}
            if unknown := tables - set(self.owners):
                raise InputError(model.path, None, f"it reads {min(unknown)}, which no asset writes")
            parents[name] = {self.owners[table] for table in tables}
        order = TopologicalSorter({name: sorted(found) for name, found in sorted(parents.items())}).static_order()
        self.parents = {name: sorted(parents[name]) for name in order}  # each asset after its parents

    def refresh(self, polling: bool = True) -> list[str]:
        return [
            name
            for name in self.parents
            if not (step := self.steps.get(name)) or (step.in_refresh and (polling or not step.polls))
        ]

    def descendants(self, ancestor: str) -> list[str]:
        found = [ancestor]
        for name, parents in self.parents.items():
            if any(parent in found for parent in parents):
                found.append(name)
        return found[1:]

    def stages(self) -> list[list[str]]:
        """The models, in batches that no Python asset has to interrupt."""
        depth: dict[str, int] = {}
        batches: dict[int, list[str]] = {}
        for name, parents in self.parents.items():
            depth[name] = max((depth[p] + (p in self.steps or name in self.steps) for p in parents), default=0)
            if name in self.models:
                batches.setdefault(depth[name], []).append(name)
        return [batches[level] for level in sorted(batches)]

    def needed_first(self, names: Iterable[str], selected: set[str]) -> list[str]:
        """The steps behind these assets that a run of only `selected` would skip, or might order after them."""
        behind = {parent for name in names for parent in self.parents[name] if parent not in selected}
        needed = []
        for name in reversed(self.parents):
            step = self.steps.get(name)
            if name in behind and (not step or step.implied or (step.in_refresh and name in selected)):
                behind.update(self.parents[name])
                needed += [name] if step else []
        return needed[::-1]

    def prepare(self, name: str, workspace: Workspace) -> None:
        workspace.marts.build(*(parent for parent in self.parents[name] if parent in self.models))

    def run(self, name: str, workspace: Workspace) -> Report:
        """Does one step of the refresh, on fresh models."""
        self.prepare(name, workspace)
        report: Report = self.steps[name].function(workspace)
        return report
