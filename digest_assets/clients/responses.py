"""An answer, and what it asks of the client: where to go next, and how long to stay away."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

from digest_assets.clients.bodies import Body, unpack
from digest_assets.errors import FetchError

LONGEST_RETRY_AFTER = timedelta(days=7)

_SECONDS = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_MAX_AGE = re.compile(r'(?:^|,)\s*max-age\s*=\s*"?([0-9]+)', re.I)
_NOT_FRESH = re.compile(r"no-cache(?!=)|no-store", re.I)
LARGEST_STUB_BYTES = 16_384
LONGEST_STUB_DELAY = 10  # seconds; a page that waits longer is there to be read

_PAGE_START = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<!--.*?-->\s*)?<(?:!doctype html|html|head|meta|title)\b", re.I | re.S
)
_REFRESH = re.compile(r"""\s*([0-9]{1,9})[0-9.]*\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)""", re.I)


class UnreachableError(FetchError):
    """No connection was made, so the fault may be on this side."""


class StalledHostError(FetchError):
    """The request was not sent, since its host keeps timing out."""


@dataclass(frozen=True, slots=True)
class Response:
    url: str
    body: Body | None = None  # None for 304 Not Modified
    charset: str = ""
    etag: str | None = None
    last_modified: str | None = None
    moved_to: str | None = None  # where the permanent redirects at the start of the chain lead
    fresh_seconds: int = 0  # by Cache-Control

    def content(self) -> bytes:
        """The unpacked body; empty where there is none."""
        return unpack(self.body.packed) if self.body else b""


def asked_wait(retry_after: str | None, now: datetime) -> timedelta:
    """Retry-After is seconds or a date; anything else asks for no wait. `now` is UTC without a zone."""
    text = (retry_after or "").strip()
    if _SECONDS.fullmatch(text):
        return timedelta(seconds=min(float(text), LONGEST_RETRY_AFTER.total_seconds()))
    try:
        until = parsedate_to_datetime(text)
        wait = (until.astimezone(UTC).replace(tzinfo=None) if until.tzinfo else until) - now
    except (ValueError, OverflowError):
        return timedelta()
    return max(timedelta(), min(wait, LONGEST_RETRY_AFTER))


def fresh_seconds(cache_control: str, age: str) -> int:
    """For how much longer an answer says that it will not change."""
    max_age = _MAX_AGE.search(cache_control)
    if not max_age or _NOT_FRESH.search(cache_control):
        return 0
    return int(max(0, min(float(max_age[1]), 10**9) - (float(age) if _SECONDS.fullmatch(age) else 0)))


def meta_refresh(body: Body) -> str:
    """The target of a stub page, which is how a static host redirects; "" for any other body."""
    if body.size > LARGEST_STUB_BYTES or not _PAGE_START.match(page := unpack(body.packed)):
        return ""
    from selectolax.lexbor import LexborHTMLParser

    tree = LexborHTMLParser(page.decode(errors="replace"))
    # Beside a text of its own, a refresh is a fallback for browsers without scripts.
    if tree.body and len(tree.body.text(strip=True)) > 1000:
        return ""
    for meta in tree.css('meta[http-equiv="refresh" i]'):
        if (refresh := _REFRESH.match(meta.attributes.get("content") or "")) and int(refresh[1]) <= LONGEST_STUB_DELAY:
            return refresh[2]
    return ""
