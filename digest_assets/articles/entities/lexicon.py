"""How ordinary a word is, from how the texts that it was fitted on write it in mid-sentence."""

from collections import defaultdict
from enum import IntEnum
from functools import cache
from pathlib import Path

LEXICON_FILE = Path(__file__).with_name("lexicon.txt")


class Ordinariness(IntEnum):
    UNKNOWN = 0  # no English word: Kubernetes
    NAMELIKE = 1  # a word that mostly has a capital: Rust
    RARE = 2  # Hopper
    MIXED = 3  # a common word that often has one: Cloud
    COMMON = 4


@cache
def _classes() -> dict[str, list[str]]:
    """Each line of the file is a class and some of its words, in lower case."""
    classes: dict[str, list[str]] = defaultdict(list)
    for name, *words in map(str.split, LEXICON_FILE.read_text(encoding="utf-8").splitlines()):
        classes[name] += words
    return classes


@cache
def lexicon() -> dict[str, int]:
    return {word: int(level) for level in Ordinariness for word in _classes()[level.name.lower()]}


def ordinariness(word: str) -> int:
    return lexicon().get(word.lower(), 0)


@cache
def proper_nouns() -> frozenset[str]:
    """Words known for a person, a place or a people. Technologies borrow them too: Kafka, Julia, Vera Rubin."""
    return frozenset(_classes()["proper"])


@cache
def technical_words() -> frozenset[str]:
    """Words that are far commoner in texts that name technologies."""
    return frozenset(_classes()["technical"])
