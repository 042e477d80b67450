"""The Parquet files in data/texts. An article stays in the part of its arrival, so new posts rewrite only the last."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from digest_assets.errors import StateError, UsageError, is_shortage
from digest_assets.files import replace_durably, write_atomically
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse.connection import arrow_table

# Arrow, and so pandas, skips names that start with a dot when it reads a folder.
_MANIFEST, _DRAFT = ".parts.json", ".draft"
_COLUMNS = ("article_id", "title", "url", "company", "published_at", "text", "version")


class Manifest(NamedTuple):
    inputs: str  # the version of what the parts were made from
    parts: dict[str, list[str]]  # each file's version and stamp


def stamp(path: Path) -> str:
    """Tells a file from one that was deleted, replaced or altered since."""
    try:
        stat = path.stat()
    except FileNotFoundError:
        return ""
    return f"{stat.st_size}:{stat.st_mtime_ns}"


def read_manifest(folder: Path) -> Manifest:
    try:
        return Manifest(**json.loads((folder / _MANIFEST).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return Manifest("", {})


def texts_version(folder: Path) -> str:
    return short_hash(*(version for version, _ in read_manifest(folder).parts.values()))


def write_manifest(folder: Path, manifest: Manifest) -> None:
    """Also removes the parts that it does not list."""
    write_atomically(folder / _MANIFEST, json.dumps(manifest._asdict()).encode())
    for path in folder.glob("part-*.parquet"):
        if path.name not in manifest.parts:
            path.unlink()


def part_stamps(folder: Path) -> dict[str, str]:
    """Every part, in order. A missing one is an error, since counts without it would be wrong."""
    manifest = read_manifest(folder)
    stamps = {name: stamp(folder / name) for name in sorted(manifest.parts)}
    if not manifest.inputs or not all(stamps.values()):
        raise UsageError(f"the texts in {folder} are missing or incomplete: run `digest refresh`")
    return stamps


def _schema() -> Any:
    import pyarrow

    return pyarrow.schema((name, "timestamp[us]" if name == "published_at" else "string") for name in _COLUMNS)


def write_part(path: Path, rows: Sequence[Mapping[str, Any]]) -> None:
    import pyarrow.parquet

    path.parent.mkdir(exist_ok=True)
    draft = path.with_name(_DRAFT)
    table = arrow_table(rows, _schema())
    pyarrow.parquet.write_table(table, draft, compression="zstd", use_dictionary=False, write_statistics=False)
    replace_durably(draft, path)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        if is_shortage(error):
            raise
        raise StateError(f"{path} cannot be read ({error}): delete it, and run `digest refresh`") from None


def read_part(path: Path, known_versions: Sequence[str]) -> tuple[set[str], list[dict[str, Any]]]:
    """The versions of all its rows, and the rows that are not known yet."""
    import pyarrow.parquet

    with _blaming(path), pyarrow.parquet.ParquetFile(path) as file:
        rows, known = file.read(use_threads=False).to_pylist(), set(known_versions)
    return {row["version"] for row in rows}, [row for row in rows if row["version"] not in known]


def as_dataset(folder: Path) -> Any:
    """For a DuckDB connection that may open no file itself. It has only the columns that `articles` lacks."""
    import pyarrow.dataset

    schema = pyarrow.schema([("article_id", "string"), ("text", "string")])
    return pyarrow.dataset.dataset([str(folder / name) for name in part_stamps(folder)], schema, "parquet")
