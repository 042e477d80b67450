"""The screen on which blogs are added and looked after."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from digest_assets.desk.errands import Errand
from digest_assets.desk.visits import Desk, Screen, Visit
from digest_assets.errors import InputError, UsageError
from digest_assets.feeds.lists.addresses import is_web, normalize_address
from digest_assets.feeds.lists.source_list import read_sources, set_enabled
from digest_assets.feeds.sources import admin
from digest_assets.feeds.stored import Source
from digest_assets.operations.homes import read_source_file
from digest_assets.records import SourceRow
from digest_assets.site.render.wording import counted
from digest_assets.warehouse.connection import Row
from digest_assets.workspace import Workspace, open_workspace

_UNPOLLED = {"source_id": "", "status": "new"}
_TROUBLED = ("suspect", "gone", "failing")


def show(visit: Visit) -> Row:
    if visit.home.snapshot.exists():
        with visit.desk.proof() as workspace:
            sql = "from marts.sources join marts.feed_health using (source_id) order by status != 'new', lower(name)"
            sources = workspace.store.rows(sql)
    else:
        listed = map(admin.shown_row, read_sources(visit.home.sources_file))
        sources = [{"name": row.name or row.feed_url, "feed_url": row.feed_url} | _UNPOLLED for row in listed]
    for source in sources:
        errand = visit.desk.errands.latest(source["source_id"])
        source["doing"] = errand and errand.doing
    return {
        "troubled": [source for source in sources if source["status"] in _TROUBLED],
        "others": [source for source in sources if source["status"] not in _TROUBLED],
    }


def add(visit: Visit) -> None:
    """Only a web address: whoever sits at the desk is not thereby let into the server's files."""
    if not is_web(address := normalize_address(visit["address"])):
        raise UsageError("Paste the blog’s web address, such as https://example.com/blog.")
    try:
        row, _ = admin.discover(visit.home, SourceRow(address))
    except UsageError as error:
        cause = str(error).partition(". To list it anyway")[0]
        raise UsageError(f"{cause}. Check that the address opens in your browser, or paste that of its feed.") from None
    name = admin.shown_row(row).name or "the blog"
    with visit.changing(f"Added {name}. Its posts arrive in a minute or so.") as change:
        if not admin.add_sources(change.home, [row])[0]:
            raise UsageError(f"Nothing was added: {name} is in the list below already.")


def upload(visit: Visit) -> None:
    if not visit.upload:
        raise UsageError("Choose an OPML file first. Feed readers save one under “Export”.")
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "upload")).write_bytes(visit.upload)
        try:
            rows, unread = read_source_file(file)
        except InputError as error:
            cause = f"line {error.line}: {error.cause}" if error.line else error.cause
            raise UsageError(f"That is not a list of feeds ({cause}). Export it again as OPML.") from None
    with visit.changing("") as change:
        added, listed = admin.add_sources(change.home, [row for row in rows if is_web(row.feed_url)])
    unusable = len(unread) + len(rows) - len(added) - len(listed)
    notes = [f"{len(listed)} listed already"] * bool(listed) + [f"{unusable} with no web address"] * bool(unusable)
    assert visit.notice
    visit.notice.text = (
        f"Added {counted(len(added), 'source')}" + f"; skipped {' and '.join(notes)}" * bool(notes) + "."
    )


def _source(visit: Visit) -> tuple[Source, str]:
    with visit.desk.proof() as workspace:
        source = admin.find_source(workspace, visit["source"])
        return source, workspace.store.value("select name from marts.sources where source_id = ?", source.source_id)


def disable(visit: Visit) -> None:
    source, name = _source(visit)
    with visit.changing(f"Disabled {name}. Its posts so far stay.") as change:
        set_enabled(change.home.sources_file, source.feed_url, False)


def enable(visit: Visit) -> None:
    source, name = _source(visit)
    with visit.changing(f"Enabled {name}.") as change:
        set_enabled(change.home.sources_file, source.feed_url, True)


def _in_state(desk: Desk, source_id: str, doing: str, work: Callable[[Workspace], object], polling: bool) -> None:
    """No typed file says these, so they wait for the writer's lock, and no sensor follows them."""

    def errand() -> None:
        with open_workspace(desk.home) as workspace:
            work(workspace)
        desk.errands.publish(polling)

    desk.errands.add(Errand(source_id, doing, errand))


def retry(visit: Visit) -> None:
    source, name = _source(visit)
    _in_state(
        visit.desk, source.source_id, f"Retrying {name}", partial(admin.retry_source, name=source.source_id), True
    )
    visit.say(f"{name} will be tried again in a moment.")


def approve(visit: Visit) -> None:
    source, name = _source(visit)
    key = source.source_id
    with visit.desk.proof() as workspace:
        held = admin.held_of(workspace, key)
    _in_state(visit.desk, key, f"Releasing the posts of {name}", partial(admin.approve_source, name=key), False)
    hold_again = partial(admin.set_held, held=held, is_held=True)
    undo = partial(_in_state, visit.desk, key, f"Holding the posts of {name}", hold_again, False)
    visit.say(f"Approved {name}, with {counted(len(held.entry_ids), 'held post')}.", undo)


SCREEN = Screen("sources", show, (add, upload, disable, enable, retry, approve))
