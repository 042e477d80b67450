"""Runs a job from the command line, in the home's own Dagster instance, so that it shows in the UI."""

import os
import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import dagster as dg
from sqlalchemy.exc import OperationalError

from digest_assets.defs.failures import failure_cause
from digest_assets.defs.instance.connections import lasting_connections
from digest_assets.defs.instance.history import prune_runs
from digest_assets.defs.project import build_definitions
from digest_assets.defs.resources import Runtime
from digest_assets.errors import DigestError, UsageError
from digest_assets.home import Home
from digest_assets.pipeline import locks
from digest_assets.pipeline.workspace import Log
from digest_assets.settings import load_settings
from digest_assets.text.typed_files import read_yaml

DEFINITIONS = "digest_assets.definitions"
# The label under which the UI lists a job's runs.
_REPOSITORY_TAG = {".dagster/repository": f"__repository__@{DEFINITIONS}"}
_PRUNED_PER_RUN = 20


@dataclass(frozen=True)
class Outcome:
    reports: dict[str, dict[str, Any]]  # each step's metadata
    failed_checks: dict[str, list[dict[str, Any]]]  # a sample of the rows at fault


def open_instance(home: Home) -> dg.DagsterInstance:
    os.environ.update(DIGEST_HOME=str(home.root), DAGSTER_HOME=str(home.root), DAGSTER_DISABLE_TELEMETRY="1")
    typed = read_yaml(home.dagster_file).mapping() if home.dagster_file.exists() else {}
    with locks.hold(home.locks / "dagster.lock"):
        if "storage" not in typed and not (home.root / "history").exists():
            _create_history(home)
        try:
            return dg.DagsterInstance.from_config(str(home.root))
        except dg.DagsterError as error:
            raise UsageError(f"{home.dagster_file}: {error}") from None


def _create_history(home: Home) -> None:
    """By rename: Dagster never finishes setting up a database whose creation was killed."""
    draft = home.scratch / "dagster"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    (draft / "dagster.yaml").write_text("telemetry: {enabled: false}")
    with dg.DagsterInstance.from_config(str(draft)) as instance:
        _ = instance.run_storage, instance.event_log_storage, instance.schedule_storage
    for name in ("schedules", "history"):
        if not (home.root / name).exists():
            shutil.move(draft / name, home.root / name)
    shutil.rmtree(draft)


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
    settings = load_settings(home.settings_file)
    run_config = {
        "loggers": {"console": {"config": {"log_level": "CRITICAL"}}},
        "ops": {op: {"config": config} for op, config in (ops or {}).items()},
    }
    arguments: dict[str, Any] = {"run_config": run_config, "raise_on_error": False}
    Runtime.echo = echo
    try:
        with open_instance(home) as instance:
            arguments |= {"instance": instance, "tags": {**_REPOSITORY_TAG, **(tags or {})}}
            if settings.scale.executor == "celery":
                job = dg.build_reconstructable_job(__name__, job_by_name.__name__, (name,))
                events = dg.execute_job(job, **arguments).all_events
            else:
                with lasting_connections(instance):
                    events = job_by_name(name).execute_in_process(**arguments).all_events
            # Without the daemon, no schedule prunes.
            prune_runs(instance, settings.retention.run_days, _PRUNED_PER_RUN)
    except OperationalError as error:  # most often a full disk
        raise DigestError(f"Dagster's run history cannot be written: {error.orig}") from None
    finally:
        Runtime.echo = None
    if not any(event.is_job_success for event in events):
        raise DigestError(f"the run failed. {failure_cause(events)}")
    return _outcome(events)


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
