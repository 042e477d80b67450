"""Finds where a batch of articles mentions each term, and whether each article is about computing at all."""

import re
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from digest_assets.articles.batch import Batch
from digest_assets.articles.topics.senses import Sense, is_address, sense_of_name
from digest_assets.articles.topics.terms import Kind, Terms
from digest_assets.text.tokens import Array, Tokens, WordFact, distinct

# An article has shown its subject by this point, and the cost of filing stays bounded.
MAX_TEXT = 10_000
MAX_TITLE = 500
LEAD_LENGTH = 350
TEASER_LENGTH = 600
CODE_AS_WORDS = 2  # a code block shows that a text is technical, although its words are not read
TITLE, LEAD, BODY = range(3)
_TECHNICAL_HOST = re.compile(r"\b(?:engineering|eng|tech|techblog|dev|developers?|github)\b|lang\.org$")
_SITE_NAME = re.compile(r"blog\b|\bInc\.|株式会社|ブログ|博客|블로그|блог", re.IGNORECASE)
_IS_ADDRESS = WordFact(is_address)


class Mentions(NamedTuple):
    """Parallel arrays, with an item for each occurrence of a topic's term."""

    article: Array
    term: Array
    zone: Array
    offset: Array  # how far into the text it is
    sense: Array  # of an ambiguous name
    is_aside: Array  # in a list, a table, a caption or a quotation


class Texts(NamedTuple):
    """By article."""

    length: Array  # of what was read, without the title
    is_technical: Array
    may_be_technical: Array  # Digest reads engineering blogs, so a text too short to show its field is presumed to be


def find_mentions(batch: Batch, terms: Terms) -> tuple[Mentions, Texts]:
    is_text = _running_text(batch)
    offsets = batch.offsets(is_text)
    room = (MAX_TEXT - offsets) * is_text
    room[batch.titles] = [len(_without_site_name(doc.title[:MAX_TITLE])) for doc in batch]
    tokens, found = batch.tokens, terms.find(*batch.parts)
    is_read = tokens.start[found.last] < room[tokens.line[found.last]]
    first, last, term, is_overruled = (each[is_read] for each in found)
    kind, line = terms.kinds[term], tokens.line[first]
    article, offset = batch.owners[line], offsets[line] + tokens.start[first]

    signs = distinct((article << 32 | terms.phrases[term])[(kind == Kind.KEYWORD) | (kind == Kind.TECHNICAL)])
    hosts = (doc.url.partition("://")[2].partition("/")[0].lower() for doc in batch)
    technical = batch.total(signs >> 32) + [bool(_TECHNICAL_HOST.search(host)) for host in hosts]
    technical += CODE_AS_WORDS * (batch.total(batch.owners[batch.lines_of("code")]) > 0)
    length = np.minimum(batch.total(batch.owners, (batch.sizes + 3) * is_text), MAX_TEXT)
    is_technical = technical > length // 1500
    is_everyday = batch.total(article[kind == Kind.EVERYDAY]) > 0
    texts = Texts(length, is_technical, is_technical | (length < TEASER_LENGTH) & ~is_everyday)

    own, before, after = tokens[first], tokens.shifted(-1, first), tokens.shifted(1, last)
    in_address = _IS_ADDRESS(own) | own.glued & _is(before, "@", "&") | after.glued & _is(after, "&")
    counts = (terms.topics[term] >= 0) & (kind != Kind.IGNORE) & ~is_overruled
    counts &= ~(in_address & ((kind == Kind.COMMON) | (kind == Kind.PROPER)))
    names, sense = np.flatnonzero(counts & (kind == Kind.PROPER)), np.zeros(len(term), int)
    labels = map(terms.labels.__getitem__, term[names].tolist())
    sense[names] = list(map(sense_of_name, labels, before[names].words(), own[names].words(), after[names].words()))
    counts[names] = sense[names] != Sense.OTHER
    zone = np.where(is_text[line], np.where(offset < LEAD_LENGTH, LEAD, BODY), TITLE)
    is_aside = batch.lines_of("bullet", "step", "quote", "row", "caption")[line]
    return Mentions(*(each[counts] for each in (article, term, zone, offset, sense, is_aside))), texts


def _is(tokens: Tokens, *marks: str) -> Array:
    found: Array = np.any([tokens.ids == tokens.vocabulary[mark] for mark in marks], axis=0)
    return found


def _without_site_name(title: str) -> str:
    """Aggregators append the blog's name and slogan: "A post | Acme Blog | All about AWS"."""
    own, *rest = title.split(" | ")
    return " | ".join([own, *takewhile(lambda part: not _SITE_NAME.search(part), rest)]) if rest else own


def _running_text(batch: Batch) -> Array:
    """Which lines to read. Many a body repeats the title or the description, which must not count twice."""
    is_text = ~batch.lines_of("title", "boilerplate", "code")
    for doc, title in zip(batch, batch.titles.tolist(), strict=True):
        for line, (_, text, _) in enumerate(doc.body[:4], title + 2):
            if text == doc.title:
                is_text[line] = False
            elif doc.description[:60] in text and is_text[line]:
                is_text[title + 1] = False
    return is_text
