"""Sensors, all on by default: they check and publish what is typed, and report failed runs."""

import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path

import dagster as dg

from digest_assets import defs
from digest_assets.clients.alerts import deliver_waiting, report_failure
from digest_assets.defs.assets import WAREHOUSE_QUEUE
from digest_assets.defs.instance.history import failure_cause
from digest_assets.errors import DigestError, FetchError
from digest_assets.home import Home
from digest_assets.operations.homes import check_editorial, check_sources

INTERVAL_SECONDS = 15
ON = dg.DefaultSensorStatus.RUNNING
Decision = dg.RunRequest | dg.SkipReason


def editors_files(home: Home) -> list[Path]:
    typed = sorted(path for path in home.editorial.rglob("[!.~]*") if path.suffix.lower() in (".yaml", ".yml", ".md"))
    return [home.topics_file, home.settings_file, *typed, *sorted(home.theme.rglob("[!.~]*"))]


def fingerprint(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"\0".join(bytes(file) + file.read_bytes() for file in files if file.is_file())).hexdigest()


def _mistake(home: Home) -> dict[str, str]:
    try:
        check_sources(home)
        check_editorial(home)
    except (DigestError, OSError) as error:
        return {"mistake": str(error)}
    return {}


@dg.asset_check(asset="editorial", op_tags=WAREHOUSE_QUEUE)
def typed_files() -> dg.AssetCheckResult:
    """The settings, the list of sources, the taxonomy and the editor's files can all be read."""
    mistake = _mistake(Home.locate())
    return dg.AssetCheckResult(passed=not mistake, description=mistake.get("mistake"), metadata=mistake)


@dg.sensor(minimum_interval_seconds=INTERVAL_SECONDS, default_status=ON)
def typed_files_sensor(context: dg.SensorEvaluationContext) -> dg.SensorResult:
    """Evaluates the typed_files check whenever one of those files is saved. It needs no run, which a mistake fails."""
    home = Home.locate()
    if (cursor := fingerprint([home.sources_file, *editors_files(home)])) == context.cursor:
        return dg.SensorResult(skip_reason="Nothing changed.")
    mistake, key = _mistake(home), typed_files.check_key
    evaluation = dg.AssetCheckEvaluation(
        key.asset_key, key.name, passed=not mistake, metadata=mistake, description=mistake.get("mistake")
    )
    return dg.SensorResult(asset_events=[evaluation], cursor=cursor)


@dg.sensor(job_name=defs.REFRESH, minimum_interval_seconds=INTERVAL_SECONDS, default_status=ON)
def sources_sensor(context: dg.SensorEvaluationContext) -> Decision:
    """Refreshes when sources.csv changes, which polls a newly added source at once."""
    home = Home.locate()
    return _on_change(context, home, [home.sources_file], check_sources)


@dg.sensor(job_name=defs.REPUBLISH, minimum_interval_seconds=INTERVAL_SECONDS, default_status=ON)
def editorial_sensor(context: dg.SensorEvaluationContext) -> Decision:
    """Re-files and republishes, without polling, when the taxonomy, an editorial file or the settings change."""
    home = Home.locate()
    if not home.snapshot.exists():
        return dg.SkipReason("Nothing is published yet.")
    return _on_change(context, home, editors_files(home), check_editorial)


def _on_change(
    context: dg.SensorEvaluationContext, home: Home, files: list[Path], check: Callable[[Home], None]
) -> Decision:
    """By cursor, not by run key, which would ignore an edit that is undone."""
    try:
        files = [file for file in files if file.exists()]
        digest = fingerprint(files)
        if digest == context.cursor:
            return dg.SkipReason("Nothing changed.")
        check(home)
        published = home.snapshot.stat().st_mtime if home.snapshot.exists() else 0
        up_to_date = context.cursor is None and all(file.stat().st_mtime < published for file in files)
    except (DigestError, OSError) as error:
        return dg.SkipReason(f"Waiting for a correction: {error}")
    context.update_cursor(digest)
    return dg.SkipReason("Nothing changed since the last refresh.") if up_to_date else dg.RunRequest()


# Across code locations, since a run from the command line belongs to none.
@dg.run_failure_sensor(monitor_all_code_locations=True, minimum_interval_seconds=INTERVAL_SECONDS, default_status=ON)
def failure_sensor(context: dg.RunFailureSensorContext) -> None:
    """Posts each failed run to alerts.webhook_url, if that is set."""
    run = context.dagster_run
    cause = failure_cause(entry.dagster_event for entry in context.instance.all_logs(run.run_id) if entry.dagster_event)
    try:
        report_failure(Home.locate(), run.job_name, run.run_id, cause)
    except FetchError as error:
        context.log.warning(f"The alert waits for alert_retry_sensor: {error}")


@dg.sensor(minimum_interval_seconds=120, default_status=ON)
def alert_retry_sensor() -> dg.SkipReason:
    """Posts the alerts that the webhook has not taken yet, for up to a day."""
    try:
        return dg.SkipReason(f"Alerts posted: {deliver_waiting(Home.locate())}. None is waiting.")
    except FetchError as error:
        raise dg.Failure(f"Alerts are waiting: {error}") from None


SENSORS = (sources_sensor, editorial_sensor, typed_files_sensor, failure_sensor, alert_retry_sensor)
