"""What the judgment sees of an article: its words, in three fields, and the shape of its text."""

import re
from collections import Counter
from math import log1p
from typing import NamedTuple

from digest_assets.articles.judgment.content_type import content_type
from digest_assets.records import Document
from digest_assets.text.blocks import count_words
from digest_assets.text.words import plain_words

FIELDS = ("title", "opening", "body")
# As `digest explain` names them. None of the first seven is known of a teaser.
SHAPES = (
    *("length", "code", "tables", "headings", "lists", "measurements", "first person"),
    *("only a teaser", "no text", "a version in the title", "a long title", "a title that tells how we did it"),
    *(f"the form of {form}" for form in ("a release", "news", "a tutorial", "an opinion")),
)
TEASER_WORDS = 150
_OPENING_CHARACTERS = 450
_BODY_CHARACTERS = 6000
_LONGEST = 3000  # words; beyond this, more text is no better
_PROSE = frozenset({"paragraph", "heading", "bullet", "step", "quote"})
_VERSION = re.compile(r"\d\.\d|\bv\d|\d\.x")
_MEASURE = re.compile(r"[0-9](?:[%×]| ?(?:x|[mnµμ]?s|[KMGT]i?B)\b)")
_FIRST_HAND = re.compile(r"(?i)\b(?:how|why) (?:we|i)\b")
_FORMS = ("release", "news", "tutorial", "opinion")
_UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")


class Features(NamedTuple):
    words: tuple[set[str], ...]  # by FIELDS
    shape: list[float]  # by SHAPES


def features(document: Document) -> Features:
    text = " ".join([text for kind, text, _ in document.body if kind in _PROSE]) or document.description
    title, sample = document.title[:300], text[:_BODY_CHARACTERS]
    path = document.url[:300].partition("://")[2].partition("/")[2]  # without the host: publishers are not judged
    opening = f"{title} {document.description[:300]} {text[:_OPENING_CHARACTERS]} {path}"
    title_words, body = _words(title), _words(sample)
    length = len(body) * len(text) / max(len(sample), 1)
    if not sample.isascii() and _UNSPACED.search(sample, 0, 600):
        length = count_words(text)
    teaser = length < TEASER_WORDS
    words = (
        {*title_words, *map(" ".join, zip(["^", *title_words], title_words, strict=False))},
        {*_words(opening), *_words(" ".join(document.categories[:6]))},
        set() if teaser else set(body),
    )
    blocks = Counter([block[0] for block in document.body])
    of_full_text = [
        log1p(min(length, _LONGEST) / TEASER_WORDS),
        log1p(min(blocks["code"], 12)) / 2,
        log1p(min(blocks["row"], 20)) / 3,
        log1p(min(blocks["heading"], 15)) / 2,
        (blocks["bullet"] + blocks["step"]) / max(len(document.body), 1),
        log1p(min(len(_MEASURE.findall(sample)), 20)) / 2,
        min(1.0, 30 * (sample.count(" we ") + sample.count(" We ") + sample.count(" I ")) / max(len(body), 1)),
    ]
    form = content_type(document)
    return Features(
        words,
        [
            *([0.0] * len(of_full_text) if teaser else of_full_text),
            *map(float, (teaser, length < 5, bool(_VERSION.search(title)))),
            min(len(title_words), 14) / 14,
            float(bool(_FIRST_HAND.search(title))),
            *(float(form == each) for each in _FORMS),
        ],
    )


def _words(text: str) -> list[str]:
    """Scripts without spaces give pairs of letters."""
    if text.isascii() or not _UNSPACED.search(text, 0, 600):
        return plain_words(text)
    text = text[: _BODY_CHARACTERS // 3]
    pairs = [run[at : at + 2] for run in _UNSPACED.findall(text) for at in range(len(run) - 1)]
    return plain_words(_UNSPACED.sub(" ", text)) + pairs
