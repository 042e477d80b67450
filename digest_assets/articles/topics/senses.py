"""Tells a technology from the ordinary word that it is named after, by the words around it."""

import re
from enum import IntEnum
from functools import lru_cache

from digest_assets.text.words import word_set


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


_VERSION = re.compile(r"-?v?\d{1,2}\.\d")
_MAJOR_VERSION = re.compile(r"[vKMRV]?\d{1,2}")
_ADDRESS = re.compile(r"_|\.[a-z]|-[Tt]o\b")
_LEADS_TO_TOOL = word_set("in with using learning idiomatic modern async embedded apache")
_LEADS_TO_NAME = word_set("for from of on and vs versus why announcing introducing about into the our chose love")
_TECHNICAL = frozenset(form for word in TECHNICAL_WORDS for form in (word, f"{word}s"))
_FOLLOWS_TOOL = word_set(
    """code compiler runtime library libraries service services module modules package packages program programs
    programming language developer developers app apps application applications sdk api client server toolchain
    project projects team binary binaries bindings version release ecosystem community codebase framework cluster
    clusters job jobs generics interfaces vs"""
)


def is_address(token: str) -> bool:
    """Whether the words in it are pieces of a URL, a file name, an identifier or "go-to"."""
    return bool(_ADDRESS.search(token))


@lru_cache(maxsize=4096)
def sense_of_name(label: str, previous: str, token: str, following: str) -> Sense:
    """The token holds the label's first word, in some case."""
    name = label.split()[0]
    if len(name) == 1 and token != name:
        return Sense.OTHER
    has_version = len(label) > 1 and bool(_VERSION.match(token.partition("-")[2] or following))
    if name not in token:
        # Some authors write no capitals at all.
        is_plain = token.islower() and name.istitle()
        return Sense.UNSURE if is_plain and (has_version or previous == "in") else Sense.OTHER
    previous = previous if previous.isalpha() and token.startswith(name) else ""
    following = following if token.endswith(name) or " " in label else ""
    if len(label) > 1 and label.isupper():
        return Sense.UNSURE if len(previous) > 3 and previous.isupper() else Sense.NAME
    if following.lower() in _FOLLOWS_TOOL or has_version:
        return Sense.TECHNOLOGY
    if previous.lower() in _LEADS_TO_TOOL or following.lower() in _TECHNICAL:
        return Sense.LIKELY
    if len(label) > 1 and _MAJOR_VERSION.fullmatch(following):
        return Sense.LIKELY
    if previous.islower() and following[:1].isupper():
        # "to Go Faster", "by Julia Roberts"
        return Sense.NAME if previous in _LEADS_TO_NAME and len(label) > 2 and previous != "the" else Sense.UNSURE
    if previous.islower() or previous.lower() in _LEADS_TO_NAME or previous.endswith("ing"):
        return Sense.NAME
    return Sense.NAME if following in ("is", "and", "has", "'s", "’s") else Sense.UNSURE
