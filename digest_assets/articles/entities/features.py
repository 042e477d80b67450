"""What the fitted models see of a possible name: its shape, the words around it, and its place in the article."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from operator import contains

import numpy as np
from numpy.typing import ArrayLike

from digest_assets.articles.entities.candidates import ANOTHER_NAME, HEADING, Candidates
from digest_assets.articles.entities.lexicon import Ordinariness, ordinariness, proper_nouns, technical_words
from digest_assets.articles.entities.spellings import YEAR, key_of
from digest_assets.articles.linear import Linear
from digest_assets.text.tokens import Array, Tokens, WordFact

OUTLINES = ("plain", "proper", "word", "caps", "lower", "marked", "phrase", "words")
SUBJECT_USES = 3  # outside the title, fewer never make a subject

_SHAPES = (
    ("event", r".*(?:Con|CON|Conf|Fest|Cast|Days?|Camp|Summit|CTF|20\d\d)"),
    ("capital", r"[A-Z][a-z]+"),
    ("library", r".+\.(?:js|jl|cpp|ai|io|py|NET|rs)|\.NET"),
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
_ACRONYM_ENDING = re.compile(r"[A-Z]{2,}$|[A-Z][a-z]+$")
_FIRST_LETTERS = re.compile(r"'s|[a-z]+|.?")
_label_key = lru_cache(maxsize=4096)(key_of)


class Features:
    """Named values of each candidate, for a model to weigh or to be fitted to.

    A column has a weight for each class, whose name takes the place of its `{}`. Other features come with words.
    """

    def __init__(self, found: Candidates, columns: dict[str, Array], classes: Sequence[str], chosen: Array) -> None:
        self._found, self._columns, self._classes, self._chosen = found, columns, classes, chosen
        self._words: list[tuple[Callable[[str], list[str]], Tokens, Array, Array]] = []

    def add(self, features_of: Callable[[str], list[str]], ids: Array, to: Array, values: ArrayLike = 1) -> None:
        self._words.append((features_of, self._found.names.others(ids), to, np.broadcast_to(values, to.shape)))

    def add_neighbours(self, prefix: str, uses: Array, values: ArrayLike = 1) -> None:
        for side, ids in (("before", self._found.before), ("after", self._found.after)):
            self.add(_NEIGHBOURS[prefix + side], ids[uses], self._found.named[uses], values)

    def score(self, model: Linear) -> Array:
        scores = model.dense(self._columns, self._classes, self._chosen)
        for features_of, words, owners, values in self._words:
            scores += model.by_word(features_of, words, owners, len(self._found), values)
        return scores

    def __iter__(self) -> Iterator[tuple[int, str, float]]:
        for name, values in self._columns.items():
            for at in np.flatnonzero(values).tolist():
                yield at, name.format(self._classes[self._chosen[at]]), float(values[at])
        for features_of, words, owners, values in self._words:
            for word, at, value in zip(words.words(), owners.tolist(), values.tolist(), strict=True):
                yield from ((at, name, value) for name in features_of(word))


class Setting:
    """Whether each candidate is in its article's address or categories."""

    def __init__(self, found: Candidates) -> None:
        addresses = [doc.url.partition("://")[2].partition("/") for doc in found.batch]
        hosts = np.array([_label_key(host) for host, _, _ in addresses], object)[found.owner]
        paths = np.array([key_of(path) for _, _, path in addresses], object)[found.owner]
        tags = np.array([set(map(_label_key, doc.categories)) for doc in found.batch], object)[found.owner]
        self.in_host, self.in_path, self.in_categories = (
            np.fromiter(map(contains, each, found.keys), bool, len(found)) for each in (hosts, paths, tags)
        )
        self.in_host[self.in_host] = [len(key) > 2 for key in found.keys[self.in_host]]


def name_features(found: Candidates, setting: Setting) -> tuple[Features, Array]:
    """Whether it is a technology or a vendor; and its outline. One that never stands alone has only its spelling."""
    wanted = np.flatnonzero((found.alone > 0) | found.in_title | (found.mentions >= SUBJECT_USES))
    outline = np.zeros(len(found), int)
    outline[wanted] = _OUTLINE(found.names[wanted])
    versioned, dated, dotted = found.which(bool), found.which(YEAR.search), found.which(lambda variant: "." in variant)
    uses, is_part = found.uses, ~found.stands
    leads = uses.first == found.whole.first
    usage = {
        "{}:uses": np.log(np.maximum(found.alone, 1)),
        "{}:in-title": found.in_title,
        "{}:unclear": found.count(found.stands & found.is_clear) == 0,
        "{}:versioned": versioned,
        "{}:plural": found.count(found.stands & found.words["is_plural"][uses.last]) > 0,
        "{}:also-lower": found.in_lower_case,
        "{}:in-compound": ~found.in_lower_case & (found.in_any_case > found.mentions),
        "{}:category": setting.in_categories,
        "{}:leads": found.count(is_part & leads) > 0,
        "{}:ends": found.count(is_part & ~leads) > 0,
        "{}:technical": found.technical[found.owner],
        "year": dated,
        "dotted-version": dotted & ~dated,
        "version": versioned & ~dotted & ~dated,
        "in-host": setting.in_host,
    }
    stands = found.alone > 0
    features = Features(found, {name: values * stands for name, values in usage.items()}, OUTLINES, outline)
    features.add(_spelling_features, found.names.ids[wanted], wanted)
    standing = np.flatnonzero(found.stands & (found.place < HEADING))
    features.add_neighbours("", standing, 1 / np.bincount(found.named[standing])[found.named[standing]])
    features.add_neighbours("title-", found.title_use[found.in_title & stands])
    # The other word of a pair tells `Keller` of `Maria Keller` from `Hopper` of `NVIDIA Hopper`.
    paired = np.flatnonzero(is_part & (found.whole.size == 2) & stands[found.named])
    others = found.text.spell(found.text.spans(uses.first[paired] + 2 * leads[paired] - 1, np.ones(len(paired), int)))
    owners, sides = found.named[paired].tolist(), np.where(leads[paired], "before", "after").tolist()
    pairs = sorted(set(zip(owners, sides, map(_shape, others.words()), strict=True)))
    names = [others.vocabulary[f"{OUTLINES[outline[each]]}:{side}:{shape}"] for each, side, shape in pairs]
    features.add(str.split, np.array(names, int), np.array([pair[0] for pair in pairs], int))
    return features, outline


def subject_features(found: Candidates, setting: Setting, likely: Array, vendor: Array) -> tuple[Features, Array]:
    """Whether the article is about it, given its chances as a technology and a vendor; and whether it may be."""
    owner, in_title = found.owner, found.in_title
    inside = ~found.stands & (found.whole_named >= 0)
    uses = found.mentions - found.count(inside * likely[found.whole_named])
    possible = in_title | (found.mentions >= SUBJECT_USES)
    most = np.ones(len(found.batch))
    np.maximum.at(most, owner, possible * uses * np.minimum(1, 2 * likely))
    is_title_part = in_title & ~found.stands[found.title_use]
    is_rival = in_title & ~is_title_part & (likely > 0.4)
    rivals = found.batch.total(owner, is_rival)[owner] - is_rival
    length = found.length[owner]
    long = np.minimum(length / 300, 1)
    first, last = found.reach()
    columns = {
        "{}": np.ones(len(found)),
        "{}:uses": np.log1p(uses),
        "{}:density": np.log((uses + 0.5) / (length + 100) * 100),
        "{}:share": np.minimum(uses / most[owner], 1),
        "{}:commonest": uses >= most[owner],
        "{}:long": long,
        "{}:early": long * (first < 0.1),
        "{}:first": long * first,
        "{}:spread": long * np.maximum(last - first, 0),
        "{}:rivals": np.log1p(rivals),
        "{}:vendor": vendor,
        "{}:host": setting.in_host,
        "vendor-host": vendor * setting.in_host,
        "vendor-rivals": vendor * (rivals > 0),
        # Other articles decide whether a name is an entity; only an English word may be one there and not here.
        "unlikely-word": (1 - likely) * found.is_english_word,
        "covered": 1 - uses / found.mentions,
        "headings": np.log1p(found.count(found.stands & (found.place == HEADING))),
        "path": setting.in_path,
        "category": setting.in_categories,
        "title-part": is_title_part,
        "title-length": in_title * np.log([doc.title.count(" ") + 1 for doc in found.batch])[owner],
        "versioned": in_title & found.which(bool),
    }
    possible &= in_title | (2 * uses >= most[owner])
    columns = {name: each * possible for name, each in columns.items()}
    features = Features(found, columns, ("text", "title"), in_title.astype(int))
    features.add_neighbours("title-", found.title_use[in_title])
    return features, possible


@lru_cache(maxsize=65536)
def _shape(word: str) -> str:
    shape = _SHAPES[(fit.lastindex or 0) - 1][0] if (fit := _SHAPE.fullmatch(word)) else "capital"
    if shape == "hyphen":
        return f"hyphen{min(min(map(ordinariness, word.split('-'))), 2)}"
    if shape == "capital" and word.lower() in proper_nouns():
        return f"proper{ordinariness(word)}"
    return f"{shape}{ordinariness(word)}" if shape in ("capital", "caps", "caps3", "caps2", "lower") else shape


@lru_cache(maxsize=65536)
def _outline(spelling: str) -> str:
    """A coarse class of name, since the same evidence means one thing for `vLLM` and another for `Smith`."""
    if len(words := spelling.split(" ")) > 1:
        return "phrase" if all(ordinariness(word) > Ordinariness.NAMELIKE for word in words) else "words"
    shape = _shape(words[0])
    if shape.startswith("proper"):
        return "proper"
    if shape.startswith("capital"):
        return "plain" if shape[-1] in "01" else "word"
    return "caps" if shape.startswith("caps") else "lower" if shape.startswith("lower") else "marked"


def _spelling_features(spelling: str) -> list[str]:
    kind, words = _outline(spelling), spelling.split(" ")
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


def _neighbour_features(side: str, written: str) -> list[str]:
    word = written.lower().replace("’", "'")
    if word != ANOTHER_NAME and not word.isalpha():
        word = _FIRST_LETTERS.findall(word)[0] if side.endswith("after") else word if word[-1:].isalpha() else word[-1:]
    if word in technical_words():
        return [f"{side}:{word}", f"{side}:<technical>"]
    return [f"{side}:{word}", f"{side}:<past>"] if word.endswith("ed") else [f"{side}:{word}"]


_OUTLINE = WordFact(lambda spelling: OUTLINES.index(_outline(spelling)), np.int8)
_NEIGHBOURS = {side: partial(_neighbour_features, side) for side in ("before", "after", "title-before", "title-after")}
