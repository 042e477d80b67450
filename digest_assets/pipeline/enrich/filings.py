"""Files articles under topics with their content type and language."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from digest_assets.articles.judgment.content_type import content_type
from digest_assets.articles.topics.classifier import RULES_VERSION, Classifier
from digest_assets.articles.topics.taxonomy import Taxonomy, load_taxonomy
from digest_assets.pipeline.enrich.documents import pending_shards, save_results, to_document
from digest_assets.pipeline.sharding import ShardedStep
from digest_assets.pipeline.workspace import Report, Workspace
from digest_assets.text.language import language
from digest_assets.warehouse.connection import Row

Shard = tuple[Taxonomy, Sequence[Row]]

classifier_for = lru_cache(maxsize=1)(Classifier)


def plan(workspace: Workspace) -> Iterator[Shard]:
    taxonomy = load_taxonomy(workspace.home.topics_file)
    for rows in pending_shards(workspace, "filings", f"{RULES_VERSION}:{taxonomy.version}"):
        yield taxonomy, rows


def classify(shard: Shard) -> list[Row]:
    taxonomy, rows = shard
    classifier = classifier_for(taxonomy)
    return [
        {
            "article_id": row["article_id"],
            "input_hash": row["input_hash"],
            "content_type": content_type(document),
            "language": language(document),
            "topics": [assignment._asdict() for assignment in classifier.assign(document)],
        }
        for row, document in zip(rows, map(to_document, rows), strict=True)
    ]


def commit(workspace: Workspace, results: Iterable[list[Row]]) -> Report:
    return {"filed": save_results(workspace, "filings", results)}


file_articles = ShardedStep(plan, classify, commit)
