"""Keeps Dagster's run history true and small."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import dagster as dg
from dagster._core.storage.event_log import SqlEventLogStorage, SqliteEventLogStorage
from dagster._core.storage.event_log.schema import AssetCheckExecutionsTable

from digest_assets import files as locks
from digest_assets.home import Home

Status = dg.DagsterRunStatus
UNDER_WAY = [Status.NOT_STARTED, Status.STARTING, Status.STARTED, Status.CANCELING]
ENDED = [Status.SUCCESS, Status.FAILURE, Status.CANCELED]
# A run that has not yet marked itself alive is given this long.
START_GRACE_SECONDS = 600


def _run_lock(home: Home, run_id: str) -> Path:
    return home.locks / f"run-{run_id}.lock"


@contextmanager
def mark_alive(home: Home, run_id: str) -> Iterator[None]:
    """A lock file that exists but is not held is the trace of a killed run."""
    path = _run_lock(home, run_id)
    if locks.is_held(path):  # a step on a Celery worker, whose run holds it
        yield
        return
    draft = path.with_suffix(".new")
    with locks.hold(draft):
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
        if locks.is_held(path):
            continue
        if not path.exists():
            events = instance.get_records_for_run(run.run_id, limit=1, ascending=False).records
            last_sign = events[0].timestamp if events else record.create_timestamp.timestamp()
            if time.time() - last_sign < START_GRACE_SECONDS:
                continue
        instance.report_run_failed(run, "The run's process was killed. The next refresh finishes its work.")
        path.unlink(missing_ok=True)


def prune_runs(instance: dg.DagsterInstance, days: int, limit: int | None = None) -> int:
    """Deletes ended runs older than `days`. Weekly issues keep theirs, which mark their partitions as made."""
    cutoff = datetime.now(UTC) - timedelta(days=days)
    records = instance.get_run_records(dg.RunsFilter(statuses=ENDED, created_before=cutoff))
    doomed = [r.dagster_run.run_id for r in records if r.dagster_run.job_name != "weekly_digest_job"][:limit]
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
