"""Finds the articles whose links are not stored yet."""

from collections.abc import Sequence

from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store


def pending(store: Store, limit: int) -> list[Row]:
    """With the links of the text that is used; NULL where it was stored before links were kept."""
    articles = store.rows(
        """
        select article_id, entry_id, text_seq, from_page, hash(text_seq, text_key) as input_hash
        from marts.article_inputs
        left join outgoing_links done using (article_id)
        where done.input_hash is distinct from hash(text_seq, text_key)
        order by text_seq
        limit ?
        """,
        limit,
    )
    if not articles:
        return []
    seqs = [article["text_seq"] for article in articles]
    sql = """
        select seq, source_id, guid, link_key, links from entries
        where seq between ? and ? and seq in (select unnest(?::bigint[]))
    """
    entries = {entry["seq"]: entry for entry in store.rows(sql, seqs[0], seqs[-1], seqs)}
    paged = [article["entry_id"] for article in articles if article["from_page"]]
    pages = _links_of_pages(store, paged) if paged else {}
    return [
        article | entries[article["text_seq"]] | {"page_links": pages.get(article["entry_id"], [])}
        for article in articles
    ]


def _links_of_pages(store: Store, entry_ids: Sequence[str]) -> dict[str, list[str] | None]:
    sql = "select entry_id, links from full_texts where entry_id in (select unnest(?::varchar[]))"
    return dict(store.connection.execute(sql, [entry_ids]).fetchall())
