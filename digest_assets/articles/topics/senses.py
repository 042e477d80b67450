"""Tells a technology from the ordinary word that it is named after, by the words around it."""

import re
from enum import IntEnum


def _terms(text: str) -> tuple[str, ...]:
    return tuple(term.replace("_", " ") for term in text.split())


# World news and recipes rarely use these. The taxonomy's keywords count as technical too.
TECHNICAL_WORDS = _terms(
    """software code coding codebase programming programmer developer devs engineering tech api sdk cli ui app server
    backend frontend runtime compiler compile database dataset algorithm deploy deployment debug debugging bug bugfix
    plugin config configuration repo repository github gitlab json yaml xml html http url cpu latency throughput async
    cache caching query schema workload benchmark browser syntax binary byte compute computing computer framework
    toolchain toolkit tooling changelog refactor rewrite rewriting microservice monolith middleware endpoint parser
    parsing generics iterator enum struct macro concurrency allocator tutorial metadata namespace kernel encoder decoder
    vector optimizer autoscaling hackathon workflow stdlib regex timeout localhost profiling scalability scalable beta
    sharding idempotent downtime uptime rollback dataframe linting decorator boilerplate
    open_source error_handling pull_request standard_library release_notes command_line test_suite in_production
    at_scale data_structure language_model memory_usage page_load low_level build_pipeline root_cause how_we
    lessons_learned lessons_from deep_dive under_the_hood best_practice"""
)

# Where a text is too short to prove itself technical, one of these withdraws the benefit of the doubt.
EVERYDAY_WORDS = _terms(
    """police minister president government parliament election court trial jail jailed arrested killed kills dead dies
    death died injured victim war army military troops attack protest flood earthquake storm volcano village rescue
    crisis officials council hospital singer album concert tour film movie actor actress celebrity football coach
    championship league recipe kitchen cook cooking bake baking oven soup salad sauce dinner breakfast garden holiday
    vacation beach island wedding bird snake"""
)


class Sense(IntEnum):
    OTHER = 0  # not the technology
    UNSURE = 1  # its capital may only start a sentence or follow title case
    NAME = 2  # a proper noun, though perhaps a singer's or an island's
    LIKELY = 3  # "in Rust", but also "floods in Java"
    TECHNOLOGY = 4  # "Go 1.22", "Swift compiler"


_VERSION = re.compile(rb"[ -]v?\d{1,2}\.\d")
_MAJOR_VERSION = re.compile(rb" [vKMRV]?\d{1,2}(?![\w,%-])(?! [A-Za-z]+s\b)")
_PREVIOUS_WORD = re.compile(rb"([A-Za-z]+)(,?) \(?$")
_NEXT_WORD = re.compile(rb" ([A-Za-z]+)")
_LIST_BEFORE = re.compile(rb"(?:,| and| or|such as| like|including) $")
_JOINED = re.compile(rb"[&_]\w|\.[a-z]|://|-[Tt]o\b")
_LEADS_TO_TOOL = frozenset(b"in with using learning idiomatic modern async embedded apache".split())
_LEADS_TO_NAME = frozenset(
    b"for from of on and vs versus why announcing introducing about into the our chose love".split()
)
_TECHNICAL = frozenset(form.encode() for word in TECHNICAL_WORDS for form in (word, f"{word}s"))
_FOLLOWS_TOOL = frozenset(
    b"""code compiler runtime library libraries service services module modules package packages program programs
    programming language developer developers app apps application applications sdk api client server toolchain
    project projects team binary binaries bindings version release ecosystem community codebase framework cluster
    clusters job jobs generics interfaces vs""".split()
)


def is_part_of_address(text: bytes, start: int, end: int) -> bool:
    """Whether the word is a piece of a URL, a file name, an identifier or "go-to"."""
    return text[start - 1] in b"._&@" or _JOINED.match(text, end) is not None


def is_in_list(text: bytes, start: int, end: int) -> bool:
    """Whether the term is one item of an enumeration, such as a release's features."""
    return text[end : end + 1] == b"," or _LIST_BEFORE.search(text, max(0, start - 10), start) is not None


def sense_of_name(text: bytes, start: int, end: int, typed: bytes) -> Sense:
    word = text[start:end]
    if is_part_of_address(text, start, end) or (
        len(word) == 1 and b"-" in (text[start - 1 : start], text[end : end + 1])
    ):
        return Sense.OTHER
    if word != typed:
        # Some authors write no capitals at all.
        is_plain = len(word) > 1 and word.islower() and typed.istitle()
        return (
            Sense.UNSURE
            if is_plain and (_VERSION.match(text, end) or text.endswith(b" in ", 0, start))
            else Sense.OTHER
        )
    before = _PREVIOUS_WORD.search(text, max(0, start - 24), start)
    after = _NEXT_WORD.match(text, end)
    previous, following = before[1] if before else b"", after[1] if after else b""
    if len(word) > 1 and word.isupper():
        return Sense.UNSURE if len(previous) > 3 and previous.isupper() else Sense.NAME
    if following.lower() in _FOLLOWS_TOOL or (len(word) > 1 and _VERSION.match(text, end)):
        return Sense.TECHNOLOGY
    if before and previous.lower() in _LEADS_TO_TOOL and not before[2]:
        return Sense.LIKELY
    if following.lower() in _TECHNICAL or (len(word) > 1 and _MAJOR_VERSION.match(text, end)):
        return Sense.LIKELY
    if previous.islower() and following[:1].isupper():
        # "to Go Faster", "by Julia Roberts"
        return Sense.NAME if previous in _LEADS_TO_NAME and len(word) > 2 and previous != b"the" else Sense.UNSURE
    if previous.islower() or previous.lower() in _LEADS_TO_NAME or previous.endswith(b"ing"):
        return Sense.NAME
    return Sense.NAME if following in (b"is", b"and", b"has") or text[end : end + 2] == b"'s" else Sense.UNSURE
