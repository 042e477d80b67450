"""Tells a technology from the ordinary word that it is named after, by the words on either side."""

import re
from enum import IntEnum

# Words that world news and recipes rarely use. With the taxonomy's keywords, they mark a text as technical.
TECHNICAL_WORDS = (
    *"""software code coding codebase programming programmer developer engineering api sdk cli app server backend
    frontend runtime compiler compile database dataset algorithm deploy deployment debug debugging bug bugfix
    plugin config configuration repo repository github gitlab json yaml xml html http url cpu latency throughput
    async cache caching query schema workload benchmark browser syntax binary byte compute computing computer
    framework toolchain tooling changelog refactor rewrite rewriting microservice middleware endpoint parser parsing
    generics iterator enum struct macro concurrency allocator tutorial metadata namespace kernel encoder decoder
    workflow tech stdlib regex timeout localhost ui profiling scalability scalable beta""".split(),  # noqa: SIM905
    *("open source", "error handling", "pull request", "standard library", "release notes", "command line"),
    *("test suite", "in production", "at scale", "data structure", "language model", "memory usage"),
)


class Sense(IntEnum):
    OTHER = 0  # not the technology
    UNSURE = 1  # its capital may only start a sentence or follow title case
    NAME = 2  # a proper noun, though perhaps a singer's or an island's
    TECHNOLOGY = 3  # "Go 1.22", "written in Rust"


_VERSION = re.compile(rb" v?\d{1,2}(?:\.\d|(?![\w,%-])(?! [a-z]+s\b))")
_PREVIOUS_WORD = re.compile(rb"([A-Za-z]+)(,?) \(?$")
_NEXT_WORD = re.compile(rb" ([A-Za-z]+)")
_JOINED = re.compile(rb"[&_]\w|\.[a-z]|://")
_LEADS_TO_TOOL = frozenset(b"in with using learning idiomatic modern async embedded apache".split())
_LEADS_TO_NAME = frozenset(b"for from of on and vs versus why announcing introducing about into the our".split())
_FOLLOWS_TOOL = frozenset(
    b"""code compiler runtime library libraries service services module modules package packages program programs
    programming language developer developers app apps application applications sdk api client server toolchain
    project projects team binary binaries bindings version release ecosystem community codebase framework cluster
    clusters job jobs generics interfaces vs""".split()
)


def is_part_of_address(text: bytes, start: int, end: int) -> bool:
    """Whether the word is a piece of a URL, a file name or an identifier."""
    return text[start - 1] in b"._&@" or _JOINED.match(text, end) is not None


def sense_of_name(text: bytes, start: int, end: int, typed: bytes) -> Sense:
    word = text[start:end]
    if is_part_of_address(text, start, end) or (
        len(word) == 1 and b"-" in (text[start - 1 : start], text[end : end + 1])
    ):
        return Sense.OTHER
    if word != typed:
        # Some authors write no capitals at all.
        return Sense.UNSURE if len(word) > 3 and word.islower() and _VERSION.match(text, end) else Sense.OTHER
    before = _PREVIOUS_WORD.search(text, max(0, start - 24), start)
    after = _NEXT_WORD.match(text, end)
    previous, following = before[1] if before else b"", after[1] if after else b""
    if len(word) > 1 and word.isupper():
        return Sense.UNSURE if len(previous) > 3 and previous.isupper() else Sense.NAME
    if following.lower() in _FOLLOWS_TOOL or (len(word) > 1 and _VERSION.match(text, end)):
        return Sense.TECHNOLOGY
    if previous.lower() in _LEADS_TO_TOOL and before and not before[2]:
        return Sense.TECHNOLOGY
    if previous.islower() and following[:1].isupper():
        # "to Go Faster", "by Julia Roberts"
        return Sense.NAME if previous in _LEADS_TO_NAME and len(word) > 2 and previous != b"the" else Sense.UNSURE
    if previous.islower() or previous.lower() in _LEADS_TO_NAME or text[end : end + 2] == b"'s":
        return Sense.NAME
    return Sense.UNSURE
