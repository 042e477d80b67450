"""Summaries with no model: the thesis, the measured result, then the sentences that cover most of what is left."""

import re
from itertools import chain
from math import fsum, inf

from digest_assets.articles.summaries.candidates import TEASER_BLOCKS, Article, Candidate, open_article
from digest_assets.articles.summaries.fitness import Fitness, is_boilerplate, is_credit
from digest_assets.articles.summaries.results import KeyFigure
from digest_assets.articles.summaries.scoring import as_thesis, load_weights, score
from digest_assets.records import Block, Document, Summary, SummaryMethod
from digest_assets.text.reading import Reading
from digest_assets.text.sentences import count_words, first_words, is_unbalanced, is_unspaced, is_whole
from digest_assets.text.words import FUNCTION_WORDS

SUMMARY_LEAST = 90
SUMMARY_MOST = 150
OVERVIEW_MOST = 45
KEY_FIGURES_MOST = 3

_NOTHING = Summary("", "", "none")
_OVERVIEW_LEAST = 18
_SHORT_SENTENCES = 14
_COVERAGE, _FLOW = 2.0, 0.15  # what new terms, and carrying on from a chosen sentence, add to a sentence's worth
_THIN = 60  # words, under which any sentence that carries on will do
_REPEATED_SHARE = 0.55
# The worth that a sentence needs rises as the summary fills: from this, by a step for each word.
_WORTH_LEAST, _WORTH_STEP = -0.15, 0.002
_RESULT_WORTH = -0.2
_ALONE_LEAST = 0.62
_CUT = re.compile(r"(?: ?\[?(?:…|\.\.\.)\]?(?: ?(?:Read|Continue) .*)?|:)$")


def summarize(document: Document) -> Summary:
    return summary_and_figures(document)[0]


def summary_and_figures(document: Document) -> tuple[Summary, list[KeyFigure]]:
    """The summary, and the key figures with the best first."""
    description, rarity = document.description, load_weights().rarity
    summary, figures = _extract(open_article(document, rarity))
    is_short = len(summary.summary) < len(description) and count_words(summary.summary) < SUMMARY_LEAST
    if is_short and document.body and description != document.body[0].text:
        described, stated = _extract(Article(document.title, Reading([Block("paragraph", description)]), rarity))
        if len(described.summary) > len(summary.summary):
            return described._replace(method="publisher"), figures or stated
    return summary, figures


def _extract(article: Article) -> tuple[Summary, list[KeyFigure]]:
    reading = article.reading
    is_teaser = sum(block.kind != "boilerplate" for block in reading.blocks) <= TEASER_BLOCKS
    is_brief = len(reading.sentences) <= _SHORT_SENTENCES
    is_long = not is_brief or count_words(" ".join(reading.sentences)) > (SUMMARY_MOST if is_teaser else SUMMARY_LEAST)
    if thesis := _thesis(article) if is_long else None:
        candidates = article.shortlist(thesis)
        score(article, [thesis, *candidates], thesis)
        stated = _stated(article, [thesis, *candidates])
        chosen = _choose(article, thesis, candidates, stated[0] if stated else [])
    else:
        chosen = _all_that_fits(article)
        stated = _stated(article, chosen)
    if not chosen:
        text = _fragment(article)
        return (Summary(text, _shortened(text), "publisher") if text else _NOTHING), []
    method: SummaryMethod = "publisher" if is_teaser and is_brief else "extracted"
    return Summary(_join(chosen), _overview(thesis or chosen[0], chosen), method), _figures(stated)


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

    runs = (_with_antecedent(article, each) for each in candidates if each.result and each.worth > _RESULT_WORTH)
    return sorted(filter(None, runs), key=rank, reverse=True)


def _figures(stated: list[list[Candidate]]) -> list[KeyFigure]:
    distinct: dict[tuple[float, str], KeyFigure] = {}
    for run in stated:
        if figure := run[0].result:
            distinct.setdefault((figure.value, figure.unit), figure._replace(sentence=_join(run[::-1])))
    return list(distinct.values())[:KEY_FIGURES_MOST]


def _thesis(article: Article) -> Candidate | None:
    ranked = sorted(article.theses(), key=lambda each: -as_thesis(article, each))
    return next((it for it in chain(ranked, map(article.candidate, article.long)) if _can_open(article, it)), None)


def _choose(article: Article, thesis: Candidate, others: list[Candidate], result: list[Candidate]) -> list[Candidate]:
    """The thesis and the result, then whatever has the most worth and new terms and is explained by those chosen."""
    chosen = [thesis, *(each for each in result if not _repeats(result[0], [thesis]) and each.at != thesis.at)]
    chosen = chosen if _size(chosen) <= SUMMARY_MOST else [thesis]
    places = article.reading.places
    uncovered = article.weights | {term: 0.0 for each in chosen for term in each.terms}
    others = sorted((each for each in others if each.at > thesis.at), key=lambda each: -each.worth)
    novelty = dict.fromkeys(others, inf)  # at most this: a sentence only loses by what is chosen
    while True:
        size, best, most = _size(chosen), None, -inf
        least = _WORTH_LEAST + _WORTH_STEP * size
        sequels = {each.at + 1 for each in chosen} - {article.start}
        others = [each for each in others if size + each.size <= SUMMARY_MOST]
        for each in others:
            follows = each.at in sequels and places[each.at] - places[each.at - 1] <= 1  # no code between them
            is_wanted = (follows or each.alone >= _ALONE_LEAST) and (each.worth >= least or (follows and size < _THIN))
            base = each.worth + _FLOW * follows
            if is_wanted and base + novelty[each] > most:
                novelty[each] = _COVERAGE * fsum(filter(None, map(uncovered.get, each.terms))) * 15 / (each.size + 15)
                if base + novelty[each] > most and _is_clear(each, follows) and not _repeats(each, chosen):
                    best, most = each, base + novelty[each]
        if not best:
            return sorted(chosen, key=lambda each: each.at)
        chosen.append(best)
        others.remove(best)
        uncovered |= dict.fromkeys(best.terms, 0.0)


def _is_clear(candidate: Candidate, follows: bool = False) -> bool:
    if candidate.fitness is Fitness.UNFIT or candidate.text.endswith(("?", "？")):
        return False
    return candidate.fitness is Fitness.STANDS_ALONE or follows


def _repeats(candidate: Candidate, chosen: list[Candidate]) -> bool:
    terms = candidate.terms - FUNCTION_WORDS
    return any(len(terms & other.terms) >= _REPEATED_SHARE * len(terms) for other in chosen)


def _can_open(article: Article, candidate: Candidate) -> bool:
    """An article's first sentence can lean on nothing but the title, which is shown with it."""
    if candidate.text.endswith(("?", "？")) and len(article.usable) > _SHORT_SENTENCES:
        return False
    if candidate.at in (article.usable[0], article.start):
        return candidate.fitness is not Fitness.UNFIT
    return candidate.fitness is Fitness.STANDS_ALONE and "also" not in candidate.words[:5]


def _with_antecedent(article: Article, candidate: Candidate) -> list[Candidate]:
    """The sentence, and the one before it where it needs that; nothing if it needs more."""
    if _is_clear(candidate):
        return [candidate]
    places = article.reading.places
    if _is_clear(candidate, follows=True) and candidate.at and places[candidate.at - 1] == places[candidate.at]:
        previous = article.candidate(candidate.at - 1)
        if previous.fitness in (Fitness.STANDS_ALONE, Fitness.GLANCES_BACK):
            return [candidate, previous]
    return []


def _overview(thesis: Candidate, summary: list[Candidate]) -> str:
    """The thesis, with the result where both fit, or with the next sentence where it is short."""
    chosen, sequel = [thesis], [each for each in summary if each.at > thesis.at][:1]
    results = (each for each in summary if each.result and _is_clear(each, each.at == thesis.at + 1))
    for each in sorted(results, key=lambda each: -each.worth) + sequel:
        is_wanted = each not in chosen and (each.result or _size(chosen) < _OVERVIEW_LEAST)
        if is_wanted and _size([*chosen, each]) <= OVERVIEW_MOST:
            chosen.append(each)
    return _shortened(_join(sorted(chosen, key=lambda each: each.at)))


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
