"""Has a model write one article's summary and explainer, and keeps only what passes the checks."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from digest_assets.articles.explainers.extraction import find_explainer
from digest_assets.articles.model import prompts
from digest_assets.articles.model.answers import CheckError, checked_explainer, checked_summary
from digest_assets.clients.language_model import AnswerError, InputTooLongError, LanguageModel
from digest_assets.records import Document, Explainer, Summary
from digest_assets.settings import ModelSettings
from digest_assets.text.sentences import count_words

# Part of the cache key: change it with the prompts or the checks.
PROMPT_VERSION = "1"

# From a teaser, a model can only repeat or invent.
SUMMARY_SOURCE_LEAST = 50
EXPLAINER_SOURCE_LEAST = 200
_SUMMARY_TOKENS = 500
_EXPLAINER_TOKENS = 1000

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class ModelResult:
    summary: Summary | None
    explainer: Explainer | None
    rejection: str  # why there is no summary; "" where there is one


def write_with_model(model: LanguageModel, document: Document, settings: ModelSettings) -> ModelResult:
    """Raises ModelError only where the endpoint is down, refuses or times out."""
    article = prompts.article_text(document, settings.max_input_words)
    if count_words(article) < SUMMARY_SOURCE_LEAST:
        return ModelResult(None, None, f"the source has under {SUMMARY_SOURCE_LEAST} words, so it was not sent")
    summary, rejection = _ask(
        model,
        prompts.summary_prompt(article),
        prompts.SUMMARY_SCHEMA,
        _SUMMARY_TOKENS,
        lambda answer: checked_summary(answer, article),
    )
    explainer = None
    is_worth_asking = settings.explainers and count_words(article) >= EXPLAINER_SOURCE_LEAST
    if summary and is_worth_asking and not find_explainer(document):
        explainer, _ = _ask(
            model,
            prompts.explainer_prompt(article),
            prompts.EXPLAINER_SCHEMA,
            _EXPLAINER_TOKENS,
            lambda answer: checked_explainer(answer, article, document),
        )
    return ModelResult(summary, explainer, rejection)


def _ask(
    model: LanguageModel,
    prompt: list[prompts.Message],
    schema: dict[str, Any],
    max_tokens: int,
    check: Callable[[dict[str, Any]], T | None],
) -> tuple[T | None, str]:
    """The checked answer, after at most one retry; otherwise why the last one failed."""
    fault = ""
    for _ in range(2):
        try:
            return check(model.ask(prompts.with_correction(prompt, fault) if fault else prompt, schema, max_tokens)), ""
        except InputTooLongError as error:
            return None, str(error)
        except (AnswerError, CheckError) as error:
            fault = str(error)
    return None, fault
