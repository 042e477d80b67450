"""query, search, mcp, export and evaluate."""

import csv
import json
import sys
import textwrap
from argparse import Namespace
from collections.abc import Sequence
from importlib.util import find_spec

from digest_assets.cli.console import counted, given_home, home_of, print_table, printable, progress
from digest_assets.settings.extras import missing_extra
from digest_assets.text.cells import as_json, safe_cell


def query(arguments: Namespace) -> None:
    from digest_assets.warehouse.reading import run_query

    names, rows = run_query(home_of(arguments).snapshot, arguments.sql)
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


def search(arguments: Namespace) -> None:
    from digest_assets.search.query import Filters, search

    filters = Filters(*(getattr(arguments, name) for name in Filters._fields))
    hits = search(home_of(arguments), " ".join(arguments.query), arguments.limit, filters, progress)
    if arguments.format == "json":
        print(json.dumps(hits, ensure_ascii=False, indent=1))
        return
    for number, hit in enumerate(hits, 1):
        about = "  ".join(filter(None, (hit["company"], hit["published_at"][:10], hit["url"])))
        lines = [hit["title"], about, *textwrap.wrap(hit["snippet"], 100)]
        print(f"{number:>2}.", "\n    ".join(map(printable, lines)), end="\n\n")
    if not hits:
        progress("No article matches.")


def mcp(arguments: Namespace) -> None:
    home = home_of(arguments)
    if not find_spec("mcp"):
        raise missing_extra("mcp", "the MCP server")
    from digest_assets.cli.mcp_server import build_server

    build_server(home).run()


def export(arguments: Namespace) -> None:
    from digest_assets.warehouse.export import FORMATS, export_tables

    home = home_of(arguments)
    folder = arguments.folder or home.data / "export"
    files = export_tables(home, folder, [arguments.format] if arguments.format else FORMATS, arguments.table)
    print(f"Wrote {counted(len(files), 'file')} to {folder}")


def evaluate(arguments: Namespace) -> None:
    from digest_assets.operations.evaluate import evaluate_folder
    from digest_assets.operations.homes import starter_folder

    own = given_home(arguments).topics_file
    topics_file = own if own.exists() else starter_folder() / "data/topics.yaml"
    results = evaluate_folder(arguments.folder, topics_file, progress)
    rows = [(part, name, round(value, 3)) for part, figures in results.items() for name, value in figures.items()]
    print_table(("of", "measure", "value"), rows)
