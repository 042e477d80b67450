"""query, export and evaluate."""

import csv
import json
import math
import sys
from argparse import Namespace
from collections.abc import Sequence
from datetime import date, time
from decimal import Decimal

from digest_assets.cli.console import counted, given_home, home_of, print_table, progress
from digest_assets.text.cells import safe_cell
from digest_assets.warehouse.reading import run_query


def query(arguments: Namespace) -> None:
    names, rows = run_query(home_of(arguments).snapshot, arguments.sql)
    if arguments.format == "json":
        # Two columns of one name would otherwise lose one of them.
        keys = [f"{name}_{names[:at].count(name)}" if name in names[:at] else name for at, name in enumerate(names)]
        print(json.dumps([_plain(dict(zip(keys, row, strict=True))) for row in rows], ensure_ascii=False, indent=1))
        return
    flat: list[Sequence[object]] = [list(map(_flat, row)) for row in rows]
    if arguments.format == "csv":
        csv.writer(sys.stdout, lineterminator="\n").writerows(map(safe_cell, row) for row in [names, *flat])
    else:
        print_table(names, flat, widest=200)


def _flat(value: object) -> object:
    """A value that one cell can hold."""
    if isinstance(value, list | tuple):
        return "; ".join(str(_flat(member)) for member in value if member is not None)
    if isinstance(value, dict):
        return json.dumps(_plain(value), ensure_ascii=False)
    return str(value).lower() if isinstance(value, bool) else value


def _plain(value: object) -> object:
    """A value that JSON can hold."""
    if isinstance(value, dict):
        return {str(key): _plain(member) for key, member in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(member) for member in value]
    if isinstance(value, Decimal) and value == value.to_integral_value():
        return int(value)
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, date | time):
        return value.isoformat()
    return value if isinstance(value, str | int | None) else str(value)


def export(arguments: Namespace) -> None:
    from digest_assets.pipeline.admin.export import FORMATS, export_tables

    home = home_of(arguments)
    folder = arguments.folder or home.data / "export"
    files = export_tables(home, folder, [arguments.format] if arguments.format else FORMATS, arguments.table)
    print(f"Wrote {counted(len(files), 'file')} to {folder}")


def evaluate(arguments: Namespace) -> None:
    from digest_assets.pipeline.admin.homes import starter_folder
    from digest_assets.pipeline.evaluate.report import evaluate_folder

    own = given_home(arguments).topics_file
    topics_file = own if own.exists() else starter_folder() / "data/topics.yaml"
    results = evaluate_folder(arguments.folder, topics_file, progress)
    rows = [(part, name, round(value, 3)) for part, figures in results.items() for name, value in figures.items()]
    print_table(("of", "measure", "value"), rows)
