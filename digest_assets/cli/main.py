"""The entry point. A command's module is imported only when it runs, so Dagster loads only where it is needed."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from digest_assets.cli.arguments import build_parser
from digest_assets.errors import QUERY_INTERRUPTED, DigestError, UsageError


def main(argv: Sequence[str] | None = None) -> int:
    """0 on success, also where some feeds fail; 1 where the work fails; 2 for bad settings or usage."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # publishers' text is not ASCII, whatever the locale
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    # Importing Dagster and loading rows make many objects and few cycles; at exit none needs collecting.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        arguments = build_parser().parse_args(argv)
        module, _, function = arguments.command.partition(":")
        getattr(import_module(f"digest_assets.cli.{module}"), function)(arguments)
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
