"""How a feature declares its assets, in the step.py of its folder. `defs` hands them to Dagster."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Generic, TypeVar

from digest_assets.home import Home
from digest_assets.parallel import parallel_map
from digest_assets.settings import Settings
from digest_assets.warehouse.catalog import models
from digest_assets.workspace import Log, Report, Workspace

Shard = TypeVar("Shard")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Sharded(Generic[Shard, Result]):
    """Work for many cores or machines. `plan` reads state and `commit` writes it; `work` sees only its shard."""

    plan: Callable[[Workspace], Iterable[Shard]]
    work: Callable[[Shard], Result]
    commit: Callable[[Workspace, Iterable[Result]], Report]

    def __call__(self, workspace: Workspace) -> Report:
        results = parallel_map(self.work, self.plan(workspace), workspace.settings.scale.processes)
        return self.commit(workspace, results)


@dataclass(frozen=True, kw_only=True)
class Asset:
    """A node of the graph. The model of the same name, if there is one, is part of it."""

    name: str
    about: str
    group: str
    reads: tuple[str, ...] = ()  # tables, models and assets
    writes: tuple[str, ...] = ()  # the tables and private models whose versions make its data version
    bookkeeping: tuple[str, ...] = ()  # tables of its own that change at every run
    polls: bool = False  # left out of a republish

    @property
    def tables(self) -> list[str]:
        return list(dict.fromkeys((self.name, *self.writes, *self.bookkeeping)))

    @property
    def models(self) -> list[str]:
        return [table for table in self.tables if table in models()]


@dataclass(frozen=True, kw_only=True)
class Step(Asset):
    """An asset of the refresh, made under the writer's lock. One with no code is just its model."""

    run: Callable[[Workspace], Report] | None = None
    # Steps with the same function here are one op. It is called in place of `run`, with those that were selected.
    together: Callable[[Workspace, Sequence[str]], dict[str, Report]] | None = None

    @property
    def has_code(self) -> bool:
        return bool(self.run or self.together)


@dataclass(frozen=True, kw_only=True)
class SlowStep(Asset):
    """An asset with a job of its own, which takes the lock only to read and to commit."""

    run: Callable[[Home, Log], Report]
    off: Callable[[Settings], str | None] = lambda _: None  # why it is switched off


@dataclass(frozen=True, kw_only=True)
class WeeklyStep(Asset):
    """An asset with a partition for each week, which `run` is given as its Monday."""

    run: Callable[[Workspace, date], Report]


def run_steps(workspace: Workspace, steps: Sequence[Step]) -> dict[str, Report]:
    """Does the work of one op, and brings the models that it reads and writes up to date."""
    workspace.marts.build(*(name for step in steps for name in step.reads))
    if steps and steps[0].together:
        reports = steps[0].together(workspace, [step.name for step in steps])
    else:
        reports = {step.name: step.run(workspace) if step.run else {} for step in steps}
    workspace.marts.build(*(name for step in steps for name in step.models))
    return reports
