"""From the way a name is written to its family: `Llama 3.1 405B` is `Llama`, and `H100s` is `H100`."""

import re
from functools import lru_cache
from typing import NamedTuple

from digest_assets.articles.entities.lexicon import Ordinariness, lexicon, ordinariness
from digest_assets.text.words import FUNCTION_WORDS, word_set

LONGEST_WORD = 30

_NOT_IN_KEY = re.compile(r"(?<=.)\.|[^\w+#.]|_")
_VERSION = re.compile(r"[vV]?\d[\d.]*(?:(?:[a-zA-Z]{1,2}|beta|alpha)\d*|-.*)?\+?")
# Qwen3-Coder and GPT-5.1, but not Auth0, Base64, Neo4j or EC2.
_JOINED_VERSION = re.compile(
    r"(?<=[A-Za-z]{2})-[vV]?\d.*|(?<=[A-Za-z]{3})(?:v|(?<=[A-Za-z]{3}[a-z]))[1-9](?:\.\d+)*(?:-.*)?$|(?<=\d)\.\d.*"
)
_PART_NUMBER = re.compile(r"[A-Z]{1,4}\d{2,}[A-Za-z]?")
_PLURAL = re.compile(r"(?<=[A-Z\d]{2})s$")
_COUNTED = re.compile(r"^\d+x(?=[a-z]+\d)|(?<=\d)s$")  # 8xH100, H100s
_JOINERS = re.compile(r"[-._]+")
# Rust-based and Rust-Based, but not PyTorch-Ignite.
_ADJECTIVE_TAIL = re.compile(
    r"-([a-z]+|[A-Z][a-z]+(?:ed|ing|ble)|Native|Ready|First|Only|Friendly|Aware|Specific|Like|Driven|Style)(?:-.*)?$"
)
_EDITIONS = word_set(
    "pro max ultra mini nano lite plus turbo flash super instruct preview beta alpha rc lts ga inc edition series"
)
# Pieces that contractions leave, and the days and months, which have capitals and are never what a post is about.
_NEVER_IN_A_NAME = FUNCTION_WORDS | word_set(
    """monday tuesday wednesday thursday friday saturday sunday january february march april june july august september
    october november december don doesn didn isn aren wasn weren won wouldn couldn shouldn hasn haven let"""
)
_SPECIAL = _EDITIONS | _NEVER_IN_A_NAME


class Name(NamedTuple):
    """A stretch of capitalised words that may be one name."""

    words: tuple[str, ...]  # of the family
    variant: str  # with its version or edition, if it has one
    plural: bool = False


def key_of(spelling: str) -> str:
    """What all spellings of a name share: no case, spaces or hyphens. C, C++, C# and .NET stay apart."""
    return spelling.lower() if spelling.isalnum() else _NOT_IN_KEY.sub("", spelling.lower())


@lru_cache(maxsize=65536)
def names_in(run: str) -> tuple[Name, ...]:
    """Cuts a run of capitalised words at versions, part numbers and function words."""
    names: list[Name] = []
    words: list[str] = []
    versioned = False

    def close(variant: str = "", plural: bool = False) -> None:
        if words:
            names.append(Name(tuple(words), variant, plural))
            words.clear()

    for written in run.split(" "):
        lowered = written.lower()
        if written.isalpha() and written.istitle() and len(written) <= LONGEST_WORD and lowered not in _SPECIAL:
            words.append(written)  # a plain word, as most are
            versioned = False
            continue
        word = _family_word(written)
        if _VERSION.fullmatch(written) or (
            lowered.partition("-")[0] in _EDITIONS and (versioned or _has_unusual(words))
        ):
            close(" ".join([*words, written]))
            versioned = True
            continue
        versioned = False
        if not word or (lowered in _NEVER_IN_A_NAME and not (len(written) > 1 and written.isupper())):
            close()
            continue
        plural = written == word + "s"
        if plural or _PART_NUMBER.fullmatch(word):
            close()
        words.append(word)
        if word != written or _PART_NUMBER.fullmatch(word):
            versioned = bool(_JOINED_VERSION.search(written))
            close(" ".join([*words[:-1], written]) if versioned else "", plural)
    close()
    return tuple(names)


def _has_unusual(words: list[str]) -> bool:
    return any(ordinariness(word) <= Ordinariness.RARE for word in words)


def _family_word(written: str) -> str:
    """Without a version, a plural or a tail such as `-based`."""
    if written.isalpha() and not written.endswith("s") and len(written) <= LONGEST_WORD:
        return written
    word = _JOINED_VERSION.sub("", written)
    if (tail := _ADJECTIVE_TAIL.search(word)) and not word.islower() and ordinariness(tail[1]):
        word = word[: tail.start()]
    return _PLURAL.sub("", word) if len(word) <= LONGEST_WORD else ""


@lru_cache(maxsize=262144)
def keys_in(token: bytes) -> tuple[str, ...]:
    """The keys that an unusual lower-case token may mention: `tensorrt-llm` gives itself and both its parts."""
    text = token.decode().strip("-._#").lstrip("+")
    words = lexicon()
    if text.isalpha():
        return (text,) if 1 < len(text) <= LONGEST_WORD and text not in words else ()
    if not text.islower():  # no letters
        return ()
    parts = _JOINERS.split(text)
    found = []
    for part in parts:
        if not part.isalpha():
            part = _JOINED_VERSION.sub("", _COUNTED.sub("", part))
        if 1 < len(part) <= LONGEST_WORD and part[0].isalpha() and part not in words:
            found.append(part)
    if found and 1 < len(parts) <= 3 and all(part[:1].isalpha() for part in parts) and len(text) <= LONGEST_WORD:
        found.append(key_of(text))
    return tuple(dict.fromkeys(found))


def family_of(name: str) -> str:
    """A name that a person typed, without its version."""
    names = names_in(name)
    return " ".join(names[0].words) if len(names) == 1 else name
