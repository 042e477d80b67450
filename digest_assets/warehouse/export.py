"""The public tables as Parquet or CSV files."""

from collections.abc import Sequence
from pathlib import Path

from digest_assets.errors import UsageError
from digest_assets.home import Home
from digest_assets.text.cells import safe_cell
from digest_assets.text.typed_files import suggestion
from digest_assets.warehouse import reading
from digest_assets.warehouse.catalog import public_models
from digest_assets.warehouse.connection import Connection

FORMATS = ("parquet", "csv")


def export_tables(home: Home, folder: Path, formats: Sequence[str], tables: Sequence[str] = ()) -> list[Path]:
    public = [model.name for model in public_models()]
    for table in tables:
        if table not in (known := [*public, reading.TEXTS]):
            raise UsageError(f"there is no table {table!r}; {suggestion(table, known)}")
    written = []
    with reading.open_snapshot(home.snapshot) as connection:
        if reading.TEXTS in tables:  # the publishers' own words, so only on request
            reading.add_texts(connection, home.snapshot)
        folder.mkdir(parents=True, exist_ok=True)
        for table in dict.fromkeys(tables or public):
            for kind in formats:
                draft = folder / f".{table}.{kind}.part"
                try:
                    (reading.export_parquet if kind == "parquet" else _export_csv)(connection, table, draft)
                    written.append(draft.replace(folder / f"{table}.{kind}"))
                finally:
                    draft.unlink(missing_ok=True)
    return written


def _export_csv(connection: Connection, table: str, target: Path) -> None:
    texts = reading.text_columns(connection, table)
    with target.open("w", encoding="utf-8", newline="") as file:
        for number, frame in enumerate(reading.frames(connection, table)):
            frame[texts] = frame[texts].astype(object).map(safe_cell)
            frame.to_csv(file, index=False, header=number == 0, lineterminator="\r\n")
