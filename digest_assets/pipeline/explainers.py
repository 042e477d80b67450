"""Gathers explainers from their three origins, holding an editor's to the same evidence as the others."""

from dataclasses import asdict, replace
from pathlib import Path

from digest_assets.articles.editorial_files import typed_files
from digest_assets.articles.explainer_files import read_explainer_file
from digest_assets.articles.explainers import passage_found
from digest_assets.articles.fact_check import unsupported
from digest_assets.articles.fingerprints import text_of
from digest_assets.home import Home
from digest_assets.pipeline.documents import to_document
from digest_assets.pipeline.editorial import resolve, save_warnings
from digest_assets.pipeline.workspace import Report, Workspace
from digest_assets.records import Document, ExplainerPart
from digest_assets.text.slugs import slugify
from digest_assets.warehouse import enrich_queries

MODELS = ("explainer_drafts", "explainer_parts", "explainers", "explainer_topics")


def explainer_files(home: Home) -> list[Path]:
    return [path for path in typed_files(home.editorial / "explainers", ".md") if path.stem.lower() != "readme"]


def build_explainers(workspace: Workspace) -> Report:
    store = workspace.store
    files = {path: read_explainer_file(path) for path in explainer_files(workspace.home)}
    entries = resolve(store, (part.article for explainer, _, _ in files.values() for part in explainer.parts))
    articles = {reference: entry["article_id"] for reference, entry in entries.items()}
    rows = enrich_queries.documents(store, list(articles.values())) if articles else []
    documents = {row["article_id"]: to_document(row) for row in rows}
    known_topics = {topic["topic_id"] for topic in store.table("taxonomy")}

    accepted, warnings = {}, []
    for path, (explainer, topics, lines) in files.items():
        slug = slugify(path.stem) or "explainer"
        faults = [f"{path.name}: no topic has the id {topic!r}" for topic in topics if topic not in known_topics]
        faults += [f"{path.name}: another file has the address {slug!r}"] * (slug in accepted)
        for part, line in zip(explainer.parts, lines, strict=True):
            if fault := _fault(part, documents.get(articles.get(part.article))):
                faults.append(f"{path.name}, line {line}: {fault}")
        warnings += [f"{fault}; the explainer is not published" for fault in faults]
        if not faults:
            parts = tuple(replace(part, article=articles[part.article]) for part in explainer.parts)
            typed = asdict(replace(explainer, parts=parts))
            accepted[slug] = {"explainer_id": slug, "topics": topics, "explainer": typed}
    store.replace("editor_explainers", list(accepted.values()))
    workspace.marts.build(*MODELS)
    missing = enrich_queries.missing_featured_explainers(store)
    save_warnings(store, "explainers", warnings + [f"featured_explainer: no explainer is {name!r}" for name in missing])
    return {"by_editors": len(accepted)}


def _fault(part: ExplainerPart, document: Document | None) -> str:
    if document is None:
        return f"{part.article!r} is not a published article"
    if not passage_found(part.passage, document):
        return "the passage is not in the article"
    if lacking := unsupported(part.claim, f"{document.title}\n{document.description}\n{text_of(document.body)}"):
        return f"the article does not contain {', '.join(lacking)}"
    return ""
