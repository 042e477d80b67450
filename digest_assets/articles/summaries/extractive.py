"""Summaries with no model: the sentence that states the subject, its neighbours, the result and the conclusion.

A sentence is taken only with those that it leans on, so a summary is a few runs of adjacent sentences.
"""

import re
from itertools import islice

from digest_assets.articles.summaries.fitness import Fitness, is_boilerplate, is_credit, is_setback
from digest_assets.articles.summaries.places import OF_THE_POST, UNCUT_CHARACTERS, Article, Sentence, terms_of
from digest_assets.articles.summaries.scoring import Scores, score
from digest_assets.records import Document, Summary
from digest_assets.text.sentences import count_words, first_words, is_unbalanced, is_unspaced, is_whole

OVERVIEW_MOST = 45

_OVERVIEW_LEAST = 12
_SENTENCES_MOST, _WORDS_MOST, _RUN_MOST = 4, 110, 3
_REPEATED_SHARE = 0.5
# The worth that a further sentence needs, by how many there are, and what adds to its worth.
_WORTH_LEAST = (0.0, -0.2, 0.1, 0.2)
_SAME_PARAGRAPH, _NEXT_PARAGRAPH = 0.35, 0.1
_SURE = 4.0  # the thesis score that a sentence needs to be lifted from its place
_RESULT_WORTH = -0.2
_DESCRIPTION_CHARACTERS = 350  # a longer text is an opening that the feed cut off
_CUT = re.compile(r"(?: ?\[?(?:…|\.\.\.)\]?(?: ?(?:Read|Continue) .*)?|:)$")

Run = list[Sentence]


def summarize(document: Document) -> Summary:
    article = Article(document)
    summary = _as_described(article) or _extracted(article, _results(article))
    if not summary and document.body and document.description:
        return summarize(Document(document.title, document.description, ()))
    return summary or _fragment(article)


def _as_described(article: Article) -> Summary | None:
    """A text that is one short, complete paragraph is the publisher's own description."""
    blocks = [block for block in article.blocks if block.kind != "boilerplate"]
    if len(blocks) != 1 or len(blocks[0].text) > _DESCRIPTION_CHARACTERS:
        return None
    found = list(article.within(article.prose))
    kept = [each for each in found if not _is_furniture(article, each)]
    if not kept or len(kept) > _SENTENCES_MOST or _is_cut(article, found[-1]):
        return None
    return Summary(_join(kept), _shortened(_join(kept if _size(kept) <= OVERVIEW_MOST else kept[:1])), "publisher")


def _is_furniture(article: Article, sentence: Sentence) -> bool:
    is_call = sentence.size < 16 and is_boilerplate(sentence.text, sentence.words)
    return is_call or is_credit(sentence.text) or sentence.size < 3 or sentence.words == article.title_words


def _is_cut(article: Article, last: Sentence) -> bool:
    text = last.text
    if text[-2:-1].isdigit() and text.rpartition(" ")[2] in article.title.rstrip("."):
        return True  # at the "Widget2." of "Widget2.5"
    return bool(_CUT.search(text)) or (not is_whole(text) and len(article.prose[last.block]) > UNCUT_CHARACTERS)


def _extracted(article: Article, results: list[Run]) -> Summary | None:
    places = dict.fromkeys(article.standfirst + article.opening + article.announcements + article.summing_up)
    scores = {each: score(article, each) for each in places}
    if not (thesis := _thesis(article, scores)):
        return None
    subject = article.title_terms | thesis[-1].terms
    chosen = next((_with(thesis, run) for run in results if _is_headline(article, subject, run)), None) or thesis
    starts = [each for each in places if _is_start(article, subject, each, scores[each])]
    while grown := _grown(article, thesis, chosen, starts, scores):
        chosen = grown
    # A thesis that is countered would mislead without its sequel, even if that is an obstacle.
    kept = [*thesis, article.beside(thesis[-1], 1)] if article.is_countered(thesis[-1]) else thesis
    while chosen[-1] not in kept and not _can_end(article, thesis, chosen[-1]):
        chosen = chosen[:-1]
    return Summary(_join(chosen), _overview(article, thesis, chosen), "extracted")


def _thesis(article: Article, scores: dict[Sentence, Scores]) -> Run:
    """The run that ends in the post's subject. Where that is in doubt, the post's first sentences are safer."""
    firsts = (each for each in article.opening if each.size > 7 and (not each.nth or each is article.opening[0]))
    lead = next(filter(None, (_run_to(article, each, article.title_terms, 1) for each in firsts)), [])
    while 0 < len(lead) < _RUN_MOST and (after := article.beside(lead[-1], 1)) and _is_fit(article, after):
        lead.append(after)
    # Nothing follows on from a standfirst, so it has to be clearly better.
    for each in sorted(scores, key=lambda each: (each in article.standfirst) - scores[each].thesis):
        is_named = each.terms & article.title_terms or OF_THE_POST.search(each.text) or each in article.standfirst
        is_early = not each.nth and each in article.opening
        doubt = (each.nth > 0 and each not in article.announcements) - is_early
        is_sure = (is_named or is_early) and scores[each].thesis >= _SURE + doubt
        if is_sure and (run := _run_to(article, each, article.title_terms)):
            return run
        if each in lead and _size(run := lead[: lead.index(each) + 1]) <= _WORDS_MOST:
            return run
    return []


def _is_start(article: Article, subject: set[str], sentence: Sentence, scores: Scores) -> bool:
    """Whether a reader can be taken there from anywhere: it opens the text, or it restates or defines the subject."""
    if sentence in article.standfirst[:1] + article.opening[:1]:
        return bool(sentence.terms & subject)
    if sentence in article.announcements and sentence in article.opening:
        return scores.thesis >= _SURE - 1
    if sentence in article.announcements or sentence in article.summing_up:
        is_on_subject = OF_THE_POST.search(sentence.text) or len(sentence.terms & article.title_terms) > 1
        return bool(is_on_subject) and scores.thesis >= _SURE
    name, verb, _ = sentence.text[:40].partition(" is a")
    return bool(verb) and name.removeprefix("The ") in article.title


def _is_headline(article: Article, subject: set[str], run: Run) -> bool:
    """Whether it ends in a result of the post's own work, and not in some figure on the way."""
    if article.is_stressed(last := run[-1]):
        return True
    if is_setback(last.words) or article.is_countered(last) or article.blocks[last.block].kind != "paragraph":
        return False
    return any(terms_of(filter(str.isalpha, each.words)) & subject or {"we", "our"} & {*each.words} for each in run)


def _run_to(article: Article, sentence: Sentence | None, known: set[str], most: int = _RUN_MOST) -> Run:
    """The sentence after those that it leans on; nothing if they are too many, or not fit to show."""
    if not sentence or not most or not _is_fit(article, sentence):
        return []
    before = article.beside(sentence, -1)
    # The first sentence can lean on nothing but the title, which is shown with it.
    is_first = not sentence.nth and sentence.block == next(iter(article.prose))
    # "The queue" needs the sentence that brought the queue in, unless the reader knows of it.
    definite = terms_of(" ".join(re.findall(r"\bthe (\w+(?: \w+)?)", sentence.text.lower())).split())
    is_introduced = sentence in article.opening[:1] or not (before and definite & before.terms - known)
    if is_first or (sentence.fitness is Fitness.STANDS_ALONE and is_introduced):
        return [sentence]
    run = _run_to(article, before, known, most - 1)
    return [*run, sentence] if run and _size([*run, sentence]) <= _WORDS_MOST else []


def _is_fit(article: Article, sentence: Sentence) -> bool:
    is_last = sentence.block == len(article.blocks) - 1 and not article.beside(sentence, 1)
    if sentence.words == article.title_words or (is_last and _is_cut(article, sentence)):
        return False
    return sentence.fitness is not Fitness.UNFIT and not sentence.text.endswith(("?", "？"))


def _results(article: Article) -> list[Run]:
    """The runs that end in a measured result, with the headline result first."""
    ranked = []
    for each in article.results:
        worth = score(article, each).worth
        if worth > _RESULT_WORTH and (run := _run_to(article, each, each.terms, 2)):
            is_headline = each.result is not None and f"{each.result.value:g}" in article.title
            may_be_caption = len(article.texts(each.block)) == 1
            ranked.append(
                (worth + is_headline + article.is_stressed(each) - 0.3 * may_be_caption - 0.2 * len(run), run)
            )
    return [run for _, run in sorted(ranked, key=lambda pair: -pair[0])]


def _grown(article: Article, thesis: Run, chosen: Run, starts: Run, scores: dict[Sentence, Scores]) -> Run | None:
    """With the best sentence that carries a run on, or that starts one where a reader can start."""
    if len(chosen) >= _SENTENCES_MOST:
        return None
    sequels = [after for each in chosen if (after := article.beside(each, 1)) and _is_fit(article, after)]
    scores.update({each: score(article, each) for each in sequels if each not in scores})
    worths = {each: scores[each].worth for each in starts}
    worths |= {each: scores[each].worth + (_SAME_PARAGRAPH if each.nth else _NEXT_PARAGRAPH) for each in sequels}
    known = article.title_terms.union(*(each.terms for each in chosen))
    for each in sorted(worths, key=lambda each: -worths[each]):
        if worths[each] < _WORTH_LEAST[len(chosen)]:
            break
        if grown := _with(chosen, [each] if each in sequels else _run_to(article, each, known, 2)):
            is_last_word = len(grown) == _SENTENCES_MOST and grown[-1] is each
            if not is_last_word or _can_end(article, thesis, each):
                return grown
    return None


def _can_end(article: Article, thesis: Run, sentence: Sentence) -> bool:
    """Past the thesis's paragraph, an opening goes on to background and first attempts, which need their sequel."""
    if OF_THE_POST.search(sentence.text) or (sentence.result and not is_setback(sentence.words)):
        return True
    is_stressed = sentence in article.summing_up or sentence in article.announcements
    is_near = sentence.block == thesis[-1].block or sentence is article.beside(thesis[-1], 1)
    is_on_subject = is_stressed or is_near or bool(sentence.terms & thesis[-1].terms)
    return is_on_subject and not is_setback(sentence.words) and not article.is_countered(sentence)


def _with(chosen: Run, run: Run) -> Run | None:
    """Both in the article's order; nothing if the run adds nothing new or does not fit."""
    new = [each for each in run if each not in chosen]
    joined = sorted(chosen + new, key=lambda each: (each.block, each.nth))
    if not new or len(joined) > _SENTENCES_MOST or _size(joined) > _WORDS_MOST:
        return None
    return None if any(_repeats(each, other) for each in new for other in chosen) else joined


def _repeats(new: Sentence, old: Sentence) -> bool:
    if OF_THE_POST.search(new.text) and OF_THE_POST.search(old.text):
        return True
    if (new.result and not old.result) or (new.block == old.block and abs(new.nth - old.nth) == 1):
        return False
    return len(new.terms & old.terms) >= _REPEATED_SHARE * min(len(new.terms), max(len(old.terms), 8))


def _overview(article: Article, thesis: Run, chosen: Run) -> str:
    """The thesis, with the result where both fit, or with the next sentence where it is short."""
    for each in chosen:
        follows = each is article.beside(thesis[-1], 1)
        is_result = each.result and (follows or each.fitness is Fitness.STANDS_ALONE)
        both = _with(thesis, [each]) if is_result or (follows and _size(thesis) < _OVERVIEW_LEAST) else None
        if both and _size(both) <= OVERVIEW_MOST:
            return _join(both)
    if _size(thesis) > OVERVIEW_MOST and thesis[-1].fitness is not Fitness.LEANS_BACK:
        return _shortened(thesis[-1].text)
    return _shortened(_join(thesis))


def _fragment(article: Article) -> Summary:
    """The best line of a short text with no fit sentence. Where it was cut, its last word may be half a word."""
    lines = [each for each in islice(article.within(article.prose), 12) if not _is_furniture(article, each)]
    if not lines or len(article.opening) > _SENTENCES_MOST:
        return Summary("", "", "none")
    best = max(lines, key=lambda each: (not is_boilerplate(each.text, each.words), min(each.size, 12)))
    text = _CUT.sub("", best.text)
    if _is_cut(article, best) and not is_whole(text):
        is_word_whole = is_unspaced(text) or best.text[len(text) :].startswith((" ", ":")) or text.endswith(",")
        text = (text if is_word_whole else text.rpartition(" ")[0]).rstrip(" ,;:–—-") + "…"
    return Summary(_shortened(text, _WORDS_MOST), _shortened(text), "extracted")


def _shortened(text: str, limit: int = OVERVIEW_MOST) -> str:
    if count_words(text) <= limit:
        return text
    opening = first_words(text, limit)
    clauses = (opening[: found.start()] for found in re.finditer("[,;:、] ?| [—–] ", opening))
    fit = [clause for clause in clauses if len(clause) * 2 > len(opening) and not is_unbalanced(clause)]
    return f"{fit[-1] if fit else opening}…"


def _size(run: Run) -> int:
    return sum(each.size for each in run)


def _join(run: Run) -> str:
    return "".join(each.text + " " * (not each.text.endswith(("。", "！", "？"))) for each in run).rstrip()
