"""How long a server asks to be left alone."""

import re
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

LONGEST_RETRY_AFTER = timedelta(days=7)

_SECONDS = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_MAX_AGE = re.compile(r'(?:^|,)\s*max-age\s*=\s*"?([0-9]+)', re.I)
_NOT_FRESH = re.compile(r"no-cache(?!=)|no-store", re.I)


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
