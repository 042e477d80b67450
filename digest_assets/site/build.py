"""One build: plans, renders what changed, and moves it into the site."""

from collections import Counter
from pathlib import Path

from digest_assets.home import Home
from digest_assets.settings import Settings
from digest_assets.site.budget import limit_warning, search_files
from digest_assets.site.changes import Changes
from digest_assets.site.files import Stage, find_files, remove_files
from digest_assets.site.plan.indexes import is_lasting
from digest_assets.site.queries.reader import Connection
from digest_assets.site.render.outputs import OUTPUTS, address_of, files_of, is_ours, output_of
from digest_assets.site.render.theme import Theme
from digest_assets.site.scratch import Manifest, Stamp
from digest_assets.site.search import CATALOGUE, update_search
from digest_assets.site.spool import Spool
from digest_assets.site.workers import Worker, render_changes
from digest_assets.warehouse.store import Store

_WITNESSES = 500


def build_site(
    connection: Connection, home: Home, settings: Settings, theme: Theme, store: Store, trusted: bool
) -> Stamp:
    """Unless the last build is `trusted`, every file is rendered and compared, and any stray of ours removed."""
    work = home.scratch / "site"
    last = Manifest.read(work / "manifest")
    trusted, last = trusted and last is not None, last or Manifest()
    found = [] if trusted else list(find_files(home.site))
    remembered = {row["path"] for row in store.table("site_addresses")}
    ours = (file for file in found if is_lasting(file) and is_ours(file, home.site))
    published = remembered | set(map(address_of, ours))

    changes = Changes(connection, settings, theme.static_files(), published, last if trusted else Manifest())
    manifest, stage = changes.manifest, Stage(str(home.site), str(work / "stage"), not home.site.exists())
    spool = Spool(work / "pieces", changes.versions.row, changes.versions.card, last if trusted else Manifest())
    if not spool.is_usable:
        # The stamp goes first, as it vouches for the manifest's spans.
        (work / "stamp.json").unlink(missing_ok=True)
        spool.empty()
    pages = manifest.pages()
    gone = [*(f"articles/{slug}/" for slug in set(last.slugs).difference(manifest.slugs)), *last.pages()]
    stale = [file for address in gone if address not in pages for file in files_of(address)]
    if found:
        planned = {*pages, *(f"articles/{slug}/" for slug in manifest.slugs)}
        stale += (file for file in found if address_of(file) not in planned and is_ours(file, home.site))
    stage.clear()
    try:
        worker = Worker(settings.site, theme, stage, spool.file)
        staged = render_changes(changes, worker, spool, settings.scale.processes)
        new = sorted(filter(is_lasting, (published | pages.keys()) - remembered))
        store.upsert("site_addresses", [{"path": path} for path in new])
        # With no stamp the next run checks every file, so a kill from here on is repaired.
        (work / "stamp.json").unlink(missing_ok=True)
        stage.move_in(staged)
    finally:
        stage.clear()
    written, removed = Counter(map(output_of, staged)), Counter(map(output_of, remove_files(home.site, stale)))
    spool.note_in(manifest)
    manifest.write(work / "manifest")
    update_search(connection, home, settings.scale.processes)

    files = [file for address in pages for file in files_of(address)]
    totals = Counter(map(output_of, files)) + Counter(html=len(manifest.slugs), twins=len(manifest.slugs))
    witnesses, size = _measure(home.site, files, manifest.slugs)
    witnesses[CATALOGUE] = (home.site / CATALOGUE).stat().st_size
    warning = limit_warning(settings.site, totals.total() + search_files(changes.posts.count), size)
    return Stamp(
        witnesses,
        dict(totals),
        {output: [written[output], removed[output]] for output in OUTPUTS},
        " ".join(filter(None, (warning, theme.warning()))),
    )


def _measure(site: Path, files: list[str], slugs: list[str]) -> tuple[dict[str, int], int]:
    """The sizes of a sample that has a file of every top folder, and from it the site's bytes."""
    of_posts = [file for slug in slugs[:: 4 * len(slugs) // _WITNESSES + 1] for file in files_of(f"articles/{slug}/")]
    of_others = files[:: len(files) // _WITNESSES | 1]  # an odd step, as pages and twins alternate
    tops = {file.partition("/")[0]: file for file in files}
    sizes = {file: (site / file).stat().st_size for file in (*of_posts, *of_others, *tops.values())}
    parts = ((of_posts, 2 * len(slugs)), (of_others, len(files)))
    return sizes, sum(total * sum(map(sizes.__getitem__, part)) // len(part) for part, total in parts if part)
