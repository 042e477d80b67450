"""query, search, mcp, export and evaluate."""

import csv
import json
import sys
import textwrap
from argparse import Namespace
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from digest_assets.cli.console import add_command, counted, day, positive, print_table, printable, progress
from digest_assets.extras import missing_extra
from digest_assets.home import Home, starter_folder
from digest_assets.text.cells import as_json, safe_cell


def declare(commands: Any) -> None:
    flags = add_command(commands, "query", query, "run read-only SQL on the warehouse")
    flags.add_argument("sql")
    flags.add_argument("--format", choices=("table", "csv", "json"), default="table")
    flags = add_command(commands, "search", search, "search the articles' whole texts")
    syntax = 'a question or words; also "a phrase", prefix*, -unwanted, this OR that, this AND that'
    flags.add_argument("query", metavar="QUERY", nargs="+", help=syntax)
    flags.add_argument("--limit", metavar="N", type=positive, default=10, help="default: 10")
    flags.add_argument("--format", choices=("table", "json"), default="table")
    flags.add_argument("--topic", help="a topic's id or name; its subtopics count")
    flags.add_argument("--company", help="a company's name or slug")
    flags.add_argument("--kind", choices=("engineering", "release", "corporate", "offtopic"))
    flags.add_argument("--since", metavar="DATE", type=day, help="published on or after this day")
    flags.add_argument("--until", metavar="DATE", type=day, help="published on or before this day")
    add_command(commands, "mcp", mcp, "serve the warehouse to an assistant, on standard input and output")
    flags = add_command(commands, "export", export, "write the public tables to Parquet and CSV files")
    flags.add_argument("folder", metavar="DIR", type=Path, nargs="?", help="default: data/export in the home")
    flags.add_argument("--format", choices=("parquet", "csv"), help="default: both")
    flags.add_argument(
        "--table",
        action="append",
        default=[],
        help="only this table; may be repeated. article_texts is written only if named",
    )
    flags = add_command(
        commands, "evaluate", evaluate, "measure topics and summaries on a folder of feeds", must_exist=False
    )
    flags.add_argument("folder", metavar="DIR", type=Path)


def query(home: Home, arguments: Namespace) -> None:
    from digest_assets.warehouse.reading import run_query

    names, rows = run_query(home.snapshot, arguments.sql)
    if arguments.format == "json":
        # Two columns of one name would otherwise lose one of them.
        keys = [f"{name}_{names[:at].count(name)}" if name in names[:at] else name for at, name in enumerate(names)]
        print(json.dumps([as_json(dict(zip(keys, row, strict=True))) for row in rows], ensure_ascii=False, indent=1))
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
        return json.dumps(as_json(value), ensure_ascii=False)
    return str(value).lower() if isinstance(value, bool) else value


def search(home: Home, arguments: Namespace) -> None:
    from digest_assets.search.query import Filters, advice, search

    filters = Filters(*(getattr(arguments, name) for name in Filters._fields))
    typed = " ".join(arguments.query)
    hits = search(home, typed, arguments.limit, filters, progress)
    if arguments.format == "json":
        print(json.dumps(hits, ensure_ascii=False, indent=1))
        return
    for number, hit in enumerate(hits, 1):
        about = "  ".join(filter(None, (hit["company"], hit["published_at"][:10], hit["url"])))
        lines = [hit["title"], about, *textwrap.wrap(hit["snippet"], 100)]
        print(f"{number:>2}.", "\n    ".join(map(printable, lines)), end="\n\n")
    if not hits:
        progress(advice(typed, filters))


def mcp(home: Home, arguments: Namespace) -> None:
    if not find_spec("mcp"):
        raise missing_extra("mcp", "the MCP server")
    from digest_assets.cli.mcp_server import build_server

    build_server(home).run()


def export(home: Home, arguments: Namespace) -> None:
    from digest_assets.warehouse.export import FORMATS, export_tables

    folder = arguments.folder or home.data / "export"
    files = export_tables(home, folder, [arguments.format] if arguments.format else FORMATS, arguments.table)
    print(f"Wrote {counted(len(files), 'file')} to {folder}")


def evaluate(home: Home, arguments: Namespace) -> None:
    from digest_assets.operations.evaluate import evaluate_folder

    topics_file = home.topics_file if home.topics_file.exists() else starter_folder() / "data/topics.yaml"
    results = evaluate_folder(arguments.folder, topics_file, progress)
    rows = [(part, name, round(value, 3)) for part, figures in results.items() for name, value in figures.items()]
    print_table(("of", "measure", "value"), rows)
