"""Weighs an article's possible names with three fitted linear models: technology, vendor and subject."""

import json
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import repeat
from math import exp
from operator import mul
from pathlib import Path
from typing import Any, NamedTuple

from digest_assets.articles.entities.candidates import NOWHERE, Candidate, Reading, read
from digest_assets.articles.entities.features import (
    Features,
    Rivals,
    Setting,
    neighbour_features,
    outline,
    setting_of,
    spelling_features,
    subject_features,
    usage_features,
)
from digest_assets.articles.entities.lexicon import lexicon
from digest_assets.records import Document

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
SUBJECT_USES = 3  # outside the title, fewer never make a subject
SUBJECT_ODDS = 0.8  # log-odds; above even, since a wrong subject costs a reader more than a missing one
HOPELESS_ODDS = -3.5  # of a spelling that no usage would redeem
TEASER_CHARACTERS = 600  # a shorter text may well not repeat what its title names


class Mention(NamedTuple):
    """One possible name in one article. Whether it is an entity is decided over all articles."""

    key: str
    mentions: int
    alone: int  # as no part of a longer name
    is_subject: bool
    spelling: str  # "" for a word that is only in lower case, in passing
    yields_to: tuple[str, ...]  # longer names around it in the title; one that is an entity is the subject instead


class Vote(NamedTuple):
    """One article's opinion of a name that stands alone in it."""

    key: str
    spelling: str
    variant: str
    acronym: str
    technology: int  # log-odds in hundredths, so that sums are exact
    vendor: int
    is_subject: bool


@cache
def weights() -> dict[str, Features]:
    found: dict[str, Features] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return found


def name_rows(document: Document) -> tuple[list[tuple[Any, ...]], list[tuple[Any, ...]]]:
    """Mentions and Votes as plain tuples, which are several times as quick to make and to pickle."""
    reading, setting = read(document), setting_of(document)
    odds = name_odds(reading, setting)
    subject = weights()["subject"]
    possible = possible_subjects(reading, setting, odds)
    subjects = {key for key, features in possible if _weigh(subject, features) > SUBJECT_ODDS}
    words = reading.words
    is_teaser = reading.characters < TEASER_CHARACTERS
    mentions: list[tuple[Any, ...]] = []
    votes = []
    for key, name in reading.candidates.items():
        spelling, is_subject = " ".join(name.words), key in subjects
        if is_subject or name.alone or not _only_in_other_names(key, name, odds):
            longer = (name.title_within, *(p for p in reading.title_phrases if key in p)) if is_subject else ()
            mentions.append((key, max(name.mentions, words.get(key, 0)), name.alone, is_subject, spelling, longer))
        if key in odds and not (name.first == NOWHERE and _may_be_a_fragment(key, name, reading)):
            real, vendor = odds[key]
            votes.append(
                (key, spelling, name.variant, name.acronym, round(100 * real), round(100 * vendor), is_subject)
            )
    mentions += [(key, 1, 0, is_teaser, phrase, ()) for key, phrase in reading.title_phrases.items()]
    mentions += [(key, n, 0, False, "", ()) for key, n in words.items() if key not in reading.candidates]
    return mentions, votes


def _may_be_a_fragment(key: str, name: Candidate, reading: Reading) -> bool:
    """An English word that only a title's capitals set apart from the next: the `Hugging` of `Hugging Face`."""
    return not name.variant and key in lexicon() and any(phrase.startswith(key) for phrase in reading.title_phrases)


def _only_in_other_names(key: str, name: Candidate, odds: dict[str, tuple[float, float]]) -> bool:
    """An English word that is part of no technology's name: the `Silicon` of `Silicon Valley`."""
    return key in lexicon() and all(longer in odds and odds[longer][0] < -1.5 for longer, _ in name.within)


def voters(reading: Reading) -> Iterator[tuple[str, Candidate]]:
    """Outside English a capital or a strange word proves nothing: German gives one to every noun."""
    for key, name in reading.candidates.items():
        if name.alone and (reading.english or outline(name.words) == "marked"):
            yield key, name


def name_odds(reading: Reading, setting: Setting) -> dict[str, tuple[float, float]]:
    """The log-odds that each name is a technology or a vendor, and that it is the vendor."""
    both = _paired_weights()
    odds = {}
    for key, name in voters(reading):
        kind, total = _weigh_spelling(name.words)
        if total.real > HOPELESS_ODDS:
            usage = usage_features(key, name, reading, setting, kind)
            total += sum(map(mul, map(both.get, usage, repeat(0j)), usage.values()))
            for before, after in name.contexts:
                total += (_weigh_neighbour("before", before) + _weigh_neighbour("after", after)) / len(name.contexts)
        odds[key] = (total.real, total.imag)
    return odds


@cache
def _paired_weights() -> dict[str, complex]:
    """The two models share their features, so one sum of complex numbers weighs both."""
    real, vendor = weights()["technology"], weights()["vendor"]
    return {feature: complex(real.get(feature, 0), vendor.get(feature, 0)) for feature in real | vendor}


@lru_cache(maxsize=65536)
def _weigh_spelling(words: tuple[str, ...]) -> tuple[str, complex]:
    kind = outline(words)
    return kind, sum(map(_paired_weights().get, spelling_features(words, kind), repeat(0j)), 0j)


@lru_cache(maxsize=16384)
def _weigh_neighbour(side: str, word: str) -> complex:
    return sum(map(_paired_weights().get, neighbour_features(side, word), repeat(0j)), 0j)


def possible_subjects(
    reading: Reading, setting: Setting, odds: dict[str, tuple[float, float]]
) -> list[tuple[str, Features]]:
    names = {key: name for key, name in reading.candidates.items() if name.in_title or name.mentions >= SUBJECT_USES}
    if not names:
        return []
    wanted = {*names, *(longer for name in names.values() for longer, _ in name.within)}
    likely = {key: _chance(odds[key][0]) for key in wanted if key in odds}
    free_uses = {
        key: name.mentions - sum(uses * likely.get(longer, 0.0) for longer, uses in name.within)
        for key, name in names.items()
    }
    # A name that never stands alone has only its spelling to go by.
    for key, name in names.items():
        if key not in likely:
            likely[key] = 0.5 * _chance(_weigh_spelling(name.words)[1].real)
    rivals = Rivals(
        likely,
        {
            key: _chance(odds[key][1] if key in odds else _weigh_spelling(name.words)[1].imag)
            for key, name in names.items()
        },
        free_uses,
        max(1.0, *(uses * min(1.0, 2 * likely[key]) for key, uses in free_uses.items())),
        sum(likely[key] > 0.4 for key, name in names.items() if name.in_title and not name.title_within),
    )
    found = []
    for key, name in names.items():
        if name.in_title or 2 * free_uses[key] >= rivals.most_uses:
            found.append((key, subject_features(key, name, reading, setting, rivals)))
    return found


def _weigh(model: Features, features: Features) -> float:
    return sum(map(mul, map(model.get, features, repeat(0.0)), features.values()), 0.0)


def _chance(odds: float) -> float:
    return 1 / (1 + exp(-max(odds, -30.0)))
