"""Publishes the site. One build makes the pages, their twins and the feeds, and only when something changed."""

import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace

from digest_assets.files import code_version
from digest_assets.home import Home
from digest_assets.settings import Settings, load_settings
from digest_assets.site.build import build_site
from digest_assets.site.changes import needs_approval
from digest_assets.site.queries.reader import content_version, open_snapshot
from digest_assets.site.render.theme import Theme
from digest_assets.site.scratch import DamagedScratchError, Stamp
from digest_assets.site.search import build_search_index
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
    work = home.scratch / "site"
    if not (work / "manifest").is_file():
        shutil.rmtree(work, ignore_errors=True)
    try:
        stamp = _bring_up_to_date(home, settings, store, Stamp.read(work / "stamp.json"))
    except DamagedScratchError:
        stamp = _bring_up_to_date(home, settings, store, None)
    replace(stamp, changes={}).write(work / "stamp.json")
    return {
        output: Published(total, written, removed, stamp.warning if output == "html" else "")
        for output, total in stamp.totals.items()
        for written, removed in [stamp.changes.get(output, [0, 0])]
    }


def _bring_up_to_date(home: Home, settings: Settings, store: Store, last: Stamp | None) -> Stamp:
    theme = Theme.load(home.theme)
    look = short_hash(
        settings.site,
        settings.publication,
        needs_approval(settings),
        theme.version,
        code_version(PACKAGE / "site"),
        sys.version,
    )
    if last and not (last.look == look and last.describes(home.site)):
        last = None
    with open_snapshot(home.snapshot, home.scratch / "site/spill", settings.scale.memory_megabytes) as connection:
        content = f"{content_version(connection)} {texts_version(home.texts)}"
        if last and last.content == content:
            return last
        stamp = build_site(connection, home, settings, theme, store, trusted=last is not None)
    return replace(stamp, look=look, content=content)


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
