"""What a word alone says of the name that it is part of: `Qwen3-Coder` is `Qwen`, and `H100s` is `H100`."""

import re
from typing import NamedTuple

from digest_assets.articles.entities.lexicon import Ordinariness, lexicon, ordinariness
from digest_assets.text.words import FUNCTION_WORDS, word_set

LONGEST_WORD = 30
SHORTEST_IN_LOWER_CASE = 3  # `k3` and `db` are variables
MODULUS = 230_576_564_130_229  # a prime of 48 bits
_SHIFTS = [pow(256, letters, MODULUS) for letters in range(LONGEST_WORD + 1)]
_NAMELIKE = int(Ordinariness.NAMELIKE)  # an enum's members are slow to look up

_NOT_IN_KEY = re.compile(r"(?<=.)\.|[^\w+#.]|_")
_VERSION = re.compile(r"[vV]?\d[\d.]*(?:(?:[a-zA-Z]{1,2}|beta|alpha)\d*|-.*)?\+?")
# Qwen3-Coder and GPT-5.1, but not Auth0, Base64, Neo4j or EC2.
_JOINED_VERSION = re.compile(
    r"(?<=[A-Za-z]{2})-[vV]?\d.*|(?<=[A-Za-z]{3})(?:v|(?<=[A-Za-z]{3}[a-z]))[1-9](?:\.\d+)*(?:-.*)?$|(?<=\d)\.\d.*"
    r"|(?<=\+\+)\d.*"
)
YEAR = re.compile(r"[ -](?:19|20)\d\d$")
# A year, a speed-up, a count or an amount that happens to follow a name.
NO_VERSION = re.compile(r"[ -](?:\d{4,}|0\d|\d+-(?:bit|[A-Z]+|node|core)|[\d.]+(?:x|X|st|nd|rd|th|[KMGT]B|ms|\+))$")
PART_NUMBER = re.compile(r"[A-Z]{1,4}\d{2,}[A-Za-z]?")
_CAPITALISED = re.compile(r"(?:[a-z]{0,6}|\.)[A-Z][-A-Za-z0-9.·+#]*")
_LOWER_CASE = re.compile(r"[a-z][a-z0-9]*(?:[-._][a-z0-9]+)*")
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


class Word(NamedTuple):
    """What a word may be in a name: a part of it, which has a stem, its version, or nothing."""

    letters: int = 0  # of its stem, which is without a version, a plural or a tail such as `-based`
    is_bare: bool = False  # it is written as its stem is
    number: int = 0
    shift: int = 0  # the number of two words is the first's times the second's shift, plus the second's
    level: int = 0  # of ordinariness
    is_unusual: bool = False  # even in a title that capitalises every word
    is_title: bool = False  # written as any word is that opens a sentence
    is_edition: bool = False  # a version, if it follows a name
    is_version: bool = False
    is_small: bool = False  # pgvector
    opens: bool = False
    closes: bool = False
    has_version: bool = False
    is_plural: bool = False


_NOTHING, _A_VERSION = Word(), Word(is_version=True)


def key_of(spelling: str) -> str:
    """What all spellings of a name share: no case, spaces or hyphens. C, C++, C# and .NET stay apart."""
    key = spelling.lower().replace(" ", "").replace("-", "").replace("/", "")
    return key if key.isalnum() else _NOT_IN_KEY.sub("", spelling.lower())


def number_of(key: str) -> int:
    """How a key is stored and searched for."""
    return int.from_bytes(key[: 4 * LONGEST_WORD].encode(errors="ignore")) % MODULUS


def read_word(written: str) -> Word:
    is_plain = written.isascii()
    written = written.replace("\u2011", "-")  # with which publishers keep a name on one line
    lowered = written.lower()
    if len(written) > 2 * LONGEST_WORD or (lowered in _NEVER_IN_A_NAME and not written[1:].isupper()):
        return _NOTHING
    if not written.isalpha() and _VERSION.fullmatch(written):
        return _A_VERSION
    if written == lowered:
        if _LOWER_CASE.fullmatch(written) and (key := key_of(written)) in keys_in(written.upper()):
            return Word(len(written), is_plain, number_of(key), is_small=True, opens=True, closes=True)
        return _NOTHING
    if not _CAPITALISED.fullmatch(written):
        return _NOTHING
    stem = written if written.isalpha() else _JOINED_VERSION.sub("", written)
    has_version = stem != written
    if "-" in stem and (tail := _ADJECTIVE_TAIL.search(stem)) and ordinariness(tail[1]):
        stem = stem[: tail.start()]
    if is_plural := stem[-1] == "s" and bool(_PLURAL.search(stem)):
        stem = stem[:-1]
    if len(stem) > LONGEST_WORD:
        return _NOTHING
    key, level, is_title = key_of(stem), ordinariness(stem), stem.istitle()
    if "-" in stem:
        is_unusual = min(map(ordinariness, stem.split("-"))) <= _NAMELIKE
    else:
        is_unusual = level <= _NAMELIKE or (stem[1:] != stem[1:].lower() and not (stem.isupper() and len(stem) > 3))
    is_part = not stem.isalpha() and bool(PART_NUMBER.fullmatch(stem))
    is_edition = lowered.partition("-")[0] in _EDITIONS
    ends = (is_plural or is_part, is_part or stem != written, has_version, is_plural)
    spelled = (len(stem), is_plain and stem == written, number_of(key), _SHIFTS[len(key)])
    return Word(*spelled, level, is_unusual, is_title, is_edition, False, False, *ends)


def stem_of(written: str) -> str:
    return written[: read_word(written).letters].replace("\u2011", "-")


def keys_in(written: str) -> list[str]:
    """The unusual keys that a word in any case may mention: `tensorrt-llm` gives itself and both its parts."""
    text, words = written.lower().replace("\u2011", "-").strip("._#"), lexicon()
    if text in words or not text.islower() or not text.isascii():
        return []
    shortest = SHORTEST_IN_LOWER_CASE if written.islower() else 2
    if text.isalpha():
        return [text] if shortest <= len(text) <= LONGEST_WORD else []
    parts = _JOINERS.split(text)
    stems = [part if part.isalpha() else _JOINED_VERSION.sub("", _COUNTED.sub("", part)) for part in parts]
    found = [
        stem for stem in stems if shortest <= len(stem) <= LONGEST_WORD and stem[0].isalpha() and stem not in words
    ]
    if found and 1 < len(parts) <= 3 and all(part[:1].isalpha() for part in parts) and len(text) <= LONGEST_WORD:
        found.append(key_of(text))
    return list(dict.fromkeys(found))


def unversioned(name: str) -> str:
    """A name that a person typed, without its version or edition."""
    written = name.split()
    while len(written) > 1:
        last = read_word(written[-1])
        if not (last.is_version or (last.is_edition and ordinariness(written[-2]) <= Ordinariness.RARE)):
            break
        written.pop()
    return " ".join([*written[:-1], stem_of(written[-1]) or written[-1]])
