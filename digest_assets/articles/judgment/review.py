"""Reads, from the snapshot, what the editor is asked to look over."""

from digest_assets.warehouse.connection import Connection, Row, fetch_rows

_NEW = "(select max(first_seen_at) from articles) - to_days($1)"


def judgment_of(connection: Connection, article_id: str) -> Row:
    return fetch_rows(connection, "from article_judgments where article_id = ?", article_id)[0]


def least_sure(connection: Connection, days: int, limit: int) -> list[Row]:
    """Those nearest the line between shown and folded away, and of a first poll's archive only the recent ones."""
    sql = f"""
        with new as (from articles where first_seen_at >= {_NEW})
        select article_id, title, company, url, new.kind, confidence, other_kind
        from new
        join article_judgments using (article_id)
        where kind_by = 'digest' and confidence < 0.8
            and published_at >= (select max(published_at) from new where not undated) - to_days($1)
        order by confidence, article_id
        limit $2
    """
    return fetch_rows(connection, sql, days, limit)


def new_non_posts(connection: Connection, days: int, limit: int) -> list[Row]:
    sql = f"""
        from unpublished_articles
        where reason like 'not a post%' and published_at >= {_NEW}
        order by published_at desc, article_id
        limit $2
    """
    return fetch_rows(connection, sql, days, limit)
