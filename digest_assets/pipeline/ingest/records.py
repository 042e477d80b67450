"""The rows that ingest keeps: sources, raw bodies and entries."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from digest_assets.articles.identity.matching import Marks
from digest_assets.pipeline.ingest.fetch_state import FetchState
from digest_assets.text.credentials import Credentials
from digest_assets.warehouse.store import Store


@dataclass(frozen=True)
class Source:
    """A line that sources.csv has or once had. Blank cells stay blank, and the address keeps its credentials."""

    source_id: str
    feed_url: str
    name: str
    company: str
    site_url: str
    enabled: bool
    full_text: bool
    aggregator: bool
    listed: bool
    public: bool | None = None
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


@dataclass(frozen=True)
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


@dataclass(frozen=True)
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
