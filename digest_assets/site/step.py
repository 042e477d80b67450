"""Publishes the site. One build makes the pages, their twins and the feeds, and only when something changed."""

import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace

from digest_assets.files import code_version
from digest_assets.home import Home
from digest_assets.settings import Settings, load_settings
from digest_assets.site.queries.facts import needs_approval
from digest_assets.site.queries.reader import DUCKDB_VERSION, content_version, open_snapshot
from digest_assets.site.render.theme import Theme
from digest_assets.site.scratch import DamagedScratchError, Stamp
from digest_assets.steps import SlowStep, Step
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse.catalog import PACKAGE
from digest_assets.warehouse.store import Store
from digest_assets.warehouse.texts import texts_version
from digest_assets.workspace import Log, Report, Workspace


@dataclass(frozen=True)
class Published:
    total: int
    written: int
    removed: int
    warning: str = ""


def publish_site(home: Home, settings: Settings, store: Store) -> dict[str, Published]:
    """Brings the pages, their twins and the feeds up to date, and reports on each of the three."""
    work, theme, texts = home.scratch / "site", Theme.load(home.theme), texts_version(home.texts)
    if not (work / "manifest").is_file():
        shutil.rmtree(work, ignore_errors=True)
    code = code_version(PACKAGE / "site"), sys.version, DUCKDB_VERSION
    look = short_hash(settings.site, settings.publication, needs_approval(settings), theme.version, code)

    def build(trusted: bool) -> Stamp:
        from digest_assets.site.build import build_site  # imports NumPy

        with open_snapshot(home.snapshot, work / "spill", settings.scale.memory_megabytes) as connection:
            built = build_site(connection, home, settings, theme, store, trusted)
            built = replace(built, look=look, content=f"{content_version(connection)} {texts}")
        replace(built, changes={}).write(work / "stamp.json")
        return built

    stamp = Stamp.read(work / "stamp.json")
    if not (stamp and stamp.look == look and stamp.describes(home.site)):
        stamp = build(trusted=False)
    elif stamp.content != f"{store.versions.get('snapshot_content')} {texts}":
        try:
            stamp = build(trusted=True)
        except DamagedScratchError:
            stamp = build(trusted=False)
    return {
        output: Published(total, written, removed, stamp.warning if output == "html" else "")
        for output, total in stamp.totals.items()
        for written, removed in [stamp.changes.get(output, [0, 0])]
    }


def build_pages(workspace: Workspace, names: Sequence[str]) -> dict[str, Report]:
    workspace.marts.require_sound()
    reports: dict[str, Report] = {}
    for output, done in publish_site(workspace.home, workspace.settings, workspace.store).items():
        if done.written or done.removed:
            workspace.store.touch(f"site:{output}")
        report = {"dagster/row_count": done.total, "written": done.written, "removed": done.removed}
        reports[output] = report | ({"warning": done.warning} if done.warning else {})
    reports["html"] |= {"address": workspace.settings.site.base_url, "path": str(workspace.home.site)}
    return {name: reports[_OUTPUTS[name]] for name in names}


def index_site(home: Home, log: Log) -> Report:
    from digest_assets.site.search import build_search_index

    return {"dagster/row_count": build_search_index(home, load_settings(home.settings_file))}


def _output(name: str, about: str, *reads: str) -> Step:
    writes = (f"site:{_OUTPUTS[name]}",)
    return Step(name=name, about=about, group="published", reads=reads, writes=writes, together=build_pages)


_INPUTS = ("warehouse", "article_texts")
_OUTPUTS = {"markdown_twins": "twins", "site_feeds": "feeds", "site": "html"}
MARKDOWN_TWINS = _output("markdown_twins", "Every page as Markdown, for language models.", *_INPUTS)
SITE_FEEDS = _output("site_feeds", "Atom feeds, OPML, sitemaps, robots.txt and llms.txt.", *_INPUTS)
SITE = _output("site", "data/site: the static HTML site, with its search.", *_INPUTS, "markdown_twins", "site_feeds")
SEARCH_INDEX = SlowStep(
    name="search_index",
    about="The site's search index. A refresh writes it; this checks it, and writes what is missing.",
    group="published",
    reads=("site",),
    run=index_site,
)
