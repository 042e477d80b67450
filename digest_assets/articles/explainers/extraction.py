"""Explainers with no model, from articles whose headings and lists are plainly steps, stages or pros and cons."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Literal

from digest_assets.articles.doc import Doc
from digest_assets.articles.explainers.rules import LABEL_MOST, PARTS_LEAST, PARTS_MOST, SIDE_MOST, shape_fault
from digest_assets.articles.summaries.fitness import Leaning, is_fit, is_prose, leaning
from digest_assets.records import Block, Document, Explainer, ExplainerPart, Shape
from digest_assets.text.blocks import count_words
from digest_assets.text.sentences import is_unbalanced, is_whole, split_sentences
from digest_assets.text.words import FUNCTION_WORDS, is_ordinary, plain_words, stem, word_set

NUMERALS = ("zero", "one", "two", "three", "four", "five", "six", "seven")

_BLOCKS_READ = 400
# An outline that fills this much of an article is what the article's title names.
_SPINE_SHARE = 0.35
_NUMBERED = re.compile(rf"(step|stage|phase) #?(\d\d?|{'|'.join(NUMERALS)})(?: ?[-–—:.,)] ?| )(?!\d)(.+)", re.I)
_ANNOUNCES_SEQUENCE = re.compile(r"\b(steps|stages|phases|process|workflow|pipeline)(?: works| is| as follows){0,2}:$")
_UNORDERED = re.compile(r"\b(?:next|future|any of|one of|benefits|features|improve)", re.I)
_SIDE_HEADING = re.compile(
    r"(?:(?:the|key|main|some) ){0,2}(?:(advantages|benefits|pros|upsides|strengths|gains)"
    r"|drawbacks|disadvantages|cons|downsides|weaknesses|costs|limitations|trade-?offs)(?: of (.{3,50}?))?:?",
    re.I,
)
_GENERIC_WORDS = word_set(
    """introduction overview background architecture design solution approach implementation details works work step
    steps process workflow pipeline getting started example walkthrough summary conclusion method methodology setup"""
)
_PASSAGE_LEAST = 12
_QUOTES = "\"'`‘’‚‛“”„‟«»‹›′″「」"
_IGNORED = dict.fromkeys(map(ord, _QUOTES + "\u00ad\u200b\u2060\ufeff")) | dict.fromkeys(map(ord, "‐‑‒–—−"), "-")

Side = Literal["", "gain", "cost"]

_CLAIM_WORDS = range(6, 46)
_SENTENCES_TRIED = 4
_LABELLED = re.compile(rf"(.{{3,{LABEL_MOST}}}?)(?:: | [-–—] |—|\. )(.+)")
_LABEL_END = re.compile(r" \(|, |: | [-–—] ")
_EMPTY_CLAIM = re.compile(
    r"\b(?:Figure|Table|Listing) \d|^There (?:are|is) "
    r"|\b(?:[Mm]ake sure|[Ee]nsure) (?:that )?you|^(?:Now that|If you)|\?$"
)
# In a sequence these words point at the box before, which the reader has.
_SEQUENCE_OPENER = re.compile(r"(?:First|Next|Then|Finally|Lastly),? |(?:Each|Both) (?=[a-z]{3})")


def find_outlines(document: Document) -> Iterator[Explainer]:
    """Explainers without a blurb, the most telling kind first."""
    blocks = document.body[:_BLOCKS_READ]
    yield from _numbered_sections(document.title, blocks)
    yield from _tradeoff(document.title, blocks)
    yield from _announced_lists(document.title, blocks)


def _numbered_sections(title: str, blocks: Sequence[Block]) -> Iterator[Explainer]:
    steps = {
        at: found
        for at, block in enumerate(blocks)
        if block.kind == "heading" and (found := _NUMBERED.match(block.text))
    }
    if not PARTS_LEAST <= len(steps) <= PARTS_MOST:
        return
    typed = [found[2].lower() for found in steps.values()]
    numbers = [NUMERALS.index(number) if number in NUMERALS else int(number) for number in typed]
    if numbers[0] > 1 or numbers != list(range(numbers[0], numbers[0] + len(numbers))):
        return
    first, last = min(steps), max(steps)
    parts = [section_part(found[3], _section(blocks, at)) for at, found in steps.items()]
    shape: Shape = "pipeline" if steps[first][1].lower() == "stage" else "workflow"
    span = range(first, last + 1 + len(_section(blocks, last)))
    yield from _sequence(_title(title, blocks, span), shape, parts)


def _announced_lists(title: str, blocks: Sequence[Block]) -> Iterator[Explainer]:
    """Numbered lists of labelled items, after words such as "in three steps:"."""
    for at in range(1, len(blocks)):
        if blocks[at].kind != "step" or blocks[at].rank != 1:
            continue
        lead_in = blocks[at - 1].text[-80:]
        if not (found := _ANNOUNCES_SEQUENCE.search(lead_in)) or _UNORDERED.search(lead_in):
            continue
        items = list(takewhile(lambda block: block.kind == "step", blocks[at : at + PARTS_MOST + 1]))
        # A list that goes on after a picture or some code would be drawn without its end.
        goes_on = any(block.kind == "step" and block.rank > 1 for block in _section(blocks, at + len(items) - 1)[:12])
        if not goes_on and [item.rank for item in items] == list(range(1, len(items) + 1)):
            shape: Shape = "pipeline" if found[1] in ("stages", "pipeline") else "workflow"
            parts = [item_part(item.text) for item in items]
            yield from _sequence(_title(title, blocks, range(at, at + len(items))), shape, parts)


def _sequence(title: str, shape: Shape, found: list[ExplainerPart | None]) -> Iterator[Explainer]:
    """A sequence with a step missing would mislead, and labels of mixed grammar show that it is only a tour."""
    parts = tuple(filter(None, found))
    openers = [part.label.partition(" ")[0].lower() for part in parts]
    forms = {"noun" if word in ("the", "a", "an") else word.endswith("ing") and len(word) > 5 for word in openers}
    if title and len(parts) == len(found) and (len(forms) == 1 or shape == "pipeline"):
        yield Explainer(title, "", shape, parts)


def _tradeoff(title: str, blocks: Sequence[Block]) -> Iterator[Explainer]:
    sides = {
        at: found
        for at, block in enumerate(blocks)
        if len(block.text) < 70
        and block.kind in ("heading", "paragraph")
        and (found := _SIDE_HEADING.fullmatch(block.text))
    }
    # More than one pair compares several options, and two subjects are not one choice.
    if len(sides) != 2 or len({bool(found[1]) for found in sides.values()}) != 2:
        return
    if len({found[2].lower() for found in sides.values() if found[2]}) > 1:
        return
    first, second = sides
    if second > first + len(_section(blocks, first)) + 1:
        return
    parts: list[ExplainerPart] = []
    for at in sorted(sides, key=lambda at: not sides[at][1]):
        side: Side = "gain" if sides[at][1] else "cost"
        section = _section(blocks[:second] if at == first else blocks, at)
        items = [item_part(block.text, side) for block in section if block.kind in ("bullet", "step") and block.rank]
        # Leaving out most of one side would tilt the map.
        if sum(map(bool, items)) < min(SIDE_MOST, len(items) * 0.6):
            return
        parts += list(filter(None, items))[:SIDE_MOST]
    if len(parts) > PARTS_MOST:
        del parts[SIDE_MOST - 1]
    if title := _title(title, blocks, range(first, second + 1 + len(_section(blocks, second))), _SPINE_SHARE / 2):
        yield Explainer(title, "", "tradeoff", tuple(parts))


def _section(blocks: Sequence[Block], heading: int) -> list[Block]:
    return list(takewhile(lambda block: block.kind != "heading", blocks[heading + 1 :]))


def _title(title: str, blocks: Sequence[Block], span: range, share: float = _SPINE_SHARE) -> str:
    """The article's title where the outline is its spine, else the heading above it if that names a subject."""
    sizes = [len(block.text) for block in blocks]
    if sum(sizes[span.start : span.stop]) >= share * sum(sizes):
        return title
    level = blocks[span.start].rank if blocks[span.start].kind == "heading" else 7
    above = (block.text for block in reversed(blocks[: span.start]) if block.kind == "heading" and block.rank < level)
    heading = next(above, "")
    subject = set(plain_words(heading)) - FUNCTION_WORDS - _GENERIC_WORDS
    is_name = len(subject) >= 3 and len(heading) <= 80 and not any(map(str.isdigit, subject)) and ":" not in heading
    return heading if is_name else ""


def section_part(heading: str, section: Sequence[Block]) -> ExplainerPart | None:
    """The claim is the section's first sentence, or an early one that speaks of its heading."""
    if not (label := _label(heading)):
        return None
    topic = content_stems(label)
    paragraphs = [block.text[:2000] for block in section[:4] if block.kind == "paragraph"]
    sentences = [sentence for paragraph in paragraphs for sentence in split_sentences(paragraph)]
    for position, sentence in enumerate(sentences[:_SENTENCES_TRIED]):
        is_on_topic = position == 0 or len(topic & content_stems(sentence)) >= min(2, len(topic))
        if is_on_topic and is_claim(sentence):
            return ExplainerPart(label, sentence, sentence)
    return None


def item_part(text: str, side: Side = "") -> ExplainerPart | None:
    """From an item of the form "Label: a sentence"."""
    if not (found := _LABELLED.match(text[:2000])) or not (label := _label(found[1])):
        return None
    sentence = split_sentences(found[2])[0]
    claim = sentence[0].upper() + sentence[1:] if is_ordinary(sentence.partition(" ")[0]) else sentence
    # Among pros and cons, "it" is the thing being weighed.
    is_about_choice = bool(side) and claim.startswith(("It ", "Its ")) and is_whole(claim)
    if is_claim(claim) or (
        is_about_choice and count_words(claim) in _CLAIM_WORDS and is_prose(claim, plain_words(claim))
    ):
        return ExplainerPart(label, claim, sentence, side=side)
    return None


def is_claim(sentence: str) -> bool:
    if count_words(sentence) not in _CLAIM_WORDS or _EMPTY_CLAIM.search(sentence):
        return False
    words = plain_words(sentence)[bool(_SEQUENCE_OPENER.match(sentence)) :]
    return is_fit(sentence, words) and leaning(sentence, words) is not Leaning.LEANS_BACK


def _label(heading: str) -> str:
    label = heading.strip(" .:#¶")
    if len(label) > LABEL_MOST:
        label = _LABEL_END.split(label)[0]
    return label if 2 <= len(label) <= LABEL_MOST and not is_unbalanced(label) else ""


def content_stems(text: str) -> set[str]:
    return {stem(word) for word in plain_words(text) if word not in FUNCTION_WORDS}


def find_explainer(document: Document) -> Explainer | None:
    if len(document.body) < 4 or not document.title:
        return None
    for outline in find_outlines(document):
        if not shape_fault(outline.shape, outline.parts) and (blurb := _blurb(outline, document)):
            return replace(outline, blurb=blurb)
    return None


def _blurb(outline: Explainer, document: Document) -> str:
    """The article's own statement of the idea: a sentence before the first part that speaks of the title."""
    from digest_assets.articles.summaries.extractive import summarize  # imports NumPy

    subject = content_stems(outline.title)
    if outline.title == document.title:
        overview = summarize(document).overview
        if len(content_stems(overview) & subject) >= 2 and all(it.claim not in overview for it in outline.parts):
            return overview
    before = takewhile(lambda sentence: outline.parts[0].passage not in sentence, Doc.of(document).sentences)
    sentences = [*split_sentences(document.description), *before]
    if outline.title != document.title and outline.title in sentences:
        sentences = sentences[sentences.index(outline.title) :]
    fitting = (it for it in sentences if len(content_stems(it) & subject) >= 2 and it != outline.title and is_claim(it))
    return next(fitting, "")


def passage_found(passage: str, document: Document) -> bool:
    """Whether the article holds the passage, whatever its white space, quotation marks and dashes."""
    wanted = _comparable(passage)
    if len(wanted) < _PASSAGE_LEAST:
        return False
    # A passage that starts or ends inside a number would quote "140 ms" as "40 ms".
    pattern = re.compile(
        (r"(?<!\d)(?<!\d[.,])" if wanted[0].isdigit() else "")
        + re.escape(wanted)
        + (r"(?![.,]?\d)" if wanted[-1].isdigit() else "")
    )
    body = " ".join(block.text for block in document.body)
    return any(pattern.search(_comparable(text)) for text in (body, document.description, document.title))


def _comparable(text: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFKC", text.translate(_IGNORED)).split())
    return re.sub(r"(?<!\d) | (?!\d)", "", re.sub("-+", "-", spaced))
