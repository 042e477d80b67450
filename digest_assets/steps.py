"""The shape of a step that can be spread over cores or machines."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from digest_assets.parallel import parallel_map
from digest_assets.workspace import Report, Workspace

Shard = TypeVar("Shard")
Result = TypeVar("Result")


@dataclass(frozen=True)
class ShardedStep(Generic[Shard, Result]):
    """`plan` reads state and `commit` writes it. `work` sees only its shard, so it can run anywhere."""

    plan: Callable[[Workspace], Iterable[Shard]]
    work: Callable[[Shard], Result]
    commit: Callable[[Workspace, Iterable[Result]], Report]

    def __call__(self, workspace: Workspace) -> Report:
        results = parallel_map(self.work, self.plan(workspace), workspace.settings.scale.processes)
        return self.commit(workspace, results)
