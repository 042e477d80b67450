"""Feed bodies on disk: written by a poll, read by the parser, and kept a while for diagnosis."""

from collections import Counter
from datetime import timedelta
from pathlib import Path

from digest_assets.clients.bodies import Body
from digest_assets.clients.http import Response
from digest_assets.files import write_atomically
from digest_assets.home import Home
from digest_assets.pipeline.workspace import Workspace
from digest_assets.warehouse.connection import Row


def body_path(home: Home, body: Row) -> Path:
    return home.raw / f"{body['source_id']}.{body['body_hash']}.zst"


def save_body(workspace: Workspace, source_id: str, response: Response, body: Body) -> Row:
    """The validators wait in this row. They reach fetch_state only in the transaction that stores the entries."""
    row = {
        "source_id": source_id,
        "body_hash": body.digest,
        "fetched_at": workspace.now,
        "url": response.url,
        "charset": response.charset,
        "etag": response.etag,
        "last_modified": response.last_modified,
        "moved_to": response.moved_to,
        "parsed": False,
    }
    write_atomically(body_path(workspace.home, row), body.packed)
    return row


def read_body(home: Home, body: Row) -> bytes:
    try:
        return body_path(home, body).read_bytes()
    except FileNotFoundError:
        return b""


def prune_bodies(workspace: Workspace) -> int:
    """Deletes parsed bodies past the retention limit, and files that a killed poll left. Returns how many stay."""
    retention = workspace.settings.retention
    oldest = workspace.now - timedelta(days=retention.raw_days)
    kept: list[Row] = []
    names: set[str] = set()
    per_source: Counter[str] = Counter()
    for body in reversed(workspace.store.table("raw_bodies")):
        name = body_path(workspace.home, body).name
        has_room = per_source[body["source_id"]] < retention.raw_per_source
        if not body["parsed"] or (has_room and body["fetched_at"] > oldest and name not in names):
            kept.append(body)
            names.add(name)
            per_source[body["source_id"]] += 1
    workspace.store.replace("raw_bodies", kept[::-1])
    for path in workspace.home.raw.glob("*"):
        if path.name not in names:
            path.unlink()
    return len(kept)
