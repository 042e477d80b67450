"""Reads the subscribers file: one address a line, or a list provider's CSV export.

Errors give the line and never its text, since they reach Dagster's log and the alert webhook.
"""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from digest_assets.errors import InputError
from digest_assets.text.typed_files import read_typed

_ATOM, _LABEL = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+", r"[A-Za-z0-9][A-Za-z0-9-]*"
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@(?:{_LABEL}(?:\.{_LABEL})+|localhost)")
_NAMED = re.compile(r"[^<>]*<([^<>]*)>")
_LONGEST_ADDRESS = 254
_ADDRESS_HEADERS = ("email", "emails", "emailaddress", "emailaddresses", "subscriberemail", "mail", "address")
_STATUS_HEADERS = ("status", "subscribertype", "subscriptionstatus", "subscribed", "active")
_WANTS_MAIL = frozenset(
    """enabled subscribed active confirmed regular premium paid free gifted trialed
    true yes y 1""".split()  # noqa: SIM905
)
_WANTS_NONE = frozenset(
    """unsubscribed blocklisted blacklisted blocked disabled inactive unconfirmed unactivated pending bounced cleaned
    undeliverable complained spammy removed cancelled canceled paused false no n 0""".split()  # noqa: SIM905
)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff")) | {0xA0: " "}
_DELIMITERS = ",;\t|"


def plain_address(typed: str) -> str:
    """The address in `a@b` or `Name <a@b>`, with its domain in ASCII; "" if it is neither."""
    named = _NAMED.fullmatch(typed.strip())
    local, _, domain = (named[1] if named else typed).strip().removeprefix("mailto:").rpartition("@")
    try:
        address = f"{local}@{domain.encode('idna').decode()}"
    except UnicodeError:
        return ""
    return address if len(address) <= _LONGEST_ADDRESS and _ADDRESS.fullmatch(address) else ""


def read_subscribers(path: Path) -> list[str]:
    """Each address once, whatever its case. A line that cannot be read stops the send before any mail goes."""
    lines = [line.strip(" ") for line in read_typed(path).translate(_INVISIBLE).split("\n")]
    header = _header(lines)
    found: dict[str, str] = {}
    departed = set()
    for line, typed, wants_mail in _table(path, lines, *header) if header else _plain_list(lines):
        if not (address := plain_address(typed)):
            raise InputError(path, line, "expected an email address, such as name@example.com")
        found.setdefault(address.lower(), address)
        if not wants_mail:
            departed.add(address.lower())
    return [address for key, address in found.items() if key not in departed]


def _header(lines: list[str]) -> tuple[int, str, list[str]] | None:
    """The header's line number, delimiter and column names. Titles may stand above it."""
    for number, line in enumerate(lines, start=1):
        if line.startswith("#"):
            continue
        if "@" in line:
            break
        delimiter = max(_DELIMITERS, key=line.count)
        names = [re.sub("[^a-z]", "", cell.lower()) for cell in next(csv.reader([line[:10_000]], delimiter=delimiter))]
        if set(names) & set(_ADDRESS_HEADERS):
            return number, delimiter, names
    return None


def _plain_list(lines: list[str]) -> Iterator[tuple[int, str, bool]]:
    """Every address on every line, where names may stand beside them."""
    for number, line in enumerate(lines, start=1):
        cells = re.split(f"[{_DELIMITERS}]", re.split(r"(?:^|\s)#", line)[0])
        filled = list(filter(None, (cell.strip(' "') for cell in cells)))
        yield from ((number, cell, True) for cell in [cell for cell in filled if "@" in cell] or filled[:1])


def _table(
    path: Path, lines: list[str], start: int, delimiter: str, names: list[str]
) -> Iterator[tuple[int, str, bool]]:
    column = next(names.index(name) for name in _ADDRESS_HEADERS if name in names)
    statuses = [at for at, name in enumerate(names) if name in _STATUS_HEADERS]
    rows = ("" if line.startswith("#") else line for line in lines[start:])
    # Strict, since a quotation mark left open would swallow the subscribers after it.
    reader = csv.reader(rows, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = start + 1
    try:
        for cells in reader:
            cells = [cell.strip() for cell in cells] + [""] * len(names)
            words = {cells[at].lower() for at in statuses} - {""}
            if not words & _WANTS_NONE and words - _WANTS_MAIL:
                raise InputError(path, line, "the status is not known; use 'subscribed' or 'unsubscribed'")
            if any(cells):
                yield line, cells[column], not words & _WANTS_NONE
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise InputError(path, line, f"not valid CSV ({error}); check its quotation marks") from None
