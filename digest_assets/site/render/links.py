"""Addresses: the site's own, and which of other people's may be published."""

import ipaddress
import re
from functools import lru_cache
from urllib.parse import quote, urlsplit

from digest_assets.text.credentials import MASK, redact

_PLAIN_PATH = re.compile(r"[a-z0-9/.-]*")
_PLAIN_ADDRESS = re.compile(r"https?://[A-Za-z0-9.-]+(?:/[A-Za-z0-9_.~/?&=%#:+,@-]*)?")
_KEPT_IN_ADDRESS = "/?#:@!$&()*+,;=%[]~"
_PRIVATE_SUFFIXES = (".localhost", ".local", ".localdomain", ".internal", ".intranet", ".lan", ".corp", ".home.arpa")


class Links:
    """A page is named by its path with no slash at either end; the home page's is ""."""

    def __init__(self, base_url: str) -> None:
        self.base = web_address(base_url)
        self.root = urlsplit(self.base).path

    def page(self, path: str) -> str:
        return f"{self.root}{_quoted(path)}/" if path else self.root

    def absolute(self, path: str) -> str:
        return f"{self.base}{_quoted(path)}/" if path else self.base

    def twin(self, path: str) -> str:
        return f"{self.base}{_quoted(path or 'index')}.md"

    def local_twin(self, path: str) -> str:
        return f"{self.root}{_quoted(path or 'index')}.md"

    def file(self, path: str) -> str:
        return self.base + _quoted(path)

    def local_file(self, path: str) -> str:
        return self.root + _quoted(path)


def under(path: str, name: str) -> str:
    return f"{path}/{name}" if path else name


def numbered(path: str, page: int) -> str:
    return under(path, f"page/{page}") if page > 1 else path


def web_address(url: str | None) -> str:
    """An http(s) address with no login and nothing that could end an attribute or a Markdown link, or ""."""
    if not url or _PLAIN_ADDRESS.fullmatch(url):
        return url or ""
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        return ""
    if parts.scheme not in ("http", "https") or not parts.hostname:
        return ""
    return quote(parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl(), _KEPT_IN_ADDRESS, errors="replace")


def public_address(url: str | None) -> str:
    """An operator's address if strangers may see it; "" for a file, a private host or anything with credentials."""
    if not url or not (address := web_address(url)):
        return ""
    parts = urlsplit(url.strip())
    if "@" in parts.netloc or MASK in redact(url):
        return ""
    host = (parts.hostname or "").rstrip(".")
    try:
        is_public = ipaddress.ip_address(host).is_global
    except ValueError:
        # A last label that starts with a digit is an address in one of its short forms, such as 127.1.
        is_public = "." in host and host.rpartition(".")[2][:1].isalpha() and not host.endswith(_PRIVATE_SUFFIXES)
    return address if is_public else ""


@lru_cache(maxsize=8192)
def _quoted(path: str) -> str:
    return path if _PLAIN_PATH.fullmatch(path) else quote(path)
