"""Reads from a title what may have been launched, released or broken, and how the post stands to it."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from digest_assets.articles.entities.lexicon import Ordinariness, ordinariness
from digest_assets.text.words import FINITE_VERBS, FUNCTION_WORDS, PRODUCTS, word_set

_LONGEST_TITLE = 300
_LONGEST_NAME = 4  # words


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

_WORD = re.compile(r"[A-Za-z0-9]+(?:[-.'’][A-Za-z0-9]+)*\+*|\S")
_VERSIONED = re.compile(
    r"(?<![A-Za-z0-9.-])(?P<name>[A-Za-z]+(?:[-.][A-Za-z]+)*?\+*)(?:[ -][vV]?|[vV]?)"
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


def title_names(title: str, opening: str) -> list[TitleName]:
    """`opening` is the start of the text, which shows where a name ends when every word of the title has a capital."""
    title = _plain(title[:_LONGEST_TITLE])
    found = dict(_incidents(title))
    for (start, end), name in (*_versions(title), *_coinages(title, _plain(opening))):
        if all(end <= taken[0] or start >= taken[1] for taken in found):
            found[start, end] = name
    return [found[span] for span in sorted(found)]


def _plain(text: str) -> str:
    return text.replace("‑", "-").replace("\xa0", " ").replace("™", "").replace("®", "")


_Found = Iterator[tuple[tuple[int, int], TitleName]]


def _incidents(title: str) -> _Found:
    for match in _INCIDENT.finditer(title):
        if not match[1] or _is_distinctive(match[1]):
            key = _key(*filter(None, match.groups())) or _key(match[0])
            yield match.span(), TitleName(key, key, match[0], True, int(Role.ANNOUNCED))


def _versions(title: str) -> _Found:
    for match in _VERSIONED.finditer(title):
        name, (start, end) = match["name"], match.span()
        is_joined = title[match.end("name")] != " "
        if name.lower() in _NOT_VERSIONED or not (is_joined or _looks_named(name)):
            continue
        words, version = [name], match["version"]
        before = [word for word in title[:start].split(" ")[:-1] if word][-2:]
        if name.lower() in _MAKERS and version[0].isalpha():
            words = []  # "OpenAI o3" is "o3"
        elif name.lower() in _PARTS or not _is_distinctive(name):
            if before and _is_brand(before[-1]):
                words.insert(0, before[-1])
            elif len(name) == 1 or (name.lower() in _PARTS and name.lower() not in PRODUCTS):
                continue  # "Q3", "v2" and "SDK 2" could be anyone's
        # The brand in "Acme Heron 3" is no part of the key, since other titles leave it out.
        for word in takewhile(_is_brand, reversed(before)):
            start = title.rindex(word, 0, start) if _is_distinctive(word) or word in words else start
        variant = match["tail"].split("-")[1:]
        for word in title[end:].split(" ")[1:3] if title[end : end + 1] == " " else ():
            bare = word.rstrip(":,.;!?")
            if not (_continues_a_name(bare) or _SIZE.fullmatch(bare)) or _IS_OUT.match(title, end):
                break
            variant, end = variant + bare.split("-"), end + len(bare) + 1
            if bare != word:
                break
        stem = _key(*words, re.sub(r"(?:\.0)+(?![.\d])", "", version))
        key = _key(stem, *(word for word in variant if not _SIZE.fullmatch(word)))
        role = _role(title, start, end)
        yield (start, end), TitleName(key, stem, title[start:end], True, int(role and max(role, Role.TITLED)))


def _coinages(title: str, opening: str) -> _Found:
    """Names without a version: runs of capitalised words, cut down to what the text writes alike."""
    runs: list[list[re.Match[str]]] = [[]]
    for word in _WORD.finditer(title):
        if _continues_a_name(word[0]):
            runs[-1].append(word)
        elif runs[-1]:
            runs.append([])
    for run in runs:
        if any(_is_distinctive(word[0]) for word in run):
            for words in list(_attested(run, opening)) or [run]:
                if words[0][0].lower() in _MAKERS and any(_is_distinctive(word[0]) for word in words[1:]):
                    words = words[1:]
                key, start, end = _key(*(word[0] for word in words)), words[0].start(), words[-1].end()
                # Many companies introduce their own "SSO" or "MCP Server".
                is_generic = words[-1][0].lower() in _PARTS or (len(key) <= 4 and title[start:end].isupper())
                if not is_generic and key not in PRODUCTS and key not in _MAKERS:
                    yield (start, end), TitleName(key, key, title[start:end], False, int(_role(title, start, end)))


def _attested(run: list[re.Match[str]], opening: str) -> Iterator[list[re.Match[str]]]:
    """The longest stretches that the text has too, from the left."""
    while run:
        size = min(len(run), _LONGEST_NAME)
        while size and " ".join(word[0] for word in run[:size]) not in opening:
            size -= 1
        if any(_is_distinctive(word[0]) for word in run[:size]):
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


def _is_brand(word: str) -> bool:
    is_name = word[-1].isalnum() and _continues_a_name(word) and not word.endswith("ing")
    return is_name and word.lower() not in _MAKERS


def _looks_named(word: str) -> bool:
    return not word.islower() or _is_distinctive(word)


@lru_cache(maxsize=65536)
def _continues_a_name(word: str) -> bool:
    is_word = word.isascii() and word[:1].isalpha() and "'" not in word
    is_coined = "-" in word and _is_distinctive(word)
    return is_word and (is_coined or not word.islower()) and word.lower() not in _NOT_IN_A_NAME
