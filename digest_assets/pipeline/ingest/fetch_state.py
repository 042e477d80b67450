"""What is remembered of each feed between polls, and when it is polled next."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from digest_assets.clients.waits import asked_wait
from digest_assets.settings import FetchSettings
from digest_assets.warehouse.store import Store

POLLS_PER_POST = 24
LONGEST_BACK_OFF = timedelta(days=1)
LONGEST_UNCHECKED = timedelta(days=3)  # how long a 304 is taken at its word
OUTDATED = "outdated"  # the hash of no body, for a feed that must be read again
_FIRST_BACK_OFF = timedelta(minutes=15)
# A feed due just after a tick would otherwise wait a whole tick more.
_DUE_SLACK = timedelta(minutes=2)


@dataclass
class FetchState:
    source_id: str
    etag: str | None = None
    last_modified: str | None = None
    body_hash: str | None = None
    moved_to: str | None = None
    last_polled_at: datetime | None = None
    first_success_at: datetime | None = None
    last_success_at: datetime | None = None
    next_poll_at: datetime | None = None
    failures: int = 0
    last_error: str | None = None
    gone: bool = False
    suspect_reason: str | None = None
    feed_title: str | None = None
    feed_site_url: str | None = None
    pace_since: datetime | None = None  # the feed posted `pace_posts` times since then
    pace_posts: int = 0
    covered_from: datetime | None = None
    fetched_whole_at: datetime | None = None
    validators_stuck: bool = False  # new posts came under the same validators
    fresh_seconds: int = 0  # by the last answer's Cache-Control
    set_aside_hash: str | None = None  # of a body that passed a limit, and is not read again
    set_aside_error: str | None = None

    def is_due(self, now: datetime) -> bool:
        """Also after a poll in the future: one of the two clocks was wrong, and waiting would not tell which."""
        soon = now + _DUE_SLACK
        return not self.next_poll_at or self.next_poll_at <= soon or (self.last_polled_at or now) > soon

    def conditions(self, now: datetime) -> dict[str, str]:
        """The validators to send. Now and then there are none, since some servers never change theirs."""
        if self.validators_stuck or not self.fetched_whole_at or abs(now - self.fetched_whole_at) > LONGEST_UNCHECKED:
            return {}
        validators = {"If-None-Match": self.etag, "If-Modified-Since": self.last_modified}
        return {name: value for name, value in validators.items() if value}

    def take_validators(self, etag: str | None, last_modified: str | None, with_new_posts: bool = False) -> None:
        same = (etag, last_modified) == (self.etag, self.last_modified)
        self.validators_stuck = same and (self.validators_stuck or with_new_posts)
        self.etag, self.last_modified = etag, last_modified

    def succeed(self, at: datetime, settings: FetchSettings) -> None:
        self.failures, self.last_error = 0, None
        self.last_success_at, self.first_success_at = max(at, self.last_success_at or at), self.first_success_at or at
        self.next_poll_at = at + self.interval(at, settings)

    def fail(self, at: datetime, cause: str, retry_after: str | None = None, our_fault: bool = False) -> None:
        self.last_error = cause
        back_off = _FIRST_BACK_OFF
        if not our_fault:
            back_off = min(_FIRST_BACK_OFF * 2 ** min(self.failures, 10), LONGEST_BACK_OFF)
            self.failures += 1
            # Start again from the listed address: it may have moved back, or on.
            self.moved_to = self.moved_to if retry_after else None
        # The slack is added back, so that no request comes before the time that the server asked for.
        self.next_poll_at = at + max(back_off, asked_wait(retry_after, at) + _DUE_SLACK)

    def interval(self, now: datetime, settings: FetchSettings) -> timedelta:
        """A daily blog is polled hourly. Silence lengthens the gap, since it is measured up to now."""
        gap = (now - self.pace_since) / self.pace_posts if self.pace_since and self.pace_posts else timedelta(days=1)
        longest = timedelta(minutes=settings.max_interval_minutes)
        wanted = max(gap / POLLS_PER_POST, timedelta(seconds=self.fresh_seconds))
        return max(min(wanted, longest), timedelta(minutes=settings.min_interval_minutes))

    def start_afresh(self) -> None:
        """For a corrected address or a retry: due now, and owing nothing to earlier answers."""
        self.etag = self.last_modified = self.body_hash = self.moved_to = self.next_poll_at = None
        self.set_aside_hash = self.set_aside_error = None
        self.failures, self.gone, self.validators_stuck = 0, False, False


def load_states(store: Store) -> dict[str, FetchState]:
    return {row["source_id"]: FetchState(**row) for row in store.table("fetch_state")}


def save_states(store: Store, states: dict[str, FetchState]) -> None:
    store.replace("fetch_state", [vars(state) for state in states.values()])
