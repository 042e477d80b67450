"""Scores each article's text for its kind and merit."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from digest_assets.articles.annotators import pending_shards, read_each, save_results
from digest_assets.articles.judgment import scoring
from digest_assets.articles.judgment.features import features
from digest_assets.records import Document
from digest_assets.steps import ShardedStep
from digest_assets.warehouse.connection import Row
from digest_assets.workspace import Report, Workspace


def plan(workspace: Workspace) -> Iterator[Sequence[Row]]:
    return pending_shards(workspace, "judgments", scoring.version())


def judge(document: Document) -> Row:
    return scoring.score(features(document))._asdict()


def commit(workspace: Workspace, results: Iterable[list[Row]]) -> Report:
    return {"judged": save_results(workspace, "judgments", results)}


judge_articles = ShardedStep(plan, partial(read_each, judge), commit)
