"""What the judgment sees of a batch of articles: their words, in three fields, and the shape of their texts."""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from digest_assets.articles.batch import Batch
from digest_assets.articles.doc import PROSE
from digest_assets.articles.judgment.content_type import content_type
from digest_assets.text.blocks import CHARACTERS_PER_WORD
from digest_assets.text.tokens import UNSPACED_LETTER, Array, Tokens, WordFact, distinct, plain

TEASER_WORDS = 150
_HEAD_CHARACTERS, _OPENING_CHARACTERS, _BODY_CHARACTERS = 300, 450, 6000
_LONGEST = 3000  # words; beyond this, more text is no better
_VERSION = re.compile(r"\d\.\d|\bv\d|\d\.x")
_FIRST_HAND = re.compile(r"(?i)\b(?:how|why) (?:we|i)\b")
_FORMS = {"release": "a release", "news": "news", "tutorial": "a tutorial", "opinion": "an opinion"}


class Field(NamedTuple):
    """Each article's distinct words in one part of it. `words.line` is the article's place in the batch."""

    words: Tokens
    pairs: list[set[str]]  # by article: each word with the one before it
    loudness: Array  # by article: how much each of its words counts


class Features(NamedTuple):
    fields: dict[str, Field]
    shapes: dict[str, Array]  # as `digest explain` names them


_IS_UNSPACED = WordFact(lambda word: word >= "\u0e00" and bool(UNSPACED_LETTER.match(word)))


def features(batch: Batch) -> Features:
    words, owners = batch.words, batch.owners
    is_text = batch.lines_of(*PROSE, "heading")
    is_text[batch.titles + 1] = batch.total(owners, is_text) == 0  # the description stands in for a missing body
    offsets, keys = batch.offsets(is_text), owners[words.line] << 32 | words.ids

    def read(characters: Array) -> Array:
        """The article and the number of each word within so many characters of its line's start."""
        found: Array = keys[words.start < characters[words.line]]
        return found

    body, title = read((_BODY_CHARACTERS - offsets) * is_text), read(_HEAD_CHARACTERS * batch.lines_of("title"))
    head = _HEAD_CHARACTERS * batch.lines_of("title", "description")
    opening = read(np.maximum(head, (_OPENING_CHARACTERS - offsets) * is_text))
    # Without the host: publishers are not judged.
    paths = [doc.url[:300].partition("://")[2].partition("/")[2].replace("-", " ") for doc in batch]
    labels = [" ".join([path, *doc.categories[:6]]) for path, doc in zip(paths, batch, strict=True)]
    labelled, _ = plain(Tokens.of(labels, words.vocabulary))
    opening = np.r_[opening, (labelled.line << 32 | labelled.ids)[labelled.ids > 0]]

    written, titled = _words(batch, body), _words(batch, title)
    sampled = batch.total(written.line, np.where(_IS_UNSPACED(written), 1 / CHARACTERS_PER_WORD, 1))
    length = sampled * np.maximum(1, batch.total(owners, batch.sizes * is_text) / _BODY_CHARACTERS)
    is_full = length >= TEASER_WORDS
    spelled, ends = titled.words(), titled.line.searchsorted(np.arange(len(batch) + 1)).tolist()
    pairs = [set(map(" ".join, pairwise(["^", *spelled[start:end]]))) for start, end in pairwise(ends)]
    # The numbers keep a few words from speaking as loudly as many.
    fields = {
        "title": _field(batch, title, 8, pairs),
        "opening": _field(batch, opening, 20),
        "body": _field(batch, body[is_full[written.line]], 100),
    }

    def blocks(*kinds: str, most: float) -> Array:
        counts: Array = np.minimum(batch.total(owners, batch.lines_of(*kinds)), most)
        return counts

    first_persons = batch.total(written.line[np.isin(written.ids, [words.vocabulary["we"], words.vocabulary["i"]])])
    of_full_text = {
        "length": np.log1p(np.minimum(length, _LONGEST) / TEASER_WORDS),
        "code": np.log1p(blocks("code", most=12)) / 2,
        "tables": np.log1p(blocks("row", most=20)) / 3,
        "headings": np.log1p(blocks("heading", most=15)) / 2,
        "lists": blocks("bullet", "step", most=np.inf) / np.maximum(batch.total(owners) - 2, 1),
        "first person": np.minimum(1, 30 * first_persons / np.maximum(sampled, 1)),
    }
    titles, forms = [doc.title[:_HEAD_CHARACTERS] for doc in batch], np.array(batch.each(content_type), str)
    shapes = {name: values * is_full for name, values in of_full_text.items()} | {
        "only a teaser": ~is_full,
        "no text": length < 5,
        "a version in the title": np.array([bool(_VERSION.search(each)) for each in titles]),
        "a long title": np.minimum(batch.total(titled.line), 14) / 14,
        "a title that tells how we did it": np.array([bool(_FIRST_HAND.search(each)) for each in titles]),
        **{f"the form of {name}": forms == form for form, name in _FORMS.items()},
    }
    return Features(fields, shapes)


def _words(batch: Batch, keys: Array) -> Tokens:
    return batch.tokens.others(keys & 0xFFFFFFFF, keys >> 32)


def _field(batch: Batch, keys: Array, least_words: int, pairs: list[set[str]] | None = None) -> Field:
    words, pairs = _words(batch, distinct(keys)), pairs or [set()] * len(batch)
    return Field(words, pairs, 1 / np.sqrt(batch.total(words.line) + list(map(len, pairs)) + least_words))
