"""The steps that readers see the result of. Each reruns the blocking checks first, since it may run alone."""

from digest_assets.errors import PublishRefusedError
from digest_assets.pipeline.workspace import Report, Workspace
from digest_assets.warehouse.catalog import public_models
from digest_assets.warehouse.queries.published import losses, note_published
from digest_assets.warehouse.queries.site import StoredAddresses
from digest_assets.warehouse.snapshot import write_snapshot

# Fewer articles than this are not most of a site, unless no source is left.
_LEAST_HELD_LOSS = 10


def publish_snapshot(workspace: Workspace) -> Report:
    workspace.marts.require_sound()
    home = workspace.home
    _hold_back_mass_removal(workspace)
    changed = write_snapshot(workspace.marts, home.snapshot, home.scratch, workspace.now)
    note_published(workspace.marts)
    return {
        "content_changed": changed,
        "tables": len(public_models()),
        "articles": workspace.marts.count("articles"),
        "megabytes": round(home.snapshot.stat().st_size / 2**20, 1),
        "path": str(home.snapshot),
    }


def _hold_back_mass_removal(workspace: Workspace) -> None:
    before, lost, reason = losses(workspace.marts, workspace.home.snapshot)
    is_most = lost > before / 2 and (lost >= _LEAST_HELD_LOSS or not workspace.marts.count("sources"))
    if is_most and not workspace.allow_unpublish:
        raise PublishRefusedError(
            f"held back: this would unpublish {lost:,} of {before:,} articles ({reason}). The site is unchanged. "
            "If that is a mistake, correct it; if it is meant, run `digest refresh --allow-unpublish`, "
            "or launch confirm_unpublish_job in the UI."
        )


def publish_output(workspace: Workspace, output: str) -> Report:
    from digest_assets.pipeline.publish.site import publish

    workspace.marts.require_sound()
    publishers = {"twins": publish.publish_twins, "feeds": publish.publish_feeds, "html": publish.publish_html}
    done = publishers[output](workspace.home, workspace.settings, StoredAddresses(workspace.store))
    if done.written or done.removed:
        workspace.store.touch(f"site:{output}")
    report = {"dagster/row_count": done.total, "written": done.written, "removed": done.removed}
    return report | ({"warning": done.warning} if done.warning else {})
