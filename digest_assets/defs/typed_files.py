"""The check that shows a mistake in a file that people type, and the sensor that keeps it current."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

import dagster as dg

from digest_assets.defs.steps import WAREHOUSE_QUEUE
from digest_assets.errors import DigestError
from digest_assets.home import Home
from digest_assets.operations.homes import check_editorial, check_sources

INTERVAL_SECONDS = 15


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


@dg.sensor(minimum_interval_seconds=INTERVAL_SECONDS, default_status=dg.DefaultSensorStatus.RUNNING)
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
