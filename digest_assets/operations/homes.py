"""Makes a home, and checks the files that people type in one."""

from dataclasses import replace
from pathlib import Path

from digest_assets.errors import InputError, UsageError
from digest_assets.feeds.lists.opml import is_opml, read_opml
from digest_assets.feeds.lists.source_list import read_sources, write_sources
from digest_assets.files import write_atomically
from digest_assets.home import Home, starter_folder, utc_now
from digest_assets.records import SourceRow
from digest_assets.settings import load_settings

STARTER_FILES = (
    "digest.toml",
    "dagster.yaml",
    "data/topics.yaml",
    "data/editorial/overrides.yaml",
    "data/editorial/entities.yaml",
)


def read_source_file(path: Path) -> tuple[list[SourceRow], list[str]]:
    """CSV or OPML, and what was skipped. A relative path that is a file beside the list is made absolute."""
    rows, skipped = read_opml(path) if path.is_file() and is_opml(path) else (read_sources(path), [])
    beside = {row: path.parent.resolve() / row.feed_url for row in rows if "://" not in row.feed_url}
    return [replace(r, feed_url=str(beside[r])) if r in beside and beside[r].is_file() else r for r in rows], skipped


def create_home(home: Home, sources: Path | None, sample: bool) -> tuple[list[SourceRow], list[str]]:
    """Returns the sources, and what was skipped. Files that exist are left as they are."""
    if home.sources_file.exists():
        raise UsageError(f"{home.root} is a home already; nothing was changed")
    if home.root.exists() and not home.root.is_dir():
        raise InputError(home.root, None, "is a file, not a folder")
    rows, skipped = read_source_file(sources) if sources else ([], [])
    for name in STARTER_FILES:
        if not (home.root / name).exists():
            write_atomically(home.root / name, (starter_folder() / name).read_bytes())
    if sample:
        from digest_assets.sample.build import write_sample

        rows += write_sample(home, utc_now())
    elif not sources:
        rows = read_sources(starter_folder() / "data/sources.csv")
    write_sources(home.sources_file, rows)
    return rows, skipped


def check_sources(home: Home) -> None:
    load_settings(home.settings_file)
    read_sources(home.sources_file)


def check_editorial(home: Home) -> None:
    from digest_assets.articles.editorial.files import read_editorial
    from digest_assets.articles.entities.edits import read_edits
    from digest_assets.articles.explainers.files import read_explainer_file
    from digest_assets.articles.explainers.step import explainer_files
    from digest_assets.articles.topics.taxonomy import load_taxonomy
    from digest_assets.newsletter.edits import read_issue_edits

    load_settings(home.settings_file)
    load_taxonomy(home.topics_file)
    read_editorial(home.editorial)
    read_edits(home.editorial)
    read_issue_edits(home.issue_edits)
    for path in explainer_files(home):
        read_explainer_file(path)
