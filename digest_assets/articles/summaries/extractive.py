"""Summaries with no model: an opener, the measured result, then the sentences that cover most of what is left."""

import re
from heapq import heappop, heappush
from math import fsum, inf

from digest_assets.articles.summaries.candidates import Article, Candidate
from digest_assets.articles.summaries.fitness import Fitness, is_boilerplate, is_credit
from digest_assets.articles.summaries.results import KeyFigure
from digest_assets.articles.summaries.scoring import load_weights, score
from digest_assets.records import Block, Document, Summary, SummaryMethod
from digest_assets.text.reading import Reading, read
from digest_assets.text.sentences import count_words, first_words, is_unbalanced, is_unspaced, is_whole

# Raise it when a change alters summaries, key figures or explainers, so that stored ones are made again.
RULES_VERSION = 4

SUMMARY_LEAST = 90
SUMMARY_MOST = 150
OVERVIEW_MOST = 45
KEY_FIGURES_MOST = 3

_NOTHING = Summary("", "", "none")
_OVERVIEW_LEAST = 18
_TEASER_BLOCKS = 2
_OPENER_WITHIN = 11
_SHORT_SENTENCES = 14
_COVERAGE = 1.4
_REPEATED_SHARE = 0.7
# The worth that a sentence needs rises as the summary fills: from this, by a step for each word.
_WORTH_LEAST, _WORTH_STEP = -0.36, 0.003
_RESULT_WORTH = -0.6
_CUT = re.compile(r"(?: ?\[?(?:…|\.\.\.)\]?(?: ?(?:Read|Continue) .*)?|:)$")


def summarize(document: Document) -> Summary:
    return summary_and_figures(document)[0]


def summary_and_figures(document: Document) -> tuple[Summary, list[KeyFigure]]:
    """The summary, and the key figures with the best first."""
    title, description = document.title, document.description
    summary, figures = _extract(title, read(document))
    is_short = len(summary.summary) < len(description) and count_words(summary.summary) < SUMMARY_LEAST
    if is_short and document.body and description != document.body[0].text:
        described, stated = _extract(title, Reading([Block("paragraph", description)]))
        if len(described.summary) > len(summary.summary):
            return described._replace(method="publisher"), figures or stated
    return summary, figures


def _extract(title: str, reading: Reading) -> tuple[Summary, list[KeyFigure]]:
    article = Article(title, reading, load_weights().rarity)
    is_teaser = sum(block.kind != "boilerplate" for block in reading.blocks) <= _TEASER_BLOCKS
    is_brief = len(reading.sentences) <= _SHORT_SENTENCES
    chosen: list[Candidate] = []
    if not is_brief or count_words(" ".join(reading.sentences)) > (SUMMARY_MOST if is_teaser else SUMMARY_LEAST):
        candidates = article.shortlist()
        score(article, candidates, _OPENER_WITHIN)
        stated = _stated(article, candidates)
        chosen = _choose(article, candidates, stated[0][0] if stated else None)
    if not chosen:
        chosen = _all_that_fits(article)
        stated = _stated(article, chosen)
    if not chosen:
        text = _fragment(article)
        return (Summary(text, _shortened(text), "publisher") if text else _NOTHING), []
    method: SummaryMethod = "publisher" if is_teaser and is_brief else "extracted"
    return Summary(_join(chosen), _overview(chosen), method), _figures(stated)


def _all_that_fits(article: Article) -> list[Candidate]:
    """A short text's sentences, less its furniture and a cut ending."""
    kept: list[Candidate] = []
    for each in map(article.candidate, article.usable[:_SHORT_SENTENCES]):
        # A teaser that was cut at "Widget2." of "Widget2.5".
        is_cut = each.text[-2:-1].isdigit() and each.text.rpartition(" ")[2] in article.title.rstrip(".")
        if is_cut or each.words == article.title_words or any(each.text == k.text for k in kept):
            continue
        follows = kept[-1].at == each.at - 1 if kept else _can_open(article, each)
        is_fit = each.fitness is not Fitness.UNFIT if follows else each.fitness is Fitness.STANDS_ALONE
        if is_fit and _size([*kept, each]) <= SUMMARY_MOST:
            kept.append(each)
    return kept


def _fragment(article: Article) -> str:
    """The best line of a text that has no fit sentence. Where it was cut, its last word may be half a word."""
    lines = map(article.candidate, range(min(len(article.reading.sentences), _SHORT_SENTENCES)))
    for each in sorted(lines, key=lambda each: (is_boilerplate(each.text, each.words), -min(each.size, 12))):
        text = _CUT.sub("", each.text)
        if text != each.text and not is_whole(text):
            is_word_whole = is_unspaced(text) or each.text[len(text)] in " :" or text.endswith(",")
            text = (text if is_word_whole else text.rpartition(" ")[0]).rstrip(" ,;:–—-") + "…"
        least = 10 if is_boilerplate(each.text, each.words) else 3
        if each.size >= least and each.words != article.title_words and not is_credit(text):
            return _shortened(text, SUMMARY_LEAST)
    return ""


def _stated(article: Article, candidates: list[Candidate]) -> list[list[Candidate]]:
    """The sentences with a result, best first, each followed by any that it leans on."""

    def rank(run: list[Candidate]) -> float:
        is_headline = run[0].result is not None and f"{run[0].result.value:g}" in article.title
        return run[0].worth + 0.5 * is_headline - 0.2 * len(run)

    runs = (_with_antecedent(article, each, []) for each in candidates if each.result and each.worth > _RESULT_WORTH)
    return sorted(filter(None, runs), key=rank, reverse=True)


def _figures(stated: list[list[Candidate]]) -> list[KeyFigure]:
    distinct: dict[tuple[float, str], KeyFigure] = {}
    for run in stated:
        if figure := run[0].result:
            distinct.setdefault((figure.value, figure.unit), figure._replace(sentence=_join(run[::-1])))
    return list(distinct.values())[:KEY_FIGURES_MOST]


def _choose(article: Article, candidates: list[Candidate], wanted: Candidate | None) -> list[Candidate]:
    openers = sorted(candidates[:_OPENER_WITHIN], key=lambda each: -each.as_opener)
    opener = next((each for each in openers + candidates[_OPENER_WITHIN:] if _can_open(article, each)), None)
    if not opener:
        return []
    chosen, size = [opener], opener.size
    uncovered = article.weights | dict.fromkeys(opener.terms, 0.0)

    def loss(each: Candidate) -> float:
        novelty = fsum(filter(None, map(uncovered.get, each.terms))) * 15 / (each.size + 15)
        return -inf if each is wanted else -each.worth - _COVERAGE * novelty

    offered = (each for each in candidates if each is wanted or (each.at > opener.at and each.worth > _WORTH_LEAST))
    queue = sorted((loss(each), each.at, each) for each in offered)
    while queue:
        _, at, best = heappop(queue)
        if size + best.size > SUMMARY_MOST or (best is not wanted and best.worth < _WORTH_LEAST + _WORTH_STEP * size):
            continue
        # A sentence only loses by what is chosen, so one that still leads when looked at again is the best.
        now = (loss(best), at, best)
        if queue and now > queue[0]:
            heappush(queue, now)
        elif not any(len(best.terms & other.terms) >= _REPEATED_SHARE * len(best.terms) for other in chosen):
            run = _with_antecedent(article, best, chosen)
            if size + _size(run) <= SUMMARY_MOST:
                chosen += run
                size += _size(run)
                for each in run:
                    uncovered |= dict.fromkeys(each.terms, 0.0)
    return sorted(chosen, key=lambda each: each.at)


def _can_open(article: Article, candidate: Candidate) -> bool:
    """An article's first sentence can lean on nothing but the title, which is shown with it."""
    if candidate.text.endswith(("?", "？")) and len(article.usable) > _SHORT_SENTENCES:
        return False
    if candidate.at == article.usable[0]:
        return candidate.fitness is not Fitness.UNFIT
    return candidate.fitness is Fitness.STANDS_ALONE and "also" not in candidate.words[:5]


def _with_antecedent(article: Article, candidate: Candidate, chosen: list[Candidate]) -> list[Candidate]:
    """What must be added for the sentence to make sense; nothing if that is too much."""
    if candidate.fitness is Fitness.UNFIT or candidate.text.endswith(("?", "？")):
        return []
    if candidate.fitness is Fitness.STANDS_ALONE or any(each.at == candidate.at - 1 for each in chosen):
        return [candidate]
    places = article.reading.places
    if candidate.result and candidate.at and places[candidate.at - 1] == places[candidate.at]:
        previous = article.candidate(candidate.at - 1)
        if previous.fitness in (Fitness.STANDS_ALONE, Fitness.GLANCES_BACK):
            return [candidate, previous]
    return []


def _overview(summary: list[Candidate]) -> str:
    """The first sentence, with the result where both fit, or with the next best where it is short."""
    chosen = summary[:1]
    for each in sorted(summary[1:], key=lambda each: (not each.result, -each.worth)):
        is_wanted = each.result or _size(chosen) < _OVERVIEW_LEAST
        if is_wanted and _size([*chosen, each]) <= OVERVIEW_MOST and _fits_after(each, chosen[-1]):
            chosen.append(each)
    return _shortened(_join(sorted(chosen, key=lambda each: each.at)))


def _fits_after(candidate: Candidate, previous: Candidate) -> bool:
    return candidate.at == previous.at + 1 or candidate.fitness is Fitness.STANDS_ALONE


def _shortened(text: str, limit: int = OVERVIEW_MOST) -> str:
    if count_words(text) <= limit:
        return text
    opening = first_words(text, limit)
    clauses = (opening[: found.start()] for found in re.finditer("[,;:、] ?| [—–] ", opening))
    fit = [clause for clause in clauses if len(clause) * 2 > len(opening) and not is_unbalanced(clause)]
    return f"{fit[-1] if fit else opening}…"


def _size(candidates: list[Candidate]) -> int:
    return sum(each.size for each in candidates)


def _join(candidates: list[Candidate]) -> str:
    return "".join(each.text + " " * (not each.text.endswith(("。", "！", "？"))) for each in candidates).rstrip()
