"""Scores each article's text for its kind and merit."""

from collections.abc import Iterable, Iterator, Sequence

from digest_assets.articles.judgment import scoring
from digest_assets.articles.judgment.features import features
from digest_assets.pipeline.enrich.documents import pending_shards, save_results, to_document
from digest_assets.pipeline.sharding import ShardedStep
from digest_assets.pipeline.workspace import Report, Workspace
from digest_assets.warehouse.connection import Row


def plan(workspace: Workspace) -> Iterator[Sequence[Row]]:
    return pending_shards(workspace, "judgments", scoring.version())


def judge(rows: Sequence[Row]) -> list[Row]:
    return [
        {
            "article_id": row["article_id"],
            "input_hash": row["input_hash"],
            **scoring.score(features(to_document(row)))._asdict(),
        }
        for row in rows
    ]


def commit(workspace: Workspace, results: Iterable[list[Row]]) -> Report:
    return {"judged": save_results(workspace, "judgments", results)}


judge_articles = ShardedStep(plan, judge, commit)
