"""What is kept of a blog between polls, so that each page is fetched once and an old post never counts as new."""

import json
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Literal

from digest_assets.feeds.lists.addresses import is_web
from digest_assets.feeds.sites.scope import Card, page_key
from digest_assets.feeds.stored import Source
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse.store import Store

# "unlisted" was no post by its page alone, and is read again if the listing comes to show it.
# "archived" was in a sitemap from the start, and is left to a backfill.
Verdict = Literal["post", "other", "unlisted", "archived"]


@dataclass(frozen=True)
class Site:
    address: str = field(repr=False)  # the listing's, with its credentials
    rule: str
    reads_pages: bool = True
    file: Path | None = None  # a saved listing, which stands for the one at `address`

    @classmethod
    def of(cls, source: Source, root: Path) -> "Site":
        if is_web(source.feed_url):
            return cls(source.feed_url, source.find_posts, reads_pages=source.full_text is not False)
        return cls(source.site_url, source.find_posts, reads_pages=False, file=root / source.feed_url)


@dataclass(frozen=True)
class Unread:
    card: Card
    is_old: bool
    attempts: int = 0


@dataclass
class Memory:
    asked: str = ""  # a hash of the address and the rule
    listing: str = ""  # after redirects
    title: str = ""
    tagline: str = ""
    folders: list[str] = field(default_factory=list)  # of the posts in the listing
    lists_posts: bool = False  # False where only the sitemap has any
    sitemaps: list[str] = field(default_factory=list)  # to start from
    below: dict[str, list[str]] = field(default_factory=dict)  # each sitemap that was of use, and those that it lists
    validators: dict[str, dict[str, str]] = field(default_factory=dict)
    checked_at: str = ""  # when everything was last asked for without validators
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    unread: list[Unread] = field(default_factory=list)

    def verdict(self, url: str) -> Verdict | None:
        return self.verdicts.get(short_hash(page_key(url), length=12))

    def decide(self, url: str, verdict: Verdict) -> None:
        self.verdicts[short_hash(page_key(url), length=12)] = verdict

    def under(self, site: Site) -> "Memory":
        """A new address or rule has every page judged again, apart from the posts."""
        posts: dict[str, Verdict] = {key: verdict for key, verdict in self.verdicts.items() if verdict == "post"}
        asked = short_hash(site.address, site.rule, site.reads_pages)
        return self if asked == self.asked else Memory(asked, verdicts=posts)


def load_memories(store: Store, source_ids: Collection[str]) -> dict[str, Memory]:
    memories = {source_id: Memory() for source_id in source_ids}
    sql = "select source_id, memory from site_memories where source_id in (select unnest(?::varchar[]))"
    for row in store.rows(sql, list(source_ids)) if source_ids else ():
        kept = json.loads(row["memory"])
        for one in kept["unread"]:
            card = Card(**one["card"])
            one["card"] = replace(card, date=datetime.fromisoformat(str(card.date))) if card.date else card
        memories[row["source_id"]] = Memory(**kept | {"unread": [Unread(**one) for one in kept["unread"]]})
    return memories


def save_memories(store: Store, memories: Mapping[str, Memory]) -> None:
    rows = [{"source_id": key, "memory": json.dumps(asdict(memory), default=str)} for key, memory in memories.items()]
    if rows:
        store.upsert("site_memories", rows, key="source_id")


def forget(store: Store, source_ids: Collection[str]) -> None:
    """For a blog whose posts were lost between its poll and their storing: the next poll reads its pages again."""
    if source_ids:
        store.execute("delete from site_memories where source_id in (select unnest(?::varchar[]))", list(source_ids))
