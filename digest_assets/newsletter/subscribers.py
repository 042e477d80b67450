"""Reads the subscribers file: one address a line, or a list provider's CSV export.

Whatever is not known to be harmless stops the send, since it may say that someone left.
Errors never quote an address or a name, since they reach Dagster's log and the alert webhook.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import idna

from digest_assets.errors import InputError
from digest_assets.text.typed_files import read_pasted

_ATOM, _LABEL = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+", r"[A-Za-z0-9][A-Za-z0-9-]*"
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@(?:{_LABEL}(?:\.{_LABEL})+|localhost)")
_NAMED = re.compile(r"[^<>]*<([^<>]*)>")
_LONGEST_ADDRESS = 254
_ADDRESS_HEADERS = ("email", "emails", "emailaddress", "emailaddresses", "subscriberemail", "mail", "address")
_YES_OR_NO_HEADERS = ("subscribed", "active")
_STATUS_HEADERS = ("status", "subscribertype", "subscriptionstatus", *_YES_OR_NO_HEADERS)
# Who someone is and how they came. Not notes or tags, which may say anything.
_HARMLESS_HEADERS = frozenset(
    """id uuid subscriberid secondaryid name firstname lastname fullname givenname familyname surname company
    organization organisation country city language timezone created createdat creationdate updatedat signupdate
    referrerurl utmsource utmmedium utmcampaign""".split()  # noqa: SIM905
)
_LINK_HEADERS = ("unsubscribeurl", "unsubscribelink")
_LINK = re.compile(r"https?://[^\s<>\"/]+[^\s<>\"]*", re.IGNORECASE)
_LONGEST_LINK = 600
_LISTMONK_HEADERS = {"uuid", "email", "attributes", "status"}
# Whether each of Buttondown's types gets a free issue. Its `paused` is about payment.
_BUTTONDOWN_TYPES = {
    **dict.fromkeys("regular premium gifted trialed churning churned past_due paused unpaid upcoming".split(), True),  # noqa: SIM905
    **dict.fromkeys("unsubscribed unactivated undeliverable complained blocked removed".split(), False),  # noqa: SIM905
}
_WANTS_MAIL = frozenset(
    "enabled subscribed active confirmed paid free true yes y 1".split()  # noqa: SIM905
)
_WANTS_NONE = frozenset(
    """blocklisted blacklisted disabled inactive unconfirmed pending bounced cleaned
    spammy cancelled canceled paused false no n 0""".split()  # noqa: SIM905
)
_DELIMITERS = ",;\t|"


class _Row(NamedTuple):
    line: int
    typed: str
    wants_mail: bool = True
    link: str = ""


def plain_address(typed: str) -> str:
    """The address in `a@b` or `Name <a@b>`, with its domain in ASCII; "" if it is neither."""
    named = _NAMED.fullmatch(typed.strip())
    local, _, domain = (named[1] if named else typed).strip().removeprefix("mailto:").rpartition("@")
    try:
        # Python's own codec is IDNA 2003, which turns straße.de into another domain, strasse.de.
        address = f"{local}@{domain if domain.isascii() else idna.encode(domain, uts46=True).decode()}"
    except UnicodeError:
        return ""
    return address if len(address) <= _LONGEST_ADDRESS and _ADDRESS.fullmatch(address) else ""


def read_subscriptions(
    path: Path, export_is_confirmed: bool = False, ignored_columns: Sequence[str] = ()
) -> dict[str, str]:
    """Each address once, whatever its case, with its unsubscribe link or "".

    A line that cannot be read stops the send before any mail goes.
    """
    lines = [line.strip(" ") for line in read_pasted(path).split("\n")]
    header = _header(lines)
    names, ignored = set(map(_key, header[2] if header else ())), set(map(_key, ignored_columns))
    if names >= _LISTMONK_HEADERS:
        ignored.add("attributes")
    if header and names >= _LISTMONK_HEADERS and not (export_is_confirmed or "subscriptionstatus" in names):
        raise InputError(
            path,
            header[0],
            "a Listmonk export does not say who unsubscribed. Set email.provider = 'listmonk'; or export one list "
            "with subscription_status=confirmed, and set email.export_is_confirmed = true",
        )
    found: dict[str, tuple[str, str]] = {}
    departed = set()
    for row in _table(path, lines, *header, ignored) if header else _plain_list(path, lines):
        address = plain_address(row.typed)
        if not row.wants_mail:
            departed.add(address.lower())
        elif not address:
            raise InputError(path, row.line, "expected an email address, such as name@example.com")
        elif row.link and not (_LINK.fullmatch(row.link) and len(row.link.encode()) <= _LONGEST_LINK):
            cause = f"the unsubscribe link must be an http(s) address of at most {_LONGEST_LINK} characters"
            raise InputError(path, row.line, cause)
        else:
            first, link = found.get(address.lower(), (address, ""))
            found[address.lower()] = (first, link or row.link)
    return dict(pair for key, pair in found.items() if key not in departed)


def _header(lines: list[str]) -> tuple[int, str, list[str]] | None:
    """The header's line number, delimiter and column names. Titles may stand above it."""
    for number, line in enumerate(lines, start=1):
        if line.startswith("#"):
            continue
        if "@" in line:
            break
        delimiter = max(_DELIMITERS, key=line.count)
        titles = next(csv.reader([line[:10_000]], delimiter=delimiter))
        if any(_key(title) in _ADDRESS_HEADERS for title in titles):
            return number, delimiter, titles
    return None


def _key(title: str) -> str:
    return re.sub(r"[\W\d_]", "", title.lower())


def _plain_list(path: Path, lines: list[str]) -> Iterator[_Row]:
    """Every address on every line, bare or as `Name <address>`."""
    for number, line in enumerate(lines, start=1):
        if line.lstrip().startswith("#"):
            continue
        listed, *remark = re.split(r"\s#", re.sub(r'"[^"@]*"+ *<', "<", line), maxsplit=1)
        cells = list(filter(None, (cell.strip(' "') for cell in re.split(f"[{_DELIMITERS}]", listed))))
        if "@" in listed and (any(remark) or not all("@" in cell for cell in cells)):
            cause = (
                "the text beside the address may say that this person left. Delete the text, or the line if they "
                "did; or name the columns in a first line, such as `email,name` or `email,status`"
            )
            raise InputError(path, number, cause)
        yield from (_Row(number, cell) for cell in cells)


def _table(
    path: Path, lines: list[str], start: int, delimiter: str, titles: list[str], ignored: set[str]
) -> Iterator[_Row]:
    names = list(map(_key, titles))
    address = next(names.index(name) for name in _ADDRESS_HEADERS if name in names)
    rows = list(_cells(path, lines, start, delimiter, len(names)))
    statuses = [
        at
        for at, name in enumerate(names)
        # Another file's `type` may be anything, such as "company".
        if name in _STATUS_HEADERS or (name == "type" and any(_word(row[at]) in _BUTTONDOWN_TYPES for _, row in rows))
    ]
    known = {*_HARMLESS_HEADERS, *_LINK_HEADERS, "unsubscriptiondate", *filter(None, ignored)}
    filled = {at for _, cells in rows for at, cell in enumerate(cells) if cell} - {address, *statuses}
    if unknown := [at for at in sorted(filled) if at >= len(names) or names[at] not in known]:
        shown = [repr(titles[at].strip()) if any(names[at : at + 1]) else f"number {at + 1}" for at in unknown]
        cause = (
            f"the column{'s' * (len(shown) > 1)} {', '.join(shown[:40])} may say who left. If so, delete those "
            "people's rows and the column, or make it a `status` of 'subscribed' or 'unsubscribed'. If not, "
            "list its name in email.ignored_columns"
        )
        raise InputError(path, start, cause)
    for line, cells in rows:
        # A blank among ticks is no consent.
        said = [at for at in statuses if cells[at] or names[at] in _YES_OR_NO_HEADERS]
        verdicts = {_wants_mail(names[at], _word(cells[at])): at for at in said}
        if None in verdicts and False not in verdicts:
            title, value = titles[verdicts[None]].strip(), cells[verdicts[None]]
            value = repr(value) if re.fullmatch(r"[\w -]{0,30}", value) else "the value"
            cause = f"the status is not known ({value} in the column {title!r}); use 'subscribed' or 'unsubscribed'"
            raise InputError(path, line, cause)
        named = dict(reversed(list(zip(names, cells, strict=False))))
        wants_mail = False not in verdicts if verdicts else not named.get("unsubscriptiondate")
        yield _Row(line, cells[address], wants_mail, next((named[key] for key in _LINK_HEADERS if key in named), ""))


def _word(cell: str) -> str:
    return re.sub("[ -]", "_", cell.lower())


def _wants_mail(column: str, word: str) -> bool | None:
    if word.isdigit() and column not in _YES_OR_NO_HEADERS:  # each program has codes of its own
        return None
    if word in _WANTS_NONE and not (column.endswith("type") and word in _BUTTONDOWN_TYPES):
        return False
    return word in _WANTS_MAIL or _BUTTONDOWN_TYPES.get(word)


def _cells(path: Path, lines: list[str], start: int, delimiter: str, width: int) -> Iterator[tuple[int, list[str]]]:
    rows = ("" if line.startswith("#") else line for line in lines[start:])
    # Strict, since a quotation mark left open would swallow the subscribers after it.
    reader = csv.reader(rows, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = start + 1
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]):
                yield line, cells + [""] * width
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise InputError(path, line, f"not valid CSV ({error}); check its quotation marks") from None
