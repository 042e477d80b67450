"""Asking the warehouse."""

from pathlib import Path
from typing import Any

from digest_assets.cli.arguments.parts import add_command, day, positive


def add(commands: Any) -> None:
    query = add_command(commands, "query", "analysis:query", "run read-only SQL on the warehouse")
    query.add_argument("sql")
    query.add_argument("--format", choices=("table", "csv", "json"), default="table")
    search = add_command(commands, "search", "analysis:search", "search the articles' whole texts")
    search.add_argument("query", metavar="QUERY", nargs="+", help='words, "a phrase", prefix*, -unwanted, this OR that')
    search.add_argument("--limit", metavar="N", type=positive, default=10, help="default: 10")
    search.add_argument("--format", choices=("table", "json"), default="table")
    search.add_argument("--topic", help="a topic's id or name; its subtopics count")
    search.add_argument("--company", help="a company's name or slug")
    search.add_argument("--kind", choices=("engineering", "release", "corporate", "offtopic"))
    search.add_argument("--since", metavar="DATE", type=day, help="published on or after this day")
    search.add_argument("--until", metavar="DATE", type=day, help="published on or before this day")
    add_command(commands, "mcp", "analysis:mcp", "serve the warehouse to an assistant, on standard input and output")
    export = add_command(commands, "export", "analysis:export", "write the public tables to Parquet and CSV files")
    export.add_argument("folder", metavar="DIR", type=Path, nargs="?", help="default: data/export in the home")
    export.add_argument("--format", choices=("parquet", "csv"), help="default: both")
    export.add_argument(
        "--table",
        action="append",
        default=[],
        help="only this table; may be repeated. article_texts is written only if named",
    )
    evaluate = add_command(
        commands, "evaluate", "analysis:evaluate", "measure topics and summaries on a folder of feeds"
    )
    evaluate.add_argument("folder", metavar="DIR", type=Path)
