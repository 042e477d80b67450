"""What the fitted models see of a possible name: its shape, the words around it, and its place in the article."""

import re
from functools import lru_cache
from math import log
from typing import NamedTuple

from digest_assets.articles.entities.candidates import Candidate, Reading
from digest_assets.articles.entities.lexicon import Ordinariness, lexicon, ordinariness, proper_nouns, technical_words
from digest_assets.articles.entities.spellings import key_of
from digest_assets.records import Document

Features = dict[str, float]

CHARACTERS_PER_WORD = 6

_SHAPES = (
    ("library", r".+\.(?:js|jl|cpp|ai|io|py|NET|rs)|\.NET"),
    ("event", r".*(?:Con|CON|Conf|Fest|Cast|Days?|Camp|Summit|CTF|20\d\d)"),
    ("dotted", r".+\..+"),
    ("symbol", r".+[+#]"),
    ("letter", r"[A-Z]"),
    ("code", r"[A-Za-z]\d"),
    ("part", r"[A-Z]+\d+[A-Za-z]?"),
    ("caps2", r"[A-Z]{2}"),
    ("caps3", r"[A-Z]{3}"),
    ("caps", r"[A-Z]+"),
    ("lower", r"[a-z]+"),
    ("lower-joined", r"[a-z0-9_-]+"),
    ("hyphen", r".+-.+"),
    ("digit", r".*\d.*"),
    ("small-start", r"[a-z]{1,2}[A-Z].*"),
    ("identifier", r"[a-z].*|(?:[A-Z]+[a-z]+){3,}.*"),
    ("camel-caps", r".*[a-z][A-Z]+"),
    ("camel", r".+[A-Z].*"),
)
_SHAPE = re.compile("|".join(f"({pattern})" for _, pattern in _SHAPES))  # the first that fits
_YEAR = re.compile(r"[ -](?:19|20)\d\d$")
_ACRONYM_ENDING = re.compile(r"[A-Z]{2,}$|[A-Z][a-z]+$")


class Setting(NamedTuple):
    """What an article says of itself, as keys: its address and its categories."""

    host: str
    path: str
    categories: frozenset[str]
    title_words: int


class Rivals(NamedTuple):
    """How an article's names stand against each other."""

    likely: dict[str, float]  # the chance that each names a technology
    vendor: dict[str, float]
    free_uses: dict[str, float]  # outside longer names that are likely
    most_uses: float
    in_title: float


def setting_of(document: Document) -> Setting:
    host, _, path = document.url.partition("://")[2].partition("/")
    categories = frozenset(map(key_of, document.categories))
    return Setting(key_of(host), key_of(path), categories, document.title.count(" ") + 1)


@lru_cache(maxsize=65536)
def _shape(word: str) -> str:
    shape = _SHAPES[(fit.lastindex or 0) - 1][0] if (fit := _SHAPE.fullmatch(word)) else "capital"
    if shape == "hyphen":
        return f"hyphen{min(min(map(ordinariness, word.split('-'))), 2)}"
    if shape == "capital" and word.lower() in proper_nouns():
        return f"proper{ordinariness(word)}"
    return f"{shape}{ordinariness(word)}" if shape in ("capital", "caps", "caps3", "caps2", "lower") else shape


def outline(words: tuple[str, ...]) -> str:
    """A coarse class of name, since the same evidence means one thing for `vLLM` and another for `Smith`."""
    if len(words) > 1:
        return "phrase" if all(ordinariness(word) > Ordinariness.NAMELIKE for word in words) else "words"
    shape = _shape(words[0])
    if shape.startswith("proper"):
        return "proper"
    if shape.startswith("capital"):
        return "plain" if shape[-1] in "01" else "word"
    return "caps" if shape.startswith("caps") else "lower" if shape.startswith("lower") else "marked"


def spelling_features(words: tuple[str, ...], kind: str) -> list[str]:
    shapes = _shape(words[0]), _shape(words[-1])
    lowered = list(map(str.lower, words))
    found = [f"outline:{kind}", f"words:{len(words)}", *map("word:".__add__, lowered)]
    if len(words) == 1:
        found += [f"shape:{shapes[0]}", f"{kind}:letters:{min(len(words[0]) // 2, 8)}", f"is:{lowered[0]}"]
        if kind == "marked" and (ending := _ACRONYM_ENDING.search(words[0])):
            found.append(f"tail:{ending[0]}")
    else:
        found += [f"first-shape:{shapes[0]}", f"last-shape:{shapes[-1]}", f"shapes:{shapes[0]} {shapes[-1]}"]
        found += [f"first:{lowered[0]}", f"last:{lowered[-1]}"]
    if lowered[-1] in technical_words():
        found.append(f"{kind}:technical-word")
    if shapes[0] == "capital0" and len(words) == 1:
        found += [f"letters:{lowered[0][at : at + 3]}" for at in range(len(lowered[0]) - 2)]
    if shapes[-1] in ("capital0", "lower0", "capital2") and len(lowered[-1]) > 4:
        found += [f"ends:{lowered[-1][-2:]}", f"ends:{lowered[-1][-3:]}"]
    return found


def neighbour_features(side: str, word: str) -> tuple[str, ...]:
    """Of the word before or after one use of a name. Each use has an equal share."""
    if word in technical_words():
        return f"{side}:{word}", f"{side}:<technical>"
    return (f"{side}:{word}", f"{side}:<past>") if word.endswith("ed") else (f"{side}:{word}",)


def usage_features(key: str, name: Candidate, reading: Reading, setting: Setting, kind: str) -> Features:
    """How the article uses a name that stands alone in it at least once."""
    found = {f"{kind}:uses": log(name.alone)}
    if name.in_title:
        found[f"{kind}:in-title"] = 1
        found[f"title-before:{name.in_title[0]}"] = found[f"title-after:{name.in_title[1]}"] = 1
    if not name.clear:
        found[f"{kind}:unclear"] = 1
    if name.variant:
        found[f"{kind}:versioned"] = 1
        found["year" if _YEAR.search(name.variant) else "dotted-version" if "." in name.variant else "version"] = 1
    if name.plurals:
        found[f"{kind}:plural"] = 1
    if name.in_lower_case:
        found[f"{kind}:also-lower"] = 1
    elif reading.words.get(key, 0) > name.mentions:
        found[f"{kind}:in-code"] = 1
    if name.acronym:
        found["abbreviated"] = 1
    if len(key) > 2 and key in setting.host:
        found["in-host"] = 1
    if key in setting.categories:
        found[f"{kind}:category"] = 1
    for longer, _ in name.within:
        other = reading.candidates.get(longer)
        found[f"{kind}:{'leads' if longer.startswith(key) else 'ends'}"] = 1
        if other and len(other.words) == 2 and kind in ("plain", "proper", "word"):
            ends = longer.endswith(key)
            found[f"{kind}:{'after' if ends else 'before'}:{_shape(other.words[not ends])}"] = 1
    found[f"{kind}:technical"] = reading.technical
    return found


def subject_features(key: str, name: Candidate, reading: Reading, setting: Setting, rivals: Rivals) -> Features:
    """Whether the article is about it, given that it is a technology's name."""
    place = "title" if name.in_title else "text"
    length = reading.characters / CHARACTERS_PER_WORD
    long = min(length / 300, 1)
    first, last = (min(at / (reading.characters + 1), 1) for at in (name.first, name.last))
    uses = rivals.free_uses[key]
    other_titled = rivals.in_title - (bool(name.in_title) and not name.title_within and rivals.likely[key] > 0.4)
    found = {
        place: 1,
        f"{place}:uses": log(1 + uses),
        f"{place}:density": log((uses + 0.5) / (length + 100) * 100),
        f"{place}:share": min(uses / rivals.most_uses, 1),
        f"{place}:commonest": uses >= rivals.most_uses,
        f"{place}:long": long,
        f"{place}:early": long * (first < 0.1),
        f"{place}:first": long * first,
        f"{place}:spread": long * max(last - first, 0),
        f"{place}:rivals": log(1 + other_titled),
        f"{place}:vendor": rivals.vendor[key],
        f"{place}:host": key in setting.host,
        "vendor-host": rivals.vendor[key] * (key in setting.host),
        "vendor-rivals": rivals.vendor[key] * bool(other_titled),
        # Other articles decide whether a name is an entity; only an English word may be one there and not here.
        "unlikely-word": (1 - rivals.likely[key]) * (key in lexicon()),
        "covered": 1 - uses / name.mentions,
        "headings": log(1 + name.headings),
        "path": key in setting.path,
        "category": key in setting.categories,
    }
    if name.in_title:
        before, after = name.in_title
        found[f"title-before:{before}"] = found[f"title-after:{after}"] = 1
        found["title-covered"] = rivals.likely.get(name.title_within, 0.0)
        found["title-part"] = bool(name.title_within)
        found["title-only"] = long * (first == 1)
        found["title-length"] = log(setting.title_words)
        found["versioned"] = bool(name.variant)
    return found
