"""Turns a model's outline into an explainer, or says why its article does not bear it out."""

import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import pairwise
from typing import Any

from digest_assets.articles.explainers.parts import Side, is_claim
from digest_assets.articles.explainers.rules import LABEL_MOST, SHAPES, shape_fault
from digest_assets.articles.model.answers import CheckError, backed, one_sentence, quoted_number, sentences_of
from digest_assets.articles.model.fact_check import links_or_markup, unsupported
from digest_assets.articles.model.meaning import Entails
from digest_assets.articles.model.passages import Passage, terms
from digest_assets.articles.summaries.extractive import OVERVIEW_MOST
from digest_assets.records import Explainer, ExplainerPart
from digest_assets.text.sentences import count_words

_TITLE_WORDS = 16
# An arrow or a side is a claim too, and true sentences in any order pass an entailment check. So the article must
# itself say, in the passage or its heading, that this is a step, a gain or a cost.
_SIGNS = {
    "": re.compile(
        r"^\d\d?[.):] |\b(?:first|second|third|then|next|after(?:wards)?|once|finally|lastly|before|starts?|begins?"
        r"|steps?|stages?|phases?|pipeline|workflow|how it works)\b",
        re.IGNORECASE,
    ),
    "gain": re.compile(
        r"\b(?:pros|gain|benefit|advantage|upside|strength|win|fast|cheap|eas[iy]|simpl|better|improv|reduc|sav[ei]"
        r"|cut|avoid|allow|enabl|lets?\b|gives?\b|eliminat|speed|lower|fewer|less\b|efficien|flexib)",
        re.IGNORECASE,
    ),
    "cost": re.compile(
        r"\b(?:cons\b|cost|downside|drawback|disadvantage|trade|limit|but\b|however|unfortunately|overhead|slow|hard"
        r"|expens|complex|risk|los[ets]|wors|requir|must|cannot|can['’]t|has to|have to|lack|penalt|extra\b)",
        re.IGNORECASE,
    ),
}


def checked_explainer(answer: Mapping[str, Any], shown: list[Passage], entails: Entails) -> Explainer | None:
    if answer.get("shape") == "none":
        return None
    shape = next((shape for shape in SHAPES if shape == answer.get("shape")), None)
    typed = answer.get("parts")
    if not shape or not isinstance(typed, list) or not all(isinstance(part, dict) for part in typed):
        raise CheckError("the answer has no shape or no parts")
    cited = [_passage(part, shown) for part in typed]
    sides = [_side(part) if shape == "tradeoff" else "" for part in typed]
    labels = [_label(part, passage, shown) for part, passage in zip(typed, cited, strict=True)]
    outline = [ExplainerPart(label, "", "", side=side) for label, side in zip(labels, sides, strict=True)]
    if fault := shape_fault(shape, outline) or _fault_of_shape(cited, sides, shown):
        raise CheckError(fault)
    parts = tuple(
        ExplainerPart(box.label, _claim(part, passage, shown, entails), passage.text, side=box.side)
        for box, part, passage in zip(outline, typed, cited, strict=True)
    )
    return Explainer(
        _title(answer, shown, entails), one_sentence(answer.get("blurb"), "blurb", shown, entails), shape, parts
    )


def _passage(part: Mapping[str, Any], shown: list[Passage]) -> Passage:
    number = quoted_number(part, shown) or part.get("source")
    if type(number) is not int or not 1 <= number <= len(shown) or shown[number - 1].kind == "heading":
        raise CheckError("a part cites no sentence of the article")
    return shown[number - 1]


def _side(part: Mapping[str, Any]) -> Side:
    if part.get("side") not in ("gain", "cost"):
        raise CheckError("a part of a tradeoff is neither a gain nor a cost")
    return "gain" if part["side"] == "gain" else "cost"


def _label(part: Mapping[str, Any], passage: Passage, shown: list[Passage]) -> str:
    label, source = _text(part, "label").rstrip("."), _with_heading(passage, shown)
    if len(label) > LABEL_MOST:
        raise CheckError(f"a label is over {LABEL_MOST} characters")
    if not _is_worded_from(label, source):
        raise CheckError(f"the label {label!r} is not worded from its sentence")
    return label[0].upper() + label[1:] if label.partition(" ")[0].islower() and label[:4].isalpha() else label


def _fault_of_shape(cited: list[Passage], sides: list[Side], shown: list[Passage]) -> str:
    if len(set(cited)) < len(cited):
        return "two parts cite one sentence"
    signed = [
        bool(_SIGNS[side].search(_with_heading(passage, shown))) or (not side and passage.kind == "step")
        for passage, side in zip(cited, sides, strict=True)
    ]
    if any(sides):
        return "" if all(signed) else "the article does not call each part a gain or a cost"
    if any(one.place > following.place for one, following in pairwise(cited)):
        return "the parts are not in the article's order"
    return "" if 2 * sum(signed) >= len(signed) else "the article does not give these parts as a sequence"


def _claim(part: Mapping[str, Any], passage: Passage, shown: list[Passage], entails: Entails) -> str:
    """The model's words where they pass, else the passage itself: a diagram with a box missing would mislead."""
    for sentence, _ in sentences_of({"text": part.get("claim")}, shown)[:1]:
        with suppress(CheckError):
            if count_words(sentence) <= OVERVIEW_MOST:
                return backed(sentence, [1], [passage], entails).sentence
    if not is_claim(passage.text) or links_or_markup(passage.text):
        raise CheckError(f"the claim of {_text(part, 'label')!r} does not follow from its sentence")
    return passage.text


def _title(answer: Mapping[str, Any], shown: list[Passage], entails: Entails) -> str:
    """The model's where it is worded from the article and follows from the blurb's sources, else the article's."""
    title = str(answer.get("title") or "").strip().rstrip(".")
    numbers = [number for _, cited in sentences_of(answer.get("blurb"), shown)[:1] for number in cited]
    source = " ".join(passage.text for at, passage in enumerate(shown, start=1) if at == 1 or at in numbers)
    is_fit = count_words(title) <= _TITLE_WORDS and _is_worded_from(title, source) and entails(source, title)
    return title if is_fit else shown[0].text


def _is_worded_from(words: str, source: str) -> bool:
    """In a label or a title any word may have a capital, so words are compared rather than names."""
    found = terms(words)
    is_close = bool(found) and 2 * len(found & terms(source)) >= len(found)
    plain = " ".join(
        word.lower() if word.istitle() and terms(word) <= terms(source) else word for word in words.split()
    )
    return is_close and not links_or_markup(words) and not unsupported(plain, source.lower() + " " + source)


def _with_heading(passage: Passage, shown: list[Passage]) -> str:
    """The passage under its section's heading. The article's title speaks of every passage, so it does not count."""
    above = [it.text for it in shown if it.kind == "heading" and 0 < it.place < passage.place]
    return ". ".join([*above[-1:], passage.text])


def _text(part: Mapping[str, Any], name: str) -> str:
    value = part.get(name)
    if not isinstance(value, str) or not value.strip(" ."):
        raise CheckError(f"a part has no {name}")
    return " ".join(value.split())
