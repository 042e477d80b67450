"""The entry point. A command's module is imported only when it runs, so Dagster loads only where it is needed."""

import atexit
import gc
import io
import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib import import_module

from digest_assets import __version__
from digest_assets.errors import QUERY_INTERRUPTED, DigestError, UsageError

# Each module of this package that has commands, with their names.
_MODULES = {
    "homes": ("init", "backup", "restore", "deploy"),
    "reports": ("status",),
    "runs": ("refresh", "republish", "tick", "index", "backfill"),
    "sources": ("sources",),
    "editor": ("topics", "explain", "review"),
    "model": ("summarize", "explainer"),
    "weekly": ("weekly", "email"),
    "analysis": ("query", "search", "mcp", "export", "evaluate"),
    "servers": ("up", "dev", "desk", "serve", "worker"),
}


def build_parser(command: str = "") -> ArgumentParser:
    """With only the module of this command, or else with all."""
    parser = ArgumentParser(prog="digest", description="Engineering blogs in; a publication and a warehouse out.")
    parser.add_argument("--version", action="version", version=f"digest {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in [module for module, names in _MODULES.items() if command in names] or _MODULES:
        import_module(f"digest_assets.cli.{module}").declare(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """0 on success, also where some feeds fail; 1 where the work fails; 2 for bad settings or usage."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # publishers' text is not ASCII, whatever the locale
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    # Importing Dagster and loading rows make many objects and few cycles; at exit none needs collecting.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        words = sys.argv[1:] if argv is None else argv
        arguments = build_parser(*words[:1]).parse_args(words)
        arguments.handler(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (DigestError, OSError) as error:
        print(f"digest: {error}", file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    except (KeyboardInterrupt, RuntimeError) as error:
        if isinstance(error, RuntimeError) and str(error) != QUERY_INTERRUPTED:
            raise
        print("digest: interrupted", file=sys.stderr)
        return 130
    return 0
