"""Keeps Dagster's run history true and small, and reads from it why a run failed."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import dagster as dg
from dagster._core.storage.event_log import SqlEventLogStorage, SqliteEventLogStorage
from dagster._core.storage.event_log.schema import AssetCheckExecutionsTable
from dagster_shared.error import SerializableErrorInfo

from digest_assets.errors import QUERY_INTERRUPTED
from digest_assets.files import hold, is_held
from digest_assets.home import Home

Status = dg.DagsterRunStatus
UNDER_WAY = [Status.NOT_STARTED, Status.STARTING, Status.STARTED, Status.CANCELING]
ENDED = [Status.SUCCESS, Status.FAILURE, Status.CANCELED]
# A run that has not yet marked itself alive is given this long.
START_GRACE_SECONDS = 600
INTERRUPTED = "It was interrupted."
KILLED = (
    "The run's process was killed, most often by a restart or for lack of memory. The next refresh finishes its work."
)


def _run_lock(home: Home, run_id: str) -> Path:
    return home.locks / f"run-{run_id}.lock"


@contextmanager
def mark_alive(home: Home, run_id: str) -> Iterator[None]:
    """A lock file that exists but is not held is the trace of a killed run."""
    path = _run_lock(home, run_id)
    if is_held(path):  # a step on a Celery worker, whose run holds it
        yield
        return
    draft = path.with_suffix(".new")
    with hold(draft):
        draft.replace(path)
        try:
            yield
        finally:
            path.unlink(missing_ok=True)


def fail_orphaned_runs(instance: dg.DagsterInstance, home: Home) -> None:
    """Dagster leaves a killed run STARTED for ever, where it would hold a place in the queue."""
    for record in instance.get_run_records(dg.RunsFilter(statuses=UNDER_WAY)):
        run = record.dagster_run
        path = _run_lock(home, run.run_id)
        if is_held(path):
            continue
        if not path.exists():
            events = instance.get_records_for_run(run.run_id, limit=1, ascending=False).records
            last_sign = events[0].timestamp if events else record.create_timestamp.timestamp()
            if time.time() - last_sign < START_GRACE_SECONDS:
                continue
        instance.report_run_failed(run, KILLED)
        path.unlink(missing_ok=True)


def prune_runs(instance: dg.DagsterInstance, days: int, limit: int | None = None) -> int:
    """Deletes ended runs older than `days`. Each week keeps its last one, which marks its partition as made."""
    cutoff = datetime.now(UTC) - timedelta(days=days)
    records = instance.get_run_records(dg.RunsFilter(statuses=ENDED, created_before=cutoff))
    weeks = instance.fetch_materializations(dg.AssetKey("weekly_digest"), 10_000).records if records else []
    kept = {week.partition_key: week.run_id for week in reversed(weeks)}.values()
    doomed = [record.dagster_run.run_id for record in records if record.dagster_run.run_id not in kept][:limit]
    storage = instance.event_log_storage
    for run_id in doomed:
        instance.delete_run(run_id)
        # delete_run leaves the run's check results behind, and its emptied SQLite file.
        if isinstance(storage, SqlEventLogStorage):
            with storage.index_connection() as connection:
                connection.execute(
                    AssetCheckExecutionsTable.delete().where(AssetCheckExecutionsTable.c.run_id == run_id)
                )
        if isinstance(storage, SqliteEventLogStorage):
            for suffix in ("", "-wal", "-shm"):
                Path(storage.path_for_shard(run_id) + suffix).unlink(missing_ok=True)
    return len(doomed)


def failure_cause(events: Iterable[dg.DagsterEvent]) -> str:
    """In a line. A run that failed with no error of its own was killed."""
    step = None
    for event in events:
        step = event.step_key if event.is_step_start else step
        if error := getattr(event.event_specific_data, "error", None):
            if _is_interruption(error):
                return INTERRUPTED
            while error.cause:
                error = error.cause
            message = error.message.strip().removeprefix(f"{dg.Failure.__module__}.Failure: ")
            return f"{event.step_key}: {message}" if event.step_key else str(message)
        if event.event_type == dg.DagsterEventType.RUN_CANCELED:
            return INTERRUPTED
    return f"{step}: {KILLED}" if step else KILLED


def _is_interruption(error: SerializableErrorInfo) -> bool:
    """Ctrl-C may surface as another error, raised while the first was on its way up."""
    if "Interrupt" in (error.cls_name or "") or error.message.strip() == f"RuntimeError: {QUERY_INTERRUPTED}":
        return True
    return any(_is_interruption(link) for link in (error.cause, error.context) if link)
