"""Stored articles as Documents, in batches that keep memory flat."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from digest_assets.articles import doc as enrich_queries
from digest_assets.limits import Limits, SetAside, limited_map
from digest_assets.records import Document
from digest_assets.text.blocks import unpack_blocks
from digest_assets.warehouse.connection import Row
from digest_assets.workspace import Workspace

ARTICLES_PER_LOOKUP = 8000
ARTICLES_PER_SHARD = 500
ROWS_PER_COMMIT = 20_000
READING_LIMITS = Limits()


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


def read_each(read: Callable[[Document], Row], rows: Sequence[Row]) -> list[Row]:
    """One result for each article. One that is set aside is read by its title alone, with the cause in `set_aside`."""
    results = []
    for row, found in zip(rows, limited_map(partial(_read_row, read), rows, READING_LIMITS), strict=True):
        if isinstance(found, SetAside):
            [bare] = limited_map(read, [Document(row["title"], "", (), (), "", row["language"])], READING_LIMITS)
            columns = read(Document("", "", (), (), "", "")) if isinstance(bare, SetAside) else bare
            found = columns | {"set_aside": found.cause}
        results.append({"article_id": row["article_id"], "input_hash": row["input_hash"], **found})
    return results


def _read_row(read: Callable[[Document], Row], row: Row) -> Row:
    return read(to_document(row))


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
