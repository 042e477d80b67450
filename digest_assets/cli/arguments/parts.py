"""What commands are declared with."""

import argparse
from datetime import date
from typing import Any


def add_group(commands: Any, name: str, about: str) -> Any:
    parser = commands.add_parser(name, help=about, description=about)
    _add_home(parser)
    return parser.add_subparsers(required=True, metavar="COMMAND")


def add_command(commands: Any, name: str, target: str, about: str, takes_home: bool = True) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = commands.add_parser(name, help=about, description=about)
    parser.set_defaults(command=target)
    if takes_home:
        _add_home(parser)
    return parser


def _add_home(parser: argparse.ArgumentParser) -> None:
    # Suppressed when absent, so that a subcommand does not blank the value given to its group.
    about = "default: DIGEST_HOME, else the current folder"
    parser.add_argument("--home", metavar="DIR", default=argparse.SUPPRESS, help=about)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1, not {text!r}")
    return int(text)


def port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"expected a port up to 65535, not {text!r}")
    return int(text)


def day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected a date such as 2026-03-02, not {text!r}") from None
