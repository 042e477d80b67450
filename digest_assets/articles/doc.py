"""Finds the articles that need filing, summarising or tagging, and loads their text."""

from collections.abc import Sequence

from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store

_INPUTS = "select article_id, entry_id, entry_seq, text_seq, from_page, text_key, categories"


def pending(store: Store, table: str, rules: str) -> list[str]:
    """Articles whose row in `table` is missing or was made from other inputs or rules, in storage order."""
    return store.column(
        f"""
        select article_id
        from marts.article_inputs
        left join {table} done using (article_id)
        where done.input_hash is distinct from hash(entry_seq, text_seq, text_key, categories, ?)
        order by entry_seq
        """,
        rules,
    )


def documents(store: Store, article_ids: Sequence[str], rules: str = "") -> list[Row]:
    """The articles' texts, in the order asked for; unpublished ones are left out."""
    inputs = store.rows(
        f"""
        {_INPUTS}, hash(entry_seq, text_seq, text_key, categories, ?) as input_hash
        from marts.article_inputs
        where article_id in (select unnest(?::varchar[]))
        """,
        rules,
        list(article_ids),
    )
    if not inputs:
        return []
    # The bounds let DuckDB skip whole row groups of text.
    seqs = sorted({row[column] for row in inputs for column in ("entry_seq", "text_seq")})
    entries = store.rows(
        """
        select seq, title, description, link, language, body
        from entries
        where seq between ? and ? and seq in (select unnest(?::bigint[]))
        """,
        seqs[0],
        seqs[-1],
        seqs,
    )
    by_seq = {entry["seq"]: entry for entry in entries}
    paged = [row["entry_id"] for row in inputs if row["from_page"]]
    sql = "select entry_id, body from full_texts where entry_id in (select unnest(?::varchar[]))"
    pages = dict(store.connection.execute(sql, [paged]).fetchall()) if paged else {}
    found = {
        row["article_id"]: row
        | by_seq[row["entry_seq"]]
        | {"body": pages.get(row["entry_id"]) or by_seq[row["text_seq"]]["body"]}
        for row in inputs
        if row["entry_seq"] in by_seq and row["text_seq"] in by_seq
    }
    return [found[article_id] for article_id in article_ids if article_id in found]


def new_categories(store: Store) -> list[str]:
    """Categories that have no tag yet, the commonest first."""
    return store.column(
        """
        select category
        from (select unnest(categories) as category from marts.article_heads)
        anti join category_tags using (category)
        group by category
        order by count(*) desc, category
        """
    )


def tag_spellings(store: Store, keys: Sequence[str]) -> list[Row]:
    sql = (
        "select distinct spelling_key, tag, name from category_tags where spelling_key in (select unnest(?::varchar[]))"
    )
    return store.rows(sql, list(keys))


def frequent_tags(store: Store) -> list[str]:
    return store.column("select tag from marts.tags where post_count >= 3")


def summary_methods(store: Store) -> list[Row]:
    return store.rows("select method, count(*) as articles from extracts group by method order by 2 desc")
