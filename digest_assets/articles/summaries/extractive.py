"""Summaries with no model: the best passage of adjacent sentences, and at most one jump to another on the subject."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import islice, takewhile
from typing import TypeVar

from digest_assets.articles.batch import Batch
from digest_assets.articles.summaries.fitness import Leaning, is_boilerplate, is_credit, is_setback
from digest_assets.articles.summaries.places import OF_THE_POST, UNCUT_CHARACTERS, Article, Sentence
from digest_assets.articles.summaries.scoring import score
from digest_assets.records import Block, Document, Summary
from digest_assets.text.blocks import count_words
from digest_assets.text.sentences import first_words, is_unbalanced, is_unspaced, is_whole
from digest_assets.text.words import is_ordinary

OVERVIEW_MOST = 45

_SENTENCES_MOST, _WORDS_MOST = 4, 120
_CONTENTS_WORDS = 24
_REPEATED_SHARE = 0.6
_APT = 4.0  # the aptness that a sentence needs to be lifted from the middle of a post
_BEHIND = 3.0  # so far behind the aptest, a sentence is not worth reading on from
_MONTH = "(?:January|February|March|April|May|June|July|August|September|October|November|December)"
_ROUND_UP = re.compile(
    rf"(?i:newsletter|weekly|monthly|round-?up|progress report)\b.{{0,16}}(?:\d|{_MONTH})|(?i:this (?:week|month) in )"
    rf"|\bin {_MONTH} 20\d\d$|^{_MONTH}(?: 20\d\d)? in "
)
_NEWS = re.compile(r"\b(?:released|announced|added|landed|implemented|launched|is out|\d+\.\d+\.\d+)\b")
_DESCRIPTION_CHARACTERS = 350  # a longer text is an opening that the feed cut off
_CUT = re.compile(r"(?: ?\[?(?:…|\.\.\.)\]?(?: ?(?:Read|Continue) .*)?|:)$")

_NONE = Summary("", "", "none")

Run = list[Sentence]
Choice = TypeVar("Choice")


def summarize(document: Document) -> Summary:
    return summarize_all([document])[0]


def summarize_all(documents: Sequence[Document]) -> list[Summary]:
    """As `summarize`, and far quicker for many articles."""
    batch = Batch.of(documents)
    return [
        _summary(batch, number, doc.body) if doc.body or doc.description else _NONE for number, doc in enumerate(batch)
    ]


def _summary(batch: Batch, number: int, body: Sequence[Block]) -> Summary:
    article = Article(batch, number, body)
    summary = _as_described(article) or _round_up(article) or _extracted(article)
    if not summary and body and batch[number].description:
        return _summary(batch, number, ())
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


def _round_up(article: Article) -> Summary | None:
    """A newsletter has no thesis, so it gets its first item of news and the names of its sections."""
    if not _ROUND_UP.search(article.title):
        return None
    paragraphs = [at for at in article.long if article.blocks[at].kind == "paragraph"]
    items = (each for each in article.matching(paragraphs[:24], _NEWS.search) if each.size <= OVERVIEW_MOST)
    named = (each for each in items if not all(is_ordinary(word) for word in each.words if word.isalpha()))
    news = next(filter(None, (_run_to(article, each, 1) for each in named)), [])
    item = [each for each in news and _passage(article, news, 3, 70) if each.block == news[0].block]
    contents = _contents(article, 1)
    summary, both = (f"{_join(run)} {contents}".strip() for run in (item, news))
    overview = both if count_words(both) <= OVERVIEW_MOST else contents
    return Summary(summary, overview, "extracted") if summary else None


def _contents(article: Article, words_least: int) -> str:
    """A line that lists the sections, if several are headed by a name or by a phrase of so many words."""
    names = [name for name in article.sections() if count_words(name) >= words_least or not is_ordinary(name.lower())]
    while sum(map(count_words, names)) > _CONTENTS_WORDS:
        names.pop()
    return f"Sections include {', '.join(names[:-1])}, and {names[-1]}." if len(names) > 2 else ""


def _extracted(article: Article) -> Summary | None:
    # Inside a paragraph, a sentence with no word of the title is only ever read in passing.
    starts = [each for each in article.opening[1:] if not each.nth or each.terms & article.title_terms]
    places = dict.fromkeys(article.opening[:1] + starts + article.announcements + article.summing_up)
    aptness = cache(partial(_aptness, article))
    ranked = [each for each in places if each in article.opening + article.announcements or aptness(each) >= _APT]
    ranked = [each for each in ranked if article.blocks[each.block].rank < 2]  # no start in the middle of a list
    if len(ranked) > 1:
        ranked.sort(key=aptness, reverse=True)
    unread = iter(ranked)
    runs = list(islice(filter(None, (_run_to(article, each) for each in unread)), 1))
    close = takewhile(lambda each: aptness(each) > aptness(runs[0][-1]) - _BEHIND, unread)
    runs += islice(filter(None, (_run_to(article, each) for each in close)), 2)
    # A standfirst is never spliced into the body's sentences, but it may stand in their place.
    runs += [run for each in article.standfirst[:1] if (each.size > 7 or not runs) and (run := _run_to(article, each))]
    if not runs:
        return None
    passages = [(run, _passage(article, run)) for run in runs]
    lead, chosen = _best(passages, lambda pair: aptness(pair[0][-1]) + _merit(article, pair[1]))
    if lead[0] not in article.standfirst:
        chosen = _with_jump(article, lead, chosen, [each for each in ranked if each.block > lead[-1].block])
    overview = _best(runs, lambda run: aptness(run[-1]) + 1.5 * (run is lead) + _directness(article, run))
    has_room = len(chosen) < _SENTENCES_MOST and _size(chosen) + _CONTENTS_WORDS + 3 <= _WORDS_MOST
    return Summary(
        f"{_join(chosen)} {_contents(article, 2) if has_room else ''}".rstrip(),
        _overview(article, overview),
        "extracted",
    )


def _best(choices: list[Choice], worth: Callable[[Choice], float]) -> Choice:
    return max(choices, key=worth) if len(choices) > 1 else choices[0]


def _aptness(article: Article, sentence: Sentence) -> float:
    """How well it says what the post is about. Past the opening, a sentence is apt to need what came before."""
    is_stressed = sentence in article.opening + article.announcements + article.standfirst
    return score(article, sentence) + 2 * article.coverage(sentence.terms) - (not is_stressed)


def _merit(article: Article, passage: Run) -> float:
    """For holding the title's terms, names and figures, and for starting and ending where a reader can."""
    first, last = passage[0], passage[-1]
    facts = {word for each in passage for word in each.text.split()[1:] if not word.islower()}
    held = 2 * article.coverage(set().union(*(each.terms for each in passage))) + 0.2 * min(len(facts), 10)
    start = (first in article.opening[:1]) - 2 * (first.nth > 0 and first not in article.announcements)
    is_open = is_setback(last.words) or article.is_countered(last)
    has_deed = not {*passage}.isdisjoint(article.announcements)
    return held + min(_size(passage), 60) / 30 + start + has_deed - is_open - 2 * (first in article.standfirst)


def _directness(article: Article, run: Run) -> float:
    """For naming the subject in one sentence of a good length, as an overview should."""
    is_named = any(map(article.names_subject, run))
    named = 3 * is_named + 3 * article.coverage(run[-1].terms)
    return named - len(run) - 2 * (_size(run) > OVERVIEW_MOST) - 2 * (run[-1].size < 8)


def _passage(article: Article, run: Run, most: int = _SENTENCES_MOST, words: int = _WORDS_MOST) -> Run:
    """The run with the sentences around it: from its paragraph's start, and on to a place where a summary can end."""

    def fits(passage: Run) -> bool:
        return len(passage) <= most and _size(passage) <= words

    def led_up(passage: Run, start: Sentence) -> Run:
        longer = passage
        while longer[0] is not start and (before := article.beside(longer[0], -1)) and _is_fit(article, before):
            if not fits(longer := [before, *longer]):
                return passage
        return longer if longer[0] is start and _run_to(article, start, 1) else passage

    if not fits(run):
        return []
    start = article.sentence(run[0].block, 0)
    passage = list(run) if run[0] in article.announcements else led_up(list(run), start)
    while (after := article.beside(passage[-1], 1)) and _is_fit(article, after) and fits([*passage, after]):
        if after.text.startswith(("A ", "An ")) and not after.has_verb:
            break  # a caption
        passage.append(after)
    # A claim that is countered would mislead without its sequel, even if that is an obstacle.
    kept = [*run, article.beside(run[-1], 1)] if article.is_countered(run[-1]) else run
    while passage[-1] not in kept and not _can_end(article, run, passage[-1]):
        passage.pop()
    passage = led_up(passage, start)
    return next((led_up(passage, each) for each in article.opening[:1] if each.terms & article.title_terms), passage)


def _with_jump(article: Article, lead: Run, passage: Run, later: Run) -> Run:
    """The passage makes room for the headline result, or for what the authors did. Other statements get spare room."""
    results = [] if any(each.is_result for each in passage) else article.results(lead[-1].block)
    results.sort(key=lambda each: -score(article, each) - 2 * any(map(str.isdigit, each.terms & article.title_terms)))
    deeds = (
        [each for each in later if each in article.announcements]
        if {*passage}.isdisjoint(article.announcements)
        else []
    )
    others = [each for each in later if each.block > passage[-1].block] if len(passage) < _SENTENCES_MOST else []
    for each in results + deeds + others[:3]:
        run = _run_to(article, each, 2)
        most, words = _SENTENCES_MOST - len(run), _WORDS_MOST - _size(run)
        kept = passage if len(passage) <= most and _size(passage) <= words else _passage(article, lead, most, words)
        if run and kept and _can_jump(article, kept, run):
            rest = _passage(article, run, _SENTENCES_MOST - len(kept), _WORDS_MOST - _size(kept))
            return kept + [it for it in rest[rest.index(run[0]) :] if it.block <= each.block or not each.is_result]
    return passage


def _can_end(article: Article, run: Run, sentence: Sentence) -> bool:
    """Past its first paragraph, a passage goes on to background and first attempts, which need their sequel."""
    if sentence in article.standfirst:
        return True
    is_near = sentence.block == run[-1].block or article.blocks[sentence.block].kind != "paragraph"
    is_on_subject = (
        is_near or sentence.terms & article.title_terms or sentence in article.announcements or sentence.is_result
    )
    return bool(is_on_subject) and not is_setback(sentence.words) and not article.is_countered(sentence)


def _can_jump(article: Article, passage: Run, run: Run) -> bool:
    """Only onwards, to something new that names the subject and needs nothing that was skipped."""
    first, last = run[0], run[-1]
    if (first.block, first.nth) <= (passage[-1].block, passage[-1].nth) or not _can_end(article, run, last):
        return False
    is_outline = first in article.summing_up or OF_THE_POST.search(last.text)
    if is_outline and not last.is_result and any(OF_THE_POST.search(each.text) for each in passage):
        return False
    known = article.title_terms.union(*(each.terms for each in passage))
    is_new = last.is_result or len(last.terms & known) < _REPEATED_SHARE * len(last.terms)
    skipped = " ".join(article.prose.get(at, "") for at in range(passage[-1].block, first.block)).lower()
    is_introduced = not any(noun.isdisjoint(known) and all(it in skipped for it in noun) for noun in first.definites)
    is_next = not first.nth and first.block - passage[-1].block < 3 and article.blocks[first.block].kind == "paragraph"
    is_start = is_next or last in article.announcements + article.summing_up
    # One word of the title, often the publisher's product, is enough only for a result.
    shared = sum(not term.isdigit() for term in first.terms & article.title_terms)
    is_own_result = last.is_result and last.has_verb and (shared or {"we", "our"} & {*first.words})
    is_named = shared >= min(2, len(article.title_terms)) or OF_THE_POST.search(first.text)
    return bool(is_new and is_introduced and (is_own_result or (is_start and is_named and last.has_verb)))


def _run_to(article: Article, sentence: Sentence | None, most: int = _SENTENCES_MOST) -> Run:
    """The sentence after those that it leans on; nothing if they are too many, or not fit to show."""
    if not sentence or not most or not _is_fit(article, sentence):
        return []
    # The first sentence can lean on nothing but the title, which is shown with it.
    if not sentence.nth and sentence.block == next(iter(article.prose)):
        return [sentence]
    if (stands := sentence.leaning is Leaning.STANDS_ALONE) and sentence in article.opening[:1]:
        return [sentence]
    # "The queue" needs the sentence that brought the queue in.
    nouns = sentence.definites if stands else []
    before = article.beside(sentence, -1) if nouns or not stands else None
    if stands and not (before and any(noun & before.terms - article.title_terms for noun in nouns)):
        return [sentence]
    run = _run_to(article, before, most - 1)
    return [*run, sentence] if run and _size([*run, sentence]) <= _WORDS_MOST else []


def _is_fit(article: Article, sentence: Sentence) -> bool:
    is_last = sentence.block == len(article.blocks) - 1 and sentence.nth == len(article.texts(sentence.block)) - 1
    if sentence.words == article.title_words or (is_last and _is_cut(article, sentence)):
        return False
    return sentence.is_fit and not sentence.text.endswith(("?", "？"))


def _overview(article: Article, run: Run) -> str:
    if _size(run) > OVERVIEW_MOST and run[-1].leaning is not Leaning.LEANS_BACK:
        run = run[-1:]
    if _size(run) < 12 and (longer := _passage(article, run, 2, OVERVIEW_MOST))[:1] == run[:1]:
        run = longer
    return _shortened(_join(run))


def _fragment(article: Article) -> Summary:
    """The best line of a short text with no fit sentence. Where it was cut, its last word may be half a word."""
    lines = [each for each in islice(article.within(article.prose), 12) if not _is_furniture(article, each)]
    if not lines or len(article.opening) > _SENTENCES_MOST:
        return _NONE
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
