"""Puts one article's questions to a model, and keeps only what passes the checks."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from digest_assets.articles.model import prompts
from digest_assets.articles.model.answers import CheckError, CitedSummary, checked_summary, misquotes
from digest_assets.articles.model.client import AnswerError, FilteredError, InputTooLongError, LanguageModel
from digest_assets.articles.model.diagrams import checked_explainer
from digest_assets.articles.model.entailment import choose_entailment
from digest_assets.articles.model.meaning import Entails
from digest_assets.articles.model.passages import Passage, passages, words_in
from digest_assets.articles.model.verdicts import Verdict, checked_verdict
from digest_assets.errors import ModelError
from digest_assets.records import Document, Explainer
from digest_assets.settings import ModelSettings

# Part of the cache key: change it with the prompts or the checks.
PROMPT_VERSION = "2"

# From a teaser, a model can only repeat or invent.
SUMMARY_SOURCE_LEAST = 50
EXPLAINER_SOURCE_LEAST = 200
_VERDICT_WORDS = 150
_INPUT_WORDS_LEAST = 100

T = TypeVar("T")


class Writer:
    """Its methods raise CheckError where the outcome is the article's, and any other ModelError where it is not."""

    def __init__(self, model: LanguageModel, settings: ModelSettings, root: Path) -> None:
        self.model = model
        self.input_words = settings.max_input_words  # falls until articles fit the model's context
        self._forces_quotes = False  # until the model shows that it cannot copy a sentence
        self._entails: Entails = choose_entailment(model, settings, root)

    def summary(self, document: Document) -> CitedSummary:
        if words_in(passages(document, self.input_words)) < SUMMARY_SOURCE_LEAST:
            raise UnsentError(f"the source has under {SUMMARY_SOURCE_LEAST} words of prose, so it was not sent")
        return self._fitted(document, prompts.summary_question, partial(checked_summary, entails=self._entails))

    def explainer(self, document: Document) -> Explainer:
        found = self._fitted(document, prompts.explainer_question, partial(checked_explainer, entails=self._entails))
        if found is None:
            raise CheckError("the model found no shape in the article")
        return found

    def verdict(self, document: Document, topic_ids: Sequence[str]) -> Verdict:
        question = prompts.verdict_question(passages(document, _VERDICT_WORDS), topic_ids)
        return self._checked(lambda: question, lambda answer: checked_verdict(answer, topic_ids))

    def _fitted(
        self,
        document: Document,
        question: Callable[[list[Passage], bool], prompts.Question],
        check: Callable[[Mapping[str, Any], list[Passage]], T],
    ) -> T:
        def checked(answer: Mapping[str, Any]) -> T:
            self._forces_quotes |= misquotes(answer, shown)
            return check(answer, shown)

        def worded() -> prompts.Question:
            return question(shown, self._forces_quotes)

        while True:
            shown = passages(document, self.input_words)
            try:
                return self._checked(worded, checked)
            except InputTooLongError as error:
                if (fewer := words_in(shown) * 2 // 3) < _INPUT_WORDS_LEAST:
                    raise ModelError(f"{error}; give the model a context of 4,096 tokens or more") from None
                self.input_words = fewer

    def _checked(self, question: Callable[[], prompts.Question], check: Callable[[Mapping[str, Any]], T]) -> T:
        """The checked answer, after at most one retry."""
        try:
            try:
                return check(self.model.ask(*question()))
            except (AnswerError, CheckError) as error:
                return check(self.model.ask(*prompts.with_correction(question(), str(error))))
        except FilteredError as error:
            raise CheckError(str(error)) from None


class UnsentError(CheckError):
    """An article that says nothing about the model, since it never saw it."""
