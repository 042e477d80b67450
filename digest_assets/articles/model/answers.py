"""Reads a model's answer, which no server can be trusted to keep to its schema, into statements to check."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from digest_assets.articles.explainers.rules import LABEL_MOST, SHAPES, shape_fault
from digest_assets.articles.model.checks import Statement, Verdict
from digest_assets.articles.model.figures import find_figures
from digest_assets.articles.model.prompts import KINDS, RESULT_DETAILS, RESULTS_MOST, TOPICS_MOST
from digest_assets.records import Explainer, ExplainerPart
from digest_assets.text.blocks import count_words
from digest_assets.text.slugs import slugify

SENTENCE_MOST = 45
_TITLE_MOST = 14
_ARRANGEMENTS = {
    "pipeline": "these are stages of one flow, in this order",
    "workflow": "these are steps of one method, in this order",
    "layers": "these are layers of one system, in this order",
    "comparison": "the article compares these approaches",
    "tradeoff": "these are gains and costs of one choice",
}


class Result(NamedTuple):
    """A measured result. A detail that the article does not give is None."""

    sentence: str
    value: float
    unit: str
    figure: str  # the value as the sentence words it
    subject: str | None
    metric: str | None
    baseline: str | None
    hardware: str | None
    passages: tuple[str, ...] = ()


def text_of(value: object) -> str:
    """On one line. Backticks are a habit of models, and no reason to ask again."""
    if isinstance(value, list):
        return " ".join(map(text_of, value))
    return (
        " ".join(value.replace("`", "").replace("‹", "<").replace("›", ">").split()) if isinstance(value, str) else ""
    )


def read_filing(answer: Mapping[str, Any], topic_ids: Collection[str]) -> tuple[str, list[str]]:
    """The kind, or "", and the topics that the taxonomy holds."""
    kind, named = text_of(answer.get("kind")).lower(), answer.get("topics")
    spelled = (it if it in topic_ids else slugify(it) for it in map(text_of, named if isinstance(named, list) else []))
    return kind * (kind in KINDS), [topic for topic in dict.fromkeys(spelled) if topic in topic_ids][:TOPICS_MOST]


def read_results(typed: object) -> list[Result]:
    """Those whose sentence holds their value."""
    results = []
    for item in _objects(typed)[:RESULTS_MOST]:
        sentence, value = text_of(item.get("sentence")), item.get("value")
        stating = [it for it in find_figures(sentence) if it.amount is not None and it.amount == value]
        if stating and count_words(sentence) <= SENTENCE_MOST:
            figure = max(stating, key=lambda it: bool(it.unit))
            details = {name: text_of(item.get(name)) or None for name in RESULT_DETAILS}
            results.append(Result(sentence, float(figure.value), text_of(item.get("unit")), figure.wording, **details))  # type: ignore[arg-type]
    return results


def result_statements(result: Result) -> list[Statement]:
    details = {name: value for name in RESULT_DETAILS if (value := getattr(result, name))}
    listed = "".join(f"; {name}: {value}" for name, value in details.items())
    meaning = f"In the result just stated, the measured value is {result.value:g} {result.unit}{listed}."
    fields = ", ".join([result.figure, result.unit.lower(), *details.values()])
    return [Statement(result.sentence, "sentence"), Statement(fields, "heading", meaning)]


def read_explainer(typed: object) -> tuple[Explainer | None, str]:
    """The explainer without its passages, or why it cannot be drawn. Neither, where the model offers none."""
    if not isinstance(typed, dict) or (name := text_of(typed.get("shape")).lower()) in ("", "none"):
        return None, ""
    if not (shape := next((shape for shape in SHAPES if shape == name), None)):
        return None, f"the shape must be one of {', '.join(SHAPES)}"
    parts = []
    for part in _objects(typed.get("parts")):
        side = text_of(part.get("side"))
        side = side.lower() if shape == "tradeoff" else side * (shape == "comparison")
        label = re.sub(r"^\d[.):] ", "", text_of(part.get("label"))).rstrip(".")
        if not 0 < len(label) <= LABEL_MOST:
            return None, f"the label {label!r} must have 1 to {LABEL_MOST} characters"
        parts.append(ExplainerPart(label, text_of(part.get("claim")), "", side=side))
    title, blurb = text_of(typed.get("title")).rstrip("."), text_of(typed.get("blurb"))
    if not 0 < count_words(title) <= _TITLE_MOST:
        return None, f"the title must have 1 to {_TITLE_MOST} words"
    if not all(0 < count_words(text) <= SENTENCE_MOST for text in (blurb, *(part.claim for part in parts))):
        return None, f"the blurb and each claim must have 1 to {SENTENCE_MOST} words"
    if fault := shape_fault(shape, parts):
        return None, fault
    return Explainer(title, blurb, shape, tuple(parts)), ""


def explainer_statements(explainer: Explainer) -> list[Statement]:
    """The claims, then the blurb, then the title and labels: an arrow or a side asserts something too."""
    boxes = [f"{part.side}: {part.label}".removeprefix(": ") for part in explainer.parts]
    whole = f'A diagram is titled "{explainer.title}", and shows that {_ARRANGEMENTS[explainer.shape]}: '
    # "In four steps" counts the diagram's own boxes.
    title = re.sub(rf"\b{len(boxes)}[ -](?=(?:step|stage|layer|phase)s?\b)", "", explainer.title, flags=re.IGNORECASE)
    return [
        *(
            Statement(it.claim, "sentence", f"({box}) {it.claim}")
            for it, box in zip(explainer.parts, boxes, strict=True)
        ),
        Statement(explainer.blurb, "sentence"),
        Statement("; ".join([title, *boxes]), "heading", f"{whole}{'; '.join(boxes)}."),
    ]


def with_passages(explainer: Explainer, verdicts: Sequence[Verdict]) -> Explainer:
    parts = (replace(part, passage=it.passages[0]) for part, it in zip(explainer.parts, verdicts, strict=False))
    return replace(explainer, parts=tuple(parts))


def _objects(typed: object) -> list[dict[str, Any]]:
    return [item for item in typed if isinstance(item, dict)] if isinstance(typed, list) else []
