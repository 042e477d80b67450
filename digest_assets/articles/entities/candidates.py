"""Finds whatever might be a name in a batch of articles, and how each article uses it.

A key in an article is a `slot`: the article's place in the batch, above the 48 bits of the key's number.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

import numpy as np

from digest_assets.articles import doc
from digest_assets.articles.batch import KINDS, Batch
from digest_assets.articles.entities.lexicon import Ordinariness, lexicon, technical_words
from digest_assets.articles.entities.spellings import MODULUS, Word, key_of, keys_in, number_of, read_word
from digest_assets.text.sentences import is_unspaced
from digest_assets.text.tokens import Array, Tokens, WordFact, WordParts, distinct, spans

LONGEST_NAME = 4  # words
REPEATS = 4  # of a word that never has a capital, before it may be a name
ENGLISH_SHARE = 0.6  # of a text's lower-case words that are in the lexicon
KEY_BITS = 48
TITLE, PROSE, HEADING, CELL = range(4)
ANOTHER_NAME = "<name>"  # in place of a neighbour

_PLACES = {"title": TITLE, "heading": HEADING} | dict.fromkeys(("description", *doc.PROSE), PROSE)
_WORD, _LOWER, _NUMBERED, _ENGLISH, _TECHNICAL, _LONG, _ACCENTED, _DIGITS = (1 << bit for bit in range(8))
_OPENER, _QUOTE, _SIGIL, _BRACKET, _TRADEMARK = (1 << bit for bit in range(8, 13))
_MARKS = {**dict.fromkeys(".!?:|–—-•", _OPENER), **dict.fromkeys('"“‘*', _QUOTE), **dict.fromkeys("@#=", _SIGIL)}
_MARKS |= {"(": _BRACKET, "™": _TRADEMARK, "®": _TRADEMARK}


def _traits(word: str) -> int:
    if len(word) < 2 and not word.isalnum():
        return _MARKS.get(word, 0)
    traits = _WORD | _LOWER if word.islower() else _WORD
    if (lowered := word.lower()) in lexicon():
        return traits | _ENGLISH | _TECHNICAL * (lowered in technical_words()) | _LONG * (len(word) > 4)
    if not word.isascii() and word.isalpha() and word.istitle():
        return traits | _ACCENTED
    if word.removeprefix("v")[:1].isdigit():
        return traits | _NUMBERED | _DIGITS * (lowered == word.upper())
    return traits


_TRAITS, _AS_WORD = WordFact(_traits, np.uint16), WordFact(read_word, list(Word.__annotations__.items()))
_KEY = WordFact(key_of, object)
_KEYS_IN, _NUMBER = WordParts(keys_in), WordFact(number_of, np.int64)


@dataclass(frozen=True, slots=True)
class Spans:
    """Stretches of the words that may be in names."""

    first: Array
    size: Array
    slot: Array

    @property
    def last(self) -> Array:
        last: Array = self.first + self.size - 1
        return last

    def __getitem__(self, which: Array) -> "Spans":
        return Spans(self.first[which], self.size[which], self.slot[which])

    def __add__(self, other: "Spans") -> "Spans":
        return Spans(np.r_[self.first, other.first], np.r_[self.size, other.size], np.r_[self.slot, other.slot])


class Wording:
    """The batch's capitalised and unusual words, and the runs that they form.

    `tokens`, `owners` and `places` have an item for each token; `words`, `owner`, `place` and the rest for those `at`.
    """

    def __init__(self, batch: Batch) -> None:
        assert len(batch) < 1 << (63 - KEY_BITS)
        places = np.array([_PLACES.get(kind, CELL) for kind in KINDS], np.int8)[batch.kinds]
        tokens = batch.tokens
        traits = _TRAITS(tokens)
        kept = (traits != _QUOTE) | tokens.glued  # an opening quote hides the word before a name
        kept &= traits != _TRADEMARK
        tokens, traits = tokens[kept], traits[kept]
        self.batch, self.tokens, self.traits = batch, tokens, traits
        self.owners, self.places = batch.owners[tokens.line], places[tokens.line]
        self._measure()

        at = np.flatnonzero((traits & (_WORD | _LOWER) == _WORD) | (traits & _NUMBERED > 0) | (small := self._small()))
        words = _AS_WORD(tokens[at])
        spaced = ~tokens.glued & (tokens.line == _previous(tokens.line, -1))
        follows = spaced[at] & (at - 1 == _previous(at, -2))
        takes_edition = (words["letters"] > 0) & (words["level"] <= Ordinariness.RARE) & ~words["is_small"]
        takes_edition |= words["is_version"] | words["is_edition"]
        is_version = words["is_version"] | words["is_edition"] & follows & _previous(takes_edition)
        is_suffix = np.zeros(len(tokens) + 1, bool)
        is_suffix[at[is_version & follows]] = True
        # A handle, a call, or the start of a name that cannot be read: @Zorba, Zorba(), Zorba Núñez.
        is_other = tokens.glued & (_previous(traits) == _SIGIL) | _next(tokens.glued & (traits == _BRACKET))
        is_other |= _next(spaced & (traits & _ACCENTED > 0))
        wanted = (words["letters"] > 0) & ~is_version & ~is_other[at] & (small[at] | ~words["is_small"])

        self.at, self.words = at, words = at[wanted], words[wanted]
        self.owner, self.place, self.has_suffix = self.owners[at], self.places[at], is_suffix[at + 1]
        self.end = end = at + 1
        for _ in range(3):  # Llama 3.1 405B Instruct
            end += is_suffix[end]
        ids, lines = np.r_[tokens.ids, 0], np.r_[tokens.line, -1]
        self.before = ids[at - 1] * (lines[at - 1] == lines[at])
        self.after = ids[end] * (lines[end] == lines[at])
        self.opens_sentence = (self.before == 0) | (traits[at - 1] == _OPENER)
        self.before_bracket = np.r_[traits, 0][end] == _BRACKET
        self.touches = spaced[at] & (at == _previous(end, -1)) & ~words["is_small"] & ~_previous(words["is_small"])
        self.joined = self.touches & ~words["opens"] & ~_previous(words["closes"] | self.has_suffix)

    def _small(self) -> Array:
        """Which tokens may be names without a capital: unusual words that a title has or a text repeats."""
        at = np.flatnonzero((self.traits & (_LOWER | _ENGLISH) == _LOWER) & (self.places <= PROSE))
        _, which = np.unique(self.owners[at] << 32 | self.tokens.ids[at], return_inverse=True)
        uses = np.bincount(which, np.where(self.places[at] == TITLE, REPEATS, 1))
        small = np.zeros(len(self.tokens), bool)
        small[at] = (uses[which] >= REPEATS) & self.is_english[self.owners[at]]
        return small

    def _measure(self) -> None:
        """Each article's language and how technical it is, from its first words, and its length."""
        batch, tokens, traits = self.batch, self.tokens, self.traits
        words = np.flatnonzero(traits & _WORD)
        owners = self.owners[words]
        self.length = batch.total(owners, self.places[words] == PROSE)
        sizes = batch.total(owners)
        _, opening = spans(sizes.cumsum() - sizes, np.minimum(sizes, 300))
        words, owners, sizes = words[opening], owners[opening], np.minimum(sizes, 300)
        is_lower = traits[words] & _LOWER > 0
        lower, english = batch.total(owners, is_lower), batch.total(owners, is_lower & (traits[words] & _ENGLISH > 0))
        self.is_english = (lower < 10) | (english > ENGLISH_SHARE * lower)
        self.is_english &= ~np.array([is_unspaced(each.title) for each in batch], bool)
        technical = traits[words] & _TECHNICAL > 0
        different = distinct(owners[technical] << 32 | tokens.ids[words[technical]]) >> 32
        self.technical = np.log(25 * (batch.total(different) + 1) / (sizes + 25))

    def spans(self, first: Array, size: Array) -> Spans:
        numbers, shifts = self.words["number"], self.words["shift"]
        total = numbers[first]
        for step in range(1, LONGEST_NAME + 1):
            longer = np.flatnonzero(size > step)
            head, shift = total[longer], shifts[first[longer] + step]
            # The product overflows, and so does what is taken from it; the small difference is exact.
            moved = head * shift - (head / MODULUS * shift).astype(int) * MODULUS
            total[longer] = (moved + numbers[first[longer] + step]) % MODULUS
        return Spans(first, size, self.owner[first] << KEY_BITS | total)

    def runs(self, kept: Array, joined: Array) -> Spans:
        joined = joined & kept & _previous(kept)
        first, last = np.flatnonzero(kept & ~joined), np.flatnonzero(kept & ~_next(joined))
        return self.spans(first, last - first + 1)

    def within(self, runs: Spans) -> tuple[Spans, Array]:
        """Every stretch of these runs that is short enough for a name, the shortest first, and the run of each."""
        found = [spans(runs.first, np.maximum(runs.size - more, 0)) for more in range(LONGEST_NAME)]
        sizes = np.arange(1, LONGEST_NAME + 1).repeat([len(first) for _, first in found])
        source, first = map(np.concatenate, zip(*found, strict=True))
        return self.spans(first, sizes), source

    def names(self) -> tuple[Spans, Array]:
        """The runs that are taken for names, and whether each word's capital means something."""
        words, joined, small = self.words, self.joined, self.words["is_small"]
        in_prose, in_title = self.place == PROSE, self.place == TITLE
        clear = ~small & ~(self.opens_sentence & (words["is_title"] | in_title))
        # An ordinary word that opens a sentence is a name only if the article capitalises it elsewhere.
        runs = self.runs(in_prose & ~small, joined)
        doubtful = (self.opens_sentence & words["is_title"] & ~words["is_unusual"])[runs.first]
        kept = in_prose & ~small
        kept[runs.first[doubtful & ~among(runs.slot, self.within(runs[~doubtful])[0].slot)]] = False
        in_text = self.runs(kept, joined).slot

        # A title or a heading may capitalise every word, so its names are those of the prose, and unusual words.
        plain = (self.places == TITLE) & (self.traits & (_LOWER | _LONG) == _LOWER | _LONG)
        in_sentence_case = self.batch.total(self.owners[plain]) > 0
        labels = self.runs(~in_prose & ~small, joined)
        source, members = spans(labels.first, labels.size)
        clear[members] = (in_title & in_sentence_case[self.owner] & clear)[labels.first][source]
        kept |= in_title & ~small & (clear | words["is_unusual"])
        cut = joined.copy()
        stretches = self.within(labels)[0]
        known = stretches[among(stretches.slot, in_text)]
        for size in range(1, LONGEST_NAME + 1):
            first = known.first[known.size == size]
            cut[first] = cut[(first + size) % max(len(cut), 1)] = False
            for step in range(size):
                kept[first + step] = True
                cut[first + step] |= step > 0

        lower = self.runs(small, joined)
        kept[lower.first[in_title[lower.first] | ~among(lower.slot, in_text)]] = True
        another = self.tokens.vocabulary[ANOTHER_NAME]
        self.before[self.touches & _previous(kept)] = self.after[_next(self.touches & kept)] = another
        return self.runs(kept, cut), clear

    def spell(self, names: Spans) -> Tokens:
        """Each as one word of the vocabulary: its stems, with spaces between."""
        vocabulary, ids = self.tokens.vocabulary, self.tokens.ids[self.at]
        spelled = ids[names.first]
        edited = np.flatnonzero((names.size > 1) | ~self.words["is_bare"][names.first])
        _, members = spans(names.first[edited], names.size[edited])
        written, letters = self.tokens.others(ids[members]).words(), self.words["letters"][members].tolist()
        stems = (word[:size] for word, size in zip(written, letters, strict=True))
        spelled[edited] = [
            vocabulary[" ".join(islice(stems, size)).replace("\u2011", "-")] for size in names.size[edited].tolist()
        ]
        return self.tokens.others(spelled)

    def passing(self) -> tuple[Array, Array]:
        """The slot and the place of every unusual word, in any case and in any compound."""
        at = np.flatnonzero(self.traits & (_WORD | _ENGLISH | _DIGITS) == _WORD)
        keys, source = _KEYS_IN(self.tokens[at])
        return self.owners[at[source]] << KEY_BITS | _NUMBER(keys), self.places[at[source]]


class Candidates:
    """Each article's possible names, in order of their slots.

    A use is one place where one is written: standing alone, or inside a longer run, as `Vera Rubin` in `NVIDIA Vera
    Rubin`. `uses`, `whole`, `named`, `stands`, `place`, `before` and `after` have an item for each use.
    """

    def __init__(self, batch: Batch) -> None:
        self.batch, self.text = batch, (text := Wording(batch))
        self.words, self.vocabulary = text.words, text.tokens.vocabulary.words
        self.length, self.technical = text.length, text.technical
        names, clear = text.names()
        uses, source = text.within(names)
        stands = uses.size == names.size[source]
        wanted = stands | (uses.size > 1) | (self.words["level"][uses.first] <= Ordinariness.RARE)
        self.uses, self.whole, self.stands = uses, _, stands = uses[wanted], names[source[wanted]], stands[wanted]
        self.place, self.is_clear = text.place[uses.first], clear[uses.first]
        self.before, self.after = text.before[self.whole.first], text.after[self.whole.last]
        self.slot, self.named = np.unique(uses.slot, return_inverse=True)
        self.whole_named = self.find(self.whole.slot)
        self.owner = self.slot >> KEY_BITS
        self.mentions, self.alone = np.bincount(self.named), self.count(stands).astype(int)
        self.in_title = self.count(self.place == TITLE) > 0
        self.title_use = self.best(2 * (self.place != TITLE) + ~stands)
        self.usual = self.best(4 * ~stands + 2 * (self.place != PROSE) + ~self.is_clear)
        self.names = text.spell(uses[self.usual])
        self.spellings, self.keys = self.names.words(), _KEY(self.names)
        self.is_english_word = np.fromiter(map(lexicon().__contains__, self.keys), bool, len(self))
        self.variants = self._variants()
        self.passing, self.passing_places = text.passing()
        self.in_any_case = np.bincount(self.find(self.passing) + 1, minlength=len(self) + 1)[1:]
        lower = np.flatnonzero((text.traits & _LOWER > 0) & (text.places == PROSE) & ~text.tokens.glued)
        self.in_lower_case = among(self.slot, text.owners[lower] << KEY_BITS | _NUMBER(text.tokens[lower]))
        self.in_lower_case &= ~self.words["is_small"][uses.first[self.usual]]

    def __len__(self) -> int:
        return len(self.slot)

    def find(self, slots: Array) -> Array:
        """The candidate that has each slot, or -1."""
        return np.where(among(slots, self.slot), np.searchsorted(self.slot, slots), -1)

    def count(self, values: Array) -> Array:
        """For each candidate, the sum over its uses."""
        return np.bincount(self.named, values, len(self))

    def best(self, faults: Array) -> Array:
        """For each candidate, the first of its uses with the least fault."""
        ranks = np.full(len(self), np.iinfo(int).max)
        np.minimum.at(ranks, self.named, faults << 56 | self.uses.first << 28 | np.arange(len(faults)))
        best: Array = ranks & (1 << 28) - 1
        return best

    def reach(self) -> tuple[Array, Array]:
        """Where the prose first and last names each, from 0 to 1; 1 and 0 if it never does."""
        text, in_prose = self.text, self.place == PROSE
        prose = text.places == PROSE
        sizes, owner = self.batch.total(text.owners, prose), text.owner[self.uses.first]
        where = (prose.cumsum()[text.at[self.uses.first]] - 1 - (sizes.cumsum() - sizes)[owner]) / (sizes[owner] + 1)
        first, last = np.ones(len(self)), np.zeros(len(self))
        np.minimum.at(first, self.named[in_prose], where[in_prose])
        np.maximum.at(last, self.named[in_prose], where[in_prose])
        return first, last

    def _variants(self) -> dict[int, str]:
        """By candidate, its first spelling with a version or an edition, if it has one."""
        text, last = self.text, self.uses.last
        has_version = self.stands & (self.words["has_version"] | text.has_suffix)[last]
        uses = self.best(2 * ~has_version + (self.place != PROSE))
        uses = uses[has_version[uses]]
        starts, ends = text.at[self.uses.first[uses]], text.at[last[uses]] + 2 - self.words["has_version"][last[uses]]
        words = iter(text.tokens[spans(starts, ends - starts)[1]].words())
        spelled = (" ".join(islice(words, size)).replace("\u2011", "-") for size in (ends - starts).tolist())
        return dict(zip(self.named[uses].tolist(), spelled, strict=True))

    def which(self, test: Callable[[str], object]) -> Array:
        """Whether each has a variant that passes the test."""
        passes: Array = np.zeros(len(self), bool)
        passes[[each for each, variant in self.variants.items() if test(variant)]] = True
        return passes


def among(values: Array, others: Array) -> Array:
    """Several times as fast as `np.isin`."""
    others = np.r_[np.sort(others), -1]
    found: Array = others[np.searchsorted(others[:-1], values)] == values
    return found


def _previous(values: Array, edge: int = 0) -> Array:
    return np.concatenate([np.full(1, edge, values.dtype), values])[:-1]


def _next(values: Array) -> Array:
    return np.concatenate([values, np.zeros(1, values.dtype)])[1:]
