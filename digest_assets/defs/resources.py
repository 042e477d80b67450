"""The one resource: a run's home and, from its first step to its last, the lock and the open database."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import ClassVar, Self

import dagster as dg
from pydantic import PrivateAttr

from digest_assets.defs import FORCE_TAG, UNPUBLISH_TAG
from digest_assets.defs.instance.history import fail_orphaned_runs, mark_alive
from digest_assets.errors import DigestError
from digest_assets.home import Home
from digest_assets.workspace import Log, Workspace, advising_restore, open_workspace

Context = dg.AssetExecutionContext | dg.OpExecutionContext | dg.AssetCheckExecutionContext


class Runtime(dg.ConfigurableResource["Runtime"]):
    """The home named by DIGEST_HOME, with its lock and working database."""

    # The command line's progress display, which lives in the process that runs the job.
    echo: ClassVar[Log | None] = None

    _held: ExitStack = PrivateAttr(default_factory=ExitStack)
    _workspace: Workspace | None = PrivateAttr(None)

    @contextmanager
    def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator[Self]:
        assert context.instance and context.run
        with mark_alive(self.home.require(), context.run.run_id):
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
            self._workspace.force = context.run.tags.get(FORCE_TAG) == "true"
            self._workspace.allow_unpublish = context.run.tags.get(UNPUBLISH_TAG) == "true"
            fail_orphaned_runs(context.instance, self.home)
        return self._workspace

    def release(self) -> Home:
        """For slow steps, which take the lock only to read and to commit."""
        self._workspace = None
        self._held.close()
        return self.home


@contextmanager
def plain_failures() -> Iterator[None]:
    """Shows our own errors in the UI as their message, without a traceback to wade through."""
    try:
        with advising_restore(Home.locate()):
            yield
    except DigestError as error:
        raise dg.Failure(str(error), metadata={"error": type(error).__name__}) from None
