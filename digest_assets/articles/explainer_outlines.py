"""Finds steps, stages and pros and cons in an article's headings and lists."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Literal

from digest_assets.articles.explainer_rules import LABEL_MOST, PARTS_LEAST, PARTS_MOST, SIDE_MOST
from digest_assets.articles.sentences import count_words, is_unbalanced, is_whole, split_sentences
from digest_assets.articles.summary_fitness import Fitness, is_prose, judge, plain_words
from digest_assets.records import Block, Document, Explainer, ExplainerPart, Shape

Side = Literal["", "gain", "cost"]

_BLOCKS_READ = 400
_CLAIM_WORDS = range(6, 46)
_ORDINALS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_NUMBERED = re.compile(
    rf"(?:(step|stage|phase) #?(\d{{1,2}}|{'|'.join(_ORDINALS)})(?: ?[-–—:.)] ?| )|(\d{{1,2}})[.):] )(?!\d)(.+)", re.I
)
_ADJECTIVES = r"(?:(?:the|key|main|some) )?"
_GAINS = re.compile(rf"{_ADJECTIVES}(?:advantages|benefits|pros|upsides|strengths|gains)(?: of .{{3,50}})?:?", re.I)
_COSTS = re.compile(
    rf"{_ADJECTIVES}(?:drawbacks|disadvantages|cons|downsides|weaknesses|costs|limitations|trade-?offs)(?: of .{{3,50}})?:?",
    re.I,
)
_LABELLED = re.compile(r"(.{3,%d}?)(?:: | [-–—] |—|\. )(.+)" % LABEL_MOST)


def find_outlines(document: Document) -> Iterator[Explainer]:
    blocks = document.body[:_BLOCKS_READ]
    headings = [at for at, block in enumerate(blocks) if block.kind == "heading"]
    yield from _sequences(document, blocks, headings)
    yield from _tradeoffs(document, blocks, headings)


def _sequences(document: Document, blocks: tuple[Block, ...], headings: list[int]) -> Iterator[Explainer]:
    numbered = [(at, found) for at in headings if (found := _NUMBERED.fullmatch(blocks[at].text)) and found[1]]
    if not PARTS_LEAST <= len(numbered) <= PARTS_MOST:
        return
    numbers = [found[2].lower() for _, found in numbered]
    if [_ORDINALS.index(n) + 1 if n in _ORDINALS else int(n) for n in numbers] != list(range(1, len(numbers) + 1)):
        return
    parts = [_section_part(found[4], blocks[at + 1 : at + 6]) for at, found in numbered]
    shape: Shape = "pipeline" if numbered[0][1][1].lower() == "stage" else "workflow"
    if all(parts):
        yield Explainer(document.title, "", shape, tuple(filter(None, parts)))


def _tradeoffs(document: Document, blocks: tuple[Block, ...], headings: list[int]) -> Iterator[Explainer]:
    gains = [at for at in headings if _GAINS.fullmatch(blocks[at].text)]
    costs = [at for at in headings if gains and _COSTS.fullmatch(blocks[at].text)]
    if len(gains) == len(costs) == 1:
        parts = _side(blocks, gains[0], "gain") + _side(blocks, costs[0], "cost")
        yield Explainer(document.title, "", "tradeoff", tuple(parts))


def _side(blocks: tuple[Block, ...], heading: int, side: Side) -> list[ExplainerPart]:
    section = takewhile(lambda block: block.kind != "heading", blocks[heading + 1 : heading + 20])
    parts = [_item_part(block.text, side) for block in section if block.kind in ("bullet", "step") and block.rank]
    return list(filter(None, parts))[:SIDE_MOST]


def _section_part(heading: str, following: tuple[Block, ...]) -> ExplainerPart | None:
    label = _label(heading)
    for block in takewhile(lambda block: block.kind != "heading", following):
        if label and block.kind == "paragraph":
            for sentence in split_sentences(block.text[:2000]):
                if (
                    count_words(sentence) in _CLAIM_WORDS
                    and judge(sentence, plain_words(sentence)) is Fitness.STANDS_ALONE
                ):
                    return ExplainerPart(label, sentence, sentence)
    return None


def _item_part(text: str, side: Side) -> ExplainerPart | None:
    if not (found := _LABELLED.match(text[:2000])) or not (label := _label(found[1])):
        return None
    claim = split_sentences(found[2])[0]
    if not (is_whole(claim) and is_prose(claim, plain_words(claim))):
        return None
    return ExplainerPart(label, claim, text[: found.start(2)] + claim, side=side)


def _label(heading: str) -> str:
    label = heading.strip(" .:#¶")
    return label if len(label) <= LABEL_MOST and not is_unbalanced(label) else ""
