"""Relates articles by sentence embeddings. The lock is taken only to read and to commit."""

from digest_assets.home import Home
from digest_assets.steps import SlowStep
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store
from digest_assets.workspace import Log, Report, open_workspace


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


def relate_articles(home: Home, log: Log) -> Report:
    with open_workspace(home, log) as workspace:
        settings = workspace.settings.embeddings
        if not settings.enabled:
            for table in ("embeddings", "nearest_articles"):
                workspace.store.replace(table, [])
            return {"note": "Embeddings are off (embeddings.enabled), so pages relate articles by topic."}
        articles = pending(workspace.store, settings.model, settings.articles_per_run)
    if not articles:
        return {"embedded": 0}
    from digest_assets.articles.related import embeddings

    found = embeddings.embed(settings.model, home.root, [article["text"] for article in articles])
    rows = [row | {"model": settings.model, "vector": vector} for row, vector in zip(articles, found, strict=True)]
    fresh = {row["article_id"] for row in rows}

    with open_workspace(home, log) as workspace, workspace.store.transaction():
        workspace.store.upsert("embeddings", rows, key="article_id")
        stored = vectors(workspace.store, settings.model)
        ids = [row["article_id"] for row in stored]
        pairs = embeddings.nearest_earlier(
            [row["vector"] for row in stored], [article_id in fresh for article_id in ids]
        )
        nearest = [
            {"article_id": ids[at], "nearest": [(ids[other], cosine) for other, cosine in near]} for at, near in pairs
        ]
        workspace.store.upsert("nearest_articles", nearest, key="article_id")
    return {"embedded": len(rows), "dagster/row_count": len(stored)}


RELATED_ARTICLES = SlowStep(
    name="related_articles",
    about="Each article's nearest earlier articles by sentence embeddings. Without them, pages relate by subject.",
    group="enrich",
    reads=("article_heads", "entries"),
    writes=("nearest_articles", "embeddings"),
    off=lambda settings: None if settings.embeddings.enabled else "embeddings are off (embeddings.enabled)",
    run=relate_articles,
)
