"""Loads the text of stored articles: the fullest that any feed or the article's page gave."""

from collections.abc import Sequence

from digest_assets.records import Document
from digest_assets.text.blocks import unpack_blocks
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store

# What `stored_texts` reads.
TEXTS = ("article_inputs", "entries", "full_texts")


def stored_texts(store: Store, article_ids: Sequence[str]) -> list[Row]:
    """In the order asked for, with their bodies still packed. Unpublished articles are left out."""
    inputs = store.rows("from marts.article_inputs where article_id in (select unnest(?::varchar[]))", article_ids)
    if not inputs:
        return []
    # The bounds let DuckDB skip whole row groups of text.
    seqs = sorted({row[column] for row in inputs for column in ("entry_seq", "text_seq")})
    sql = """
        select seq, title, description, link, language, body, coalesce(links, []) as links
        from entries
        where seq between ? and ? and seq in (select unnest(?::bigint[]))
    """
    entries = {entry["seq"]: entry for entry in store.rows(sql, seqs[0], seqs[-1], seqs)}
    sql = "select entry_id, body, links from full_texts where entry_id in (select unnest(?::varchar[]))"
    paged = [row["entry_id"] for row in inputs if row["from_page"]]
    pages = {page["entry_id"]: page for page in store.rows(sql, paged)} if paged else {}
    found = {}
    for row in inputs:
        if (head := entries.get(row["entry_seq"])) and (text := entries.get(row["text_seq"])):
            page = pages.get(row["entry_id"], {})
            fullest = {"body": page.get("body") or text["body"], "links": text["links"] + (page.get("links") or [])}
            found[row["article_id"]] = row | head | fullest
    return [found[article_id] for article_id in article_ids if article_id in found]


def to_document(row: Row) -> Document:
    body, categories, links = unpack_blocks(row["body"]), tuple(row["categories"]), tuple(row["links"])
    return Document(row["title"], row["description"], body, categories, row["link"], row["language"], links)
