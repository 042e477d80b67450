"""Gathers explainers from their three origins, holding an editor's to the same evidence as the others."""

import re
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path

from digest_assets.articles.doc import TEXTS, stored_texts, to_document
from digest_assets.articles.editorial.files import read_editorial, typed_files
from digest_assets.articles.editorial.step import explainer_slug, resolve, save_warnings, unknown_topic
from digest_assets.articles.explainers.extraction import passage_found
from digest_assets.articles.explainers.files import read_explainer_file
from digest_assets.articles.identity.fingerprints import text_of
from digest_assets.articles.model.fact_check import unsupported
from digest_assets.errors import InputError
from digest_assets.home import Home
from digest_assets.records import Document, Explainer, ExplainerPart
from digest_assets.steps import Step
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store
from digest_assets.workspace import Report, Workspace

_NUMBERING = re.compile(r"^(?:(?:step|stage|phase) \d\b|\d[.:)] )", re.IGNORECASE)


def explainer_files(home: Home) -> list[Path]:
    return [path for path in typed_files(home.editorial / "explainers", ".md") if path.stem.lower() != "readme"]


def build_explainers(workspace: Workspace) -> Report:
    store = workspace.store
    files = {path: read_explainer_file(path) for path in explainer_files(workspace.home)}
    drafts = [path for path, (typed, _, _) in files.items() if not typed.parts]
    files = {path: read for path, read in files.items() if path not in drafts}
    accepted, refusals = judge_explainers(store, files)
    warnings = [f"{refusal}; the explainer is not published" for refusal in refusals]
    store.replace("editor_explainers", accepted)
    workspace.marts.build("featured_choice")
    if any(choice["explainer_id"] is None for choice in store.table("marts.featured_choice")):
        choices = [override for override in read_editorial(workspace.home.editorial)[0] if override.action == "feature"]
        warnings += [f"{it.place}: featured_explainer: no published explainer is {it.value!r}" for it in choices[-1:]]
    save_warnings(store, "explainers", warnings)
    return {"by_editors": len(accepted), "drafts": len(drafts)}


def judge_explainers(
    store: Store, files: Mapping[Path, tuple[Explainer, tuple[str, ...], tuple[int, ...]]]
) -> tuple[list[Row], list[InputError]]:
    """Of files as they were read, those that their articles bear out, and what is wrong with the others."""
    entries = resolve(store, "explainers", (part.article for typed, _, _ in files.values() for part in typed.parts))
    articles = {reference: entry["article_id"] for reference, entry in entries.items()}
    rows = stored_texts(store, list(articles.values())) if articles else []
    documents = {row["article_id"]: to_document(row) for row in rows}
    known_topics = {topic["topic_id"] for topic in store.table("taxonomy")}

    accepted, refusals = {}, []
    for path, (explainer, topics, lines) in files.items():
        slug = explainer_slug(path.stem)
        faults = [(0, unknown_topic(name, known_topics)) for name in topics if name not in known_topics]
        faults += [(0, f"another file has the address {slug!r}")] * (slug in accepted)
        cited = [documents.get(articles.get(part.article)) for part in explainer.parts]
        for part, document, line in zip(explainer.parts, cited, lines, strict=True):
            if fault := _fault(part, document):
                faults.append((line, fault))
        if not faults and (lacking := _unbacked_in_heading(explainer, list(filter(None, cited)))):
            faults.append((0, f"its articles do not contain {', '.join(lacking)}, from the title or blurb"))
        refusals += [InputError(path.name, line, cause) for line, cause in faults]
        if not faults:
            parts = tuple(replace(part, article=articles[part.article]) for part in explainer.parts)
            typed = asdict(replace(explainer, parts=parts))
            accepted[slug] = {"explainer_id": slug, "topics": topics, "explainer": typed}
    return list(accepted.values()), refusals


def _fault(part: ExplainerPart, document: Document | None) -> str:
    if document is None:
        return f"{part.article!r} is not a published article"
    if not passage_found(part.passage, document):
        return "the passage is not in the article"
    text = _whole_text(document)
    if lacking := unsupported(part.claim, text) + _unbacked_figures(_NUMBERING.sub("", part.label), text):
        return f"the article does not contain {', '.join(dict.fromkeys(lacking))}"
    return ""


def _unbacked_in_heading(explainer: Explainer, cited: list[Document]) -> list[str]:
    heading = f"{explainer.title}. {explainer.blurb}"
    # "In 4 steps" counts the explainer's own boxes.
    heading = re.sub(rf"(?i)\b{len(explainer.parts)}[ -](?:step|stage|phase|part)s?\b", "", heading)
    return _unbacked_figures(heading, "\n".join(dict.fromkeys(map(_whole_text, cited))))


def _unbacked_figures(heading: str, text: str) -> list[str]:
    """Only digits are checked in a heading, where any word may have a capital and so look like a name."""
    if not re.search(r"\d", heading):
        return []
    return [wording for wording in unsupported(heading, text) if re.search(r"\d", wording)]


def _whole_text(document: Document) -> str:
    return f"{document.title}\n{document.description}\n{text_of(document.body)}"


EXPLAINERS = Step(
    name="explainers",
    about="The explainers: a model's, those drawn from an article, and those in data/editorial/explainers that "
    "their articles bear out.",
    group="enrich",
    reads=(*TEXTS, "editor_references", "taxonomy"),
    writes=("editor_explainers", "editor_warnings", "explainer_drafts"),
    run=build_explainers,
)
