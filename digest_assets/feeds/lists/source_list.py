"""Reads and writes sources.csv."""

import csv
import difflib
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from digest_assets.errors import InputError, UsageError
from digest_assets.feeds.characters import one_line
from digest_assets.feeds.lists.addresses import normalize_address, site_address
from digest_assets.feeds.sites.scope import AUTO, is_pattern
from digest_assets.files import write_atomically
from digest_assets.records import SourceRow
from digest_assets.text.credentials import redact
from digest_assets.text.typed_files import FALSE_WORDS, TRUE_WORDS, as_typed, read_typed

# Spreadsheets save booleans in their own language.
_TRUE = TRUE_WORDS | {"t", "x", "✓", "✔", "1.0", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "ja", "oui"}
_FALSE = FALSE_WORDS | {"f", "0.0", "falsch", "faux", "falso", "onwaar", "nein", "nee", "non"}
# What a spreadsheet would run as a formula, or we would take for a comment, is written behind an apostrophe.
_NEEDS_GUARD = re.compile(r"'*(?:[=+\-@#]|```)")
_TEXT_FORMULA = re.compile(r'="([^"]*)"|=HYPERLINK\("([^"]*)".*\)', re.I)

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


def read_sources(path: Path) -> list[SourceRow]:
    """Each address once, as its first line gives it. Raises InputError for a line that could be misread."""
    return _sources(path, read_table(path))


def _sources(path: Path, table: SourceTable) -> list[SourceRow]:
    sources: dict[str, SourceRow] = {}
    for line, cells in table.rows:
        try:
            row = _row({column: _unguarded(cells[at]) for column, at in table.positions.items()}, path.parent.parent)
        except UsageError as error:
            raise InputError(path, line, str(error)) from None
        sources.setdefault(row.feed_url, row)
    return list(sources.values())


def _row(cells: dict[str, str], home: Path) -> SourceRow:
    if not cells["feed_url"]:
        raise UsageError("feed_url is blank; fill it in, or start the line with # to make it a comment")
    return SourceRow(
        feed_url=normalize_address(cells["feed_url"], home),
        name=cells.get("name", ""),
        company=cells.get("company", ""),
        site_url=_site(cells.get("site_url", "")),
        enabled=_flag(cells, "enabled", default=True),
        full_text=_flag(cells, "full_text", default=False) if cells.get("full_text") else None,
        aggregator=_flag(cells, "aggregator", default=False),
        public=_flag(cells, "public", default=False) if cells.get("public") else None,
        find_posts=post_rule(cells.get("find_posts", "")),
    )


def post_rule(typed: str) -> str:
    """Blank for a feed, else "auto", an address pattern or a CSS selector. Raises UsageError."""
    if (word := typed.strip().lower()) in ("", "-", "n/a", "#n/a", "none", "null", "nan") or word in _FALSE:
        return ""
    if word in (AUTO, "automatic") or word in _TRUE:
        return AUTO
    if not is_pattern(typed):
        from selectolax.lexbor import LexborHTMLParser, SelectolaxError

        try:
            LexborHTMLParser("<p>").css(typed)
        except SelectolaxError:
            expected = "auto, an address pattern such as /blog/*, or a CSS selector"
            raise UsageError(f"find_posts: expected {expected}, not {redact(typed)!r}") from None
    return typed


def _site(typed: str) -> str:
    if typed.lower() in ("", "-", "n/a", "#n/a", "na", "none", "null", "nan"):
        return ""
    if address := site_address(typed):
        return address
    raise UsageError(
        f"site_url: {redact(typed)!r} is not a web address; write it like https://example.com/, or leave it blank"
    )


def _flag(cells: dict[str, str], column: str, default: bool) -> bool:
    word = cells.get(column, "").lower()
    if word and word not in _TRUE and word not in _FALSE:
        raise UsageError(f"{column}: expected true or false, not {redact(cells[column])!r}")
    return word in _TRUE if word else default


def _unguarded(cell: str) -> str:
    if formula := _TEXT_FORMULA.fullmatch(cell):
        return formula[1] or formula[2] or ""
    return cell[1:] if cell.startswith("'") and _NEEDS_GUARD.match(cell) else cell


def _cell(row: SourceRow, column: str) -> str:
    value = getattr(row, column)
    text = str(value).lower() if isinstance(value, bool) else one_line(value or "")
    return "'" + text if _NEEDS_GUARD.match(text) else text


def _csv(rows: Iterable[Iterable[str]], separator: str = ",") -> str:
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows(rows)
    return out.getvalue()


def write_sources(path: Path, rows: Iterable[SourceRow]) -> None:
    text = _csv([COLUMNS, *([_cell(row, column) for column in COLUMNS] for row in rows)])
    write_atomically(path, text.encode(), durably=True)


def append_sources(path: Path, rows: Iterable[SourceRow]) -> None:
    """Adds the rows whose address is not listed yet. The lines already there stay as typed."""
    if not path.exists():
        write_sources(path, _unlisted(rows, []))
        return
    table = read_table(path)
    if not (added := _unlisted(rows, _sources(path, table))):
        return
    blank = SourceRow("")
    used = [column for column in COLUMNS if any(getattr(row, column) != getattr(blank, column) for row in added)]
    missing = [column for column in used if column not in table.positions]
    columns = {at: column for column, at in table.positions.items()} | dict(enumerate(missing, len(table.header)))
    lines = table.lines[:]
    if table.header_index < 0:
        lines.insert(0, table.separator.join(["feed_url", *missing]))
    elif missing:
        lines[table.header_index] = table.separator.join([lines[table.header_index], *missing])
    width = len(table.header) + len(missing)
    cells = [[_cell(row, columns[at]) if at in columns else "" for at in range(width)] for row in added]
    text = "\n".join(lines).rstrip("\n") + "\n" + _csv(cells, table.separator)
    write_atomically(path, as_typed(path, text), durably=True)


def set_enabled(path: Path, feed_url: str, enabled: bool) -> None:
    """Rewrites the first row with this address. The other lines stay as typed."""
    table = read_table(path)
    lines, at = table.lines[:], table.positions.get("enabled", len(table.header))
    for number, cells in table.rows:
        if normalize_address(_unguarded(cells[table.positions["feed_url"]]), path.parent.parent) == feed_url:
            typed = csv.reader((f"{line}\n" for line in lines[number - 1 :]), **_dialect(table.separator))
            cells = next(typed)
            cells += [""] * (at + 1 - len(cells))
            cells[at] = str(enabled).lower()
            lines[number - 1 : number - 1 + typed.line_num] = [_csv([cells], table.separator).removesuffix("\n")]
            break
    if table.header_index < 0:
        lines.insert(0, "feed_url,enabled")
    elif "enabled" not in table.positions:
        lines[table.header_index] += f"{table.separator}enabled"
    write_atomically(path, as_typed(path, "\n".join(lines)), durably=True)


def _unlisted(rows: Iterable[SourceRow], listed: list[SourceRow]) -> list[SourceRow]:
    known = {row.feed_url for row in listed}
    added = []
    for row in rows:
        if row.feed_url not in known:
            known.add(row.feed_url)
            added.append(row)
    return added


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
            cells = [one_line(cell) for cell in next(csv.reader([line[:10_000]], **_dialect(separator)), [])]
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


def _dialect(separator: str) -> dict[str, Any]:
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
        for cells in csv.reader(unread_lines(), **_dialect(separator)):
            if any(swallowing.search(cell) for cell in cells):
                raise InputError(path, first, "a quote opens here and is not closed")
            if cells != [_END]:
                yield first, [one_line(cell) for cell in cells]
            first = number + 1
    except csv.Error:
        raise InputError(path, first, "a cell is too long; is a quote not closed?") from None
