"""Reads a number with its unit, and with the words that hedge it: "up to 2.5×", "1,200 tok/s", "$1.2 million"."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

_SPELLINGS = """%|percent;x|×|times|fold|-fold|倍;ns|nanoseconds;µs|μs|us|microseconds;ms|msec|milliseconds
    ;s|sec|secs|second|seconds|秒;min|mins|minute|minutes|分;h|hr|hrs|hour|hours|時間;days|day;weeks|week;months|month
    ;bytes;KB;MB;GB;TB;PB;KiB;MiB;GiB;TiB;KB/s;MB/s;GB/s;TB/s;Mbps;Gbps;fps;QPS|queries per second;TPS
    ;req/s|RPS|requests/s|requests per second;TFLOPS|TFLOP/s|TFLOPS/s;GFLOPS|GFLOP/s;PFLOPS|PFLOP/s
    ;tokens/s|tok/s|toks/s|tokens/sec|tok/sec|tokens/second|tokens per second|output tokens per second
    |input tokens per second|output tokens/s;tokens;requests;queries;instructions;allocations;lines"""
UNITS = {each.strip().lower(): group.split("|")[0] for group in _SPELLINGS.split(";") for each in group.split("|")}
RATIOS = frozenset({"%", "x"})
TIMES = frozenset({"ns", "µs", "ms", "s", "min", "h", "days", "weeks", "months"})
SIZES = frozenset({"bytes", "KB", "MB", "GB", "TB", "PB", "KiB", "MiB", "GiB", "TiB"})
RATES = frozenset(unit for unit in UNITS.values() if unit.lower().endswith(("/s", "ps")))

_SPELLED = {word: at for at, word in enumerate("two three four five six seven eight nine ten".split(), 2)}  # noqa: SIM905
_SCALES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "billion": 1e9}
_HEDGE = re.compile(
    r"(?:\b(?:up to|as much as|as high as|as low as|more than|less than|over|under|about|around|roughly|nearly|almost"
    r"|approximately|at least|just|only|an average of) (?:an? )?)*[~≈<>+]?$",
    re.IGNORECASE,
)
_PART_NUMBER = re.compile(r"\d(?!000)\d{3}X")  # as in Ryzen 9700X
_NUMBER = r"\d{1,12}(?:,\d{3})*(?:\.\d+)?"


class Quantity(NamedTuple):
    start: int
    end: int
    value: float  # of a range, its lower end
    unit: str


@cache
def _pattern() -> re.Pattern[str]:
    units = "|".join(map(re.escape, sorted(UNITS, key=len, reverse=True)))
    return re.compile(
        rf"(?<![\w.,/‑–-])(?P<currency>\$)?(?P<value>{_NUMBER}|(?:{'|'.join(_SPELLED)})(?= times|-?fold))"
        # "From 5% to 9%" is a before and after, and no range.
        rf"(?:[x×%]? ?[-–—~] ?~?{_NUMBER}|(?P<spanned>[x×%]? to ~?{_NUMBER}))?\+?"
        r"(?: ?(?P<scale>k|(?-i:M)|thousand|million|billion)\b)?"
        rf"(?: ?(?P<unit>{units})(?!\w|/s)\+?)?"
        r"(?P<mixed> (?:and )?\d+ ?(?:minutes|min|seconds|sec|s)\b)?",
        re.IGNORECASE,
    )


def find_quantities(text: str) -> list[Quantity]:
    """Those with one known unit: "2 minutes 30 seconds" has two."""
    if (at := text.find("twice as fast")) > 0:
        hedge = _HEDGE.search(text, max(0, at - 40), at)
        twice = Quantity(hedge.start() if hedge else at, at + len("twice"), 2, "x")
        return sorted([twice, *_numbered(text)])
    return list(_numbered(text))


def _numbered(text: str) -> Iterator[Quantity]:
    at = 0
    while found := _pattern().search(text, at):
        at = found.end()
        unit = "USD" if found["currency"] else UNITS.get((found["unit"] or "").lower())
        if not unit or found["mixed"] or (found["scale"] and unit in RATIOS):
            continue
        if _PART_NUMBER.fullmatch(found[0]):
            continue
        reach = max(0, found.start() - 40)
        hedge = _HEDGE.search(text, reach, found.start())
        start = hedge.start() if hedge else found.start()
        if found["spanned"] and text[:start].lower().endswith("from "):
            at = found.end("value")
            continue
        value = _SPELLED.get(found["value"].lower()) or float(found["value"].replace(",", ""))
        yield Quantity(start, at, value * _SCALES.get((found["scale"] or "").lower(), 1), unit)
