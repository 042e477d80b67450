"""Decides what one parsed document changes among its feed's entries. No I/O, so it runs on any worker."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count

from digest_assets.articles.identity.fingerprints import TextPrint, text_print, title_key
from digest_assets.articles.identity.matching import Marks, believable, distinct_items, match_items
from digest_assets.articles.identity.takeover import Post, takeover, usual_sites
from digest_assets.records import ParsedEntry, ParsedFeed
from digest_assets.text.blocks import pack_blocks
from digest_assets.text.links import link_key, site_of
from digest_assets.text.slugs import short_hash, slugify
from digest_assets.warehouse.connection import Row

UNTITLED = "Untitled"


@dataclass
class FeedEntries:
    """One feed's known entries, newest first, and those that its documents add or change."""

    source_id: str
    addresses: Collection[str]  # the feed's and the blog's, as the operator gave them
    known: list[Row]
    watch_for_takeover: bool = False
    suspect_reason: str | None = None
    changed: dict[str, Row] = field(default_factory=dict)

    def absorb(self, feed: ParsedFeed, seen_at: datetime, archive: bool = False) -> int:
        """Returns how many entries are new. An archive page only adds: it is older than what is known."""
        items = [entry for entry in feed.entries if entry.link or entry.title or entry.body]
        prints = [text_print(item.body) for item in items]
        marks = [
            Marks(item.guid, _key(item.link), title_key(item.title), item.published, text.text_hash, item.excerpt)
            for item, text in zip(items, prints, strict=True)
        ]
        distinct = distinct_items(marks)
        known_marks = [Marks(*(entry[name] for name in Marks._fields)) for entry in self.known]
        matches = match_items([marks[at] for at in distinct], known_marks)
        own_sites = {site_of(address) for address in (*self.addresses, feed.site_url)} - {""}
        ids = {entry["entry_id"] for entry in self.known}

        new, carried = [], []
        for position, at in enumerate(distinct):
            item, before = items[at], self.known[matches[position]] if position in matches else None
            fingerprint = short_hash(
                item.guid, item.link, item.related_link, item.title, item.authors, item.published, item.categories,
                item.description, item.excerpt, prints[at].text_hash, length=16,
            )  # fmt: skip
            if before:
                carried.append(before)
                if archive or before["fingerprint"] == fingerprint:
                    continue
            row = self._content(item, marks[at], prints[at]) | {"fingerprint": fingerprint}
            row["on_own_site"] = row["link_site"] in own_sites
            if before:
                row = before | row | {"published_at": _first_date(before, item)}
                before.update(row)
            else:
                row |= self._birth(item, marks[at], ids, seen_at) | {"backfilled": archive}
                new.append(row)
            self.changed[row["entry_id"]] = row
        if self.watch_for_takeover and not archive:
            self._hold_if_suspect(new, carried)
        self.known[:0] = new
        self.watch_for_takeover |= not archive
        return len(new)

    def _content(self, item: ParsedEntry, marks: Marks, text: TextPrint) -> Row:
        return {
            **marks._asdict(),
            "source_id": self.source_id,
            "link": item.link,
            "links": item.links,
            "related_key": _key(item.related_link),
            "link_site": site_of(item.link),
            "title": item.title or UNTITLED,
            "authors": item.authors,
            "categories": item.categories,
            "language": item.language,
            "description": item.description,
            "body": pack_blocks(item.body),
            "word_count": text.word_count,
            "sketch": text.sketch,
        }

    def _birth(self, item: ParsedEntry, marks: Marks, ids: set[str], seen_at: datetime) -> Row:
        """What an entry keeps for life. The id depends on the entry alone, not on the order of polling."""
        ingredients = (self.source_id, marks.link_key, marks.title_key, marks.stated_at, marks.text_hash)
        entry_id = next(found for n in count() if (found := short_hash(*ingredients, n, length=14)) not in ids)
        ids.add(entry_id)
        return {
            "entry_id": entry_id,
            "first_seq": None,
            "slug": f"{slugify(item.title)}-{entry_id}".lstrip("-"),
            "published_at": believable(item.published, seen_at) or seen_at,
            "first_seen_at": seen_at,
            "held": False,
        }

    def _hold_if_suspect(self, new: list[Row], carried: list[Row]) -> None:
        trusted = [_post(entry) for entry in self.known if not entry["held"]]
        familiar = sum(not entry["held"] for entry in carried)
        reason = self.suspect_reason or takeover(trusted, [_post(row) for row in new], familiar)
        if not reason:
            return
        usual = usual_sites(trusted)
        for row in new:
            row["held"] = row["link_site"] not in usual
        # The suspicion ends by itself when the feed is its old self again; what was held stays held.
        in_feed = [entry["held"] for entry in (*new, *carried)]
        self.suspect_reason = None if in_feed and not any(in_feed) else reason


def _first_date(before: Row, item: ParsedEntry) -> datetime:
    """The first publication date stays; an undated entry takes a date that turns up later, if it is earlier."""
    published_at: datetime = before["published_at"]
    stated = believable(item.published, published_at)
    return min(stated, published_at) if stated and published_at == before["first_seen_at"] else published_at


def _key(link: str) -> str:
    return link_key(link) if link else ""


def _post(entry: Row) -> Post:
    return Post(entry["link_site"], f"{entry['title']} {entry['excerpt']}")
