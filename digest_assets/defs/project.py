"""Assembles the definitions for the executor that the home's settings choose."""

import dagster as dg

from digest_assets.defs.assets import other_assets, refresh_op
from digest_assets.defs.graph import asset_graph
from digest_assets.defs.jobs import all_jobs
from digest_assets.defs.resources import Runtime
from digest_assets.defs.schedules import SCHEDULES
from digest_assets.defs.sensors import SENSORS, typed_files
from digest_assets.errors import DigestError
from digest_assets.home import Home
from digest_assets.settings import Settings, load_settings


def build_definitions(described: bool = True) -> dg.Definitions:
    """A run from the command line does without what only the UI shows."""
    graph, settings = asset_graph(), _settings()
    if settings.scale.executor == "celery":
        from digest_assets.defs.instance import celery as spread

        refresh = [each for op in graph.ops(sharing=False).items() for each in spread.spread_op(*op, graph)]
        executor = spread.spread_executor(settings.scale)
        resources = {"shard_store": spread.RedisShardStore(settings.scale)}
    else:
        refresh = [refresh_op(*op, graph) for op in graph.ops().items()]
        # In process: the default executor would spend seconds starting each step.
        executor, resources = dg.in_process_executor, {}
    assets = [*refresh, *other_assets(graph)]
    if described:
        from digest_assets.defs.descriptions import describe

        assets = list(dg.map_asset_specs(lambda spec: describe(spec, graph, settings), assets))
    return dg.Definitions(
        assets=assets,
        asset_checks=[typed_files],
        jobs=all_jobs(graph),
        schedules=SCHEDULES,
        sensors=SENSORS,
        resources={"runtime": Runtime(), "io_manager": NoOutputs(), **resources},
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
