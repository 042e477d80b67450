"""Packs a home's typed files and state into one archive, and unpacks it."""

import filecmp
import gzip
import os
import shlex
import shutil
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from digest_assets.errors import InputError, StateError, UsageError, is_shortage
from digest_assets.feeds.lists.source_list import read_sources
from digest_assets.files import ensure_folder, hold, remove, replace_durably, write_atomically, writer_lock
from digest_assets.home import Home, utc_now
from digest_assets.newsletter.ledger import carry_over, mail_lock, merge_ledgers
from digest_assets.settings import EmailSettings, load_settings
from digest_assets.warehouse.connection import DatabaseError, log_of
from digest_assets.warehouse.store import Store, noticing_damage
from digest_assets.workspace import WAITING, Log, kept_backups, open_workspace, unfinished_restore


def back_up(home: Home, archive: Path, log: Log) -> int:
    """Returns the number of files packed. Only its owner can read the archive, which holds credentials."""
    if archive.exists():
        raise UsageError(f"{archive} exists already; choose another name")
    draft = archive.with_name(f".{archive.name}.part")
    with open_workspace(home, log) as workspace:  # migrates the database, and folds its log in
        workspace.store.read_everything()  # a damaged state must not push the good backups out
    archive.parent.mkdir(parents=True, exist_ok=True)
    try:
        with hold(writer_lock(home), on_wait=lambda: log(WAITING)):
            files = sorted(set(_precious_files(home)))
            draft.unlink(missing_ok=True)
            draft.touch(mode=0o600)
            with tarfile.open(draft, "w:gz", compresslevel=1, dereference=True) as tar:
                for file in files:
                    tar.add(file, file.relative_to(home.root).as_posix())
        replace_durably(draft, archive)
    finally:
        draft.unlink(missing_ok=True)
    return len(files)


def back_up_in_rotation(home: Home, log: Log) -> tuple[Path, int]:
    """Adds one to backups/, and only then deletes the oldest."""
    keep = max(1, load_settings(home.settings_file).retention.backups)
    with hold(home.locks / "backups.lock"):
        home.backups.mkdir(mode=0o700, exist_ok=True)
        for killed in home.backups.glob(".[0-9]*.part"):
            killed.unlink()
        serial = max((int(backup.name[:6]) for backup in kept_backups(home)), default=0) + 1
        archive = home.backups / f"{serial:06}-{utc_now():%Y%m%d-%H%M%S}.tar.gz"
        files = back_up(home, archive, log)
        for old in kept_backups(home)[:-keep]:
            old.unlink()
    return archive, files


def _precious_files(home: Home) -> Iterator[Path]:
    typed = [home.settings_file, home.dagster_file, home.sources_file, home.topics_file, home.site / "CNAME"]
    named = [load_settings(home.settings_file).email.subscribers_file]
    with suppress(InputError):  # a half-saved list is no reason to go without a backup
        named += [row.feed_url for row in read_sources(home.sources_file) if "://" not in row.feed_url]
    inside = [path for name in named if (path := Path(os.path.normpath(home.root / name))).is_relative_to(home.root)]
    folders = [file for folder in (*_typed_folders(home), home.raw, home.mail_ledger) for file in folder.rglob("*")]
    return filter(
        Path.is_file, [*typed, *inside, *folders, home.token_ledger, *home.state.glob(f"{home.database.name}*")]
    )


def _typed_folders(home: Home) -> tuple[Path, ...]:
    return home.editorial, home.theme


def restore(archive: Path, home: Home, replace: bool, log: Log, state_only: bool = False) -> None:
    """The archive is unpacked and read beside the home first, so a bad one changes nothing."""
    mark = unfinished_restore(home)
    extent = ["--state-only"] if state_only else ["--force"] if replace else []
    command = os.fsencode(shlex.join(["digest", "restore", str(archive.resolve()), *extent, "--home", str(home.root)]))
    is_resumed = mark.exists() and mark.read_bytes() == command
    if not (extent or is_resumed) and (home.database.exists() or home.sources_file.exists()):
        raise UsageError(
            f"{home.root} is a home already; pass --state-only to keep its typed files, or --force to replace them too"
        )
    with (
        hold(mail_lock(home), on_wait=lambda: log("Waiting for a send to finish")),
        hold(writer_lock(home), on_wait=lambda: log(WAITING)),
    ):
        unpacked = Home(home.state / "restoring")
        remove(unpacked.root)
        try:
            _unpack(archive, unpacked.root)
            if not unpacked.database.is_file():
                raise InputError(archive, None, "is not a Digest backup: it holds no database")
            with noticing_damage(archive), closing(Store(unpacked.database, unpacked.scratch)) as store:
                store.read_everything()
                carry_over(home, store)
                store.execute("checkpoint")  # closing would keep quiet about a full disk
            merge_ledgers(home, unpacked)
            if not state_only:
                _keep_newer_subscribers(unpacked, home, log)
            write_atomically(mark, command, durably=True)
            _move_in(unpacked, home, state_only, log)
            mark.unlink()
        except DatabaseError as error:
            raise StateError(f"{archive} was not restored: {error}") from error
        finally:
            remove(unpacked.root)


def _unpack(archive: Path, folder: Path) -> None:
    try:
        with gzip.open(archive) as stream, tarfile.open(fileobj=stream, mode="r|") as tar:
            for member in tar:
                target = (folder / member.name).resolve()
                if not target.is_relative_to(folder) or not (member.isfile() or member.isdir()):
                    raise InputError(archive, None, f"is not a Digest backup: it holds {member.name!r}")
                if source := tar.extractfile(member):
                    target.parent.mkdir(parents=True, exist_ok=True)
                    target.touch(mode=member.mode & 0o666 | 0o600)
                    with target.open("wb") as file:
                        shutil.copyfileobj(source, file)
                    os.utime(target, (member.mtime, member.mtime))
            stream.read()  # the checksum is at the very end
    except (tarfile.TarError, EOFError, zlib.error, gzip.BadGzipFile, FileNotFoundError) as error:
        raise InputError(archive, None, f"cannot be read as a backup: {error}") from None


def _subscribers_file(home: Home) -> Path:
    try:
        name = load_settings(home.settings_file).email.subscribers_file
    except UsageError as error:  # broken settings may be the reason for the restore
        if is_shortage(error):
            raise
        name = EmailSettings().subscribers_file
    return Path(os.path.normpath(home.root / name))


def _keep_newer_subscribers(unpacked: Home, home: Home, log: Log) -> None:
    """An older list holds people who have left since, also where the backup's settings give it another name."""
    packed = _subscribers_file(unpacked)
    if not (packed.is_relative_to(unpacked.root) and packed.is_file()):
        return
    target = home.root / packed.relative_to(unpacked.root)
    own = max(filter(Path.is_file, (_subscribers_file(home), target)), key=os.path.getmtime, default=None)
    if own and own.stat().st_mtime >= packed.stat().st_mtime:
        shutil.copy2(own, packed)
        log(f"Kept the subscribers of {own}, since the backup's list is no newer")
    else:
        log(f"{target} is the backup's: before the next send, take out whoever has left since")


def _move_in(unpacked: Home, home: Home, state_only: bool, log: Log) -> None:
    """Whatever is in the way goes to a new folder under replaced/."""
    replaced = home.state / "replaced"
    aside = replaced / f"{max((int(each.name) for each in replaced.glob('[0-9]' * 6)), default=0) + 1:06}"

    def set_aside(file: Path, name: Path) -> None:
        if os.path.lexists(file):
            replaced.mkdir(mode=0o700, exist_ok=True)
            name.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(file, name)

    remove(home.scratch)
    ensure_folder(home.raw)
    set_aside(home.database, aside / home.database.name)
    set_aside(log_of(home.database), log_of(aside / home.database.name))
    names = {file.relative_to(unpacked.root) for file in unpacked.root.rglob("*") if file.is_file()}
    for packed, folder in zip(_typed_folders(unpacked), _typed_folders(home), strict=True):
        # An earlier release's backups hold no theme, which is no reason to take one away.
        if packed.exists() or folder == home.editorial:
            names |= {file.relative_to(home.root) for file in folder.rglob("*") if file.is_file()}
    for name in sorted(names):
        file, target = unpacked.root / name, home.root / name
        is_same = file.exists() and target.is_file() and filecmp.cmp(file, target, shallow=False)
        is_newer = target.parent == home.mail_ledger and target.exists()
        if is_same or is_newer or (state_only and not target.is_relative_to(home.state)):
            continue
        set_aside(target, aside / name)
        if file.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(file, target)
    if aside.exists():
        log(f"What was replaced is kept in {aside}")
