"""Finds the table in a sources.csv: its separator, its header, and its rows with their line numbers."""

import csv
import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from digest_assets.errors import InputError
from digest_assets.feeds.characters import one_line
from digest_assets.text.typed_files import read_typed

COLUMNS = ("name", "company", "feed_url", "site_url", "enabled", "full_text", "aggregator", "public", "find_posts")

# Header cells are compared by their letters alone. A column's own name outranks these other spellings.
_OTHER_NAMES = {
    "feed_url": ("xmlurl", "rssurl", "feedaddress", "feedlink", "rssfeed", "rssfeedurl", "feed", "rss", "url"),
    "name": ("feedname", "blogname", "sourcename", "title"),
    "company": ("companyname", "organization", "organisation", "publisher"),
    "site_url": ("htmlurl", "website", "homepage", "site"),
    "enabled": ("active", "enable"),
    "full_text": (),
    "aggregator": ("isaggregator",),
    "public": ("ispublic",),
    "find_posts": (),
}
_SEPARATORS = ",;\t|"
_HEADER_WITHIN_LINES = 200
_END = "\ue000"  # a last line of our own, which only an unclosed quote would swallow


@dataclass(frozen=True, slots=True)
class SourceTable:
    lines: list[str]
    separator: str
    header_index: int  # -1 in a bare list of addresses
    header: list[str]
    positions: dict[str, int]  # of the columns that Digest reads
    rows: list[tuple[int, list[str]]]  # line number and cells, without comments and blank rows


def read_table(path: Path) -> SourceTable:
    lines = read_typed(path).replace("\0", "").split("\n")
    if not any(line.strip(_SEPARATORS + ' "') for line in lines):
        raise InputError(path, None, "is empty; it needs a header line with a feed_url column")
    index, separator, header = _find_header(path, lines)
    positions = _positions(header)
    _check_header(path, index + 1, header, positions)
    rows = []
    for number, cells in _records(path, lines, index + 1, separator):
        if not any(cells) or cells[0].startswith(("#", "```")) or _positions(cells) == positions:
            continue
        if any(cells[len(header) :]):
            cause = (
                f"has {len(cells)} cells under {len(header)} columns; put quotes round a cell that holds {separator!r}"
            )
            raise InputError(path, number, cause)
        if len(cells) == 1 < len(header) and re.search("[,;|]", cells[0]) and "?" not in cells[0]:
            raise InputError(path, number, f"is not split by the header's separator, {separator!r}")
        rows.append((number, cells + [""] * (len(header) - len(cells))))
    return SourceTable(lines, separator, index, header, positions, rows)


def _letters(cell: str) -> str:
    return re.sub(r"[\W_]+", "", cell).lower()


def _positions(header: list[str]) -> dict[str, int]:
    cells = [_letters(cell) if len(cell) < 40 else "" for cell in header]
    found = {}
    for column, others in _OTHER_NAMES.items():
        if spelling := next((name for name in (_letters(column), *others) if name in cells), None):
            found[column] = cells.index(spelling)
    return found


def _find_header(path: Path, lines: list[str]) -> tuple[int, str, list[str]]:
    """The line above the first address that names the most columns."""
    best, best_rank = None, (False, 0, False)
    for index, line in enumerate(lines[:_HEADER_WITHIN_LINES]):
        is_comment = line.lstrip('" ').startswith("#")
        if best and "://" in line and not is_comment and best_rank[0]:
            break
        for separator in _SEPARATORS:
            cells = [one_line(cell) for cell in next(csv.reader([line[:10_000]], **dialect(separator)), [])]
            positions = _positions(cells)
            rank = (not is_comment or cells[:1] == ["#"], len(positions), "feedurl" in map(_letters, cells))
            if "feed_url" in positions and rank > best_rank and "://" not in line:
                best, best_rank = (index, separator, cells), rank
    if best:
        return best
    typed = [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()[:1] not in ("", "#")]
    if typed and all(re.fullmatch(r"(?:https?|feed)://[^\s,;|]+", line) for _, line in typed):
        return -1, ",", ["feed_url"]
    cause = f"no header line names a feed_url column; start the file with {','.join(COLUMNS)}"
    raise InputError(path, typed[0][0] if typed else None, cause)


def _check_header(path: Path, line: int, header: list[str], positions: dict[str, int]) -> None:
    """An operator's own columns are welcome, but a mistyped `enabled` must not pass for one."""
    spellings = {_letters(column): column for column in COLUMNS}
    absent = [letters for letters, column in spellings.items() if column not in positions]
    for index, cell in enumerate(header):
        if index in positions.values():
            continue
        if _letters(cell) in spellings:
            raise InputError(path, line, f"the column {spellings[_letters(cell)]} is given twice")
        if close := difflib.get_close_matches(_letters(cell), absent, n=1, cutoff=0.85):
            raise InputError(path, line, f"unknown column {cell!r}; did you mean {spellings[close[0]]!r}?")


def dialect(separator: str) -> dict[str, Any]:
    return {"delimiter": separator, "skipinitialspace": True}


def _records(path: Path, lines: list[str], start: int, separator: str) -> Iterator[tuple[int, list[str]]]:
    number = start  # of the last line handed to the reader
    first = start + 1  # of the record being read

    def unread_lines() -> Iterator[str]:
        nonlocal number
        for line in [*lines[start:], _END]:
            number += 1
            # A comment may hold a lone quote, so the CSV reader must not see it.
            yield "\n" if number == first and line.lstrip().startswith("#") else line + "\n"

    swallowing = re.compile(
        rf"\n(?:{_END}|https?://[^\n]*{re.escape(separator)}|[^\n]*{re.escape(separator)} ?https?://)"
    )
    try:
        for cells in csv.reader(unread_lines(), **dialect(separator)):
            if any(swallowing.search(cell) for cell in cells):
                raise InputError(path, first, "a quote opens here and is not closed")
            if cells != [_END]:
                yield first, [one_line(cell) for cell in cells]
            first = number + 1
    except csv.Error:
        raise InputError(path, first, "a cell is too long; is a quote not closed?") from None
