"""The texts fetched from article pages, beside the posts that they should be."""

from collections.abc import Sequence

from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store


def checked_by_other_rules(store: Store, rules: int, limit: int) -> list[str]:
    sql = """
        select entry_id from full_texts semi join entries using (entry_id)
        where full_texts.text_hash is not null and rules is distinct from ? limit ?
    """
    return [row["entry_id"] for row in store.rows(sql, rules, limit)]


def posts(store: Store, entry_ids: Sequence[str]) -> list[Row]:
    """Each entry's title and excerpt, with the text stored for its page, if any."""
    sql = """
        select entry_id, title, excerpt, page.body, page.word_count, page.text_hash, page.links
        from entries left join full_texts page using (entry_id)
        where entry_id in (select unnest(?::varchar[]))
    """
    return store.rows(sql, list(entry_ids))
