"""Stored articles as Documents, in batches that keep memory flat."""

from collections.abc import Iterable, Iterator, Sequence

from digest_assets.pipeline.workspace import Workspace
from digest_assets.records import Document
from digest_assets.text.blocks import unpack_blocks
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.queries import enrich as enrich_queries

ARTICLES_PER_LOOKUP = 8000
ARTICLES_PER_SHARD = 500
ROWS_PER_COMMIT = 20_000


def to_document(row: Row) -> Document:
    body = unpack_blocks(row["body"])
    return Document(row["title"], row["description"], body, tuple(row["categories"]), row["link"], row["language"])


def pending_shards(workspace: Workspace, table: str, rules: str) -> Iterator[Sequence[Row]]:
    """The articles whose row in `table` is missing or out of date."""
    article_ids = enrich_queries.pending(workspace.store, table, rules)
    for start in range(0, len(article_ids), ARTICLES_PER_LOOKUP):
        rows = enrich_queries.documents(workspace.store, article_ids[start : start + ARTICLES_PER_LOOKUP], rules)
        for at in range(0, len(rows), ARTICLES_PER_SHARD):
            yield rows[at : at + ARTICLES_PER_SHARD]


def save_results(workspace: Workspace, table: str, results: Iterable[list[Row]]) -> int:
    """Commits as it goes, so that a killed run loses little."""
    total = 0
    batch: list[Row] = []
    for rows in results:
        batch += rows
        total += len(rows)
        if len(batch) >= ROWS_PER_COMMIT:
            workspace.store.upsert(table, batch, key="article_id")
            batch = []
    workspace.store.upsert(table, batch, key="article_id")
    return total
