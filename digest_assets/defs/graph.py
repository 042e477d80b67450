"""Finds the assets that features declare, and works out their edges from what each one reads and writes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from graphlib import CycleError, TopologicalSorter
from importlib import import_module
from pathlib import Path

from digest_assets.articles.annotators import annotator_steps
from digest_assets.errors import DigestError, InputError
from digest_assets.steps import Asset, SlowStep, Step, WeeklyStep
from digest_assets.warehouse.catalog import PACKAGE, models, public_models


class Graph:
    """The declared assets, and one for each public model that none of them is named after.

    A private model is no asset: it belongs to the step that lists it in `writes`, or else whoever reads it depends on
    what it reads.
    """

    def __init__(self, declared: Iterable[Asset]) -> None:
        self.assets: dict[str, Asset] = {
            model.name: Step(name=model.name, about=model.description, group=model.path.parent.name.lower())
            for model in public_models()
        }
        self.assets |= {asset.name: asset for asset in declared}
        # The refresh must start whether or not another job has ever run, and Dagster warns of a parent that has not.
        # So it reads such a job's tables through a virtual asset, which is named after the first of them.
        self.virtual = {
            asset.writes[0]: asset
            for asset in self.assets.values()
            if isinstance(asset, SlowStep | WeeklyStep) and asset.writes
        }
        self.owners = {table: asset.name for asset in self.assets.values() for table in asset.tables}
        self.owners |= {table: name for name, asset in self.virtual.items() for table in asset.tables}
        parents = {name: [asset.name] for name, asset in self.virtual.items()}
        for name, asset in self.assets.items():
            found = {*self.owners_of(asset.reads, name), *(o for m in asset.models for o in self._behind(m))}
            parents[name] = sorted(found - {self.owners[name]})
        try:
            order = list(TopologicalSorter(dict(sorted(parents.items()))).static_order())
        except CycleError as error:
            raise DigestError(f"assets read each other: {' > '.join(error.args[1])}") from None
        self.parents = {name: parents[name] for name in order}  # each asset after its parents
        self._ancestors: dict[str, set[str]] = {}
        for name in order:
            self._ancestors[name] = set(parents[name]).union(*map(self._ancestors.__getitem__, parents[name]))

    def owners_of(self, tables: Iterable[str], reader: str) -> Iterator[str]:
        for table in (table.removeprefix("marts.") for table in tables):
            if table in self.owners:
                yield self.owners[table]
            elif table in models():
                yield from self._behind(table)
            else:
                raise InputError(reader, None, f"it reads {table}, which no asset writes")

    def _behind(self, model: str) -> Iterator[str]:
        return self.owners_of(models()[model].inputs, str(models()[model].path))

    def refresh(self, polling: bool = True) -> list[Step]:
        assets = (self.assets.get(name) for name in self.parents)
        return [asset for asset in assets if isinstance(asset, Step) and (polling or not asset.polls)]

    def descendants(self, ancestor: str) -> list[str]:
        return [name for name in self.parents if ancestor in self._ancestors[name]]

    def ops(self, sharing: bool = True) -> dict[str, list[Step]]:
        """The refresh's assets by op. An op costs more than most models do, so models wait for one that needs them."""
        ops: dict[str, list[Step]] = {}
        waiting: list[Step] = []
        for step in self.refresh():
            if not step.has_code:
                waiting.append(step)
                continue
            if needed := [model for model in waiting if model.name in self._ancestors[step.name]]:
                ops[f"models_for_{step.name}"] = needed
                waiting = [model for model in waiting if model not in needed]
            shares = step.together if sharing or not step.run else None
            ops.setdefault(shares.__name__ if shares else step.name, []).append(step)
        return ops


@cache
def asset_graph() -> Graph:
    return Graph([*_declared(sorted(PACKAGE.rglob("step.py"))), *annotator_steps()])


def _declared(files: Sequence[Path]) -> Iterator[Asset]:
    for file in files:
        module = import_module(".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts))
        yield from (value for value in vars(module).values() if isinstance(value, Asset))
