"""What polling and parsing read and write."""

from collections.abc import Sequence
from datetime import datetime

from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store


def known_entries(store: Store, source_ids: Sequence[str]) -> list[Row]:
    """What matching needs of these feeds' entries, newest first."""
    return store.rows(
        """
        select
            entry_id, source_id, first_seq, slug, guid, link_key, link_site, title, title_key, stated_at,
            published_at, first_seen_at, excerpt, text_hash, fingerprint, held, backfilled
        from entries
        where source_id in (select unnest(?::varchar[]))
        order by published_at desc, entry_id
        """,
        list(source_ids),
    )


def last_seq(store: Store) -> int:
    return int(store.value("select coalesce(max(seq), 0) from entries"))


def save_entries(store: Store, entries: Sequence[Row]) -> None:
    for seq, entry in enumerate(entries, start=last_seq(store) + 1):
        entry["seq"] = seq
        entry["first_seq"] = entry["first_seq"] or seq
    store.upsert("entries", entries, key="entry_id")


def release_held_entries(store: Store, source_id: str) -> int:
    with store.transaction():
        released = store.value("update entries set held = false where held and source_id = ?", source_id)
        store.touch("entries")
    return int(released)


def pages_to_fetch(store: Store, now: datetime, teaser_words: int, limit: int) -> list[Row]:
    """Teasers of sources with `full_text` on, taking turns among sources and newest first in each."""
    return store.rows(
        """
        select head.entry_id, link, feed_url, site_url, coalesce(attempts, 0) as attempts
        from marts.article_heads head
        join listed_sources using (source_id)
        join entries on seq = entry_seq
        left join full_texts page on page.entry_id = head.entry_id
        where full_text and enabled and link != '' and head.word_count < ?
            and (page.entry_id is null or retry_at <= ?)
            -- A home page, or a page that several entries link to, is an index and not the article.
            and regexp_matches(split_part(link_key, '#', 1), '[/?]')
            and (head.source_id, split_part(link_key, '#', 1)) not in (
                select (source_id, split_part(link_key, '#', 1)) from entries group by all having count(*) > 1
            )
        order by row_number() over (partition by head.source_id order by head.published_at desc, head.entry_id), 1
        limit ?
        """,
        teaser_words,
        now,
        limit,
    )


def page_errors(store: Store) -> list[Row]:
    return store.rows(
        "select error, count(*) as pages from full_texts where error is not null group by all order by 2 desc limit 10"
    )
