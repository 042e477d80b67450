"""What is kept of each feed: its source, the state of its polling, its raw bodies and its entries."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from digest_assets.articles.identity.matching import Marks
from digest_assets.clients.responses import asked_wait
from digest_assets.settings import FetchSettings
from digest_assets.text.credentials import Credentials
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


@dataclass(frozen=True)
class Source:
    """A line that sources.csv has or once had. Blank cells stay blank, and the address keeps its credentials."""

    source_id: str
    feed_url: str
    name: str
    company: str
    site_url: str
    enabled: bool
    full_text: bool | None
    aggregator: bool
    listed: bool
    public: bool | None = None
    find_posts: str = ""
    had_credential: bool = False  # in its address, now or when it was read before

    def is_polled(self, state: FetchState) -> bool:
        return self.listed and self.enabled and not state.gone

    def credentials(self, *reached: str | None) -> Credentials:
        """Those in its own addresses, and in any that its redirects have reached."""
        typed_site = self.site_url if "?" in self.site_url or "@" in self.site_url else None
        return Credentials.of(self.feed_url, typed_site, *reached, public=self.site_url)


@dataclass(frozen=True)
class RawBody:
    """A fetched body. Its validators wait here, and reach fetch_state in the transaction that stores its entries."""

    source_id: str
    body_hash: str
    fetched_at: datetime
    url: str
    charset: str
    etag: str | None
    last_modified: str | None
    moved_to: str | None
    parsed: bool = False


@dataclass  # not frozen, which takes four times as long to make
class KnownEntry:
    """What a poll needs of a stored entry: enough to recognise it, and what it keeps for life."""

    entry_id: str
    source_id: str
    first_seq: int | None  # None until it is stored
    slug: str
    published_at: datetime
    first_seen_at: datetime
    held: bool
    backfilled: bool
    guid: str
    link: str
    link_key: str
    link_site: str
    title: str
    title_key: str
    stated_at: datetime | None
    excerpt: str
    text_hash: str
    fingerprint: str

    @property
    def marks(self) -> Marks:
        return Marks(self.guid, self.link_key, self.title_key, self.stated_at, self.text_hash, self.excerpt)


@dataclass
class Entry(KnownEntry):
    """One item of one feed, whole."""

    related_key: str
    on_own_site: bool
    authors: Sequence[str]
    categories: Sequence[str]
    language: str
    description: str
    body: bytes  # packed blocks
    links: Sequence[str]
    word_count: int
    sketch: Sequence[int]


def load_sources(store: Store) -> dict[str, Source]:
    return {row["source_id"]: Source(**row) for row in store.table("listed_sources")}


def load_bodies(store: Store) -> list[RawBody]:
    """Oldest first."""
    return [RawBody(**row) for row in store.table("raw_bodies")]


def save_bodies(store: Store, bodies: Sequence[RawBody]) -> None:
    store.replace("raw_bodies", [vars(body) for body in bodies])
