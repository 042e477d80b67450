"""Changes the live site only by renaming whole files into it, so that a crash or a full disk leaves no torn page."""

import errno
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path

from digest_assets.errors import PublishRefusedError

# Paths are strings here: pathlib would double the cost of each of several hundred thousand files.
# ruff: noqa: PTH102, PTH103, PTH105, PTH106, PTH108, PTH116, PTH118, PTH120

# What other pages link to arrives before them.
_FIRST = {"static": 0, "articles": 1}
_OUR_FOLDERS = (
    *("archive", "articles", "companies", "digest", "explainers"),
    *("page", "sources", "tags", "technologies", "topics"),
)
_WRITING = os.O_WRONLY | os.O_CREAT | os.O_TRUNC
_OUR_NAMES = ("index.html", ".md", "feed.xml", "diagram.svg")


@dataclass(frozen=True)
class Stage:
    """A folder for the files that differ from the site's. It is flat, unless it is to become the site."""

    site: str
    folder: str
    is_first: bool = False  # there is no site yet

    def write(self, file: str, text: str | bytes) -> bool:
        """Stages a file, unless the site already has these bytes."""
        content, live = text.encode(errors="replace") if isinstance(text, str) else text, f"{self.site}/{checked(file)}"
        if not self.is_first and _holds(live, content):
            return False
        write_file(self._staged(file), content)
        return True

    def write_all(self, files: Iterable[tuple[str, str | bytes]]) -> list[str]:
        return [file for file, text in files if self.write(file, text)]

    def move_in(self, files: Iterable[str]) -> None:
        """New files go first, so no replaced page links to one that is not there yet."""
        if self.is_first:
            _move(self.folder, self.site)
            return
        for replaces, _, file in sorted(
            (os.access(f"{self.site}/{file}", os.F_OK), _FIRST.get(file.partition("/")[0], len(_FIRST)), file)
            for file in files
        ):
            if not replaces:
                os.makedirs(os.path.dirname(f"{self.site}/{file}"), exist_ok=True)
            _move(self._staged(file), f"{self.site}/{file}")

    def clear(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _staged(self, file: str) -> str:
        return f"{self.folder}/{file if self.is_first else blake2b(os.fsencode(file), digest_size=16).hexdigest()}"


def checked(file: str) -> str:
    """A name that stays inside the site."""
    if "\\" in file or not {"", ".", ".."}.isdisjoint(file.split("/")):
        raise PublishRefusedError(f"the warehouse holds a slug that makes the unsafe file name {file!r}")
    return file


def write_file(path: str, content: bytes) -> None:
    folder, _, name = path.rpartition("/")
    if name == "index.html":  # a page's folder is seldom there yet, and any other file's nearly always
        with suppress(OSError):
            os.mkdir(folder)
    try:
        descriptor = os.open(path, _WRITING, 0o666)
    except FileNotFoundError:
        os.makedirs(folder, exist_ok=True)
        descriptor = os.open(path, _WRITING, 0o666)
    try:
        while content:
            content = content[os.write(descriptor, content) :]
    finally:
        os.close(descriptor)


def remove_files(site: Path, files: Iterable[str]) -> list[str]:
    """Deletes files, and the folders that this empties. Returns those that were there."""
    removed = []
    for file in files:
        with suppress(FileNotFoundError):
            os.unlink(site / file)
            removed.append(file)
        with suppress(OSError):
            while file := file.rpartition("/")[0]:
                with suppress(FileNotFoundError):
                    os.rmdir(site / file)
    return removed


def find_files(site: Path) -> Iterator[str]:
    """Files named as ours, in the places where ours come and go."""
    yield from (file.name for file in site.glob("sitemap-*.xml"))
    for top in _OUR_FOLDERS:
        for folder, _, names in os.walk(site / top):
            inside = folder[len(str(site)) + 1 :]
            yield from (f"{inside}/{name}" for name in names if name.endswith(_OUR_NAMES) and name.isprintable())


def _holds(path: str, content: bytes) -> bool:
    with suppress(FileNotFoundError):
        return os.stat(path).st_size == len(content) and Path(path).read_bytes() == content
    return False


def _move(source: str, target: str) -> None:
    try:
        os.replace(source, target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        # The site is on another file system: copy beside the target, then rename there.
        arriving = os.path.join(os.path.dirname(target), ".arriving")
        shutil.rmtree(arriving, ignore_errors=True)
        shutil.move(source, arriving, shutil.copyfile)
        os.replace(arriving, target)
