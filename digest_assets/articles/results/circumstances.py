"""Reads what a result was compared with, what it ran on, and where its sentence names what achieved it."""

import re
from collections.abc import Sequence

from digest_assets.articles.results.measures import METRICS, Measure, is_metric
from digest_assets.articles.results.quantities import UNITS
from digest_assets.text.words import AUXILIARIES, is_ordinary, plain_words, word_set

_RIVAL_WORDS = 11
_RIVAL_END = (
    r"(?=[,;:()—–!]|\.(?!\w)| - |$| and [a-z~\d]|(?<!ed) by "
    r"| (?:on|in|at|for|with|when|while|across|using|under|thanks|due|because|but|which"
    r"|that|as|through|from|despite|without|is|was|are|if|during|after|according)\b)"
)
_VERSUS = r"(?<!more )(?<!less )(?<!rather )than|versus|vs\.?|against|compared (?:to|with)|relative to"
_RIVAL = re.compile(
    rf"\b(?:{_VERSUS}|over(?! [~$]?\d)|(?:outperform|beat|surpass)(?:s|es|ed|ing)?) (?:that of |with |on |using )?"
    rf"(?P<rival>[^,;:()—–]+?){_RIVAL_END}",
    re.IGNORECASE,
)
_RIVAL_SCORE = re.compile(
    r",? (?:compared (?:to|with)|vs\.?|versus) (?P<score>[\d.]+%) for (?P<rival>[A-Z][^,;:()]{1,40}?)" + _RIVAL_END
)
_WHOSE = re.compile(rf" of (?P<rival>[^,;:()—–]+?){_RIVAL_END}")
_NO_RIVAL = re.compile(
    r"(?i)[~$]?\d[\d.,]*(?: ?[%x×]| |$)|(?:time|before|ever|that|it|half)\b"
    r"|the (?:past|last|course|next|years|baseline$)|an? (?:year|month)"
)
_CHIP = (
    r"(?:(?:NVIDIA|Nvidia|AMD|Intel|Apple|Google|AWS|GeForce|Instinct™?) )*"
    r"(?:(?:[AHB][1238]00|G[BH][23]00|H20|V100|A10G?|L40S?|L4|T4|MI\d{3}[AX]?|Blackwell(?: Ultra)?|Hopper|Vera Rubin"
    r"|RTX(?: PRO)?(?: \d{4}(?: Ti| PRO)?)?"
    r"|TPU ?v\d\w?|Trainium\d?|Inferentia\d?|Graviton\d?|Gaudi ?\d?|Xeon|EPYC|DGX Spark"
    r"|M[1-5] (?:Pro|Max|Ultra)|Jetson(?: [A-Z]\w+)*|Raspberry Pi(?: \d)?)(?: NVL\d+)?)s?\b(?: [GC]PUs?)?"
)
_HARDWARE = re.compile(rf"(?<![\w.-])(?:\d+ ?[x×] ?|\d{{1,3}} )?{_CHIP}")
# The setting of a result, and not its cause.
_SETTING = re.compile(
    r"(?i)\b(?:on|in|for|across|against|unlike|like|instead of|match\w*|replac\w+|(?:migrat|mov|switch)\w+ from)\b"
    r"(?: (?:the|an?|case|of)\b)*(?: (?!(?:with|using|by)\b)[\w.‑™-]*\w){1,3}|\b(?:such as|including) [^;]*"
    r"|[\w‑-]*(?:bench|eval)\b"
)
_LIST_OF_RIVALS = re.compile(r"\b(?:out-?perform|beat|surpass)(?:s|es|ed|ing)? .*")
_MEANS = re.compile(r"(?i)\b(?:with|using) ([^,;:()]+)")
_REMARK = re.compile(r"(?i)^(?:(?:significant|state-of-the-art|higher|lower|better|best|new) )+| (?:for|like) .*")
_OF_SPEED = re.compile(r"(?i)time|speed|latency|throughput|performance|ttft|tpot")
_NO_NAMES = METRICS | UNITS.keys() | word_set("ai gpu gpus cpus llm llms api apis avg fp8 fp16 bf16 pr io ci tl dr")


def baseline_of(sentence: str, measure: Measure, measures: Sequence[Measure]) -> str:
    """The earlier value, or the rival that is named in the figure, just after it, or at the sentence's start."""
    if measure.before:
        return measure.before
    if (score := _RIVAL_SCORE.match(sentence, measure.end)) and measure.unit == "%":
        return f"{score['rival']} ({score['score']})"
    if measure.unit == "x" and " the " in sentence[measure.start : measure.end]:  # "twice the speed of X"
        found = _WHOSE.match(sentence, measure.end)
        if found and len(found["rival"].split()) <= _RIVAL_WORDS:
            return found["rival"]
    is_relative = measure.unit == "x" or not re.match(r"(?i)scor|achiev|reach", sentence[measure.start :])
    for found in _RIVAL.finditer(sentence) if is_relative and measure.unit in ("x", "%") else ():
        if _NO_RIVAL.match(found["rival"]) or len(found["rival"].split()) > _RIVAL_WORDS:
            continue
        gap = re.sub(r" \([^()]*\)", "", sentence[measure.end : found.start()])
        # "2x the speed and 30% less memory than X" compares both with X.
        others = [each for each in measures if measure.end <= each.start < found.start()]
        if found.start() < measure.end:
            is_its = found.start() >= measure.start or (found.start() == 0 and not found[0].startswith("Over"))
        elif found[0].lower().startswith(("than", "over")):
            is_paired = len(others) == 1 and sentence[measure.end : others[0].start] == " and "
            is_its = len(gap.split()) <= 3 + 6 * is_paired and not re.search("[,;()]" + "| and " * (not is_paired), gap)
        else:
            is_its = len(gap.split()) <= 7 + 5 * len(others) and not re.search(r"[;()]|, (?!and |$)|while|than", gap)
        if is_its:
            # "Open models" is not what "open models in its class" says.
            is_cut = found["rival"].islower() and sentence.startswith((" in ", " from ", " that "), found.end())
            return "" if is_cut else found["rival"].strip()
    return ""


def metric_of(sentence: str, measure: Measure) -> str:
    """A benchmark or a quantity. In "3x faster queries", the queries are the workload."""
    metric = _REMARK.sub("", measure.metric)
    if measure.is_score:
        return "" if is_ordinary(metric.lower()) else metric
    is_workload = "faster" in sentence[measure.start : measure.end].lower() and not _OF_SPEED.search(metric)
    return metric if is_metric(metric) and not is_workload else ""


def hardware_of(sentence: str) -> str:
    """The one chip that the sentence names outside its baseline. Of several, nothing says which gave the figure."""
    chips = _HARDWARE.findall(re.sub(r"; ?\([^()]*\)", ";", _without_rivals(sentence)))
    return chips[0] if len(chips) == 1 else ""


def credited_words(sentence: str, measure: Measure, measures: Sequence[Measure], is_title: bool) -> str:
    """The words up to the number, and any means named after it, without baselines and settings."""
    after = _without_rivals(sentence[measure.end :])
    means = after if is_title else " ".join(_MEANS.findall(after)[:1])
    # What follows the number was measured, and so was a benchmark: "2x RDMA bandwidth", "49% on LedgerSWE".
    digit = re.compile(r"(?<![\w.‑-])\d[\d.,]* ?[%x×X]|$").search(sentence, measure.start, measure.end)
    before = sentence[: digit.start() if digit else measure.end]
    # "A scores 5%, and B reaches 6%"
    earlier = max((each.end for each in measures if each.end <= measure.start), default=0)
    if earlier and re.match(r",? (?:and|while|but) (?:the )?[A-Z]", before[earlier:]):
        before = before[earlier:]
    for each in measures:
        before = before.replace(sentence[each.start : each.end], ";") if each.end <= measure.start else before
    if measure.metric and METRICS.isdisjoint(measure.metric.lower().split()):
        before = before.replace(measure.metric, ";")
    return subject_words(f"{_LIST_OF_RIVALS.sub(';', before)}; {means}")


def subject_words(sentence: str) -> str:
    """Where a title or a sentence names what the text goes on about."""
    return _SETTING.sub(";", _without_rivals(sentence))


class Names(set[str]):
    """The words of a line or two that pass `is_name`."""

    def within(self, text: str) -> list[str]:
        """In order, where the text is made of pieces of those lines."""
        return sorted(filter(text.__contains__, self), key=lambda name: (text.find(name), -len(name)))


def is_name(word: str) -> bool:
    """Whether it is spelt as names are, and is no unit or metric."""
    if len(word) < 2 or not word[0].isalpha() or (word.islower() and word.replace("-", "").isalpha()):
        return False
    is_plain = word[1:].islower() and all(is_ordinary(part) or part in AUXILIARIES for part in plain_words(word))
    return not is_plain and word.lower() not in _NO_NAMES


def _without_rivals(text: str) -> str:
    return _RIVAL.sub(lambda found: found[0] if _NO_RIVAL.match(found["rival"]) else ";", text)
