"""Summaries and explainers drawn from each article's own text, with no model."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import partial

from digest_assets.articles import doc as enrich_queries
from digest_assets.articles.annotators import pending_shards, read_each, save_results
from digest_assets.articles.explainers.extraction import find_explainer
from digest_assets.articles.summaries.extractive import RULES_VERSION, summary_and_figures
from digest_assets.records import Document
from digest_assets.steps import ShardedStep
from digest_assets.warehouse.connection import Row
from digest_assets.workspace import Report, Workspace


def plan(workspace: Workspace) -> Iterator[Sequence[Row]]:
    return pending_shards(workspace, "extracts", str(RULES_VERSION))


def extract(document: Document) -> Row:
    explainer = find_explainer(document)
    summary, figures = summary_and_figures(document)
    return {
        **summary._asdict(),
        "key_figures": [figure._asdict() for figure in figures],
        "explainer": asdict(explainer) if explainer else None,
    }


def commit(workspace: Workspace, results: Iterable[list[Row]]) -> Report:
    return {
        "summarised": save_results(workspace, "extracts", results),
        "dagster/row_count": workspace.store.count("extracts"),
        "preview": enrich_queries.summary_methods(workspace.store),
    }


summarise_articles = ShardedStep(plan, partial(read_each, extract), commit)
