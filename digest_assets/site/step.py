"""Publishes the site. One build makes the pages, their twins and the feeds, and only when something changed."""

import shutil
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from digest_assets.home import Home
from digest_assets.settings import Settings
from digest_assets.site.build import Addresses, build_site
from digest_assets.site.changes import needs_approval
from digest_assets.site.queries.reader import content_version, open_snapshot
from digest_assets.site.render.theme import Theme
from digest_assets.site.scratch import DamagedScratchError, Stamp, code_version
from digest_assets.site.search import ensure_search_placeholder, withdraw_from_search
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse.store import Store


@dataclass(frozen=True)
class StoredAddresses:
    store: Store

    def load(self) -> set[str]:
        return {row["path"] for row in self.store.table("site_addresses")}

    def add(self, paths: Iterable[str]) -> None:
        self.store.upsert("site_addresses", [{"path": path} for path in paths])


class _Forgotten:
    """For a snapshot that is published without its home's state."""

    def load(self) -> set[str]:
        return set()

    def add(self, paths: Iterable[str]) -> None:
        pass


_FORGOTTEN = _Forgotten()


@dataclass(frozen=True)
class Published:
    total: int
    written: int
    removed: int
    warning: str = ""


def publish_twins(home: Home, settings: Settings, addresses: Addresses = _FORGOTTEN) -> Published:
    """The Markdown twin of every page."""
    return _publish("twins", home, settings, addresses)


def publish_feeds(home: Home, settings: Settings, addresses: Addresses = _FORGOTTEN) -> Published:
    """Atom feeds, OPML, sitemaps, robots.txt, llms.txt and the diagrams that twins show."""
    return _publish("feeds", home, settings, addresses)


def publish_html(home: Home, settings: Settings, addresses: Addresses = _FORGOTTEN) -> Published:
    """The pages and their static files."""
    return _publish("html", home, settings, addresses)


def _publish(output: str, home: Home, settings: Settings, addresses: Addresses) -> Published:
    """Whichever output is asked for first brings all three up to date. Each reports its own files."""
    work = home.scratch / "site"
    if not (work / "manifest").is_file():
        shutil.rmtree(work, ignore_errors=True)
    try:
        stamp = _bring_up_to_date(home, settings, addresses, Stamp.read(work / "stamp.json"))
    except DamagedScratchError:
        stamp = _bring_up_to_date(home, settings, addresses, None)
    written, removed = stamp.unreported.pop(output, (0, 0))
    stamp.write(work / "stamp.json")
    ensure_search_placeholder(home)
    return Published(stamp.totals[output], written, removed, stamp.warning if output == "html" else "")


def _bring_up_to_date(home: Home, settings: Settings, addresses: Addresses, last: Stamp | None) -> Stamp:
    theme, file = Theme.load(home.theme), _identity(home.snapshot)
    look = short_hash(settings.site, settings.publication, needs_approval(settings), theme.version, code_version())
    if last and not (last.look == look and last.describes(home.site)):
        last = None
    if last and last.snapshot == file:
        return last
    with open_snapshot(home.snapshot, home.scratch / "site/spill", settings.scale.memory_megabytes) as connection:
        content = content_version(connection)
        if last and last.content == content:
            return replace(last, snapshot=file)
        stamp = build_site(connection, home, settings, theme, addresses, trusted=last is not None)
    withdraw_from_search(home, settings)
    return replace(stamp, look=look, content=content, snapshot=file)


def _identity(file: Path) -> str:
    """Saves opening the same snapshot for each output."""
    status = file.stat() if file.exists() else None
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}" if status else "missing"
