"""An article as the annotators read it, and the loading of its text: the fullest that any feed or its page gave."""

from collections.abc import Sequence
from dataclasses import fields
from functools import cached_property

from digest_assets.records import Block, Document
from digest_assets.text.blocks import unpack_blocks
from digest_assets.text.sentences import split_sentences
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store

PROSE = ("paragraph", "bullet", "step", "quote")
# Bounds the work on a book-length post. About 10,000 words.
_CHARACTERS_IN_SENTENCES = 60_000
# What `stored_texts` reads.
TEXTS = ("article_inputs", "entries", "full_texts")


class Doc(Document):
    """A document with its sentences, which are split on first use. Its `Batch` has its tokens."""

    @staticmethod
    def of(document: Document) -> "Doc":
        if isinstance(document, Doc):
            return document
        return Doc(*(getattr(document, field.name) for field in fields(Document)))

    @cached_property
    def sentences(self) -> list[str]:
        """Verbatim, of the body or else the description. A heading is one; code, tables and captions are left out."""
        sentences: list[str] = []
        room = _CHARACTERS_IN_SENTENCES
        for kind, text, _ in self.body or [Block("paragraph", self.description)]:
            if room > 0 and (kind in PROSE or kind == "heading"):
                sentences += [text[:room]] if kind == "heading" else split_sentences(text[:room])
                room -= len(text)
        return sentences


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


def to_document(row: Row) -> Doc:
    body, categories, links = unpack_blocks(row["body"]), tuple(row["categories"]), tuple(row["links"])
    return Doc(row["title"], row["description"], body, categories, row["link"], row["language"], links)
