"""Turns a model's answer into a summary or an explainer, or says why it cannot be published."""

from collections.abc import Mapping
from typing import Any, Literal

from digest_assets.articles.explainers.extraction import passage_found
from digest_assets.articles.explainers.rules import LABEL_MOST, SHAPES, shape_fault
from digest_assets.articles.model.fact_check import links_or_markup, unsupported
from digest_assets.articles.summaries.extractive import OVERVIEW_MOST, SUMMARY_MOST
from digest_assets.articles.summaries.fitness import Fitness, is_boilerplate, judge, plain_words
from digest_assets.errors import ModelError
from digest_assets.records import Document, Explainer, ExplainerPart, Summary
from digest_assets.text.sentences import count_words, is_unbalanced, is_whole, split_sentences
from digest_assets.text.words import FUNCTION_WORDS, stem

_SUMMARY_LEAST = 40
_TITLE_WORDS = 16
_PASSAGE_WORDS = 80
_SHARED_WORDS_LEAST = 0.5
_REPEATED_SHARE = 0.9


class CheckError(ModelError):
    """An answer that failed a check."""


def checked_summary(answer: Mapping[str, Any], article: str) -> Summary:
    summary = _prose(answer, "summary", SUMMARY_MOST, article)
    overview = _prose(answer, "overview", OVERVIEW_MOST, article)
    if count_words(summary) < min(_SUMMARY_LEAST, count_words(article) // 10):
        raise CheckError(f"the summary has only {count_words(summary)} words")
    if count_words(summary) > count_words(article):
        raise CheckError("the summary is longer than the article")
    return Summary(summary, overview, "model")


def checked_explainer(answer: Mapping[str, Any], article: str, document: Document) -> Explainer | None:
    if answer.get("shape") == "none":
        return None
    shape = next((shape for shape in SHAPES if shape == answer.get("shape")), None)
    typed = answer.get("parts")
    if not shape or not isinstance(typed, list) or not all(isinstance(part, dict) for part in typed):
        raise CheckError("the answer has no shape or no parts")
    parts = tuple(_part(part, article, document, is_sided=shape == "tradeoff") for part in typed)
    if fault := shape_fault(shape, parts):
        raise CheckError(fault)
    if len({part.passage for part in parts}) < len(parts):
        raise CheckError("two parts quote one passage")
    title = _text(answer, "title")
    if count_words(title) > _TITLE_WORDS:
        raise CheckError(f"the title is over {_TITLE_WORDS} words")
    _check_facts("title", title, article)
    return Explainer(title, _prose(answer, "blurb", OVERVIEW_MOST, article), shape, parts)


def _part(answer: Mapping[str, Any], article: str, document: Document, is_sided: bool) -> ExplainerPart:
    passage = _text(answer, "passage").replace("‹", "<").replace("›", ">")
    if count_words(passage) > _PASSAGE_WORDS or not passage_found(passage, document):
        raise CheckError("a passage is not a sentence copied from the article")
    _check_plain("passage", passage)
    label = _text(answer, "label")
    if len(label) > LABEL_MOST:
        raise CheckError(f"a label is over {LABEL_MOST} characters")
    _check_facts("label", label, article)
    claim = _prose(answer, "claim", OVERVIEW_MOST, f"{document.title}. {passage}")
    side: Literal["", "gain", "cost"] = ""
    if is_sided:
        if answer.get("side") not in ("gain", "cost"):
            raise CheckError("a part of a tradeoff is neither a gain nor a cost")
        side = answer["side"]
    return ExplainerPart(label, split_sentences(claim)[0], passage, side=side)


def _text(answer: Mapping[str, Any], name: str) -> str:
    value = answer.get(name)
    if not isinstance(value, str) or not value.strip():
        raise CheckError(f"the answer has no {name}")
    return " ".join(value.split())


def _prose(answer: Mapping[str, Any], name: str, limit: int, source: str) -> str:
    """The field's opening sentences within the limit: models count words badly."""
    text = _text(answer, name)
    _check_plain(name, text)
    kept: list[str] = []
    for sentence in split_sentences(text):
        if count_words(" ".join([*kept, sentence])) > limit:
            break
        if not is_whole(sentence) or is_unbalanced(sentence):
            raise CheckError(f"the {name} is not in whole sentences")
        terms = _terms(sentence)
        if any(len(terms & _terms(earlier)) >= _REPEATED_SHARE * len(terms) for earlier in kept):
            raise CheckError(f"the {name} repeats itself")
        if is_boilerplate(sentence, plain_words(sentence)):
            raise CheckError(f"the {name} holds a greeting or a call to the reader")
        kept.append(sentence)
    if not kept:
        raise CheckError(f"the {name} is over {limit} words")
    text = " ".join(kept)
    if (
        text.startswith(("This ", "These ", "It ", "They "))
        and judge(kept[0], plain_words(kept[0])) is Fitness.LEANS_BACK
    ):
        raise CheckError(f"the {name} opens with a word that points at nothing")
    _check_facts(name, text, source)
    terms = _terms(text)
    if len(terms & _terms(source)) < _SHARED_WORDS_LEAST * len(terms):
        raise CheckError(f"the {name} has too little in common with its source")
    return text


def _check_plain(name: str, text: str) -> None:
    if found := links_or_markup(text):
        raise CheckError(f"the {name} holds a link or markup: {_listed(found)}")


def _check_facts(name: str, text: str, source: str) -> None:
    _check_plain(name, text)
    if missing := unsupported(text, source):
        raise CheckError(f"the {name} states what its source does not: {_listed(missing)}")


def _listed(found: list[str]) -> str:
    return ", ".join(ascii(item[:40]) if not item.isprintable() else item[:40] for item in found[:5])


def _terms(text: str) -> set[str]:
    """Stems, or pairs of characters where a script has no spaces."""
    terms: set[str] = set()
    for word in plain_words(text):
        if count_words(word) > 1:
            terms.update(word[at : at + 2] for at in range(len(word) - 1))
        elif word not in FUNCTION_WORDS:
            terms.add(stem(word)[:6])
    return terms
