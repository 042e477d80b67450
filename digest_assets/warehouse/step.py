"""Records the day's counts, and publishes the analysts' snapshot once the checks pass."""

from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from digest_assets.errors import PublishRefusedError, UsageError
from digest_assets.steps import Step
from digest_assets.warehouse.catalog import public_models
from digest_assets.warehouse.connection import fetch_rows
from digest_assets.warehouse.marts import Marts
from digest_assets.warehouse.reading import open_snapshot
from digest_assets.warehouse.snapshot import write_snapshot
from digest_assets.warehouse.store import Store
from digest_assets.workspace import Report, Workspace

_CHANGES = """
    with counts as (
        select 'topic' as kind, topic_id as id, post_count, company_count from marts.topic_stats
        union all
        select 'entity', entity_id, post_count, company_count from marts.entities
    ),
    earlier as (
        select kind, id, arg_max((post_count, company_count), day) as last
        from count_changes where day < $1 group by all
    )
    select $1 as day, kind, id, coalesce(post_count, 0) as posts, coalesce(company_count, 0) as companies
    from counts
    full join earlier using (kind, id)
    where (posts, companies) != coalesce(last, (0, 0))
"""
_ARTICLES = "marts.article_heads"
# Fewer articles than this are not most of a site, unless no source is left.
_LEAST_HELD_LOSS = 10


def record_changes(store: Store, today: date) -> None:
    """The day's last refresh decides. A clock that is set back rewrites nothing."""
    if store.value("select max(day) > ? from count_changes", today):
        return
    removed = store.value("delete from count_changes where day = ?", today)
    if store.value(f"insert into count_changes {_CHANGES}", today) or removed:
        store.touch("count_changes")


def record_counts(workspace: Workspace) -> Report:
    store, today = workspace.store, workspace.now.date()
    counts = map(workspace.marts.version, ("marts.topic_stats", "marts.entities"))
    with store.transaction():
        if store.inputs_changed("count_changes", today, *counts):
            record_changes(store, today)
    return {}


class Losses(NamedTuple):
    before: int
    lost: int
    reason: str  # the commonest


def losses(marts: Marts, snapshot: Path) -> Losses:
    store = marts.store
    if not store.count("last_published"):  # a state that was made anew must not replace what the snapshot holds
        with suppress(UsageError), open_snapshot(snapshot) as connection:
            store.upsert("last_published", fetch_rows(connection, "select article_id from articles"))
    before = store.count("last_published")
    if store.count(f"(from {_ARTICLES} where is_public)") and not store.count("marts.publication_articles"):
        shown = before if store.versions.get("last_published_shown") != "False" else 0
        return Losses(shown, shown, "no article is within the [publication] settings")
    # An article that was merged into another is still to be read there.
    sql = f"""
        select count(*) as lost, mode(coalesce(withheld, 'not in the state')) as reason
        from (from last_published anti join {_ARTICLES} using (article_id)) gone
        left join marts.article_entries on entry_id = gone.article_id
        where entry_id is null or withheld is not null
    """
    return Losses(before, **store.rows(sql)[0])


def note_published(marts: Marts) -> None:
    store = marts.store
    with store.transaction():
        store.set_version("last_published_shown", str(store.count("marts.publication_articles") > 0))
        if store.inputs_changed("last_published", marts.version(_ARTICLES)):
            store.execute(f"delete from last_published where article_id not in (select article_id from {_ARTICLES})")
            store.execute(f"insert into last_published select article_id from {_ARTICLES} except from last_published")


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


COUNT_HISTORY = Step(
    name="count_history",
    about="Each topic's and entity's counts, on every day that they changed.",
    group="published",
    reads=("entities", "topic_stats"),
    writes=("count_changes",),
    run=record_counts,
)
WAREHOUSE = Step(
    name="warehouse",
    about="data/warehouse.duckdb: the analysts' read-only snapshot, swapped in whole once the blocking checks pass.",
    group="published",
    reads=("article_heads", *(model.name for model in public_models())),
    writes=("snapshot_content",),
    run=publish_snapshot,
)
