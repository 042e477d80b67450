"""Records today's counts of topics and entities."""

from digest_assets.pipeline.workspace import Report, Workspace
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse.queries.history import record_changes


def record_counts(workspace: Workspace) -> Report:
    store, today = workspace.store, workspace.now.date()
    inputs = short_hash(today, *map(workspace.marts.version, ("marts.topic_stats", "marts.entities")))
    if store.versions.get("counts_recorded") != inputs:
        with store.transaction():
            record_changes(store, today)
            store.set_version("counts_recorded", inputs)
    workspace.marts.build("count_history")
    return {}
