"""Feed bodies on disk: written by a poll, read by the parser, and kept a while for diagnosis."""

import shutil
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import TypeVar

from digest_assets.clients.bodies import Body
from digest_assets.clients.responses import Response
from digest_assets.errors import FeedError, is_shortage
from digest_assets.feeds.stored import RawBody, load_bodies, save_bodies
from digest_assets.files import write_atomically
from digest_assets.home import Home
from digest_assets.limits import Limits, SetAside, limited_map
from digest_assets.workspace import Workspace

Result = TypeVar("Result")


def body_path(home: Home, body: RawBody) -> Path:
    return home.raw / f"{body.source_id}.{body.body_hash}.zst"


def save_body(workspace: Workspace, source_id: str, response: Response, body: Body) -> RawBody:
    raw = RawBody(
        source_id=source_id,
        body_hash=body.digest,
        fetched_at=workspace.now,
        url=response.url,
        charset=response.charset,
        etag=response.etag,
        last_modified=response.last_modified,
        moved_to=response.moved_to,
    )
    path = body_path(workspace.home, raw)
    if path.is_dir():
        shutil.rmtree(path)
    elif path.parent.is_file():
        path.parent.unlink()
    write_atomically(path, body.packed)
    return raw


def read_body(home: Home, body: RawBody) -> bytes:
    """Empty where the file is lost, so that the feed is fetched again."""
    try:
        return body_path(home, body).read_bytes()
    except OSError as error:
        if is_shortage(error):
            raise
        return b""


def body_limits(content: bytes) -> Limits:
    """A larger body is allowed more: in time, some twenty times what reading it takes."""
    megabytes, least = len(content) / 2**20, Limits()
    return Limits(least.seconds + 2 * megabytes, least.megabytes + 20 * megabytes)


def read_limited(read: Callable[[bytes], Result], content: bytes) -> Result:
    """Raises FeedError for a body that cannot be read, or not within its limits."""
    [result] = limited_map(read, [content], body_limits(content))
    if isinstance(result, SetAside):
        raise FeedError(result.cause)
    return result


def prune_bodies(workspace: Workspace) -> int:
    """Deletes parsed bodies past the retention limit, and files that a killed poll left. Returns how many stay."""
    retention = workspace.settings.retention
    oldest = workspace.now - timedelta(days=retention.raw_days)
    bodies = load_bodies(workspace.store)
    kept: list[RawBody] = []
    names: set[str] = set()
    per_source: Counter[str] = Counter()
    for body in reversed(bodies):
        name = body_path(workspace.home, body).name
        has_room = per_source[body.source_id] < retention.raw_per_source
        if not body.parsed or (has_room and body.fetched_at > oldest and name not in names):
            kept.append(body)
            names.add(name)
            per_source[body.source_id] += 1
    if len(kept) < len(bodies):
        save_bodies(workspace.store, kept[::-1])
    for path in workspace.home.raw.glob("*"):
        if path.name not in names:
            with suppress(OSError):  # a folder or a file that another program keeps here is not ours to delete
                path.unlink()
    return len(kept)
