"""The one way in which the desk writes: on a copy of the typed files, which is checked and then swapped in."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path

from digest_assets.desk.yaml_text import YamlText
from digest_assets.errors import InputError, UsageError
from digest_assets.files import hold, remove, write_atomically
from digest_assets.home import Home
from digest_assets.operations.homes import check_editorial, check_sources
from digest_assets.text.typed_files import as_typed, read_pasted

# Each file's bytes, by its path. None is a file that does not exist.
Contents = Mapping[Path, bytes | None]


class ChangedMeanwhileError(UsageError):
    """What the editor acted on is no longer what is there."""


def desk_folder(home: Home) -> Path:
    (folder := home.scratch / "desk").mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def typed_contents(home: Home) -> dict[Path, bytes]:
    """Of the files that the desk may write."""
    found = (path for path in home.editorial.glob("*/[!.~#]*") if not path.parent.name.startswith("."))
    paths = sorted([home.sources_file, *home.editorial.glob("[!.~#]*"), *found])
    read = (".csv", ".yaml", ".yml", ".md")
    return {path: path.read_bytes() for path in paths if path.suffix.lower() in read and path.is_file()}


def version_of(contents: Contents) -> str:
    return blake2b(repr(sorted(contents.items())).encode(errors="replace"), digest_size=12).hexdigest()


class _Staged(Home):
    @property
    def editorial(self) -> Path:
        return desk_folder(self) / "editorial"

    @property
    def sources_file(self) -> Path:
        return self.data / ".sources.csv.desk"  # beside the real one, since a feed's path is relative to it


@dataclass
class Change:
    """`home` is the real one but for its typed files, which any function may write."""

    home: Home
    before: Contents = field(default_factory=dict)
    after: Contents = field(default_factory=dict)

    @contextmanager
    def yaml(self, path: Path) -> Iterator[YamlText]:
        typed = read_yaml_text(path)
        text = typed.text
        yield typed
        if typed.text != text:
            self.write(path, typed.text)

    def write(self, path: Path, text: str) -> None:
        write_atomically(path, as_typed(path, text))


def read_yaml_text(path: Path) -> YamlText:
    return YamlText(read_pasted(path) if path.exists() else "", path)


@contextmanager
def changing(home: Home, seen: str) -> Iterator[Change]:
    """`seen` is the version of the typed files that the editor's page was drawn from."""
    with hold(desk_folder(home) / "changes.lock"), staged_copy(home) as (staged, before):
        _require_unchanged(version_of(before) == seen)
        change = Change(staged)
        yield change
        after = {_real(home, staged, path): content for path, content in typed_contents(staged).items()}
        if staged.sources_file.exists():
            after[home.sources_file] = staged.sources_file.read_bytes()
        paths = [path for path in before | after if before.get(path) != after.get(path)]
        if paths:
            (check_sources if paths == [home.sources_file] else check_editorial)(staged)
        change.before, change.after = ({path: each.get(path) for path in paths} for each in (before, after))
        swap(home, change.before, change.after)


@contextmanager
def staged_copy(home: Home) -> Iterator[tuple[Home, dict[Path, bytes]]]:
    staged, contents = _Staged(home.root), typed_contents(home)
    remove(staged.editorial)
    try:
        for path, content in contents.items():
            is_list = path == home.sources_file
            copy = staged.sources_file if is_list else staged.editorial / path.relative_to(home.editorial)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.touch(0o600)  # a private feed's address holds its key
            copy.write_bytes(content)
        yield staged, contents
    except InputError as error:
        raise InputError(_real(home, staged, Path(error.file)), error.line, error.cause) from None
    finally:
        remove(staged.editorial)
        remove(staged.sources_file)


def _real(home: Home, staged: Home, path: Path) -> Path:
    if path.is_relative_to(staged.editorial):
        return home.editorial / path.relative_to(staged.editorial)
    return home.sources_file if path == staged.sources_file else path


def swap(home: Home, old: Contents, new: Contents) -> None:
    """Writes the new contents where the old ones still stand. With the two exchanged, it undoes that."""
    with hold(home.locks / "sources.lock"):
        _require_unchanged(all((path.read_bytes() if path.exists() else None) == old[path] for path in old))
        for path, content in new.items():
            if content is None:
                path.unlink()
            else:
                write_atomically(path, content, durably=True)


def _require_unchanged(is_unchanged: bool) -> None:
    if not is_unchanged:
        raise ChangedMeanwhileError(
            "Nothing was saved, because the files were changed elsewhere after this page was drawn. "
            "The page now shows them as they are: look it over, and try again."
        )
