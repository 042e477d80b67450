"""Writes data/warehouse.duckdb beside its readers and swaps it in by rename."""

import shutil
from datetime import datetime
from pathlib import Path

from digest_assets.files import remove, replace_durably
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse.catalog import Model, public_models
from digest_assets.warehouse.connection import connect, literal, log_of, room_for_log
from digest_assets.warehouse.marts import Marts
from digest_assets.warehouse.store import FORMAT_VERSION, Store

# 1.x clients cannot open the default, and older versions would replay a stale .wal onto the new file.
STORAGE_VERSION = "v1.4.0"
_CHANGE_AT_EVERY_POLL = ("feed_health", "snapshot_info")


def write_snapshot(marts: Marts, target: Path, scratch: Path, now: datetime) -> bool:
    """Returns whether the content changed. If it did not, the last file is copied and its health brought up to date."""
    store = marts.store
    lasting = [model for model in public_models() if model.name not in _CHANGE_AT_EVERY_POLL]
    versions = ((model.description, model.columns, marts.version(f"marts.{model.name}")) for model in lasting)
    content_version = short_hash(now.date(), *versions, length=24)
    marts.set_variables(built_at=now, format_version=FORMAT_VERSION, content_version=content_version)
    marts.build("snapshot_info")
    changed = store.versions.get("snapshot") != _identity(target, content_version)

    draft = scratch / target.name
    _remove(draft)
    try:
        if not changed:
            shutil.copyfile(target, draft)
        models = [m for m in public_models() if m.in_marts and (changed or m.name in _CHANGE_AT_EVERY_POLL)]
        with room_for_log(draft):
            _copy_tables(store, draft, models)
            if changed:
                _add_views(draft)
        draft.chmod(0o444)
        log_of(target).unlink(missing_ok=True)
        replace_durably(draft, target)
    finally:
        _remove(draft)
    with store.transaction():
        store.set_version("snapshot", _identity(target, content_version))
        store.set_version("snapshot_content", content_version)
    return changed


def _copy_tables(store: Store, draft: Path, models: list[Model]) -> None:
    store.execute(f"attach {literal(draft)} as draft (storage_version '{STORAGE_VERSION}')")
    with store.transaction():
        for model in models:
            store.execute(f"create or replace table draft.{model.name} as from marts.{model.name}")
            store.execute(_comments(model, "table", f"draft.{model.name}"))
    store.execute("checkpoint draft; detach draft")


def _add_views(draft: Path) -> None:
    with connect() as connection:
        connection.execute(f"attach {literal(draft)} as draft; use draft")
        for model in public_models():
            if not model.in_marts:
                connection.execute(f"create view {model.name} as {model.sql}\n; {_comments(model, 'view', model.name)}")
        connection.execute("checkpoint draft")


def _comments(model: Model, kind: str, name: str) -> str:
    columns = (f'comment on column {name}."{column.name}" is {literal(column.description)}' for column in model.columns)
    return "; ".join([f"comment on {kind} {name} is {literal(model.description)}", *columns])


def _identity(path: Path, content_version: str) -> str:
    """Tells the file that we wrote from one that was deleted, restored or altered since."""
    if not path.exists():
        return ""
    stat = path.stat()
    return f"{content_version}:{stat.st_size}:{stat.st_mtime_ns}"


def _remove(database: Path) -> None:
    remove(database)
    remove(log_of(database))
