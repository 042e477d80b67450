"""What polling and parsing read and write."""

from collections.abc import Mapping, Sequence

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
