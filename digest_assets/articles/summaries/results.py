"""Finds the measured result that a sentence states: a before and after, a speed-up, a saving or a score."""

import re
from functools import cache
from typing import NamedTuple

from digest_assets.text.words import FUNCTION_WORDS, plain_words, word_set


class KeyFigure(NamedTuple):
    sentence: str
    value: float  # of a before and after, the after; of a range, its lower end
    unit: str
    figure: str  # the sentence's own words


_SPELLED = dict(
    zip(["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], range(2, 11), strict=True)
)
_SCALES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "billion": 1e9}
_SPELLINGS = """% percent|x × times fold -fold 倍|ns nanoseconds|µs μs us microseconds|ms msec milliseconds
    |s sec secs second seconds 秒|min mins minute minutes 分|h hr hrs hour hours 時間|days day|weeks week|months month
    |bytes|KB|MB|GB|TB|PB|KiB|MiB|GiB|TiB|KB/s|MB/s|GB/s|Mbps|Gbps|fps|QPS|RPS|TPS|TFLOPS|req/s|tokens/s tok/s
    tokens/sec|tokens|requests|queries|instructions|allocations|lines"""
_UNITS = {spelling.lower(): group.split()[0] for group in _SPELLINGS.split("|") for spelling in group.split()}
# What engineers measure. A figure that names none of these, nor a speed, is trivia.
_METRICS = word_set(
    """latency latencies throughput time runtime duration speed speeds performance memory ram vram cpu size sizes
    footprint storage disk bandwidth cost costs bill spend overhead usage utilization consumption efficiency accuracy
    precision recall score scores rate rates error errors failures crashes allocations tokens requests queries calls
    instructions lines code load compute power ttft tpot qps p50 p90 p95 p99 wer build builds startup compression
    goodput positives data files hallucinations capacity alerts incidents downtime"""
)
_SELF_EVIDENT = word_set(
    """faster slower quicker cheaper smaller fewer fast speedup speedups sped outperforms outperformed scored achieves
    achieved reduces reduced reduction"""
)
# Plans, hypotheticals, prices, settings, accounts and surveys.
_NOT_MEASURED = word_set(
    """will ll would could should might may if suppose imagine assume assuming say expect expects expected aim aims goal
    hope plan plans target projected estimate estimated estimates predicted potential potentially theoretical theory
    theoretically want must promise promises promised claim claims claimed price prices priced pricing discount revenue
    revenues income margin earnings sales shares stock gaap funding survey surveyed respondents limit limits quota
    timeout track feel feels felt"""
)
_DENIALS = word_set("not t no never")

_ABOUT = (
    r"(?:\b(?:up to|as much as|more than|less than|over|under|about|around|roughly|nearly|almost|approximately|at least"
    r"|just|only|an average of) (?:an? )?)*[~≈<>+]?"
)
_DIGITS = r"(?<![\w.,/-])\d+(?:,\d{3})*(?:\.\d+)?"
_RATIO = (
    rf"{_ABOUT}(?P<value>{_DIGITS}|\b(?:{'|'.join(_SPELLED)}))(?:[x×%]?(?: ?[-–—] ?| to )~?\d+(?:\.\d+)?)?"
    r" ?(?P<unit>%|percent\b|x\b|×|times\b|-?fold\b)\+?"
)
_AMOUNT = (
    rf"{_ABOUT}(?P<currency>\$)?(?P<value>{_DIGITS})(?: ?(?P<scale>k|(?-i:M)|thousand|million|billion)\b)?"
    rf"(?: ?(?P<unit>{'|'.join(map(re.escape, sorted(_UNITS, key=len, reverse=True)))})(?![\w/]))?"
    r"(?: (?:and )?\d+ ?(?:minutes|min|seconds|sec|s)\b(?P<mixed>))?"
)
_CHANGED = (
    r"\b(?:(?:reduc|improv|increas|decreas|lower|boost|drop|cut|slash|shr[aiu]nk|sav|rais|accelerat|outperform|lift|jump"
    r"|climb|optimiz|ris|fall|bring|speed)(?:e|es|s|ed|ped|ing|ting|ping)?|fell|rose|grew|went|goes|going|brought|sped|down)\b"
    r"(?: [\w/'’.-]+){0,8}?"
)
_GAIN = r"(?:speed-? ?up|reduction|improvement|increase|decrease|drop|saving|gain|boost|regression)s?"
_COMPARED = r"faster|slower|quicker|cheaper|smaller|as fast|higher|lower|less(?! than \d)|fewer|more|better|greater"
# The most telling form first, each under a cheap search that rules most sentences out.
_FORMS = {
    " from ": rf"{_CHANGED} from {re.sub('[?]P<[a-z]+>', '?:', _AMOUNT)}(?: [\w/-]+){{0,3}}? to {_AMOUNT}",
    "%|[x×] |percent|times|fold": rf"{_RATIO}(?: (?!(?:and|or|the|of|to|in|with|for|is|are)\b)[\w-]+){{0,2}}?"
    rf" (?:{_COMPARED}|{_GAIN})\b(?!-)",
    " by ": rf"{_CHANGED} by {_RATIO}",
    " of | by ": rf"\b{_GAIN}(?: in(?: [\w-]+){{1,4}}?)? (?:of|by) {_RATIO}",
    "sav": rf"\bsav(?:ed|es|ing)(?: us)? {_AMOUNT}",
    "[x×] ": rf"{_RATIO}(?<=[x×]) (?:the (?:[\w-]+ ){{0,2}})?(?:throughput|speed|performance|efficiency)\b",
    "%": rf"\b(?:scor|achiev|reach)(?:es|ed|ing) {_RATIO}(?<=%)"
    r"(?: accuracy| on (?:the )?(?-i:[A-Z][\w‑-]+(?: [A-Z\d][\w.]*\b)*))",
}
_JAPANESE = re.compile(
    r"(?:[約\d.,]+ ?(?:秒|分|時間|ms|[KMG]B)から ?)?(?:最大|約)* ?(?<![\d.,〜~-])(?P<value>\d+(?:\.\d+)?) ?"
    r"(?P<unit>%|倍|秒|分|時間|ms|[KMG]B)(?:以上|程度|近く)?(?:に|まで|も|の)?(?:削減|短縮|高速化|改善|向上)"
    r"(?=(?:され|でき|し|に成功し|を実現し)(?:まし)?た)"
)
# Most sentences fail this one search.
_CUE = re.compile(r"[0-9](?: ?(?:[%x×倍秒分時]|percent|-?fold)|[^.]{0,30} to [^.]{0,20}[0-9])")
_RATE = re.compile(r"(?: per (?:million )?[A-Za-z]+| (?:an?|each) (?:second|hour|day|week|month|year)\b|/[a-z]+)+")


@cache
def _forms() -> list[tuple[re.Pattern[str], re.Pattern[str]]]:
    return [(re.compile(cue), re.compile(form, re.IGNORECASE)) for cue, form in _FORMS.items()]


def may_state_result(sentence: str, words: list[str]) -> bool:
    has_cue = _CUE.search(sentence) or " times " in sentence or " sav" in sentence
    return bool(has_cue) and not sentence.endswith("?") and _NOT_MEASURED.isdisjoint(words)


def find_result(sentence: str, words: list[str]) -> KeyFigure | None:
    if not may_state_result(sentence, words):
        return None
    if not sentence.isascii() and (found := _JAPANESE.search(sentence)):
        return KeyFigure(sentence, float(found["value"]), _UNITS[found["unit"].lower()], found[0].strip())
    for cue, form in _forms():
        for found in form.finditer(sentence) if cue.search(sentence) else ():
            if (quantity := _quantity(found)) and (figure := _wording(sentence, *found.span(), unit=quantity[1])):
                return KeyFigure(sentence, *quantity, figure)
    return None


def _quantity(found: re.Match[str]) -> tuple[float, str] | None:
    parts = found.groupdict()
    value = _SPELLED.get(parts["value"].lower()) or float(parts["value"].replace(",", ""))
    unit = "USD" if parts.get("currency") else _UNITS.get((parts["unit"] or "").lower())
    if not unit or parts.get("mixed") is not None:  # "2 minutes 30 seconds" has no one unit
        return None
    return value * _SCALES.get((parts.get("scale") or "").lower(), 1), unit


def _wording(sentence: str, start: int, end: int, unit: str) -> str:
    """The match, widened to name what was measured; nothing where it is denied or measures no system."""
    before = re.split(r"[,;:()—–] ?", sentence[:start])[-1].split()[-6:]
    core = plain_words(sentence[start:end])
    if before[-1:] in (["to"], ["and"]) and before[-2:-1] and _is_number(before[-2]):
        return ""  # the end of a range
    if not start or not _DENIALS.isdisjoint(plain_words(" ".join(before)) + core):
        return ""  # one that opens a sentence has no subject
    following = 0
    for word in re.split(r"[,;:()—–!”\"]|\.(?!\w)", sentence[end:])[0].split(" ")[1:7]:
        if not word[:1].isalpha() or (word in FUNCTION_WORDS and (following or word != "in")):
            break
        following += len(word) + 1
        if not _METRICS.isdisjoint(plain_words(word)):
            core, end, following = core + plain_words(word), end + following, 0
    end += len(rate[0]) if (rate := _RATE.match(sentence, end)) else 0
    if not (_METRICS.isdisjoint(core) and _SELF_EVIDENT.isdisjoint(core)) or core[0].startswith("sav"):
        return sentence[start:end]
    for at in reversed(range(len(before))):
        if not _METRICS.isdisjoint(plain_words(before[at])):
            while at and before[at - 1].lower() not in FUNCTION_WORDS:
                at -= 1
            return sentence[sentence.rfind(" ".join(before[at:]), 0, start) : end]
    return sentence[start:end] if unit in ("ns", "µs", "ms", "s", "min", "KB", "MB", "GB") else ""


def _is_number(word: str) -> bool:
    return word in _SPELLED or word.rstrip("%x×")[-1:].isdigit()
