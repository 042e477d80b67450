"""The places in an article that are written to be read alone. Only their paragraphs are split into sentences."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import count, dropwhile, islice, takewhile

from digest_assets.articles.results.measures import Measure, find_measures, may_state_result
from digest_assets.articles.summaries.fitness import Fitness, is_note, judge
from digest_assets.records import Block, Document
from digest_assets.text.sentences import count_words, is_unspaced, is_whole, split_sentences
from digest_assets.text.words import FINITE_VERBS, FUNCTION_WORDS, is_ordinary, plain_words, stem, word_set

_CHARACTERS_READ = 60_000  # bounds the work on a book-length post
_STANDFIRST_CHARACTERS = 400
UNCUT_CHARACTERS = 140  # systems cut a text at 150 or more, some with no mark
_OPENING, _ANNOUNCEMENTS, _RESULTS = 8, 4, 6  # sentences
_INTRODUCTION = 16  # blocks
_SUMS_UP = re.compile(r"conclu|summary|takeaway|wrap(?:ping)?.up|tl;?dr|abstract$|まとめ")
_ASIDE = re.compile(
    r"acknowledg|about (?:the author|us|me)|references|footnotes|citation|related |further reading|credits|thanks"
    r"|contributors|prerequisites|disclaimer|cautionary|forward.looking|what.s next|next steps|future work|get involved"
)
OF_THE_POST = re.compile(r"his (?:blog|post|article|guide|paper|tutorial|report)")
_DEED = re.compile(
    r"[WwI]e?(?:(?:['’](?:ve|re|m)| have| are| recently| now){0,2} (?:\w+ to )?"
    r"(?:added|built|created|decided|designed|developed|implemented|introduc|announc|releas|launch|present|replaced|settled)"
    r"|(?:['’]ll| will) (?:describe|explain|show|discuss|cover|explore))"
)
_TURN = re.compile(r"(?:\w+,? ){0,3}(?:[Bb]ut|[Hh]owever|[Uu]nfortunately|Yet|Instead|Sadly|While this|The problem)\b")
# What publishers put in front of a paragraph: a label, or a press release's place and date.
_LEAD_IN = re.compile(
    r"(?i:tl;?dr|summary|abstract|overview|总结|摘要) ?[:：–—-] ?|(?i:tl;?dr)[,;.]? |(?:はじめに|概要|背景) "
    r"|[A-Z]{3}[^()]{0,70}\([A-Za-z ]{2,24}\) ?(?:--|—|–) ?"
    r"|News Highlights:? |(?:Background|Introduction|Overview|Abstract) (?=[A-Z][a-z]*,? [a-z])"
    r"|[^:.]{3,60} (?:writes|reports|(?:quotes|shares) (?:an?|this) [^:.]{3,50}): (?=[A-Z])"
)
# Words that only point at the rest of the page. A sentence is as true without them.
_FIGURE = r"(?:(?:[Ff]ig(?:ure|\.)|[Tt]able)s? ?\d\w{0,2}(?: below| above)?|(?:the \w+ )?(?:below|above))"
_SIGNPOST = re.compile(
    r"(?:In (?:summary|conclusion|short)|To (?:sum up|summarize)|Overall|As you can see"
    rf"|As (?:shown|seen|you can see)(?: in)? {_FIGURE}), (\S+)"
)
_POINTER = re.compile(
    rf" \((?:see |(?:as )?shown in )?{_FIGURE}\)|,? (?:as shown(?: in)?|c\.?f\.) {_FIGURE}(?:,|(?=\.$))"
    r"| \((?:(?:@[\w-]+|[\w/-]*#\d+)(?:, )?)+\)"  # handles and ticket numbers
)
_FACT = re.compile(r"(?<= )(?:[a-z]*[A-Z]\w|\$?\d)[\w.%-]*")
_DEFINITE = re.compile(r"\b[Tt]he ([a-z]+(?: [a-z]+)?)\b(?! of| that| [A-Z])")
_HEADING = re.compile(r"\W*(?:\d+[.)] )?([A-Za-z][\w.+/()-]*(?: [\w.+/()&-]+){0,4}?)\W*?", re.ASCII)
_GENERIC = FUNCTION_WORDS - word_set("and for in of on to with") | word_set(
    """introduction background overview motivation started start setup results example examples thoughts notes steps
    next step resources links appendix try closing final looking learn highlights update updates news part"""
)
_ITEM_END = re.compile(r": | [—–-] | ?[.;,]?$")


def terms_of(words: Iterable[str]) -> set[str]:
    return set(map(stem, set(words) - FUNCTION_WORDS))


class Sentence:
    def __init__(self, text: str, block: int, nth: int, is_labelled: bool) -> None:
        if signpost := _SIGNPOST.match(text):
            text = (signpost[1].capitalize() if signpost[1].islower() else signpost[1]) + text[signpost.end() :]
        self.text = _POINTER.sub("", text) if "(" in text or "shown" in text or "f. " in text else text
        self.block, self.nth = block, nth
        self.is_labelled = is_labelled  # as with "TL;DR:"
        self.words = plain_words(self.text)
        self.terms = terms_of(self.words)
        self.size = count_words(self.text)

    @cached_property
    def result(self) -> Measure | None:
        return next(iter(find_measures(self.text)), None)

    @property
    def has_verb(self) -> bool:
        return not FINITE_VERBS.isdisjoint(self.words) or "ed " in self.text or is_unspaced(self.text)

    @cached_property
    def facts(self) -> list[str]:
        """Its names and figures."""
        return _FACT.findall(self.text)

    @cached_property
    def definites(self) -> list[set[str]]:
        """The terms of each thing that it takes as known, as in "the queue"."""
        phrases = (phrase.split() for phrase in _DEFINITE.findall(self.text))
        return [terms for first, *rest in phrases if (terms := terms_of([first, *({*rest} - FINITE_VERBS)]))]

    @cached_property
    def fitness(self) -> Fitness:
        return judge(self.text, self.words)


class Article:
    def __init__(self, document: Document) -> None:
        self.title = document.title[:300]
        self.title_words = plain_words(self.title)
        self.title_terms = terms_of(self.title_words)
        self._telling = terms_of(word for word in self.title_words if not is_ordinary(word) and len(word) > 1)
        # A description that the body does not repeat is a standfirst, and is read as the first paragraph.
        text, body = document.description, document.body
        is_repeated = any(text[:30] in block.text or text[-50:-20] in block.text for block in body[:12])
        has_standfirst = len(body) > 2 and len(text) < _STANDFIRST_CHARACTERS and not is_repeated
        text += "." * (has_standfirst and len(text) < UNCUT_CHARACTERS and text[-1:].isalnum() and text.isascii())
        self.blocks = (Block("paragraph", text), *body) if has_standfirst or not body else body
        self.prose: dict[int, str] = {}  # by block, outside of asides
        self._texts: dict[int, list[str]] = {}
        self._sentences: dict[tuple[int, int], Sentence] = {}
        room, is_aside, summaries = _CHARACTERS_READ, False, []
        for at, (kind, text, _) in enumerate(self.blocks):
            if (kind == "heading" or (kind == "paragraph" and len(text) < 16)) and _SUMS_UP.search(text[:40].lower()):
                summaries.append(at + 1)
            if kind == "heading":
                is_aside = bool(_ASIDE.match(text.lower()))
            elif (
                kind in ("paragraph", "bullet", "step")
                and room > 0
                and not (is_aside or (len(body) > 2 and is_note(text)))
            ):
                self.prose[at] = text[:room]
                room -= len(text)

        self.standfirst = list(self.within([0] * has_standfirst))
        long = [at for at, text in self.prose.items() if at >= has_standfirst and len(text) > 12]
        self.paragraphs = [at for at in long if self.blocks[at].kind == "paragraph"]
        whole = (each for each in self.within(long) if is_whole(each.text))
        self.opening = list(islice(dropwhile(lambda each: each.fitness is Fitness.UNFIT, whole), _OPENING))
        self.announcements = list(islice(self.matching(long[:_INTRODUCTION], _announces), _ANNOUNCEMENTS))
        self.echoes = self._echoes(self.paragraphs[:_INTRODUCTION]) if len(body) > 2 else []
        # Of the sections that sum up, those between the first and the last only sum up a part.
        sections = (takewhile(self.prose.__contains__, range(at, at + 2)) for at in summaries[:1] + summaries[1:][-1:])
        self.summing_up = [self.sentence(at, 0) for blocks in sections for at in blocks if self.texts(at)]

    def _echoes(self, blocks: list[int]) -> list[Sentence]:
        """The sentences that hold most of the title, found without the cost of reading each."""
        terms = [term for term in self.title_terms if len(term) > 1]

        def held(text: str) -> int:
            return sum(map(text.lower().__contains__, terms))

        blocks = sorted(blocks, key=lambda at: -held(self.prose[at]))[:2]
        found = [(-held(text), at, nth) for at in blocks for nth, text in enumerate(self.texts(at))]
        return [self.sentence(at, nth) for size, at, nth in sorted(found)[:2] if size * 2 >= len(terms)]

    def results(self) -> list[Sentence]:
        return list(islice((each for each in self.matching(self.prose, may_state_result) if each.result), _RESULTS))

    def sections(self) -> list[str]:
        """Of the highest level that has several, the headings that name a thing and not a part of any post."""
        headings = [block for block in self.blocks[:400] if block.kind == "heading"]
        levels = [block.rank for block in headings]
        level = min((each for each in set(levels) if levels.count(each) > 2), default=None)
        found = (_HEADING.fullmatch(each.text[:80]) for each in headings if each.rank == level)
        names = dict.fromkeys(each[1] for each in found if each and _GENERIC.isdisjoint(plain_words(each[1])))
        return [name for name in names if not _ASIDE.match(name.lower()) and not _SUMS_UP.search(name.lower())]

    def coverage(self, terms: set[str]) -> float:
        """The share of the title that they hold, where names and rare words count double."""
        whole = len(self.title_terms) + len(self._telling)
        return (len(terms & self.title_terms) + len(terms & self._telling)) / max(whole, 1)

    def names_subject(self, sentence: Sentence) -> bool:
        return bool(sentence.terms & (self._telling or self.title_terms)) or self.coverage(sentence.terms) >= 0.4

    def texts(self, block: int) -> list[str]:
        if block not in self._texts:
            self._texts[block] = split_sentences(self.prose.get(block, ""))
        return self._texts[block]

    def sentence(self, block: int, nth: int) -> Sentence:
        if (block, nth) not in self._sentences:
            text = self.texts(block)[nth].removeprefix(f"{self.title} | ").removeprefix(f"{self.title} — ")
            lead_in = None if nth else _LEAD_IN.match(text)
            text = text[lead_in.end() :] if lead_in else text
            if text.endswith(":") and nth == len(self.texts(block)) - 1:
                text = self._with_list(text, block)
            self._sentences[block, nth] = Sentence(text, block, nth, bool(lead_in))
        return self._sentences[block, nth]

    def _with_list(self, text: str, block: int) -> str:
        """A sentence that leads into a list, ended with the label or the first sentence of every item."""
        if self.blocks[block].kind != "paragraph" or text.count(" ") < 3:
            return text
        listed = takewhile(lambda at: at in self.prose and self.blocks[at].kind != "paragraph", count(block + 1))
        firsts = [first for at in islice(listed, 30) if self.blocks[at].rank for first in self.texts(at)[:1]]
        items = [_ITEM_END.split(first)[0].rstrip(":") for first in firsts]
        is_plain = len(items) > 1 and all(item and not {*"?!#"} & {*item} for item in items)
        return f"{text} {'; '.join(items)}." if is_plain else text

    def within(self, blocks: Iterable[int]) -> Iterator[Sentence]:
        return (self.sentence(block, nth) for block in blocks for nth in range(len(self.texts(block))))

    def matching(self, blocks: Iterable[int], test: Callable[[str], object]) -> Iterator[Sentence]:
        for block in blocks:
            if test(self.prose[block]):
                yield from (self.sentence(block, nth) for nth, text in enumerate(self.texts(block)) if test(text))

    def beside(self, sentence: Sentence, step: int) -> Sentence | None:
        """The sentence before (-1) or after (1), unless a heading, a list or code comes between them."""
        block, other = sentence.block, sentence.block + step
        if 0 <= sentence.nth + step < len(self.texts(block)):
            return self.sentence(block, sentence.nth + step)
        if not self.texts(other) or (self.standfirst and 0 in (block, other)):
            return None
        kinds = {self.blocks[block].kind, self.blocks[other].kind}
        is_running = kinds == {"paragraph"} or (kinds == {"bullet"} and step > 0)
        return self.sentence(other, 0 if step > 0 else len(self.texts(other)) - 1) if is_running else None

    def is_countered(self, sentence: Sentence) -> bool:
        """Whether the next sentence turns against it, as after an option that the author rejects."""
        after = self.texts(sentence.block)[sentence.nth + 1 :] or [self.prose.get(sentence.block + 1, "")]
        return bool(_TURN.match(after[0]))


def _announces(text: str) -> object:
    return OF_THE_POST.search(text) or _DEED.search(text)
