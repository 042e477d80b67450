"""Reads the subscribers file: one address a line, or a list provider's CSV export."""

import csv
import re
from email.utils import parseaddr
from pathlib import Path

from digest_assets.errors import InputError
from digest_assets.text.typed_files import read_typed

_ADDRESS = re.compile(r"[A-Za-z0-9.!#$%&'*+/=?^_`{|}~-]+@[A-Za-z0-9](?:[A-Za-z0-9.-]*[A-Za-z0-9])?")
_HEADERS = ("email", "emails", "emailaddress", "mail", "address", "subscriberemail")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))


def plain_address(typed: str) -> str:
    """The address in `a@b` or `Name <a@b>`, with its domain in ASCII; "" if it is neither."""
    text = typed.strip().removeprefix("mailto:")
    local, _, domain = (parseaddr(text)[1] if text.endswith(">") else text).rpartition("@")
    try:
        address = f"{local}@{domain.encode('idna').decode()}"
    except UnicodeError:
        return ""
    return address if _ADDRESS.fullmatch(address) else ""


def read_subscribers(path: Path) -> list[str]:
    """Each address once, whatever its case. A line that cannot be read stops the send before any mail goes."""
    lines = read_typed(path).translate(_INVISIBLE).split("\n")
    column, delimiter, start = _header(lines)
    found: dict[str, str] = {}
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True)
    for cells in reader:
        filled = [cell for cell in cells if cell.strip()]
        if not filled or filled[0].lstrip().startswith("#"):
            continue
        typed = [cell for cell in filled if "@" in cell] if column is None else cells[column : column + 1]
        for text in typed or filled[:1]:
            if not (address := plain_address(text)):
                raise InputError(path, start + reader.line_num, f"{text.strip()!r} is not an email address")
            found.setdefault(address.lower(), address)
    return list(found.values())


def _header(lines: list[str]) -> tuple[int | None, str, int]:
    """The address column, the delimiter and the first line of data. Titles may stand above a header."""
    for number, line in enumerate(lines):
        delimiter = max(",;\t|", key="".join(lines[number : number + 5]).count)
        if "@" in line and not line.lstrip().startswith("#"):
            return None, delimiter, 0
        names = [re.sub("[^a-z]", "", cell.lower()) for cell in next(csv.reader([line], delimiter=delimiter), [])]
        for header in _HEADERS:
            if header in names and not line.lstrip().startswith("#"):
                return names.index(header), delimiter, number + 1
    return None, ",", 0
