"""What polling and parsing read and write."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store


def known_entries(store: Store, source_ids: Sequence[str], columns: Sequence[str]) -> list[Row]:
    """These feeds' entries, newest first."""
    # As a join, since DuckDB then unpacks the other columns for these rows only; for a plain list it unpacks all.
    wanted = "source_id in (select unnest(?::varchar[]))"
    sql = f"select {', '.join(columns)} from entries where {wanted} order by published_at desc, entry_id"
    return store.rows(sql, list(source_ids))


def whole_entries(store: Store, source_id: str) -> list[Row]:
    sql = "select * exclude (seq) replace (coalesce(links, []) as links) from entries where source_id = ? order by seq"
    return store.rows(sql, source_id)


def last_seq(store: Store) -> int:
    return int(store.value("select coalesce(max(seq), 0) from entries"))


def last_entries(store: Store) -> list[Row]:
    sql = "select source_id, title, link, published_at, word_count from entries where seq > ? order by seq desc"
    return store.rows(sql, last_seq(store) - 5)


def save_entries(store: Store, entries: Sequence[Row]) -> None:
    if not entries:
        return
    numbered = enumerate(entries, start=last_seq(store) + 1)
    rows = [entry | {"seq": seq, "first_seq": entry["first_seq"] or seq} for seq, entry in numbered]
    # Only an edit has a row to replace.
    store.upsert("entries", rows, key="entry_id" if any(entry["first_seq"] for entry in entries) else "")


def correct_issue_links(store: Store, corrected: Mapping[str, str]) -> None:
    """An issue keeps its own copy of each story's link."""
    sql = """
        update issue_stories set url = new
        from (select unnest(?::varchar[]) as old, unnest(?::varchar[]) as new)
        where url = old and old != new
    """
    if corrected and store.value(sql, list(corrected), list(corrected.values())):
        store.touch("issue_stories")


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
            -- The poll of a blog without a feed reads its pages itself.
            and article_id not in (
                select article_id from marts.article_entries join listed_sources using (source_id)
                where find_posts != '' and full_text is not false
            )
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
