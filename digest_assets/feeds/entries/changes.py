"""Decides what one parsed document changes among its feed's entries. No I/O, so it runs on any worker."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from digest_assets.articles.identity.fingerprints import TextPrint, title_key
from digest_assets.articles.identity.matching import Marks, believable, distinct_items, is_home_page, match_items
from digest_assets.articles.identity.takeover import Post, takeover, usual_sites
from digest_assets.feeds.stored import Entry, KnownEntry
from digest_assets.records import ParsedEntry, ParsedFeed
from digest_assets.text.blocks import pack_blocks
from digest_assets.text.links import is_placeholder, link_key, site_of
from digest_assets.text.slugs import short_hash, slugify

UNTITLED = "Untitled"


@dataclass
class FeedEntries:
    """One feed's known entries, newest first, and those that its documents add or change."""

    source_id: str
    addresses: Collection[str]  # the feed's and the blog's, as the operator gave them
    known: list[KnownEntry]
    watch_for_takeover: bool = False
    suspect_reason: str | None = None
    is_site: bool = False  # a blog without a feed, whose documents hold only its new posts
    changed: dict[str, Entry] = field(default_factory=dict)

    def absorb(self, feed: ParsedFeed, seen_at: datetime, archive: bool = False) -> int:
        """Returns how many entries are new. An archive page only adds: it is older than what is known."""
        items = [entry for entry in feed.entries if entry.link or entry.title or entry.body]
        prints = [TextPrint(item.body) for item in items]
        marks = [
            Marks(item.guid, _key(item.link), title_key(item.title), item.published, text.text_hash, item.excerpt)
            for item, text in zip(items, prints, strict=True)
        ]
        distinct = distinct_items(marks)
        matches = match_items([marks[at] for at in distinct], [entry.marks for entry in self.known])
        own_sites = {site_of(address) for address in (*self.addresses, feed.site_url)} - {""}
        per_link = Counter(marks[at].link_key for at in distinct)
        ids = _Ids(self.source_id, {entry.entry_id for entry in self.known})

        new: list[Entry] = []
        edited: dict[int, Entry] = {}
        for position, at in enumerate(distinct):
            item, mark, text = items[at], marks[at], prints[at]
            if position not in matches:
                new.append(self._entry(item, mark, text, own_sites, ids.next(mark), seen_at, archive or item.is_old))
                continue
            before = self.known[matches[position]]
            if _breaks_link(before, mark, is_shared=per_link[mark.link_key] > 1):
                item = replace(item, link=before.link, guid=before.guid)
                mark = mark._replace(link_key=before.link_key, guid=before.guid)
            if (self.is_site or not archive) and before.fingerprint != _fingerprint(item, text):
                entry = self._entry(
                    item, mark, text, own_sites, before.entry_id, before.first_seen_at, before.backfilled
                )
                edited[matches[position]] = replace(
                    entry,
                    first_seq=before.first_seq,
                    slug=before.slug,
                    held=before.held,
                    published_at=_first_date(before, item),
                )
        if self.watch_for_takeover and not archive:
            new = self._held_if_suspect(new, [self.known[at] for at in matches.values()])
        self.known = [*new, *(edited.get(at, entry) for at, entry in enumerate(self.known))]
        self.changed |= {entry.entry_id: entry for entry in (*edited.values(), *new)}
        self.watch_for_takeover |= not archive
        return len(new)

    def _entry(
        self,
        item: ParsedEntry,
        marks: Marks,
        text: TextPrint,
        own_sites: Collection[str],
        entry_id: str,
        seen_at: datetime,
        backfilled: bool,
    ) -> Entry:
        site = site_of(item.link)
        return Entry(
            entry_id=entry_id,
            source_id=self.source_id,
            first_seq=None,
            slug=f"{slugify(item.title)}-{entry_id}".lstrip("-"),
            published_at=believable(item.published, seen_at) or seen_at,
            first_seen_at=seen_at,
            held=False,
            backfilled=backfilled,
            guid=item.guid,
            link=item.link,
            link_key=marks.link_key,
            link_site=site,
            title=item.title or UNTITLED,
            title_key=marks.title_key,
            stated_at=item.published,
            excerpt=item.excerpt,
            text_hash=text.text_hash,
            fingerprint=_fingerprint(item, text),
            related_key=_key(item.related_link),
            on_own_site=site in own_sites,
            authors=item.authors,
            categories=item.categories,
            language=item.language,
            description=item.description,
            body=pack_blocks(item.body),
            links=item.links,
            word_count=text.word_count,
            sketch=text.sketch,
        )

    def _held_if_suspect(self, new: list[Entry], carried: Sequence[KnownEntry]) -> list[Entry]:
        if not new and not self.suspect_reason:
            return new
        trusted = [_post(entry) for entry in self.known if not entry.held]
        familiar = sum(not entry.held for entry in carried)
        reason = self.suspect_reason or takeover(trusted, [_post(entry) for entry in new], familiar)
        if not reason:
            return new
        usual = usual_sites(trusted)
        new = [replace(entry, held=entry.link_site not in usual) for entry in new]
        # The suspicion ends by itself when the feed is its old self again; what was held stays held.
        in_feed = [entry.held for entry in (*new, *carried)]
        self.suspect_reason = None if in_feed and not any(in_feed) else reason
        return new


@dataclass
class _Ids:
    """An id depends on the entry alone, not on the order of polling. Entries that are alike are numbered."""

    source_id: str
    taken: set[str]
    tried: Counter[tuple[object, ...]] = field(default_factory=Counter)

    def next(self, marks: Marks) -> str:
        ingredients = (self.source_id, marks.link_key, marks.title_key, marks.stated_at, marks.text_hash)
        while (entry_id := short_hash(*ingredients, self.tried[ingredients], length=14)) in self.taken:
            self.tried[ingredients] += 1
        self.taken.add(entry_id)
        return entry_id


def _fingerprint(item: ParsedEntry, text: TextPrint) -> str:
    return short_hash(
        item.guid, item.link, item.related_link, item.title, item.authors, item.published, item.categories,
        item.description, item.excerpt, text.text_hash, *item.links, length=16,
    )  # fmt: skip


def _breaks_link(before: KnownEntry, now: Marks, is_shared: bool) -> bool:
    """A broken build gives posts no link, one link for all, or a template's leftovers. A working link stays."""

    def is_useless(key: str) -> bool:
        return is_home_page(key) or is_placeholder(key)

    if before.link_key == now.link_key or not before.link or is_placeholder(before.link_key):
        return False
    return not now.link_key or ((is_shared or is_useless(now.link_key)) and not is_useless(before.link_key))


def _first_date(before: KnownEntry, item: ParsedEntry) -> datetime:
    """The first publication date stays; an undated entry takes a date that turns up later, if it is earlier."""
    stated = believable(item.published, before.published_at)
    was_undated = before.published_at == before.first_seen_at
    return min(stated, before.published_at) if stated and was_undated else before.published_at


def _key(link: str) -> str:
    return link_key(link) if link else ""


def _post(entry: KnownEntry) -> Post:
    return Post(entry.link_site, f"{entry.title} {entry.excerpt}")
