"""Runs a job from the command line, in the home's own Dagster instance, so that it shows in the UI."""

import sqlite3
from collections.abc import Iterable, Mapping
from typing import Any

import dagster as dg
from sqlalchemy.exc import DatabaseError

from digest_assets.defs import Outcome
from digest_assets.defs.instance.history import INTERRUPTED, failure_cause, prune_runs
from digest_assets.defs.instance.storage import open_instance, set_aside_damaged_history
from digest_assets.defs.project import build_definitions
from digest_assets.defs.resources import Runtime
from digest_assets.errors import DigestError, RunFailedError
from digest_assets.home import Home
from digest_assets.settings import load_settings
from digest_assets.workspace import Log

DEFINITIONS = "digest_assets.definitions"
DAEMON = "dagster._daemon"
# The label under which the UI lists a job's runs.
_REPOSITORY_TAG = {".dagster/repository": f"__repository__@{DEFINITIONS}"}
_PRUNED_PER_RUN = 20


def job_by_name(name: str) -> dg.JobDefinition:
    """Celery workers rebuild the job by calling this."""
    return build_definitions(described=False).resolve_job_def(name)


def run_job(
    home: Home,
    name: str,
    echo: Log,
    tags: Mapping[str, str] | None = None,
    ops: Mapping[str, Any] | None = None,
) -> Outcome:
    """Raises DigestError, with the cause, where the run fails."""
    try:
        try:
            return _run(home, name, echo, tags or {}, ops or {})
        except (DatabaseError, sqlite3.Error, OSError, RunFailedError) as error:
            is_unrelated = isinstance(error, RunFailedError) and "sqlite3." not in error.cause
            if is_unrelated or not set_aside_damaged_history(home, echo):
                raise
        return _run(home, name, echo, tags or {}, ops or {})
    except DatabaseError as error:  # most often a full disk
        raise DigestError(f"Dagster's run history cannot be written: {error.orig}") from None


def run_decision(home: Home, name: str, decision: dg.RunRequest | dg.SkipReason, echo: Log) -> str:
    """Does what a schedule has decided, and says what that was."""
    if isinstance(decision, dg.SkipReason):
        return str(decision.skip_message)
    tags = {"dagster/partition": decision.partition_key} if decision.partition_key else {}
    run_job(home, name, echo, tags, {op: given["config"] for op, given in decision.run_config.get("ops", {}).items()})
    return "Done."


def _run(home: Home, name: str, echo: Log, tags: Mapping[str, str], ops: Mapping[str, Any]) -> Outcome:
    settings = load_settings(home.settings_file)
    run_config = {
        "loggers": {"console": {"config": {"log_level": "CRITICAL"}}},
        "ops": {op: {"config": config} for op, config in ops.items()},
    }
    arguments: dict[str, Any] = {"run_config": run_config, "raise_on_error": False}
    result: dg.JobExecutionResult | dg.ExecuteInProcessResult
    Runtime.echo = echo
    try:
        with open_instance(home) as instance:
            arguments |= {"instance": instance, "tags": {**_REPOSITORY_TAG, **tags}}
            if settings.scale.executor == "celery":
                job = dg.build_reconstructable_job(__name__, job_by_name.__name__, (name,))
                result = dg.execute_job(job, **arguments)
            else:
                result = job_by_name(name).execute_in_process(**arguments)
            # Without the daemon, no schedule prunes.
            prune_runs(instance, settings.retention.run_days, _PRUNED_PER_RUN)
    except dg.DagsterExecutionInterruptedError:
        raise KeyboardInterrupt from None
    finally:
        Runtime.echo = None
    if any(event.is_job_success for event in result.all_events):
        return _outcome(result.all_events)
    if (cause := failure_cause(result.all_events)) == INTERRUPTED:
        raise KeyboardInterrupt
    raise RunFailedError(result.run_id, cause)


def _outcome(events: Iterable[dg.DagsterEvent]) -> Outcome:
    outcome = Outcome({}, {})
    for event in events:
        if event.is_step_materialization:
            made = event.step_materialization_data.materialization
            outcome.reports[made.asset_key.path[-1]] = {key: value.value for key, value in made.metadata.items()}
        elif event.is_successful_output:
            values = {key: value.value for key, value in event.step_output_data.metadata.items()}
            outcome.reports.setdefault(str(event.step_key), values)
        elif event.event_type == dg.DagsterEventType.ASSET_CHECK_EVALUATION:
            check = event.asset_check_evaluation_data
            if isinstance(sample := check.metadata.get("sample"), dg.TableMetadataValue):
                outcome.failed_checks[check.check_name] = [dict(record.data) for record in sample.records]
    return outcome
