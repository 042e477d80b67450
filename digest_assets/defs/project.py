"""Assembles the definitions for the executor that the home's settings choose."""

import dagster as dg

from digest_assets.defs.jobs import all_jobs
from digest_assets.defs.refresh_steps import STEPS
from digest_assets.defs.runtime import runtime_resource
from digest_assets.defs.schedules import SCHEDULES
from digest_assets.defs.sensors import SENSORS
from digest_assets.defs.slow_assets import slow_assets
from digest_assets.defs.steps import local_asset
from digest_assets.errors import DigestError
from digest_assets.home import Home
from digest_assets.settings import ScaleSettings, load_settings


def build_definitions() -> dg.Definitions:
    scale = _scale_settings()
    if scale.executor == "celery":
        from digest_assets.defs.instance import celery as spread

        assets = [*map(spread.spread_asset, STEPS), *slow_assets(spread.WAREHOUSE_QUEUE)]
        executor, resources = spread.spread_executor(scale), {"shard_store": spread.RedisShardStore(scale)}
    else:
        # In process: the default executor would spend seconds starting each step.
        assets = [*(local_asset(step, {}) for step in STEPS), *slow_assets({})]
        executor, resources = dg.in_process_executor, {}
    return dg.Definitions(
        assets=assets,
        jobs=all_jobs(),
        schedules=SCHEDULES,
        sensors=SENSORS,
        resources={"runtime": runtime_resource, "io_manager": NoOutputs(), **resources},
        executor=executor,
    )


class NoOutputs(dg.IOManager):
    """Steps meet in the database, so Dagster has nothing to store between them."""

    def handle_output(self, context: dg.OutputContext, obj: object) -> None:
        pass

    def load_input(self, context: dg.InputContext) -> None:
        pass


def _scale_settings() -> ScaleSettings:
    """The UI must load even while digest.toml is half saved; a run then fails with the mistake."""
    try:
        return load_settings(Home.locate().settings_file).scale
    except DigestError:
        return ScaleSettings()
