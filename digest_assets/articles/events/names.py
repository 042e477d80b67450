"""Reads from a title what may have been launched, released or broken, and how the post stands to it."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import groupby, pairwise, takewhile
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from digest_assets.articles.entities.lexicon import Ordinariness, ordinariness
from digest_assets.records import Document
from digest_assets.text.tokens import Tokens, WordFact
from digest_assets.text.words import FINITE_VERBS, FUNCTION_WORDS, PRODUCTS, word_set

_LONGEST_TITLE = 300
_LONGEST_NAME = 4  # words
_OPENING_BLOCKS, _OPENING_CHARACTERS = 8, 2000


class Role(IntEnum):
    NAMED = 0  # "Fine-tuning Heron 3"
    FRONTED = 1  # "Heron is worth a look"
    TITLED = 2  # "Heron 3 brings streams" or "Heron: a queue", which announce it if the post is a release
    ANNOUNCED = 3  # "Heron 3 is now available on our cloud"
    INTRODUCED = 4  # "Introducing Heron 3", as its maker writes


class TitleName(NamedTuple):
    key: str  # heron-3-flash, however it is spaced
    stem: str  # heron-3
    spelling: str
    recurs: bool  # a version or an incident can be news though it has been named before
    role: int


class _Word(NamedTuple):
    text: str
    start: int
    in_name: bool  # it may be part of one
    may_be_versioned: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)


# Titles have a maker's name before a product's or not, as they please.
_MAKERS = word_set("alibaba amazon amd anthropic apache apple aws google ibm intel meta microsoft nvidia openai")
_MAKER = rf"(?:(?:the|new|{'|'.join(sorted(_MAKERS))}|\w+['’]s) )*"
# A number after one of these counts something, or is the version of who knows what.
_COUNTERS = word_set(
    """alpha beta build changelog chapter day diary digest edition episode issue lesson level milestone newsletter no
    notes number part phase preview pt rc release round roundup season series session sprint stage step tier top update
    version vol volume week weekly year jan january feb february mar march apr april may jun june jul july aug august
    sep sept september oct october nov november dec december"""
)
# Many makers have one, so that its version says nothing without the word before it.
_PARTS = word_set("api cli client driver java library operator plugin provider python sdk server ui")
_NEWS = word_set(
    """announced announcement announces announcing available ga generally introduces introducing launched launches
    launching released releases releasing today unveiled unveils"""
)
_NOT_VERSIONED = _COUNTERS | FUNCTION_WORDS | _NEWS
_NOT_IN_A_NAME = FUNCTION_WORDS | FINITE_VERBS | _NEWS | {"new", "release", "day-0"}

_VERSIONED = re.compile(
    r"(?P<name>[A-Za-z]+(?:[-.][A-Za-z]+)*?\+*)(?:[ -][vV]?|[vV]?)"
    r"(?P<version>(?:(?<=[ -])[A-Za-z])?\d{1,3}(?:\.\d+)*(?:[no]|-?(?:a|b|rc|alpha|beta)\.?\d+)?)"
    r"(?![A-Za-z0-9%×+]|[.,:/]\d)(?P<tail>(?:-[A-Za-z0-9]+(?:\.\d+)?)*)"
)
_SIZE = re.compile(r"(?i)a?[\d.x]+[bm]")
_INCIDENT = re.compile(r"CVE-\d{4}-\d{4,7}|(?<![^ ])([\w.-]++)(?:['’]s)? ((?i:outage|breach|backdoor))\b")
_INTRODUCES = re.compile(rf"(?i)(?:^|[:.!] )(?:introducing|announcing|launching|releasing|meet):? {_MAKER}$")
_ANNOUNCES = re.compile(
    r"(?i)\b(?:(?:announc|introduc|launch|releas|unveil)(?:es|ing)|release of|welcome,?|now supports|what['’]s new in"
    rf"|day[ -](?:0|zero) support for) {_MAKER}$"
)
_IS_OUT = re.compile(
    r"(?i),? (?:(?:from (?:\w+ ){1,3})?(?:is|are|has been) )?(?:now )?(?:generally )?(?:available|released?|launched"
    r"|announced|arrives|ga|(?:(?<=is )|(?<=now ))(?:live|here|out)|on day[ -](?:0|zero)|(?:system|model) card)"
    r"\b(?! of)"
)
_OPENS = re.compile(rf"(?i)\W*{_MAKER}")
_IS_DESCRIBED = re.compile(r"(?i)\W*$| ?[:,–—-] ?(?:an?|our|the) ")
_PHRASE_ENDS = re.compile(r"(?i)\s*(?:$|[^\w\s]|(?:and|for|from|in|on|with)\b)")


def title_names(documents: Sequence[Document]) -> list[list[TitleName]]:
    titles = [_plain(doc.title[:_LONGEST_TITLE]) for doc in documents]
    tokens = Tokens.of(titles)
    following = tokens.shifted(1)
    in_name, may_be_versioned = (
        _IN_NAME(tokens) & ~_IS_POSSESSIVE(following),
        _HAS_DIGIT(tokens) | _HAS_DIGIT(following),
    )
    words = list(map(_Word, tokens.words(), tokens.start.tolist(), in_name.tolist(), may_be_versioned.tolist()))
    bounds = pairwise(tokens.line.searchsorted(np.arange(len(titles) + 1)).tolist())
    return [_names(title, words[a:b], doc) for title, (a, b), doc in zip(titles, bounds, documents, strict=True)]


def _names(title: str, words: list[_Word], doc: Document) -> list[TitleName]:
    found = dict(_incidents(title))
    for (start, end), name in (*_versions(title, words), *_coinages(title, words, doc)):
        if all(end <= taken[0] or start >= taken[1] for taken in found):
            found[start, end] = name
    return [found[span] for span in sorted(found)]


def _opening(doc: Document) -> str:
    """The start of the text, which shows where a name ends when every word of the title has a capital."""
    prose = (block.text for block in doc.body[:_OPENING_BLOCKS] if block.kind != "heading")
    return _plain("\n".join((doc.description[:_OPENING_CHARACTERS], *prose))[: 2 * _OPENING_CHARACTERS])


def _plain(text: str) -> str:
    return text.replace("‑", "-").replace("\xa0", " ").replace("™", "").replace("®", "")


_Found = Iterator[tuple[tuple[int, int], TitleName]]


def _incidents(title: str) -> _Found:
    for match in _INCIDENT.finditer(title):
        if not match[1] or _is_distinctive(match[1]):
            key = _key(*filter(None, match.groups())) or _key(match[0])
            yield match.span(), TitleName(key, key, match[0], True, int(Role.ANNOUNCED))


def _versions(title: str, words: list[_Word]) -> _Found:
    read = 0
    for at, first in enumerate(words):
        if not (first.may_be_versioned and first.start >= read and (match := _VERSIONED.match(title, first.start))):
            continue
        name, (start, end), read = match["name"], match.span(), match.end()
        is_joined = title[match.end("name")] != " "
        if name.lower() in _NOT_VERSIONED or not (is_joined or _looks_named(name)):
            continue
        parts, version = [name], match["version"]
        brands = list(takewhile(_is_brand, reversed(words[max(0, at - 2) : at])))
        if name.lower() in _MAKERS and version[0].isalpha():
            parts = []  # "OpenAI o3" is "o3"
        elif name.lower() in _PARTS or not _is_distinctive(name):
            if brands:
                parts.insert(0, brands[0].text)
            elif len(name) == 1 or (name.lower() in _PARTS and name.lower() not in PRODUCTS):
                continue  # "Q3", "v2" and "SDK 2" could be anyone's
        # The brand in "Acme Heron 3" is no part of the key, since other titles leave it out.
        start = min([start, *(each.start for each in brands if _is_distinctive(each.text) or each.text in parts)])
        variant = match["tail"].split("-")[1:]
        for word in [each for each in words[at : at + 4] if each.start >= end][:2]:
            if word.start != end + 1 or not (word.in_name or _SIZE.fullmatch(word.text)) or _IS_OUT.match(title, end):
                break
            variant, end = variant + word.text.split("-"), word.end
        stem = _key(*parts, re.sub(r"(?:\.0)+(?![.\d])", "", version))
        key = _key(stem, *(word for word in variant if not _SIZE.fullmatch(word)))
        role = _role(title, start, end)
        yield (start, end), TitleName(key, stem, title[start:end], True, int(role and max(role, Role.TITLED)))


def _coinages(title: str, written: list[_Word], doc: Document) -> _Found:
    """Names without a version: runs of capitalised words, cut down to what the text writes alike."""
    for run in [list(run) for in_name, run in groupby(written, attrgetter("in_name")) if in_name]:
        if _any_distinctive(run):
            for words in (list(_attested(run, _opening(doc))) if len(run) > 1 else None) or [run]:
                if words[0].text.lower() in _MAKERS and _any_distinctive(words[1:]):
                    words = words[1:]
                key, start, end = _key(*(word.text for word in words)), words[0].start, words[-1].end
                # Many companies introduce their own "SSO" or "MCP Server".
                is_generic = words[-1].text.lower() in _PARTS or (len(key) <= 4 and title[start:end].isupper())
                if not is_generic and key not in PRODUCTS and key not in _MAKERS:
                    yield (start, end), TitleName(key, key, title[start:end], False, int(_role(title, start, end)))


def _attested(run: list[_Word], opening: str) -> Iterator[list[_Word]]:
    """The longest stretches that the text has too, from the left."""
    while run:
        size = min(len(run), _LONGEST_NAME)
        while size and " ".join(word.text for word in run[:size]) not in opening:
            size -= 1
        if _any_distinctive(run[:size]):
            yield run[:size]
        run = run[size or 1 :]


def _role(title: str, start: int, end: int) -> Role:
    # "Announcing Heron support" announces the support.
    if _PHRASE_ENDS.match(title, end):
        if _INTRODUCES.search(title, 0, start):
            return Role.INTRODUCED
        if _ANNOUNCES.search(title, 0, start):
            return Role.ANNOUNCED
    if not _OPENS.fullmatch(title, 0, start):
        return Role.NAMED
    if _IS_OUT.match(title, end):
        return Role.ANNOUNCED
    return Role.TITLED if _IS_DESCRIBED.match(title, end) else Role.FRONTED


def _key(*words: str) -> str:
    return "-".join(words).lower()


@lru_cache(maxsize=65536)
def _is_distinctive(word: str) -> bool:
    """Whether it could not be in just any maker's name for a product, as "Agent" and "API" could."""
    if word.lower() in _PARTS or word.lower() in _COUNTERS or len(word) < 3 or not word[0].isalpha():
        return False
    return any(part.isalpha() and ordinariness(part) <= Ordinariness.RARE for part in word.split("-"))


def _any_distinctive(words: list[_Word]) -> bool:
    return any(map(_is_distinctive, map(attrgetter("text"), words)))


def _is_brand(word: _Word) -> bool:
    return (
        word.in_name and word.text[-1].isalnum() and not word.text.endswith("ing") and word.text.lower() not in _MAKERS
    )


def _looks_named(word: str) -> bool:
    return not word.islower() or _is_distinctive(word)


def _continues_a_name(word: str) -> bool:
    is_word = word.isascii() and word[:1].isalpha() and "'" not in word
    is_coined = "-" in word and _is_distinctive(word)
    return is_word and (is_coined or not word.islower()) and word.lower() not in _NOT_IN_A_NAME


_IN_NAME, _IS_POSSESSIVE = WordFact(_continues_a_name), WordFact(lambda word: word.lower() in ("'s", "’s"))
_HAS_DIGIT = WordFact(lambda word: not word.isalpha() and any(map(str.isdigit, word)))
