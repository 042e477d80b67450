"""Reads the figures in a text, so that `40 ms`, `40ms` and `forty milliseconds` compare equal."""

import re
import unicodedata
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from digest_assets.text.blocks import UNSPACED
from digest_assets.text.words import FUNCTION_WORDS, stem

_LETTER = rf"[^\W\d_{UNSPACED}]"
_TOKEN = re.compile(
    rf"[vV](?=\d)|\d+(?:,\d{{3}}(?!\d))*(?:\.\d+)*|(?<![\w.])\.(?:\d+|NET\b)"
    rf"|(?<=\d){_LETTER}+|{_LETTER}(?:[^\W{UNSPACED}]|(?<=\d)\.(?=\d)|\.(?=[a-z]{{2}}|NET))*(?:\+\+|#)?|\S"
)

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBER_WORDS = {word: value for value, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())} | {
    word: tens * 10 for tens, word in enumerate(_TENS.split(), start=2)
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_SCALE_SUFFIXES = {"k": 10**3, "K": 10**3, "M": 10**6, "B": 10**9, "b": 10**9, "bn": 10**9, "T": 10**12}
_WORD_FIGURES = {
    word: reading
    for reading, words in {
        ("2", "x"): "twice double doubled doubles doubling",
        ("3", "x"): "thrice triple tripled triples tripling",
        ("4", "x"): "quadruple quadrupled quadruples quadrupling",
        ("50", "%"): "half halve halved halves halving",
    }.items()
    for word in words.split()
} | {f"{word}fold": (str(value), "x") for word, value in (_NUMBER_WORDS | _SCALES).items()}
_VAGUE = frozenset({"tens", "magnitude", *(f"{scale}s" for scale in _SCALES)})
_CURRENCIES = {"$": "usd", "€": "eur", "£": "gbp", "¥": "yen", "₹": "inr"}
_PREFIXES = {"k": "kilo", "m": "mega", "g": "giga", "t": "tera", "p": "peta", "e": "exa"}
_UNIT_SPELLINGS = (
    "% percent pct|x × times fold|pp|ns nanosecond|μs us microsecond|ms msec millisecond|s sec second|min minute"
    "|h hr hour|day|week|month mo|quarter|year yr|decade|byte|bit|usd dollar|eur euro|gbp pound|yen|inr rupee|cent"
    "|hz|khz|mhz|ghz|w watt|kw kilowatt|mw megawatt|gw gigawatt|kwh|mwh|kbps|mbps|gbps|tbps|fps|qps|rps|tps|iops"
    "|flop|gflop gigaflop|tflop teraflop|pflop petaflop|nm|mm|cm|km|kg|px pixel|° degree|third|fifth|tenth|kib|mib"
    "|gib|tib|pib"
)
_UNITS = {
    spelling + plural: group.split()[0]
    for group in [*_UNIT_SPELLINGS.split("|"), *(f"{short}b {long}byte" for short, long in _PREFIXES.items())]
    for spelling in group.split()
    for plural in (("", "s") if len(spelling) > 2 or spelling in ("hr", "yr") else ("",))
}
_RANGE_WORDS = frozenset({"to", "-", "–", "—", "and", "or", "→", "versus", "vs"})
_NEAR = 8
_HEDGES = {
    word: hedge
    for hedge, words in {
        "about": "about around roughly approximately nearly almost some ~ ≈",
        "over": "over above exceeds exceeding exceeded least more",
        "under": "under below within less fewer sub",
    }.items()
    for word in words.split()
}


class Token(NamedTuple):
    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Figure:
    wording: str
    value: str
    units: frozenset[str]  # "" where it has none; either end of a range may also take the unit of the other
    rate: str = ""  # what follows "per" or a slash
    owner: str = ""  # the name that it is a version of
    counted: frozenset[str] = frozenset()  # the words that it counts
    near: frozenset[str] = frozenset()  # the words around it
    hedge: str = ""  # about, over or under

    @property
    def amount(self) -> float | None:
        """None for a version with several points, and for a word such as "thousands"."""
        return float(self.value) if self.value.replace(".", "", 1).isdecimal() else None

    @property
    def unit(self) -> str:
        return max(self.units)


def tokenize(text: str) -> tuple[str, list[Token]]:
    """The text in its normal form, and its tokens."""
    text = unicodedata.normalize("NFKC", text).replace("\u2010", "-").replace("’", "'")
    return text, [Token(found[0], *found.span()) for found in _TOKEN.finditer(text)]


def find_figures(text: str) -> list[Figure]:
    text, tokens = tokenize(text)
    # Padding lets every look ahead and behind go unchecked.
    padding = [Token("", 0, 0)] * (_NEAR + 3)
    tokens = [*padding, *tokens, *padding]
    figures: list[Figure] = []
    at, previous_end = len(padding), -9
    while at < len(tokens) - len(padding):
        figure, end = _read_figure(text, tokens, at)
        if figure:
            if at == previous_end + 1 and tokens[at - 1].text in _RANGE_WORDS:
                if figures[-1].units == {""}:
                    figures[-1] = replace(figures[-1], units=figure.units | {""}, rate=figure.rate)
                elif figure.units == {""} and not figure.counted:
                    figure = replace(figure, units=figures[-1].units | {""}, rate=figures[-1].rate)
            figures.append(figure)
            previous_end = end
        at = end
    return figures


def _read_figure(text: str, tokens: list[Token], first: int) -> tuple[Figure | None, int]:
    word = tokens[first].text.lower()
    if word in _WORD_FIGURES or word in _VAGUE:
        value, unit = _WORD_FIGURES.get(word, (word, ""))
        near, hedge = _near(tokens, first, first + 1), _hedge(tokens, first) or "about"
        return Figure(tokens[first].text, value, frozenset({unit}), near=near, hedge=hedge), first + 1
    value, at = _read_value(tokens, first)
    if not value:
        return None, first + 1
    unit, at = _read_unit(tokens, at)
    if word == "one" and value == "1" and not unit:
        return None, at  # far more often a pronoun than a count
    if tokens[first - 1].text in _CURRENCIES:
        first -= 1
        unit = _CURRENCIES[tokens[first].text]
    if unit and value.count(".") == 1:
        value = value.rstrip("0").rstrip(".")  # only here, as version 3.10 is not 3.1
    near = _near(tokens, first, at)
    hedge = _hedge(tokens, first) or "over" * (tokens[at].text == "+")

    start, owner = tokens[first].start, ""
    counted: list[str] = []
    before = tokens[first - 2] if tokens[first - 1].text in ("-", "v", "V") else tokens[first - 1]
    is_year = len(value) == 4 and "1900" <= word <= "2100"
    if not unit and not is_year:
        is_version = before.text.lower() in ("version", "release")
        is_name = before.text != before.text.lower() and before.text.lower() not in FUNCTION_WORDS
        if word[0].isdigit() and is_name and not is_version:
            start, owner = before.start, stem(before.text)
        elif value.count(".") < 2 and not is_version:
            at += tokens[at].text in ("-", "+") and tokens[at + 1].text[:1].isalpha()
            while len(counted) < 3 and tokens[at].text[:1].isalpha() and tokens[at].text.lower() not in FUNCTION_WORDS:
                counted.append(stem(tokens[at].text))
                at += 1
    rate = ""
    if tokens[at].text in ("per", "/") and tokens[at + 1].text.isalpha():
        rate = _UNITS.get(tokens[at + 1].text.lower(), stem(tokens[at + 1].text))
        at += 2
    elif tokens[at].text in ("a", "an", "each", "every") and tokens[at + 1].text in _UNITS:
        rate = _UNITS[tokens[at + 1].text]
    wording = text[start : tokens[at - 1].end]
    return Figure(wording, value, frozenset({unit}), rate, owner, frozenset(counted), near, hedge), at


def _near(tokens: list[Token], first: int, end: int) -> frozenset[str]:
    around = [token.text for token in tokens[first - _NEAR : first] + tokens[end : end + _NEAR]]
    return frozenset(stem(word) for word in around if word[:1].isalpha() and word.lower() not in FUNCTION_WORDS)


def _hedge(tokens: list[Token], first: int) -> str:
    before = [token.text.lower() for token in tokens[first - 3 : first] if token.text not in ("than", "a", "-")]
    return _HEDGES.get(before[-1], "") if before else ""


def _read_value(tokens: list[Token], at: int) -> tuple[str, int]:
    word = tokens[at].text.lower()
    if word.lstrip(".")[:1].isdecimal():
        digits = word.replace(",", "")
        at += 1
        if digits.count(".") > 1 or len(digits) > 24:
            return digits, at
        value = Decimal(digits)
        if tokens[at].start == tokens[at - 1].end and tokens[at].text in _SCALE_SUFFIXES:
            return f"{(value * _SCALE_SUFFIXES[tokens[at].text]).normalize():f}", at + 1
    elif word in _NUMBER_WORDS:
        value = Decimal(_NUMBER_WORDS[word])
        at += 1
        ones = at + (tokens[at].text == "-")
        if value >= 20 and 0 < _NUMBER_WORDS.get(tokens[ones].text.lower(), 0) < 10:
            value, at = value + _NUMBER_WORDS[tokens[ones].text.lower()], ones + 1
    elif word in _SCALES:
        value = Decimal(1)
    else:
        return "", at
    for _ in range(2):  # as in "two hundred thousand"
        scale = at + (tokens[at].text == "-")
        if tokens[scale].text.lower() in _SCALES:
            value, at = (value * _SCALES[tokens[scale].text.lower()]).normalize(), scale + 1
    return f"{value:f}", at


def _read_unit(tokens: list[Token], at: int) -> tuple[str, int]:
    is_attached = tokens[at].start == tokens[at - 1].end and tokens[at].text.isalpha() and tokens[at].text.isascii()
    place = at + (tokens[at].text in ("-", "+"))
    word, following = tokens[place].text, tokens[place + 1].text.lower()
    if word == "per" and following == "cent":
        return "%", place + 2
    if word == "percentage" and following.startswith("point"):
        return "pp", place + 2
    if word in ("Kb", "Mb", "Gb", "Tb"):
        return f"{word.lower()}it", place + 1
    if word.lower() in _UNITS and (is_attached or word.lower() != "us"):
        return _UNITS[word.lower()], place + 1
    if is_attached:
        return "" if word in ("st", "nd", "rd", "th") else word.lower(), at + 1
    return "", at
