"""Reads and writes sources.csv."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

from digest_assets.errors import InputError, UsageError
from digest_assets.feeds.characters import one_line
from digest_assets.feeds.lists.addresses import normalize_address
from digest_assets.feeds.lists.source_table import COLUMNS, SourceTable, dialect, read_table
from digest_assets.feeds.sites.scope import AUTO, is_pattern
from digest_assets.files import write_atomically
from digest_assets.records import SourceRow
from digest_assets.text.credentials import redact
from digest_assets.text.typed_files import FALSE_WORDS, TRUE_WORDS, as_typed

# Spreadsheets save booleans in their own language.
_TRUE = TRUE_WORDS | {"t", "x", "✓", "✔", "1.0", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "ja", "oui"}
_FALSE = FALSE_WORDS | {"f", "0.0", "falsch", "faux", "falso", "onwaar", "nein", "nee", "non"}
# What a spreadsheet would run as a formula, or we would take for a comment, is written behind an apostrophe.
_NEEDS_GUARD = re.compile(r"'*(?:[=+\-@#]|```)")
_TEXT_FORMULA = re.compile(r'="([^"]*)"|=HYPERLINK\("([^"]*)".*\)', re.I)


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
    try:
        if "://" in (address := normalize_address(typed)):
            return address
    except UsageError:
        pass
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
            typed = csv.reader((f"{line}\n" for line in lines[number - 1 :]), **dialect(table.separator))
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
