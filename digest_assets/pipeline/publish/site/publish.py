"""Publishes the site's three outputs, rendering only the pages whose inputs changed."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from digest_assets.home import Home
from digest_assets.parallel import parallel_map
from digest_assets.pipeline.publish.site.files import Stage, find_files, remove_files
from digest_assets.pipeline.publish.site.search import ensure_search_placeholder
from digest_assets.pipeline.publish.site.spool import Spool
from digest_assets.pipeline.publish.site.stamp import Stamp, code_version
from digest_assets.pipeline.publish.site.workers import Worker
from digest_assets.render.outputs import renderer_for, static_files
from digest_assets.settings import Settings
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse.site.changes import Changes, Output
from digest_assets.warehouse.site.plan import attach_plan
from digest_assets.warehouse.site.reader import identify, open_snapshot

# Below this many pages and listed posts, starting worker processes costs more than it saves.
_LEAST_PARALLEL_WORK = 20_000
_WITNESSES = 1000


@dataclass(frozen=True)
class Published:
    total: int
    written: int
    removed: int


def publish_twins(home: Home, settings: Settings) -> Published:
    """The Markdown twin of every page."""
    return _publish("twins", home, settings)


def publish_feeds(home: Home, settings: Settings) -> Published:
    """Atom feeds, OPML, sitemaps, robots.txt, llms.txt and the diagrams that twins show."""
    return _publish("feeds", home, settings)


def publish_html(home: Home, settings: Settings) -> Published:
    """The pages and their static files."""
    published = _publish("html", home, settings)
    ensure_search_placeholder(home)
    return published


def _publish(output: Output, home: Home, settings: Settings) -> Published:
    work = home.scratch / "site"
    stamp_file, manifest = work / f"{output}.json", work / f"{output}.parquet"
    stage = Stage(str(home.site), str(work / "stage"))
    with open_snapshot(home.snapshot, work / "spill", settings.scale.memory_megabytes) as connection:
        snapshot = identify(connection)
        salt = short_hash(settings.site, code_version())
        version = short_hash(snapshot.content, salt)
        stamp = Stamp.read(stamp_file)
        trusted = stamp is not None and manifest.exists() and stamp.describes(home.site)
        if stamp and trusted and stamp.version == version:
            return Published(stamp.total, 0, 0)

        # The plan names articles by row number, so it belongs to one snapshot file and not to its content.
        status = home.snapshot.stat()
        plan = short_hash(snapshot, status.st_ino, status.st_mtime_ns, code_version())
        attach_plan(connection, work / "plan" / f"{plan}.parquet", static_files())
        changes = Changes(connection, output, manifest, int(salt, 16), trusted)
        worker = Worker(output, settings.site, stage, work / "spool")
        stage.clear()
        try:
            written = _render(changes, worker, settings.scale.processes)
            strays = [] if trusted else list(_strays(changes, worker, home.site))
            # With no stamp the next run checks every file, so a kill from here on is repaired.
            stamp_file.unlink(missing_ok=True)
            changes.record_intent()
            stage.move_in()
        finally:
            stage.clear()
            worker.spool.unlink(missing_ok=True)
        removed = remove_files(home.site, chain(changes.gone(), strays))
        changes.record_done()
        sizes = {file: (home.site / file).stat().st_size for file in changes.witnesses(_WITNESSES)}
        Stamp(version, changes.total, sizes).write(stamp_file)
        return Published(changes.total, written, removed)


def _render(changes: Changes, worker: Worker, processes: int) -> int:
    """Stages the changed pages: first the rows that they list, then the cards and articles, then the rest."""
    if changes.size < _LEAST_PARALLEL_WORK:
        processes = 1
    written = 0
    with worker.spool.open("wb") as file:
        rows, cards = Spool(file, changes.row_limit), Spool(file, changes.row_limit)
        for pieces in parallel_map(worker.render_rows, changes.rows(2000), processes):
            rows.add(pieces)
        posts = (
            [(post, card, related and rows.spans(related), *rest) for post, card, related, *rest in chunk]
            for chunk in changes.posts(400)
        )
        for pieces, count in parallel_map(worker.render_posts, posts, processes):
            cards.add(pieces)
            written += count
        pages = (
            [(*page, (cards if as_cards else rows).spans(listed)) for *page, listed, as_cards in chunk]
            for chunk in changes.pages(100)
        )
        return written + sum(parallel_map(worker.render_pages, pages, processes))


def _strays(changes: Changes, worker: Worker, site: Path) -> Iterator[str]:
    """Files that bear our mark but are in no manifest, as after a restore from backup."""
    renderer = renderer_for(worker.output, worker.site)
    found = find_files(site, renderer.suffixes)
    while files := list(islice(found, 200_000)):
        yield from (file for file in changes.unplanned(files) if renderer.mark in (site / file).read_bytes())
