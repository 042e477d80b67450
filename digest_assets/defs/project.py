"""Assembles the definitions for the executor that the home's settings choose."""

from functools import cache

import dagster as dg

from digest_assets.defs import assets as asset_modules
from digest_assets.defs.graph import Graph
from digest_assets.defs.jobs import all_jobs
from digest_assets.defs.marts import model_assets, step_checks
from digest_assets.defs.resources import Runtime
from digest_assets.defs.schedules import SCHEDULES
from digest_assets.defs.sensors import SENSORS
from digest_assets.defs.typed_files import typed_files
from digest_assets.errors import DigestError
from digest_assets.home import Home
from digest_assets.settings import Settings, load_settings


@cache
def asset_graph() -> Graph:
    found = dg.load_assets_from_package_module(asset_modules)
    return Graph(asset for asset in found if isinstance(asset, dg.AssetsDefinition))


def build_definitions(described: bool = True) -> dg.Definitions:
    """A run from the command line does without what only the UI shows."""
    graph, settings = asset_graph(), _settings()
    if settings.scale.executor == "celery":
        from digest_assets.defs.instance import celery as spread

        assets = [spread.spread_asset(name, graph) for name in graph.steps]
        executor = spread.spread_executor(settings.scale)
        resources = {"shard_store": spread.RedisShardStore(settings.scale)}
    else:
        # In process: the default executor would spend seconds starting each step.
        assets, executor, resources = list(graph.assets.values()), dg.in_process_executor, {}
    assets += model_assets(graph)
    if described:
        from digest_assets.defs.descriptions import describe

        assets = [asset.map_asset_specs(lambda spec: describe(spec, graph, settings)) for asset in assets]
    return dg.Definitions(
        assets=assets,
        asset_checks=[*step_checks(graph), typed_files],
        jobs=all_jobs(graph),
        schedules=SCHEDULES,
        sensors=SENSORS,
        resources={"runtime": Runtime(graph=graph), "io_manager": NoOutputs(), **resources},
        executor=executor,
    )


class NoOutputs(dg.IOManager):
    """Steps meet in the database, so Dagster has nothing to store between them."""

    def handle_output(self, context: dg.OutputContext, obj: object) -> None:
        pass

    def load_input(self, context: dg.InputContext) -> None:
        pass


def _settings() -> Settings:
    """The UI must load even while digest.toml is half saved; a run then fails with the mistake."""
    try:
        return load_settings(Home.locate().settings_file)
    except DigestError:
        return Settings()
