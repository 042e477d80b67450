"""What the commands share: their home, and text for a terminal."""

import re
import shlex
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

from digest_assets.home import Home

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def given_home(arguments: Namespace) -> Home:
    return Home.locate(getattr(arguments, "home", None))


def home_of(arguments: Namespace) -> Home:
    return given_home(arguments).require()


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
