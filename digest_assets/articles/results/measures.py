"""Finds the measured results in one sentence: each quantity whose neighbouring words say what was measured."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from digest_assets.articles.results.quantities import RATES, RATIOS, SIZES, TIMES, UNITS, Quantity, find_quantities
from digest_assets.text.words import FUNCTION_WORDS, plain_words, word_set


class Measure(NamedTuple):
    start: int  # of the words that give the result
    end: int
    value: float  # of a before and after, the after
    unit: str
    metric: str = ""
    before: str = ""  # the earlier or the rival's value
    is_score: bool = False  # its metric is a benchmark


# Most text fails this one search.
CUE = re.compile(
    r"[0-9](?:\+?[kKM]? ?(?:[%×倍秒分時]|[xX]\b|[mµμnu]?s\b|[KMGT]i?[Bb]|[TGP]FLOP|[TQR]PS|[Tt]imes|-?fold"
    r"|percent|sec|min|mi[lc]|hour|days|tok|req|quer|output|input))"
)
_SENTENCE_CHARACTERS = 600
# What engineers measure. A figure that names none of these, nor a speed, is trivia.
METRICS = word_set(
    """latency latencies throughput time times runtime duration speed speeds performance perf memory ram vram cpu size
    sizes footprint storage disk bandwidth cost costs bill spend overhead usage utilization consumption efficiency
    efficient accuracy accurate precision recall score scores rate rates error errors failures crashes allocations
    tokens requests queries calls instructions lines compute power energy ttft tpot itl qps p50 p90 p95 p99 wer
    build builds startup compression goodput positives hallucinations alerts incidents downtime bugs mfu productivity
    flops tps fps tco traffic quality coverage"""
)
_SPEEDS = word_set(
    "faster slower quicker fast speedup speedups speed sped speeding speeds slowdown accelerated accelerates "
    "accelerating acceleration"
)
_SELF_EVIDENT = _SPEEDS | word_set("cheaper fewer")
# Plans, hypotheticals, hearsay, prices, settings, accounts, markets and surveys.
_NOT_MEASURED = word_set(
    """will ll would could should might may if suppose assume assuming say expect expects expected aim aims goal
    hope plan plans target targeting projected estimate estimated estimates predicted potential potentially theoretical
    theory theoretically want must promise promises promised price prices priced pricing discount revenue revenues
    income margin earnings sales shares stock gaap funding valuation market survey surveyed respondents limit limits
    quota timeout track feel feels felt
    hypothetical ideally claim claims claimed claiming reportedly rumored forecast subscribers adoption"""
)
_DENIAL = re.compile(r"(?:\b(?:not|no|never)|n['’]t)\b(?! only)[^,;:]{0,40}$", re.IGNORECASE)

_WORD = r"[\w/'’.+‑-]*[\w+™®]"
_CHANGED = (
    r"\b(?P<verb>(?:reduc|improv|increas|decreas|lower|boost|drop|cut|slash|shr[aiu]nk|sav|rais|accelerat|outperform"
    r"|lift|jump|climb|ris|fall|bring|speed|beat|shorten|enhanc|trimm?)(?:e|es|s|ed|ped|ing|ting|ping)?"
    r"|fell|rose|went|goes|going|brought|sped|down|faster)\b(?: up\b| down\b)?"
    rf"(?P<object>(?: {_WORD}| \([\w -]{{1,20}}\)){{0,12}}?)"
)
_GAIN = (
    r"(?:speed[- ]?up|reduction|improvement|increase|decrease|drop|saving|gain|boost|regression|slowdown|uplift"
    r"|acceleration)s?"
)
_COMPARED = (
    r"faster|slower|quicker|cheaper|smaller|as fast|higher|lower|less(?! than \d)|fewer|more|better|worse|greater"
)
_SCORED = r"\b(?:scor|achiev|reach|attain|obtain|solv|resolv|hit|post)(?:e|es|s|ed|ing|ting)?"
_OLD = r"(?P<before>(?:(?:about|around|roughly|over|nearly|more than) |[~>])?\$?\d[\d,.]*\+? ?[a-zµμ%/]*)"
_BENCHMARK = r"(?:the )?(?P<benchmark>(?-i:[A-Z][\w.‑'’-]*\w\+?(?: (?:[A-Z][\w.‑-]*\w|v?\d[\d.]*(?<!\.)(?![\d%])))*))"
_PATTERNS = {
    "compared": rf"(?P<between>(?: (?!(?:and|or|the|of|to|in|with|for|is|are|on|at|but)\b){_WORD}){{0,3}}?)"
    rf" (?P<word>{_COMPARED}|{_GAIN})\b(?!-)",
    "changed by": rf"{_CHANGED}(?P<by> by(?: an?)?)? $",
    "gain of": rf"\b{_GAIN}(?: in(?P<object>(?: {_WORD}){{1,4}}?))? (?:of|by) $",
    "from": rf"\bfrom {_OLD}(?: {_WORD}){{0,3}}? (?:down |up )?to $",
    "changed": rf"{_CHANGED}(?: by [^,]{{1,16}})?,? \(?$",
    "down from": rf",? \(?(?:down from|up from|vs\.?|versus|instead of|rather than|compared (?:to|with)) {_OLD}\)?",
    "scored": rf"(?:{_SCORED}|score of|state-of-the-art(?: of)?)"
    r"(?: an? (?:new )?(?:score of|state-of-the-art))?(?: an?)? $",
    "on benchmark": rf"(?: (?:accuracy|score|pass@1|(?:\w+ )?rate))? on {_BENCHMARK}",
    "opening benchmark": rf"On {_BENCHMARK}",
    "any benchmark": r"(?P<benchmark>(?-i:\b[A-Z][\w‑-]*(?:Bench|bench|Eval)[\w‑-]*(?: Verified| Pro| v?\d\.\d)?))",
    "bracketed": rf"{_BENCHMARK}(?: benchmark)? \((?:scoring )?$",
    "achieved": r"\b(?:achiev|reach|sustain|hit|measur|serv|generat|deliver|process|decod|run|ran|got|handl|attain)"
    rf"(?:e|es|s|ed|ing|ting|ning)?\b(?: {_WORD}){{0,7}} $",
    "metric of": r"\b(?:latency|throughput|ttft|tpot|accuracy|rate|rates|speeds?|time to first token|overhead|score)"
    r" (?:of|was|reache[sd]|averaging) $",
    "finished": r"\b(?:complet|finish|train|compil|transcrib|generat|produc|process|load|boot|start|solv)(?:es|s|ed)\b"
    rf"(?:,? {_WORD}){{0,8}} in $",
    "time to": r"(?<=time) to (?:first \w+|completion|market|solution|resolution)",
    "saved": r"\bsav(?:ed|es|ing)(?: us)? $",
    "uses only": r"\b(?:us(?:es|ed|ing)|requir(?:es|ed|ing)|needs|consum(?:es|ed|ing)) $",
    "rate": r"(?: per (?:million |output )?[A-Za-z0-9]+"
    r"| (?:an?|each) (?:second|hour|day|week|month|year)\b|/[A-Za-z]+)*",
    "japanese": r"(?:(?P<before>[約\d.,]+ ?(?:秒|分|時間|ms|[KMG]B|%))(?:から|→) ?)?"
    r"(?:最大|約)* ?(?<![\d.,〜~-])"
    r"(?P<value>\d{1,9}(?:\.\d+)?) ?(?P<unit>%|倍|秒|分|時間|ms|[KMG]B)(?:以上|程度|近く)?(?:に|まで|も|の|へ)?"
    r"(?:削減|短縮|高速化|改善|向上)(?=(?:され|でき|し|に成功し|を実現し)(?:まし)?た|$| )",
}
_PHRASE_ENDS = FUNCTION_WORDS | word_set(
    "compared versus vs using relative via thanks across without while despite due overnight now today"
)
_BEFORE_A_BASELINE = ("from ", "vs ", "vs. ", "versus ", "compared to ", "compared with ", "instead of ")
_REACH = 130  # characters before a quantity that can say what it is


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(_PATTERNS[name], re.IGNORECASE)


def _ending(name: str, text: str, end: int) -> re.Match[str] | None:
    """The shortest match that ends there, so that the nearest verb is the one that is read."""
    found, start = None, max(0, end - _REACH)
    while later := _pattern(name).search(text, start, end):
        found, start = later, later.start() + 1
    return found


def may_state_result(text: str) -> bool:
    return bool(CUE.search(text)) or " times " in text or "twice " in text or ("$" in text and "sav" in text)


def find_measures(sentence: str) -> list[Measure]:
    if len(sentence) > _SENTENCE_CHARACTERS or not may_state_result(sentence) or sentence.endswith(("?", "？")):
        return []
    return list(_stated_in(sentence))


@lru_cache(maxsize=4096)  # the claims and the summaries of a batch ask of the same sentences
def _stated_in(sentence: str) -> list[Measure]:
    if sentence.startswith("Imagine ") or not _NOT_MEASURED.isdisjoint(plain_words(sentence)):
        return []
    if not sentence.isascii() and (found := _pattern("japanese").search(sentence)):
        start = found.end() - len(found[0].lstrip())
        return [
            Measure(start, found.end(), float(found["value"]), UNITS[found["unit"].lower()], "", found["before"] or "")
        ]
    return list(_measures(sentence))


def _measures(text: str) -> Iterator[Measure]:
    taken = 0
    for quantity in find_quantities(text):
        if quantity.start < taken or text[: quantity.start].lower().endswith(_BEFORE_A_BASELINE):
            continue
        measure = next(filter(None, (form(text, quantity) for form in _forms(quantity.unit))), None)
        if measure and not _DENIAL.search(text, max(0, quantity.start - 50), quantity.start):
            taken = measure.end
            yield measure


def _forms(unit: str) -> tuple[Callable[[str, Quantity], Measure | None], ...]:
    if unit in RATIOS:
        return _before_and_after, _comparison, _change, _multiple if unit == "x" else _score
    return _before_and_after, _absolute


def _before_and_after(text: str, it: Quantity) -> Measure | None:
    """As in "latency fell from 995 ms to 304 ms"."""
    if not text.endswith("to ", 0, it.start) or not (old := _ending("from", text, it.start)):
        return None
    verb = _ending("changed", text, old.start())
    start, metric = _measured(text, verb) if verb else _phrase_before(text, old.start())
    if not (is_metric(metric) or (verb and metric and it.unit in TIMES | SIZES | RATES)):
        return None
    if not verb and (it.unit == "x" or re.search(r"\b(?:rang|var[yi])", text[: old.start()])):
        return None
    return Measure(start, _rate_end(text, it.end), it.value, it.unit, metric, old["before"].strip())


def _comparison(text: str, it: Quantity) -> Measure | None:
    """As in "3x faster builds" and "a 40% drop in latency"."""
    if not (found := _pattern("compared").match(text, it.end)):
        return None
    word, end = found["word"].lower(), found.end()
    is_gain = bool(re.fullmatch(_GAIN, word))
    link = re.match(" (?:in|of)(?: the)?(?= )", text[end:]) if is_gain else None
    tail_end, tail = _phrase_after(text, end + (link.end() if link else 0)) if link or not is_gain else (end, "")
    metric = found["between"].strip()
    is_attribute = text.endswith((" a ", " an "), 0, it.start) and not is_gain  # "a 5x faster model"
    if is_metric(tail) or (tail and not is_attribute and (word in _SELF_EVIDENT or word.startswith("reduction"))):
        end = _rate_end(text, tail_end)
        metric = metric if is_metric(metric) else text[tail_end - len(tail) : end]
    elif word in ("better", "higher") and (on := _pattern("on benchmark").match(text, end)):
        return Measure(it.start, on.end(), it.value, it.unit, on["benchmark"], is_score=True)
    elif not is_metric(metric) and _SELF_EVIDENT.isdisjoint(plain_words(word.replace("-", ""))):
        # "Latency is 40% lower"
        copula = re.search(r"(?: (?:is|are|was|were)(?: now)?)? $", text[: it.start])
        start, metric = _phrase_before(text, copula.start() + 1) if copula else (0, "")
        if is_metric(metric):
            return Measure(start, end, it.value, it.unit, metric)
        # A smaller model is a specification, and no result.
        is_of_size = word == "smaller" and re.search(r"(?i)\b(?:files?|binar|code|image|bundle|index|size)", text)
        return Measure(it.start, end, it.value, it.unit) if is_of_size else None
    elif not is_metric(metric):
        metric = ""
    return Measure(it.start, end, it.value, it.unit, "" if metric in ("efficient", "accurate") else metric)


def _change(text: str, it: Quantity) -> Measure | None:
    """As in "cut memory use by 30%", "sped up inference 100x" and "a speed-up of 2x"."""
    if text.endswith((" of ", " by "), 0, it.start) and (gain := _ending("gain of", text, it.start)):
        start, metric = (gain.start(), gain["object"].strip()) if gain["object"] else _phrase_before(text, gain.start())
        if is_metric(metric):
            return Measure(start, it.end, it.value, it.unit, metric)
        if gain[0].lower().startswith(("speed", "slow")):
            return Measure(gain.start(), it.end, it.value, it.unit)
    if text.startswith(" of ", it.end) or not (verb := _ending("changed by", text, it.start)):
        return None
    if not verb["by"] and (_PHRASE_ENDS.intersection(verb[0].lower().split()[-1:]) or _phrase_after(text, it.end)[1]):
        return None
    start, metric = _measured(text, verb)
    if verb["verb"].lower().startswith(("outperform", "beat")):
        metric = ""  # its object is the baseline
        if not verb["by"] or (it.unit != "x" and not is_metric(text)):
            return None
    elif not (is_metric(verb["object"] or metric) or (metric and verb["verb"].lower() in _SPEEDS | {"reduced"})):
        return None
    return Measure(start, it.end, it.value, it.unit, metric)


def _multiple(text: str, it: Quantity) -> Measure | None:
    """As in "4.8x decode throughput"."""
    end, metric = _phrase_after(text, it.end + 4 * text.startswith(" the ", it.end))
    if not re.search(r"(?i)\b(?:throughput|speed|performance|efficiency|goodput|compression)$", metric):
        return None
    figure_end = _rate_end(text, end)
    return Measure(it.start, figure_end, it.value, it.unit, metric + text[end:figure_end])


def _score(text: str, it: Quantity) -> Measure | None:
    """As in "scores 77.6% on LedgerBench" and "reaches 96% accuracy"."""
    verb = _ending("scored", text, it.start)
    on = _pattern("on benchmark").match(text, it.end)
    if on and (verb or re.search(r"(?i:bench|eval)|[A-Z]{4}", on["benchmark"])):
        return Measure(verb.start() if verb else it.start, on.end(), it.value, it.unit, on["benchmark"], is_score=True)
    if verb and (on := _pattern("opening benchmark").match(text) or _ending("any benchmark", text, it.start)):
        return Measure(verb.start(), it.end, it.value, it.unit, on["benchmark"], is_score=True)
    if text.endswith(("(", "(scoring "), 0, it.start) and re.search(r"(?i)bench|eval", text):
        old = _pattern("down from").match(text, it.end)
        if (on := re.search(_PATTERNS["bracketed"], text[: it.start])) and (old or text.startswith(")", it.end)):
            return Measure(it.start, it.end, it.value, it.unit, on["benchmark"], old["before"] if old else "", True)
    end, metric = _phrase_after(text, it.end)
    scores = "accuracy|rate|recall|precision|mfu|wer|utilization|efficiency|score" if verb else "accuracy|win rate"
    if re.search(rf"(?i)\b(?:{scores})$", metric) and not re.match(" (?:trade|loss|gap|penalty|cost)", text[end:]):
        return Measure(verb.start() if verb else it.start, end, it.value, it.unit, metric)
    return _stated(text, it) if verb or _ending("achieved", text, it.start) else None


def _absolute(text: str, it: Quantity) -> Measure | None:
    """As in "sustains 950 tok/s" and "trains in 45 minutes". A bare amount is as likely a specification."""
    end, (tail_end, tail) = _rate_end(text, it.end), _phrase_after(text, it.end)
    old = _pattern("down from").match(text, end)
    before = old["before"].rstrip(" .,") if old else ""
    if not any({it.unit, each.unit} <= kind for each in find_quantities(before) for kind in (TIMES, SIZES, RATES)):
        old, before = None, ""
    if it.unit in RATES and it.unit != "fps":
        # Makers list the peak bandwidth and arithmetic of a chip, and a load test is run "at 4 QPS".
        is_observed = re.search(r"(?i)\b(?:achiev|reach|sustain|measur|attain|getting)|~$", text[: it.start + 1])
        stated = _stated(text, it)
        is_load = it.unit in ("QPS", "req/s") and text.endswith(("at ", "At "), 0, it.start)
        if not is_load and (is_observed or it.unit == "tokens/s" or (it.unit in ("TPS", "QPS", "req/s") and stated)):
            metric = tail if is_metric(tail) else stated.metric if stated else ""
            return Measure(it.start, end, it.value, it.unit, metric, before)
        return None
    if saved := _ending("saved", text, it.start):
        return Measure(saved.start(), end, it.value, it.unit)
    if old and it.unit in TIMES | SIZES and re.search(r"(?i)\b(?:down from|instead of) ", old[0]):
        return Measure(it.start, end + len(old[0].rstrip(" .,")), it.value, it.unit, "", before)
    if it.unit in TIMES:
        if re.search(r"(?i)\b(?:latency|ttft|tpot|itl)$", tail):
            return Measure(it.start, tail_end, it.value, it.unit, tail, before)
        if (verb := _ending("finished", text, it.start)) and (before or it.unit in ("µs", "ms", "s", "min")):
            return Measure(verb.start(), end, it.value, it.unit, "", before)
        return _stated(text, it)
    if it.unit in SIZES and text.startswith(("only", "just"), it.start) and _ending("uses only", text, it.start):
        end, metric = _phrase_after(text, it.end + 3 * text.startswith(" of ", it.end))
        return Measure(it.start, end, it.value, it.unit, metric, before) if is_metric(metric) else None
    return None


def _stated(text: str, it: Quantity) -> Measure | None:
    """As in "a median latency of 40 ms"."""
    if not (found := _ending("metric of", text, it.start)):
        return None
    start, metric = _phrase_before(text, found.start() + len(found[0].rsplit(" ", 2)[0]) + 1)
    return Measure(start, _rate_end(text, it.end), it.value, it.unit, metric)


def _measured(text: str, verb: re.Match[str]) -> tuple[int, str]:
    """Where the figure starts, and what changed: the verb's object, or else its subject."""
    changed = re.sub(r"(?i)^(?:the|our|its|their|an?) ", "", verb["object"].strip())
    if changed and not changed.endswith("ly") and changed.lower() not in FUNCTION_WORDS:
        return verb.start(), re.split(r" (?:compared|as|over|versus|vs|relative|down|on|with|when|while) ", changed)[0]
    auxiliary = re.search(r"(?: (?:is|are|was|were|has|have|been|also|now|\w+ly))* $", text[: verb.start()])
    return _phrase_before(text, auxiliary.start() + 1 if auxiliary else 0)


def _phrase_before(text: str, end: int) -> tuple[int, str]:
    """The noun phrase that ends there, and its start."""
    start = end
    for word in reversed(text[:end].split(" ")[-6:-1]):
        if not re.fullmatch(_WORD, word) or word.lower() in _PHRASE_ENDS - METRICS:
            break
        start -= len(word) + 1
    return start, text[start:end].strip()


def _phrase_after(text: str, start: int) -> tuple[int, str]:
    """The noun phrase that follows, as far as its last metric, and its end."""
    end, metric_end = start, 0
    for word in re.split(r"[,;:()—–!”\"*]|\.(?!\w)", text[start : start + _REACH])[0].split(" ")[1:6]:
        if not word[:1].isalpha() or word.lower() in _PHRASE_ENDS - METRICS:
            break
        end += len(word) + 1
        metric_end = end if is_metric(word) else metric_end
    end = metric_end or end
    if goal := _pattern("time to").match(text, end):
        end = goal.end()
    return end, text[start:end].strip()


def _rate_end(text: str, end: int) -> int:
    rate = _pattern("rate").match(text, end)
    return rate.end() if rate else end


def is_metric(phrase: str) -> bool:
    return not METRICS.isdisjoint(plain_words(phrase))
