"""Checks a written text against its source: figures, names, and no links or markup.

It asks only whether a figure or a name is there, in any faithful wording. Whether it is said of the right thing is for
the check of meaning.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from digest_assets.articles.entities.lexicon import Ordinariness, ordinariness
from digest_assets.articles.model.figures import Figure, Token, find_figures, tokenize
from digest_assets.text.words import FUNCTION_WORDS, PRODUCTS, WORDLIKE_PRODUCTS, is_ordinary, stem, word_set

_SENTENCE_MARKS = frozenset(".!?:;\"“‘'(—•。")
_COMMON_DOMAINS = (
    "com|org|net|io|dev|ai|app|co|info|biz|xyz|me|ly|gg|to|tv|us|uk|de|fr|ru|cn|jp|eu|in|top|site|online|shop|link"
    "|click|cloud|tech|page|blog|news|edu|gov|example|test|invalid"
)
_LINKS_AND_MARKUP = re.compile(
    rf"""://|\bwww\.|\b(?:javascript|vbscript|mailto|tel|data|file):(?=\S)|\w@\w+[.-]\w
    |\w(?:\.|\[\.\])(?!(?-i:NET)\b)(?:{_COMMON_DOMAINS})\b|\w\.[a-z]{{2,12}}/\w*[/?.=]|\b\d{{1,3}}(?:\.\d{{1,3}}){{3}}[:/]
    |<[a-z/!?]|&\#?\w{{2,8}};|\][(\[:]|!\[|`|\*\*|(?<!\w)(?:__?|\*)[^\W_]|~~|\{{[{{%]|^[ ]*(?:\#+|[-*+>|])[ ]""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)

# Written with capitals, but the name of nothing.
_GENERIC = word_set("ai api ci cli id io llm ml os sdk ui")
# What a writer counts for the reader, where the article only lists them.
_LISTED_WORDS = word_set(
    """approach area case category change component example factor feature fix idea issue kind layer lesson level method
    mode option part pattern phase piece principle problem reason stage step strategy technique thing tier type way"""
)
_LISTED = frozenset(map(stem, _LISTED_WORDS))
_SIZES = {"byte": 0, "kb": 1, "mb": 2, "gb": 3, "tb": 4, "pb": 5, "kib": 1, "mib": 2, "gib": 3, "tib": 4, "pib": 5}
_SECONDS = {"ns": 1e-9, "μs": 1e-6, "ms": 1e-3, "s": 1, "min": 60, "h": 3600, "day": 86400, "week": 604800}
_SECONDS |= {"month": 2629800, "year": 31557600, "decade": 315576000}
_PERCENT = {"%": 1, "third": 100 / 3, "quarter": 25, "fifth": 20, "tenth": 10}
_CONVERSIONS: list[dict[str, float]] = [
    _SECONDS,
    _PERCENT,
    *({unit: base**power for unit, power in _SIZES.items()} for base in (1000, 1024)),
    {"w": 1, "kw": 1e3, "mw": 1e6, "gw": 1e9},
    {"kbps": 1, "mbps": 1e3, "gbps": 1e6, "tbps": 1e9},
    {"gflop": 1, "tflop": 1e3, "pflop": 1e6},
    {"cent": 1, "usd": 100},
]
_VAGUE_FROM = {"tens": 10, "dozens": 12, "hundreds": 100, "thousands": 1e3, "millions": 1e6, "billions": 1e9}
_VAGUE_FROM |= {"trillions": 1e12}
# How far a figure may be from the source's: when rounded, and when also marked by "about" or "over".
_ROUNDED, _HEDGED = 0.05, 0.2


class Facts:
    """The figures and words of a source, read once."""

    def __init__(self, source: str) -> None:
        lines = source.split("\n")
        self._figures = [(figure, " | " in line) for line in lines for figure in find_figures(line)]
        texts = [token.text for token in tokenize(source)[1] if token.text != "-"]
        self._words = {*texts, *(piece for text in texts if "." in text for piece in text.split("."))}
        self._folded = {word.lower() for word in self._words}
        self._stems = {stem(word) for word in self._folded}
        # "Llama 3", "Llama-3" and "Llama3" are one name.
        self._joined = {(a + b).lower() for a, b in pairwise(texts)}
        self._initials = "".join(it[0] if it[0].isalpha() else " " for it in texts if it not in ("of", "and")).upper()

    def lacks(self, text: str, capitals_count: bool = True) -> list[str]:
        """The figures and names in `text` that the source does not have, as `text` words them."""
        figures = [figure.wording for figure in find_figures(text) if not self._has_figure(figure, text)]
        names = [name for name in _names(tokenize(text)[1], capitals_count) if not self._has_name(name)]
        return list(dict.fromkeys(figures + names))

    def _has_figure(self, claimed: Figure, text: str) -> bool:
        wording = claimed.wording.lower()
        if re.sub("[ -]", "", wording) in self._folded and (claimed.owner or wording.isalpha()):
            return True
        if any(_backs(stated, is_cell, claimed) for stated, is_cell in self._figures):
            return True
        if claimed.unit or not wording[0].isalpha() or claimed.owner or not 1 < (claimed.amount or 0) <= 10:
            return False
        lists_them = claimed.amount == 2 or re.search(rf"{re.escape(claimed.wording)}[^.]*[:(—][^.]*,", text)
        is_counted_otherwise = any(claimed.counted & stated.counted for stated, _ in self._figures)
        return bool(claimed.counted & _LISTED or (lists_them and not is_counted_otherwise))

    def _has_name(self, name: str) -> bool:
        lower = name.lower()
        if lower in WORDLIKE_PRODUCTS:
            return name in self._words or name.upper() in self._words
        if lower in self._folded or lower in self._joined or lower.removesuffix("s") in _GENERIC | self._folded:
            return True
        if not name.isalpha():
            return False
        if (initials := name.removesuffix("s")).isupper():
            return lower + "s" in self._folded or self._spells_out(initials)
        # "Postgres" and "PostgreSQL", or "Europe" and "European".
        return stem(name) in self._stems or any(
            word[:1].isupper()
            and abs(len(word) - len(name)) <= 2
            and word.lower()[:6] == lower[:6]
            and _nested(word, name)
            for word in self._words
        )

    def _spells_out(self, initials: str) -> bool:
        """A long text has most runs of three initials by chance."""
        return len(initials) > 3 and initials in self._initials


def unsupported(text: str, source: str) -> list[str]:
    """The figures and names in `text` that `source` lacks, as `text` words them."""
    return Facts(source).lacks(text)


def links_or_markup(text: str) -> list[str]:
    """Every address, piece of HTML or Markdown, and invisible character in `text`."""
    text = unicodedata.normalize("NFKC", text)
    found = [
        text[max(0, match.start() - 20) : match.start()].rpartition(" ")[2]
        + match[0]
        + text[match.end() : match.end() + 20].partition(" ")[0]
        for match in _LINKS_AND_MARKUP.finditer(text)
    ]
    # Joiners are part of the spelling in Persian and the Indic scripts.
    found += [f"U+{ord(c):04X}" for c in text if not (c.isprintable() or c in "\n\t\u200c\u200d")]
    return list(dict.fromkeys(found))


def _backs(stated: Figure, is_cell: bool, claimed: Figure) -> bool:
    if claimed.value in _VAGUE_FROM and stated.amount and not stated.owner:
        return 2 <= stated.amount / _VAGUE_FROM[claimed.value] < 1000 and bool(claimed.near & stated.near)
    if claimed.value == "magnitude":
        return stated.unit == "x" and (stated.amount or 0) >= 8
    # "$5" may stand for "$5 per month", but a size may not stand for a speed.
    is_size = stated.unit in _SIZES or stated.unit.endswith("bit")
    if claimed.rate != stated.rate and (is_size or (claimed.rate and stated.rate)):
        return False
    if claimed.unit:
        # A table gives its units in its headings.
        amounts = [stated.amount] if is_cell and not stated.unit else _in_unit(stated, claimed.unit)
        if any(_rounds_to(amount, claimed) for amount in amounts):
            return True
    if "" not in stated.units & claimed.units:
        return False
    if stated.value != claimed.value:
        is_count = not stated.owner and claimed.counted and (is_cell or claimed.counted & stated.near)
        return bool(is_count) and _rounds_to(stated.amount, claimed)
    if claimed.owner and stated.owner:
        return claimed.owner in stated.near
    # A bare number of few digits is in most articles, so it must stand among the same words.
    is_year = len(claimed.value) == 4 and claimed.value.startswith(("19", "20"))
    is_distinct = is_year or len(claimed.value.replace(".", "").strip("0")) > 2
    is_in_place = (claimed.counted or claimed.near) & stated.near or len(claimed.near & stated.near) > 1
    return bool(is_distinct or is_cell or is_in_place or not claimed.near)


def _in_unit(stated: Figure, unit: str) -> Iterator[float]:
    if stated.amount is not None and stated.unit == unit:
        yield stated.amount
    elif stated.amount is not None:
        yield from (
            stated.amount * it[stated.unit] / it[unit] for it in _CONVERSIONS if {stated.unit, unit} <= it.keys()
        )


def _rounds_to(amount: float | None, claimed: Figure) -> bool:
    """Whether the claimed figure is `amount` with fewer digits. "Over" and "under" must be on the right side of it."""
    if amount is None or claimed.amount is None:
        return False
    whole, _, decimals = claimed.value.partition(".")
    step = 10 ** -len(decimals) if decimals else 10 ** (len(whole) - len(whole.rstrip("0") or "0"))
    gap = amount - claimed.amount
    if abs(gap) <= 1e-9 * amount:
        return True
    if claimed.hedge in ("over", "under"):
        return 0 < (gap if claimed.hedge == "over" else -gap) < min(step, _HEDGED * amount)
    # Unmarked, 40 is not 41, although 1.2 million is 1,234,567.
    if not claimed.hedge and claimed.amount < 1000:
        step = min(step, 1)
    return abs(gap) <= min(step * 0.5001, (_HEDGED if claimed.hedge else _ROUNDED) * amount)


def _nested(one: str, other: str) -> bool:
    return one.lower().startswith(other.lower()) or other.lower().startswith(one.lower())


def _names(tokens: list[Token], capitals_count: bool) -> Iterator[str]:
    for before, token in pairwise([Token(".", 0, 0), *tokens]):
        word, lower = token.text, token.text.lower()
        is_unit = before.text[-1].isdigit() and (before.end == token.start or _is_unit_of(before, token))
        if not (word[0].isalpha() or word == ".NET") or is_unit or lower in FUNCTION_WORDS:
            continue
        is_spelled_as_name = not word.isalpha() or word[1:] != lower[1:] or lower in PRODUCTS
        opens = before.text in _SENTENCE_MARKS
        if is_spelled_as_name or (word != lower and capitals_count and not (opens and _is_english(lower))):
            yield word


def _is_english(word: str) -> bool:
    is_listed = max(ordinariness(word), ordinariness(word.removesuffix("s"))) >= Ordinariness.RARE
    return word not in WORDLIKE_PRODUCTS and (is_listed or is_ordinary(word))


def _is_unit_of(number: Token, word: Token) -> bool:
    return any(figure.unit for figure in find_figures(f"{number.text} {word.text}"))
