"""Reads and writes articles' embeddings."""

from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store


def pending(store: Store, model: str, limit: int) -> list[Row]:
    return store.rows(
        """
        select article_id, entry_seq, title || '. ' || excerpt as text
        from (
            from marts.article_heads
            anti join (from embeddings where model = ?) using (article_id, entry_seq)
            order by published_at desc, article_id
            limit ?
        )
        join entries on seq = entry_seq
        """,
        model,
        limit,
    )


def vectors(store: Store, model: str) -> list[Row]:
    """Of the published articles, oldest first."""
    sql = """
        select article_id, vector from embeddings join marts.article_heads using (article_id)
        where model = ? order by published_at, article_id
    """
    return store.rows(sql, model)
