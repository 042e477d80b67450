"""What the commands share: their declaration, their home, and text for a terminal."""

import re
import shlex
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import Any

from digest_assets.home import Home

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def quoted(path: Path) -> str:
    return shlex.quote(str(path))


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], widest: int = 80) -> None:
    def cell(value: object) -> str:
        text = _CONTROL.sub(" ", "" if value is None else str(value))
        return text if len(text) <= widest else text[: widest - 1] + "…"

    lines = [list(header), *([cell(value) for value in row] for row in rows)]
    widths = [max(len(line[column]) for line in lines) for column in range(len(header))]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        print("  ".join(text.ljust(width) for text, width in zip(line, widths, strict=True)).rstrip())


def add_group(commands: Any, name: str, about: str) -> Any:
    parser = commands.add_parser(name, help=about, description=about)
    _add_home(parser)
    return parser.add_subparsers(required=True, metavar="COMMAND")


def add_command(
    commands: Any, name: str, handler: Callable[[Home, Namespace], None], about: str, must_exist: bool = True
) -> ArgumentParser:
    """The handler is given the home, and the other arguments."""

    def run(arguments: Namespace) -> None:
        home = Home.locate(getattr(arguments, "home", None))
        handler(home.require() if must_exist else home, arguments)

    parser: ArgumentParser = commands.add_parser(name, help=about, description=about)
    parser.set_defaults(handler=run)
    _add_home(parser)
    return parser


def _add_home(parser: ArgumentParser) -> None:
    # Suppressed when absent, so that a subcommand does not blank the value given to its group.
    about = "default: DIGEST_HOME, else the current folder"
    parser.add_argument("--home", metavar="DIR", default=SUPPRESS, help=about)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"expected a whole number from 1, not {text!r}")
    return int(text)


def port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"expected a port up to 65535, not {text!r}")
    return int(text)


def day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"expected a date such as 2026-03-02, not {text!r}") from None
