"""Every command and flag."""

import argparse
from datetime import date
from pathlib import Path
from typing import Any

from digest_assets import __version__


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="digest", description="Engineering blogs in; a publication and a warehouse out."
    )
    parser.add_argument("--version", action="version", version=f"digest {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    init = _command(commands, "init", "homes:init", "make a home", takes_home=False)
    init.add_argument("folder", metavar="DIR", type=Path)
    init.add_argument("--sources", metavar="FILE", type=Path, help="a CSV or OPML list (default: the starter list)")
    init.add_argument("--sample", action="store_true", help="use the bundled fictional blogs")

    refresh = _command(commands, "refresh", "runs:refresh", "poll, deduplicate, enrich, aggregate and publish")
    refresh.add_argument("--force", action="store_true", help="also poll sources that are not due")
    _command(commands, "republish", "runs:republish", "re-file and republish what is stored, without polling")
    _command(commands, "index", "runs:index", "rebuild the site's search index")
    _command(commands, "summarize", "runs:summarize", "have the configured model summarise the newest articles")
    _command(commands, "relate", "runs:relate", "choose related articles by embeddings, where those are on")
    backfill = _command(commands, "backfill", "runs:backfill", "walk sources' archives and publish what is found")
    backfill.add_argument("sources", metavar="SOURCE", nargs="*", help="ids, names or addresses (default: all)")
    backfill.add_argument("--max-pages", type=_positive, default=200, help="per source (default: %(default)s)")

    _command(commands, "status", "reports:status", "tell how things stand")
    explain = _command(commands, "explain", "reports:explain", "show why an article has its topics and sources")
    explain.add_argument("article", help="an id, a slug, an address or a part of the title")
    query = _command(commands, "query", "analysis:query", "run read-only SQL on the warehouse")
    query.add_argument("sql")
    query.add_argument("--format", choices=("table", "csv", "json"), default="table")
    export = _command(commands, "export", "analysis:export", "write the public tables to Parquet and CSV files")
    export.add_argument("folder", metavar="DIR", type=Path, nargs="?", help="default: data/export in the home")
    export.add_argument("--format", choices=("parquet", "csv"), help="default: both")
    export.add_argument("--table", action="append", default=[], help="only this table; may be repeated")
    evaluate = _command(commands, "evaluate", "analysis:evaluate", "measure topics and summaries on a folder of feeds")
    evaluate.add_argument("folder", metavar="DIR", type=Path)

    _add_sources(commands)
    _add_weekly(commands)
    _add_servers(commands)

    backup = _command(commands, "backup", "homes:backup", "pack the typed files and the state into one archive")
    backup.add_argument("archive", metavar="FILE", type=Path, nargs="?", help="default: digest-backup-TIME.tar.gz")
    restore = _command(commands, "restore", "homes:restore", "unpack a backup into a home and republish it")
    restore.add_argument("archive", metavar="FILE", type=Path)
    restore.add_argument("--force", action="store_true", help="replace the state and typed files of an existing home")
    return parser


def _add_sources(commands: Any) -> None:
    group = _group(commands, "sources", "manage data/sources.csv")
    add = _command(group, "add", "sources:add", "add a feed, or find one from a blog's home page")
    add.add_argument("address")
    add.add_argument("--name", default="")
    add.add_argument("--company", default="")
    add.add_argument("--full-text", action="store_true", help="fetch article pages where the feed gives teasers")
    add.add_argument("--no-check", action="store_true", help="list the address as it is, without fetching it")
    _command(group, "import", "sources:import_file", "add the feeds of an OPML or CSV file").add_argument(
        "file", type=Path
    )
    _command(group, "list", "sources:list_all", "list the sources with their health")
    export = _command(group, "export", "sources:export", "write the sources as OPML")
    export.add_argument("file", type=Path, nargs="?", help="default: standard output; a name ending in .csv gives CSV")
    _command(group, "approve", "sources:approve", "publish a suspect source's held posts").add_argument("source")
    _command(group, "retry", "sources:retry", "poll a gone or backed-off source at the next refresh").add_argument(
        "source"
    )


def _add_weekly(commands: Any) -> None:
    weekly = _command(commands, "weekly", "weekly:build", "pick a week's articles and publish the issue")
    group = _group(commands, "email", "preview or send the weekly digest")
    preview = _command(group, "preview", "weekly:preview", "print the email, and save it as .eml and .html")
    send = _command(group, "send", "weekly:send", "mail the issue to those who have not had it")
    send.add_argument("--resend-unsure", action="store_true", help="also to those whose delivery a crash left unknown")
    for command in (weekly, preview, send):
        command.add_argument(
            "--week", type=_day, metavar="DATE", help="any day of the week (default: the last full one)"
        )


def _add_servers(commands: Any) -> None:
    dev = _command(commands, "dev", "servers:dev", "run the Dagster UI, the daemon and the site")
    dev.add_argument("--port", type=_port, default=3000, help="the UI's port (default: %(default)s)")
    dev.add_argument("--site-port", type=_port, default=8000, help="the site's port (default: %(default)s)")
    serve = _command(commands, "serve", "servers:serve", "serve the site")
    serve.add_argument("--port", type=_port, default=8000, help="default: %(default)s")
    for command in (dev, serve):
        command.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    worker = _command(commands, "worker", "servers:worker", "run a Celery worker")
    worker.add_argument("queue", choices=("warehouse", "shards"))
    worker.add_argument("--name", help="unique on this machine (default: the queue's name)")
    worker.add_argument("--concurrency", type=_positive, default=1, help="shards at once (default: %(default)s)")


def _group(commands: Any, name: str, about: str) -> Any:
    parser = commands.add_parser(name, help=about, description=about)
    _add_home(parser)
    return parser.add_subparsers(required=True, metavar="COMMAND")


def _command(commands: Any, name: str, target: str, about: str, takes_home: bool = True) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = commands.add_parser(name, help=about, description=about)
    parser.set_defaults(command=target)
    if takes_home:
        _add_home(parser)
    return parser


def _add_home(parser: argparse.ArgumentParser) -> None:
    # Suppressed when absent, so that a subcommand does not blank the value given to its group.
    about = "default: DIGEST_HOME, else the current folder"
    parser.add_argument("--home", metavar="DIR", default=argparse.SUPPRESS, help=about)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1, not {text!r}")
    return int(text)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"expected a port up to 65535, not {text!r}")
    return int(text)


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected a date such as 2026-03-02, not {text!r}") from None
