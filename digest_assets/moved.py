"""Keeps released import paths alive. An old name gives the very module that bears the new one."""

import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any

_PREFIX = "digest_assets."
MOVED = {
    "articles.content_type": "articles.judgment.content_type",
    "articles.copies": "articles.identity.copies",
    "articles.editorial_files": "articles.editorial.files",
    "articles.explainer_files": "articles.explainers.files",
    "articles.explainer_outlines": "articles.explainers.outlines",
    "articles.explainer_parts": "articles.explainers.parts",
    "articles.explainer_rules": "articles.explainers.rules",
    "articles.explainers": "articles.explainers.extraction",
    "articles.fact_check": "articles.model.fact_check",
    "articles.fingerprints": "articles.identity.fingerprints",
    "articles.identity": "articles.identity.matching",
    "articles.language": "text.language",
    "articles.neighbours": "articles.topics.neighbours",
    "articles.prompts": "articles.model.prompts",
    "articles.sentences": "text.sentences",
    "articles.summaries": "articles.summaries.extractive",
    "articles.summary_answers": "articles.model.answers",
    "articles.summary_candidates": "articles.summaries.candidates",
    "articles.summary_figures": "articles.model.figures",
    "articles.summary_fitness": "articles.summaries.fitness",
    "articles.summary_words": "text.words",
    "articles.tags": "articles.topics.tags",
    "articles.takeover": "articles.identity.takeover",
    "articles.taxonomy": "articles.topics.taxonomy",
    "articles.topic_address": "articles.topics.address",
    "articles.topic_evidence": "articles.topics.evidence",
    "articles.topic_meaning": "articles.topics.meaning",
    "articles.topic_senses": "articles.topics.senses",
    "articles.topic_terms": "articles.topics.terms",
    "articles.topic_vocabulary": "articles.topics.vocabulary",
    "articles.topic_weights": "articles.topics.weights",
    "articles.topics": "articles.topics.classifier",
    "articles.weekly_picks": "articles.editorial.weekly_picks",
    "defs.history": "defs.instance.history",
    "defs.running": "defs.instance.runs",
    "defs.runtime": "defs.resources",
    "defs.slow_assets": "defs.assets.published",
    "defs.spread": "defs.instance.celery",
    "feeds.addresses": "feeds.lists.addresses",
    "feeds.article_page": "feeds.content.article_page",
    "feeds.boilerplate": "feeds.content.boilerplate",
    "feeds.damaged_feed": "feeds.formats.damaged_feed",
    "feeds.date_words": "feeds.formats.date_words",
    "feeds.dates": "feeds.formats.dates",
    "feeds.discovery": "feeds.lists.discovery",
    "feeds.excerpts": "feeds.content.excerpts",
    "feeds.html_blocks": "feeds.content.html_blocks",
    "feeds.html_limits": "feeds.content.html_limits",
    "feeds.json_feed": "feeds.formats.json_feed",
    "feeds.loose_feed": "feeds.formats.loose_feed",
    "feeds.markup": "feeds.content.markup",
    "feeds.opml": "feeds.lists.opml",
    "feeds.raw": "feeds.formats.raw",
    "feeds.source_list": "feeds.lists.source_list",
    "feeds.source_table": "feeds.lists.source_table",
    "feeds.text_blocks": "feeds.content.text_blocks",
    "feeds.xml_feed": "feeds.formats.xml_feed",
    "feeds.xml_repair": "feeds.formats.xml_repair",
    "pipeline.articles": "pipeline.articles.entry_articles",
    "pipeline.backfill": "pipeline.ingest.backfill",
    "pipeline.backup": "pipeline.admin.backup",
    "pipeline.documents": "pipeline.enrich.documents",
    "pipeline.editorial": "pipeline.articles.editorial",
    "pipeline.entries": "pipeline.ingest.entries",
    "pipeline.entry_changes": "pipeline.ingest.entry_changes",
    "pipeline.evaluate_summaries": "pipeline.evaluate.summaries",
    "pipeline.evaluate_topics": "pipeline.evaluate.topics",
    "pipeline.evaluation": "pipeline.evaluate.report",
    "pipeline.explainers": "pipeline.enrich.editor_explainers",
    "pipeline.export": "pipeline.admin.export",
    "pipeline.fetch_state": "pipeline.ingest.fetch_state",
    "pipeline.filing": "pipeline.enrich.filings",
    "pipeline.full_texts": "pipeline.articles.full_texts",
    "pipeline.health": "pipeline.ingest.feed_health",
    "pipeline.homes": "pipeline.admin.homes",
    "pipeline.mail_ledger": "pipeline.mail.ledger",
    "pipeline.mail_message": "pipeline.mail.message",
    "pipeline.mailing": "pipeline.mail.sending",
    "pipeline.model_summaries": "pipeline.enrich.model_summaries",
    "pipeline.model_writer": "pipeline.enrich.model_writer",
    "pipeline.publishing": "pipeline.publish.warehouse",
    "pipeline.raw_bodies": "pipeline.ingest.raw_bodies",
    "pipeline.raw_feeds": "pipeline.ingest.raw_feeds",
    "pipeline.related_articles": "pipeline.enrich.embeddings",
    "pipeline.site": "pipeline.publish.site",
    "pipeline.site.files": "pipeline.publish.site.files",
    "pipeline.site.publish": "pipeline.publish.site.publish",
    "pipeline.site.search": "pipeline.publish.site.search",
    "pipeline.site.spool": "pipeline.publish.site.spool",
    "pipeline.site.stamp": "pipeline.publish.site.stamp",
    "pipeline.site.workers": "pipeline.publish.site.workers",
    "pipeline.source_admin": "pipeline.admin.source_admin",
    "pipeline.sources": "pipeline.ingest.listed_sources",
    "pipeline.subscribers": "pipeline.mail.subscribers",
    "pipeline.summaries": "pipeline.enrich.summaries",
    "pipeline.tagging": "pipeline.enrich.category_tags",
    "pipeline.weekly": "pipeline.publish.weekly_digest",
    "warehouse.embedding_queries": "warehouse.queries.embeddings",
    "warehouse.enrich_queries": "warehouse.queries.enrich",
    "warehouse.ingest_queries": "warehouse.queries.ingest",
    "warehouse.link_queries": "warehouse.queries.links",
    "warehouse.weekly_queries": "warehouse.queries.weekly",
}


def forward(package: str) -> Callable[[str], Any]:
    """The `__getattr__` of a package that took a module's name."""

    def lookup(name: str) -> Any:
        if name.startswith("__") or find_spec(f"{package}.{name}"):
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(_new_name(package)), name)

    return lookup


def _new_name(old: str) -> str:
    new = MOVED.get(old.removeprefix(_PREFIX)) if old.startswith(_PREFIX) else None
    return _PREFIX + new if new else ""


class MovedModules(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        new = _new_name(name)
        return ModuleSpec(name, self) if new and not new.startswith(f"{name}.") else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(_new_name(module.__name__))
