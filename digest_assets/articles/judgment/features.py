"""What the judgment sees of a batch of articles: their words, in three fields, and the shape of their texts."""

import re
from typing import NamedTuple

import numpy as np

from digest_assets.articles.batch import Batch
from digest_assets.articles.doc import PROSE
from digest_assets.articles.judgment.content_type import content_type
from digest_assets.text.blocks import CHARACTERS_PER_WORD
from digest_assets.text.tokens import UNSPACED_LETTER, Array, Tokens, WordFact, distinct, plain

TEASER_WORDS = 150
_HEAD_CHARACTERS, _OPENING_CHARACTERS, _BODY_CHARACTERS = 300, 450, 6000
_LEAST_WORDS = {"title": 8, "opening": 20, "body": 100}  # keeps a few words from speaking as loudly as many
_LONGEST = 3000  # words; beyond this, more text is no better
_VERSION = re.compile(r"\d\.\d|\bv\d|\d\.x")
_FIRST_HAND = re.compile(r"(?i)\b(?:how|why) (?:we|i)\b")
_FORMS = {"release": "a release", "news": "news", "tutorial": "a tutorial", "opinion": "an opinion"}


class Field(NamedTuple):
    """Each article's distinct words in one part of it. `words.line` is the article's place in the batch."""

    words: Tokens
    loudness: Array  # by article: how much each of its words counts


class Features(NamedTuple):
    fields: dict[str, Field]
    shapes: dict[str, Array]  # as `digest explain` names them


_IS_UNSPACED = WordFact(lambda word: word >= "\u0e00" and bool(UNSPACED_LETTER.match(word)))


def features(batch: Batch) -> Features:
    tokens, owners, docs = batch.tokens, batch.owners, batch.docs
    is_text = batch.lines_of(*PROSE, "heading")
    is_text[batch.titles + 1] = batch.total(owners, is_text) == 0  # the description stands in for a missing body
    offsets = batch.offsets(is_text)
    body = _words(tokens[is_text[tokens.line] & (offsets[tokens.line] + tokens.start < _BODY_CHARACTERS)])
    head = _words(tokens[batch.lines_of("title", "description")[tokens.line] & (tokens.start < _HEAD_CHARACTERS)])
    title = head[head.line == batch.titles[owners[head.line]]]
    # Without the host: publishers are not judged.
    paths = [doc.url[:300].partition("://")[2].partition("/")[2].replace("-", " ") for doc in docs]
    labels = [" ".join([path, *doc.categories[:6]]) for path, doc in zip(paths, docs, strict=True)]
    labelled = _words(Tokens.of(labels, tokens.vocabulary))

    writers = owners[body.line]
    sampled = batch.total(writers, np.where(_IS_UNSPACED(body), 1 / CHARACTERS_PER_WORD, 1))
    length = sampled * np.maximum(1, batch.total(owners, batch.sizes * is_text) / _BODY_CHARACTERS)
    is_full = length >= TEASER_WORDS
    pairs = zip(title.shifted(-1).words(), title.words(), strict=True)
    pair_ids = np.array([tokens.vocabulary[f"{first or '^'} {second}"] for first, second in pairs], int)
    in_body, in_title = _keys(writers, body.ids), _keys(owners[title.line], title.ids)
    opens = offsets[body.line] + body.start < _OPENING_CHARACTERS
    words = {
        "title": [in_title, _keys(owners[title.line], pair_ids)],
        "opening": [_keys(owners[head.line], head.ids), in_body[opens], _keys(labelled.line, labelled.ids)],
        "body": [in_body[is_full[writers]]],
    }

    def blocks(*kinds: str, most: float) -> Array:
        counts: Array = np.minimum(batch.total(owners, batch.lines_of(*kinds)), most)
        return counts

    first_persons = batch.total(writers, (body.ids == tokens.vocabulary["we"]) | (body.ids == tokens.vocabulary["i"]))
    of_full_text = {
        "length": np.log1p(np.minimum(length, _LONGEST) / TEASER_WORDS),
        "code": np.log1p(blocks("code", most=12)) / 2,
        "tables": np.log1p(blocks("row", most=20)) / 3,
        "headings": np.log1p(blocks("heading", most=15)) / 2,
        "lists": blocks("bullet", "step", most=np.inf) / np.maximum(batch.total(owners) - 2, 1),
        "first person": np.minimum(1, 30 * first_persons / np.maximum(sampled, 1)),
    }
    titles, forms = [doc.title[:_HEAD_CHARACTERS] for doc in docs], np.array([content_type(doc) for doc in docs], str)
    shapes = {name: values * is_full for name, values in of_full_text.items()} | {
        "only a teaser": ~is_full,
        "no text": length < 5,
        "a version in the title": np.array([bool(_VERSION.search(each)) for each in titles]),
        "a long title": np.minimum(batch.total(owners[title.line]), 14) / 14,
        "a title that tells how we did it": np.array([bool(_FIRST_HAND.search(each)) for each in titles]),
        **{f"the form of {name}": forms == form for form, name in _FORMS.items()},
    }
    return Features({name: _field(batch, parts, _LEAST_WORDS[name]) for name, parts in words.items()}, shapes)


def _words(tokens: Tokens) -> Tokens:
    words, _ = plain(tokens)
    return words[words.ids > 0]


def _keys(owners: Array, ids: Array) -> Array:
    keys: Array = owners << 32 | ids
    return keys


def _field(batch: Batch, keys: list[Array], least_words: int) -> Field:
    owners, ids = np.divmod(distinct(np.concatenate(keys)), 1 << 32)
    words = Tokens(batch.tokens.vocabulary, ids, np.zeros(len(ids), bool), owners, np.zeros(len(ids), int))
    return Field(words, 1 / np.sqrt(batch.total(owners) + least_words))
