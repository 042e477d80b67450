"""Weighs a batch's possible names with the fitted models, and says what each article mentions and votes for."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from digest_assets.articles.batch import Batch
from digest_assets.articles.entities.candidates import KEY_BITS, PROSE, TITLE, Candidates, among
from digest_assets.articles.entities.features import OUTLINES, Setting, name_features, subject_features
from digest_assets.articles.entities.spellings import NO_VERSION
from digest_assets.articles.entities.statements import definitions, names_beside
from digest_assets.articles.linear import Linear
from digest_assets.records import Document
from digest_assets.text.tokens import Array

NAME_WEIGHTS, SUBJECT_WEIGHTS = (Path(__file__).with_name(name) for name in ("names.tsv", "subjects.tsv"))
SUBJECT_ODDS = 0.8  # log-odds; above even, since a wrong subject costs a reader more than a missing one
TEASER_WORDS = 100  # a shorter text may well not repeat what its title names
_DEFINITION = pa.struct({"faults": pa.int32(), "announces": pa.bool_(), "sentence": pa.string()})


class Weighed:
    """The candidates, with the log-odds that each is a technology or a vendor, and that it is the vendor."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.found = found = Candidates(Batch.of(documents))
        self.setting = Setting(found)
        self.features, outline = name_features(found, self.setting)
        self.technology, self.vendor = self.features.score(Linear.load(NAME_WEIGHTS)).T
        # Outside English a capital or a strange word proves nothing: German gives one to every noun.
        self.votes = (found.alone > 0) & (found.text.is_english[found.owner] | (outline == OUTLINES.index("marked")))
        self.likely = _chance(self.technology) * np.where(self.votes, 1, 0.5)
        self.about, self.may_be_subject = subject_features(found, self.setting, self.likely, _chance(self.vendor))


def find_names(documents: Sequence[Document]) -> Any:
    """An Arrow table with a row for each article, and the columns that tables.sql describes."""
    weighed = Weighed(documents)
    is_subject = weighed.may_be_subject & (weighed.about.score(Linear.load(SUBJECT_WEIGHTS))[:, 0] > SUBJECT_ODDS)
    return pa.table({**_mentions(weighed, is_subject), "votes": _votes(weighed, is_subject)})


def _mentions(weighed: Weighed, is_subject: Array) -> dict[str, Any]:
    found, text = weighed.found, weighed.found.text
    # The `Silicon` of `Silicon Valley` is an English word in no technology's name.
    is_hopeless = (found.whole_named >= 0) & (weighed.technology[found.whole_named] < -1.5)
    named = np.flatnonzero(is_subject | ~found.is_english_word | (found.count(found.stands | ~is_hopeless) > 0))
    # What only a title's capitals set apart, and words in passing, are names only if other articles say so.
    phrases = text.within(text.runs(text.place == TITLE, text.joined))[0]
    phrases = phrases[(phrases.size > 1) & ~among(phrases.slot, found.slot)]
    slots, first = np.unique(np.r_[found.slot[named], phrases.slot, found.passing], return_index=True)

    def column(of_names: Array, of_phrases: Array, of_words: object) -> Array:
        joined: Array = np.concatenate([of_names[named], of_phrases, np.full(len(found.passing), of_words)])[first]
        return joined

    counts = np.bincount(np.searchsorted(slots, found.passing), minlength=len(slots))
    once, nothing = np.ones(len(phrases.slot), int), np.full(len(phrases.slot), None)
    titled = found.uses[found.title_use]
    is_doubtful = found.is_english_word & ((weighed.likely < 0.5) | (found.alone == 0))
    in_title = column(found.in_title & ~is_doubtful, once > 0, False)
    in_title |= among(slots, found.passing[found.passing_places == TITLE])
    title_start = np.searchsorted(text.owner, np.arange(len(found.batch)))
    starts = column(titled.first, phrases.first, 0) - title_start[slots >> KEY_BITS]
    sizes = column(titled.size * found.in_title, phrases.size, 0)
    spellings = found.names.others(column(found.names.ids, text.spell(phrases).ids, 0))
    fields = {
        "mentions": np.maximum(column(found.mentions, once, 0), counts).astype(np.int32),
        "alone": column(found.alone, 0 * once, 0).astype(np.int32),
        "is_subject": column(is_subject, text.length[text.owner[phrases.first]] < TEASER_WORDS, False),
        "in_title": in_title,
        "place": (starts * (sizes > 0)).astype(np.int32),
        "size": sizes.astype(np.int32),
        "spelling": pa.array(spellings.words(), pa.string()),
        "definition": pa.array(column(definitions(found, weighed.technology), nothing, None), _DEFINITION),
        "beside": pa.array(column(names_beside(found), nothing, None), pa.list_(pa.int64())),
    }
    mentions = _by_article(fields, slots >> KEY_BITS, len(found.batch))
    return {"keys": pa.ListArray.from_arrays(mentions.offsets, slots & (1 << KEY_BITS) - 1), "mentions": mentions}


def _votes(weighed: Weighed, is_subject: Array) -> Any:
    found, text = weighed.found, weighed.found.text
    # An English word that only a title's capitals set apart from the next: the `Hugging` of `Hugging Face`.
    goes_on = np.r_[text.joined, False][found.uses.last[found.title_use] + 1]
    is_fragment = found.is_english_word & goes_on & (found.count(found.place == PROSE) == 0)
    acronyms, variants = np.full((2, len(found)), "", object)
    ends = text.end[found.uses.last]
    bracketed = found.stands & (found.uses.size > 1) & text.before_bracket[found.uses.last]
    for use in np.flatnonzero(bracketed).tolist():
        match text.tokens[ends[use] + 1 : ends[use] + 3].words():
            case [short, ")"] if short[0].isupper() and short.isalnum() and 1 < len(short) < 8:
                acronyms[found.named[use]] = short
    variants[list(found.variants)] = ["" if NO_VERSION.search(each) else each for each in found.variants.values()]
    cast = np.flatnonzero(weighed.votes & ~is_fragment)
    texts = {"key": found.keys, "spelling": np.array(found.spellings, object), "variant": variants, "acronym": acronyms}
    odds = {"technology": weighed.technology, "vendor": weighed.vendor}
    fields = {name: pa.array(each[cast], pa.string()) for name, each in texts.items()}
    fields |= {name: np.rint(100 * each[cast]).astype(np.int32) for name, each in odds.items()}
    return _by_article(fields | {"is_subject": is_subject[cast]}, found.owner[cast], len(found.batch))


def _by_article(fields: dict[str, Any], owners: Array, count: int) -> Any:
    items = pa.StructArray.from_arrays(list(fields.values()), list(fields))
    return pa.ListArray.from_arrays(owners.searchsorted(np.arange(count + 1)).astype(np.int32), items)


def _chance(odds: Array) -> Array:
    chance: Array = 1 / (1 + np.exp(-np.maximum(odds, -30)))
    return chance
