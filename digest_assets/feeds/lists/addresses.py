"""A feed's address as a person types it."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from digest_assets.errors import UsageError
from digest_assets.text.credentials import redact
from digest_assets.text.links import link_key

_FEED_SCHEME = re.compile(r"(?:feeds?|rss|itpc|pcast|web\+feed):(?://)?", re.I)
_WEB = re.compile(r"(https?)(?::/*|//)(.*)", re.I)
_AUTHORITY = re.compile(r"((?:[^/?#]*@)?)([^/?#]*)(.*)")
_HOST = re.compile(r"(?:\w[\w.-]*|\[[0-9a-f:.]+\])(?::\d{1,5})?", re.I)
_LOOPBACK = re.compile(r"(?:(?:[\w.-]+\.)?localhost|127(?:\.\d+){3}|\[::1\])(?::\d+)?", re.I)
_DOMAIN = re.compile(r"(?:[\w-]+\.)+(?:[^\W\d_]{2,}|xn--[\w-]+)|\d+(?:\.\d+){3}|[\w.\[\]:-]+:\d{1,5}")
_FILE_NAME = re.compile(r"\.(?:xml|json|jsonfeed|rss2?|atom|rdf|opml|feed|txt|html?|gz)$", re.I)
_WINDOWS_PATH = re.compile(r"[A-Za-z]:[\\/]|\\\\")
_MARKDOWN_LINK = re.compile(r"\[[^\]]*\]\((\S+)\)")
_EXAMPLE = "write it like https://example.com/feed.xml"


def is_web(address: str) -> bool:
    return address.lower().startswith(("http://", "https://"))


def address_key(address: str) -> str:
    """What two spellings of one feed's address share."""
    return link_key(address) if is_web(address) else address


def normalize_address(typed: str, home: Path | None = None) -> str:
    """An http(s) address or a path; UsageError where it is neither. A file that exists in `home` is a path."""
    address = typed.strip().strip('\u200b\u200e\u200f\ufeff<>"“”').strip()
    if linked := _MARKDOWN_LINK.fullmatch(address):
        address = linked[1]
    if not address or not address.isprintable():
        raise UsageError(f"{redact(typed)!r} is not a feed's address; {_EXAMPLE}")
    if feed_scheme := _FEED_SCHEME.match(address):
        address = address[feed_scheme.end() :]
    if web := _WEB.fullmatch(address):
        return _web_address(web[1].lower(), web[2], typed)
    if address.lower().startswith("file:"):
        path = unquote(address[5:].removeprefix("//").removeprefix("localhost"))
        return path[1:] if _WINDOWS_PATH.match(path, 1) else path or normalize_address("")
    if not feed_scheme and home and _is_file(home / address):
        return address
    first = re.split(r"[/?#]", address.removeprefix("//"), maxsplit=1)[0]
    if feed_scheme or _LOOPBACK.fullmatch(first) or (_DOMAIN.fullmatch(first) and not _FILE_NAME.search(first)):
        return _web_address("http" if _LOOPBACK.fullmatch(first) else "https", address.removeprefix("//"), typed)
    if _WINDOWS_PATH.match(address):
        return address
    if ":" in first or "://" in address:
        raise UsageError(f"{redact(typed)!r} is not an http(s) address or a path; {_EXAMPLE}")
    looks_like_path = _FILE_NAME.search(address) or ("/" in address.strip("/") and " " not in address)
    if address.upper().lstrip("#") == "N/A" or not (looks_like_path or address.startswith(("/", "./", "../"))):
        raise UsageError(f"{redact(typed)!r} is not a feed's address; {_EXAMPLE}")
    return str(Path(address).expanduser()) if address.startswith("~/") else address.replace("\\", "/")


def site_address(typed: str) -> str:
    """Blank for anything but a web address."""
    try:
        return address if "://" in (address := normalize_address(typed)) else ""
    except UsageError:
        return ""


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def _web_address(scheme: str, rest: str, typed: str) -> str:
    credentials, host, path = _AUTHORITY.findall(rest)[0]
    if re.search(r"[\s,;|]https?://", path) or host.lower() in ("http:", "https:"):
        raise UsageError(f"{redact(typed)!r} holds more than one address; give each a line of its own")
    address = f"{scheme}://{credentials}{host.lower()}{path.replace(' ', '%20')}"
    try:
        is_valid = _HOST.fullmatch(host) and urlsplit(address).port != 0
    except ValueError:
        is_valid = False
    if not is_valid:
        raise UsageError(f"{redact(typed)!r} has no valid host; {_EXAMPLE}")
    return address
