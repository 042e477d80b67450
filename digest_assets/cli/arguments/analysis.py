"""Asking the warehouse."""

from pathlib import Path
from typing import Any

from digest_assets.cli.arguments.parts import add_command


def add(commands: Any) -> None:
    query = add_command(commands, "query", "analysis:query", "run read-only SQL on the warehouse")
    query.add_argument("sql")
    query.add_argument("--format", choices=("table", "csv", "json"), default="table")
    export = add_command(commands, "export", "analysis:export", "write the public tables to Parquet and CSV files")
    export.add_argument("folder", metavar="DIR", type=Path, nargs="?", help="default: data/export in the home")
    export.add_argument("--format", choices=("parquet", "csv"), help="default: both")
    export.add_argument("--table", action="append", default=[], help="only this table; may be repeated")
    evaluate = add_command(
        commands, "evaluate", "analysis:evaluate", "measure topics and summaries on a folder of feeds"
    )
    evaluate.add_argument("folder", metavar="DIR", type=Path)
