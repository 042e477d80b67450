"""The one resource: a run's home and, from its first step to its last, the lock and the open database."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import dagster as dg

from digest_assets.defs.instance.history import fail_orphaned_runs, mark_alive
from digest_assets.errors import DigestError
from digest_assets.home import Home
from digest_assets.pipeline.workspace import Log, Workspace, open_workspace

FORCE_TAG = "digest/force"
Context = dg.AssetExecutionContext | dg.OpExecutionContext


class Runtime:
    # The command line's progress display, which lives in the process that runs the job.
    echo: Log | None = None

    def __init__(self, home: Home) -> None:
        self.home = home
        self._held = ExitStack()
        self._workspace: Workspace | None = None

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
            fail_orphaned_runs(context.instance, self.home)
        return self._workspace

    def release(self) -> Home:
        """For slow steps, which take the lock only to read and to commit."""
        self._workspace = None
        self._held.close()
        return self.home


@dg.resource(description="The home named by DIGEST_HOME, with its lock and working database.")
def runtime_resource(context: dg.InitResourceContext) -> Iterator[Runtime]:
    runtime = Runtime(Home.locate().require())
    with mark_alive(runtime.home, context.run.run_id if context.run else "unnamed"):
        try:
            yield runtime
        finally:
            runtime.release()


def runtime_of(context: Context) -> Runtime:
    runtime: Runtime = context.resources.runtime
    return runtime


@contextmanager
def plain_failures() -> Iterator[None]:
    """Shows our own errors in the UI as their message, without a traceback to wade through."""
    try:
        yield
    except DigestError as error:
        raise dg.Failure(str(error), metadata={"error": type(error).__name__}) from None


def table_value(rows: list[dict[str, Any]]) -> dg.TableMetadataValue:
    """A table, not Markdown, so that publishers' text stays text."""
    cells = [
        {key: value if isinstance(value, int | float | None) else str(value)[:300] for key, value in row.items()}
        for row in rows
    ]
    schema = dg.TableSchema([dg.TableColumn(name) for name in (rows[0] if rows else ())])
    return dg.MetadataValue.table([dg.TableRecord(row) for row in cells], schema)


def as_metadata(report: dict[str, Any]) -> dict[str, Any]:
    return {
        key: table_value(value) if isinstance(value, list) else value for key, value in report.items() if value != []
    }
