"""Packs a home's typed files and state into one archive, and unpacks it."""

import gzip
import shutil
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from digest_assets.errors import InputError, UsageError
from digest_assets.feeds.lists.source_list import read_sources
from digest_assets.files import replace_durably
from digest_assets.home import Home
from digest_assets.pipeline import locks
from digest_assets.pipeline.workspace import WAITING, Log, open_workspace
from digest_assets.settings import load_settings
from digest_assets.warehouse.store import Store


def back_up(home: Home, archive: Path, log: Log) -> int:
    """Returns the number of files packed."""
    if archive.exists():
        raise UsageError(f"{archive} exists already; choose another name")
    draft = archive.with_name(f".{archive.name}.part")
    archive.parent.mkdir(parents=True, exist_ok=True)
    with open_workspace(home, log):
        pass  # creates or migrates the database, and folds its log in
    try:
        with (
            locks.hold(locks.writer_lock(home), on_wait=lambda: log(WAITING)),
            tarfile.open(draft, "w:gz", compresslevel=1, dereference=True) as tar,
        ):
            files = sorted(set(_precious_files(home)))
            for file in files:
                tar.add(file, file.relative_to(home.root).as_posix())
        replace_durably(draft, archive)
    finally:
        draft.unlink(missing_ok=True)
    return len(files)


def _precious_files(home: Home) -> Iterator[Path]:
    typed = [home.settings_file, home.dagster_file, home.sources_file, home.topics_file]
    named = [load_settings(home.settings_file).email.subscribers_file]
    named += [row.feed_url for row in read_sources(home.sources_file) if "://" not in row.feed_url]
    inside = [path for name in named if (path := (home.root / name).resolve()).is_relative_to(home.root)]
    folders = [file for folder in (home.editorial, home.raw, home.mail_ledger) for file in folder.rglob("*")]
    return filter(Path.is_file, [*typed, *inside, *folders, *home.state.glob(f"{home.database.name}*")])


def restore(archive: Path, home: Home, replace: bool, log: Log) -> None:
    """The archive is unpacked and opened beside the home first, so a bad one changes nothing."""
    if not replace and (home.database.exists() or home.sources_file.exists()):
        raise UsageError(f"{home.root} is a home already; pass --force to replace its state and typed files")
    with locks.hold(locks.writer_lock(home), on_wait=lambda: log(WAITING)):
        unpacked = Home(home.state / "restoring")
        shutil.rmtree(unpacked.root, ignore_errors=True)
        try:
            _unpack(archive, unpacked.root)
            if not unpacked.database.is_file():
                raise InputError(archive, None, "is not a Digest backup: it holds no database")
            with closing(Store(unpacked.database, unpacked.scratch)):
                pass
            _move_in(unpacked, home)
        finally:
            shutil.rmtree(unpacked.root, ignore_errors=True)


def _unpack(archive: Path, folder: Path) -> None:
    try:
        with gzip.open(archive) as stream, tarfile.open(fileobj=stream, mode="r|") as tar:
            for member in tar:
                target = (folder / member.name).resolve()
                if not target.is_relative_to(folder) or not (member.isfile() or member.isdir()):
                    raise InputError(archive, None, f"is not a Digest backup: it holds {member.name!r}")
                if source := tar.extractfile(member):
                    target.parent.mkdir(parents=True, exist_ok=True)
                    with target.open("wb") as file:
                        shutil.copyfileobj(source, file)
            stream.read()  # the checksum is at the very end
    except (tarfile.TarError, EOFError, zlib.error, gzip.BadGzipFile, FileNotFoundError) as error:
        raise InputError(archive, None, f"cannot be read as a backup: {error}") from None


def _move_in(unpacked: Home, home: Home) -> None:
    shutil.rmtree(home.scratch, ignore_errors=True)
    shutil.rmtree(home.editorial, ignore_errors=True)
    home.database.with_name(f"{home.database.name}.wal").unlink(missing_ok=True)
    for file in sorted(filter(Path.is_file, unpacked.root.rglob("*"))):
        target = home.root / file.relative_to(unpacked.root)
        # A ledger only grows, and forgetting its newer lines would mail people again.
        if not (target.parent == home.mail_ledger and target.exists()):
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(file, target)
