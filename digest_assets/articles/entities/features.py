"""What the fitted models see of a possible name: its shape, the words around it, and its place in the article."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike

from digest_assets.articles.entities.candidates import ANOTHER_NAME, HEADING, Candidates
from digest_assets.articles.entities.lexicon import Ordinariness, ordinariness, proper_nouns, technical_words
from digest_assets.articles.entities.spellings import YEAR, key_of
from digest_assets.articles.linear import Linear
from digest_assets.text.tokens import Array, spans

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


class Features:
    """Named values of each candidate, for a model to weigh or to be fitted to."""

    def __init__(self, found: Candidates) -> None:
        self._found = found
        self._groups: list[tuple[list[str], Array, Array, Array]] = []

    def add(
        self, choices: Sequence[Sequence[str]], chosen: Array, values: ArrayLike = 1, to: Array | None = None
    ) -> None:
        """Gives each candidate, or each in `to`, the features of its choice with its value."""
        values = np.broadcast_to(np.asarray(values, float), chosen.shape)
        given = np.flatnonzero(values)
        sizes = np.fromiter(map(len, choices), int, len(choices))
        source, places = spans((sizes.cumsum() - sizes)[chosen[given]], sizes[chosen[given]])
        owners = given if to is None else to[given]
        self._groups.append((list(chain.from_iterable(choices)), places, owners[source], values[given][source]))

    def add_by_class(self, classes: Sequence[str], chosen: Array, columns: dict[str, Array]) -> None:
        """A column has a weight for each class, whose name takes the place of its `{}`."""
        for name, values in columns.items():
            self.add([[name.format(each)] for each in classes], chosen, values)

    def add_neighbours(self, prefix: str, uses: Array, values: ArrayLike = 1) -> None:
        found = self._found
        for side, ids in (("before", found.before), ("after", found.after)):
            ids, chosen = np.unique(ids[uses], return_inverse=True)
            words = ["<name>" if each == ANOTHER_NAME else found.vocabulary[each] for each in ids.tolist()]
            self.add([_neighbour_features(prefix + side, word) for word in words], chosen, values, found.named[uses])

    def score(self, model: Linear) -> Array:
        groups = [(model.rows(names)[places], owners, values) for names, places, owners, values in self._groups]
        rows, owners, values = map(np.concatenate, zip(*groups, strict=True))
        return model.sparse(rows, owners, len(self._found), values)

    def __iter__(self) -> Iterator[tuple[int, str, float]]:
        for names, places, owners, values in self._groups:
            yield from zip(owners.tolist(), map(names.__getitem__, places), values.tolist(), strict=True)


class Setting:
    """Whether each candidate is in its article's address or categories."""

    def __init__(self, found: Candidates) -> None:
        articles = []
        for doc in found.batch.docs:
            host, _, path = doc.url.partition("://")[2].partition("/")
            articles.append((key_of(host), key_of(path), set(map(key_of, doc.categories))))
        own = zip(found.keys, map(articles.__getitem__, found.owner.tolist()), strict=True)
        flags = [(key in host and len(key) > 2, key in path, key in tags) for key, (host, path, tags) in own]
        self.in_host, self.in_path, self.in_categories = np.array(flags, bool).reshape(-1, 3).T


def name_features(found: Candidates, setting: Setting) -> tuple[Features, Array]:
    """Whether it is a technology or a vendor; and its outline. One that never stands alone has only its spelling."""
    features, outline = Features(found), np.zeros(len(found), int)
    wanted = np.flatnonzero((found.alone > 0) | found.in_title | (found.mentions >= SUBJECT_USES))
    spelled = [_spelling_features(found.spellings[each]) for each in wanted.tolist()]
    outline[wanted] = [each[0] for each in spelled]
    features.add([each[1] for each in spelled], np.arange(len(wanted)), to=wanted)
    variants = [(bool(each), bool(YEAR.search(each)), "." in each) if each else (0, 0, 0) for each in found.variants]
    versioned, dated, dotted = np.array(variants, bool).reshape(-1, 3).T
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
    features.add_by_class(OUTLINES, outline, {name: values * stands for name, values in usage.items()})
    standing = np.flatnonzero(found.stands & (found.place < HEADING))
    features.add_neighbours("", standing, 1 / np.bincount(found.named[standing])[found.named[standing]])
    features.add_neighbours("title-", found.title_use[found.in_title & stands])
    # The other word of a pair tells `Keller` of `Maria Keller` from `Hopper` of `NVIDIA Hopper`.
    paired = np.flatnonzero(is_part & (found.whole.size == 2) & stands[found.named])
    others = found.words["stem"][uses.first[paired] + np.where(leads[paired], 1, -1)]
    pairs = sorted(set(zip(found.named[paired].tolist(), leads[paired].tolist(), map(_shape, others), strict=True)))
    names = [[f"{OUTLINES[outline[each]]}:{'before' if first else 'after'}:{shape}"] for each, first, shape in pairs]
    features.add(names, np.arange(len(pairs)), to=np.array([pair[0] for pair in pairs], int))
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
    features = Features(found)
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
        "title-length": in_title * np.log([doc.title.count(" ") + 1 for doc in found.batch.docs])[owner],
        "versioned": in_title & np.array(list(map(bool, found.variants)), bool),
    }
    possible &= in_title | (2 * uses >= most[owner])
    features.add_by_class(
        ("text", "title"), in_title.astype(int), {name: each * possible for name, each in columns.items()}
    )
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


def _outline(words: list[str]) -> str:
    """A coarse class of name, since the same evidence means one thing for `vLLM` and another for `Smith`."""
    if len(words) > 1:
        return "phrase" if all(ordinariness(word) > Ordinariness.NAMELIKE for word in words) else "words"
    shape = _shape(words[0])
    if shape.startswith("proper"):
        return "proper"
    if shape.startswith("capital"):
        return "plain" if shape[-1] in "01" else "word"
    return "caps" if shape.startswith("caps") else "lower" if shape.startswith("lower") else "marked"


@lru_cache(maxsize=65536)
def _spelling_features(spelling: str) -> tuple[int, list[str]]:
    """Its place in OUTLINES, and its features."""
    kind = _outline(words := spelling.split(" "))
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
    return OUTLINES.index(kind), found


@lru_cache(maxsize=32768)
def _neighbour_features(side: str, written: str) -> list[str]:
    word = written.lower().replace("’", "'")
    if word != "<name>" and not word.isalpha():
        word = _FIRST_LETTERS.findall(word)[0] if side.endswith("after") else word if word[-1:].isalpha() else word[-1:]
    if word in technical_words():
        return [f"{side}:{word}", f"{side}:<technical>"]
    return [f"{side}:{word}", f"{side}:<past>"] if word.endswith("ed") else [f"{side}:{word}"]
