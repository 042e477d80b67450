"""Shows what a model would publish, and stores nothing."""

from collections.abc import Iterator

from digest_assets.articles.doc import stored_texts, to_document
from digest_assets.articles.model import queue as model_queries
from digest_assets.articles.model.answers import CheckError
from digest_assets.articles.model.client import LanguageModel
from digest_assets.articles.model.step import model_settings
from digest_assets.articles.model.writer import EXPLAINER_SOURCE_LEAST, SUMMARY_SOURCE_LEAST, Writer
from digest_assets.errors import ModelError, UsageError
from digest_assets.home import Home
from digest_assets.records import Document
from digest_assets.workspace import Log, open_workspace

# No answer is cached under this, so every model is tried on the same articles.
_NOBODY = model_queries.Asker("", "", "")


def try_model(home: Home, count: int, log: Log) -> Iterator[str]:
    """Lines to print, for the articles of highest merit."""
    settings = model_settings(home)
    with open_workspace(home, log) as workspace:
        workspace.marts.build("article_inputs", "article_edits", "article_judgments")
        best = model_queries.lacking_summary(workspace.store, _NOBODY, SUMMARY_SOURCE_LEAST, count)
        articles = stored_texts(workspace.store, [article_id for article_id, _ in best])
        topic_ids = sorted(topic["topic_id"] for topic in workspace.store.table("taxonomy"))
    if not articles:
        raise UsageError(f"no article has {SUMMARY_SOURCE_LEAST} words to summarise; run `digest refresh` first")
    writer = Writer(LanguageModel(settings), settings, home.root)
    passed = 0
    for article in articles:
        document = to_document(article)
        yield f"{document.title}\n{document.url}".strip()
        try:
            yield from _summary(writer, document)
            passed += 1
            if settings.verdicts_per_run:
                kind, topics = writer.verdict(document, topic_ids)
                yield f"  Kind: {kind}. Topics: {', '.join(topics) or 'none'}."
            if settings.explainers and sum(len(it.text.split()) for it in document.body) >= EXPLAINER_SOURCE_LEAST:
                yield from _explainer(writer, document)
        except CheckError as error:
            yield f"  Refused: {error}"
        yield ""
    usage = writer.model.usage
    yield (
        f"{passed} of {len(articles)} passed the checks, for {usage['prompt_tokens']:,} tokens in and "
        f"{usage['completion_tokens']:,} out. Nothing was stored."
    )
    if not passed:
        raise ModelError(f"no summary by {settings.name} passed the checks; choose a larger model")


def _summary(writer: Writer, document: Document) -> Iterator[str]:
    summary = writer.summary(document)
    yield f"  Overview: {summary.overview}"
    for number, cited in enumerate(summary.sentences, start=1):
        yield f"  {number}. {cited.sentence}"
        yield from (f"     > {passage}" for passage in cited.passages)
    yield from (f"  Dropped: {reason}" for reason in summary.dropped)


def _explainer(writer: Writer, document: Document) -> Iterator[str]:
    try:
        explainer = writer.explainer(document)
    except CheckError as error:
        yield f"  No explainer: {error}"
        return
    yield f"  Explainer ({explainer.shape}): {explainer.title}. {explainer.blurb}"
    yield from (f"     {part.side or '-'} {part.label}: {part.claim}" for part in explainer.parts)
