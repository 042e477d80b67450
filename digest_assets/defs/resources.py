"""The one resource: a run's home and, from its first step to its last, the lock and the open database."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import ClassVar, Self

import dagster as dg
from pydantic import PrivateAttr

from digest_assets.defs.graph import Graph
from digest_assets.defs.instance.connections import lasting_connections
from digest_assets.defs.instance.history import fail_orphaned_runs, mark_alive
from digest_assets.errors import DigestError
from digest_assets.home import Home
from digest_assets.workspace import Log, Report, Workspace, advising_restore, open_workspace

FORCE_TAG = "digest/force"
UNPUBLISH_TAG = "digest/allow_unpublish"
Context = dg.AssetExecutionContext | dg.OpExecutionContext | dg.AssetCheckExecutionContext


class Runtime(dg.ConfigurableResource["Runtime"]):
    """The home named by DIGEST_HOME, with its lock and working database."""

    graph: dg.ResourceDependency[Graph]

    # The command line's progress display, which lives in the process that runs the job.
    echo: ClassVar[Log | None] = None

    _held: ExitStack = PrivateAttr(default_factory=ExitStack)
    _workspace: Workspace | None = PrivateAttr(None)
    _reports: dict[str, Report] = PrivateAttr(default_factory=dict)

    @contextmanager
    def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator[Self]:
        assert context.instance and context.run
        with mark_alive(self.home.require(), context.run.run_id), lasting_connections(context.instance):
            try:
                yield self
            finally:
                self.release()

    @property
    def home(self) -> Home:
        return Home.locate()

    def logger(self, context: Context) -> Log:
        def log(message: str) -> None:
            context.log.info(message)
            if Runtime.echo:
                Runtime.echo(message)

        return log

    def workspace(self, context: Context) -> Workspace:
        if self._workspace is None:
            self._workspace = self._held.enter_context(open_workspace(self.home, self.logger(context)))
            self._workspace.force = is_forced(context.run)
            self._workspace.allow_unpublish = context.run.tags.get(UNPUBLISH_TAG) == "true"
            fail_orphaned_runs(context.instance, self.home)
        return self._workspace

    def release(self) -> Home:
        """For slow steps, which take the lock only to read and to commit."""
        self._workspace = None
        self._held.close()
        return self.home

    def run_once(self, context: Context, name: str, work: Callable[[Workspace], Report] | None = None) -> Report:
        if name not in self._reports:
            workspace = self.workspace(context)
            self._reports[name] = work(workspace) if work else self.graph.run(name, workspace)
        return self._reports[name]

    def catch_up(self, context: Context, names: Iterable[str]) -> Workspace:
        """Does what these assets need and the run's selection leaves out: `sources` alone still reads sources.csv."""
        for name in self.graph.needed_first(names, selected_assets(context)):
            self.run_once(context, name)
        return self.workspace(context)


def selected_assets(context: Context) -> set[str]:
    return {key.path[-1] for key in context.job_def.asset_layer.executable_asset_keys}


def is_forced(run: dg.DagsterRun) -> bool:
    return run.tags.get(FORCE_TAG) == "true"


@contextmanager
def plain_failures() -> Iterator[None]:
    """Shows our own errors in the UI as their message, without a traceback to wade through."""
    try:
        with advising_restore(Home.locate()):
            yield
    except DigestError as error:
        raise dg.Failure(str(error), metadata={"error": type(error).__name__}) from None
