"""Files articles under topics with their content type and language."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial

from digest_assets.articles.judgment.content_type import content_type
from digest_assets.articles.topics.classifier import RULES_VERSION, Classifier
from digest_assets.articles.topics.taxonomy import Taxonomy, load_taxonomy
from digest_assets.pipeline.enrich.documents import pending_shards, read_each, save_results
from digest_assets.pipeline.sharding import ShardedStep
from digest_assets.pipeline.workspace import Report, Workspace
from digest_assets.records import Document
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
    return read_each(partial(_file, taxonomy), rows)


def _file(taxonomy: Taxonomy, document: Document) -> Row:
    return {
        "content_type": content_type(document),
        "language": language(document),
        "topics": [assignment._asdict() for assignment in classifier_for(taxonomy).assign(document)],
    }


def commit(workspace: Workspace, results: Iterable[list[Row]]) -> Report:
    return {"filed": save_results(workspace, "filings", results)}


file_articles = ShardedStep(plan, classify, commit)
