"""The places in an article that are written to be read alone. Only their paragraphs are split into sentences."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import count, dropwhile, filterfalse, islice, takewhile

from digest_assets.articles.batch import Batch
from digest_assets.articles.results.measures import find_measures, may_state_result
from digest_assets.articles.summaries.fitness import Leaning, is_fit, is_note, leaning
from digest_assets.records import Block
from digest_assets.text.blocks import count_words
from digest_assets.text.sentences import is_unspaced, is_whole, split_sentences
from digest_assets.text.words import FINITE_VERBS, FUNCTION_WORDS, is_ordinary, stem, word_set

_CHARACTERS_READ = 60_000  # bounds the work on a book-length post
_PROSE = ("paragraph", "bullet", "step")
_STANDFIRST_CHARACTERS = 400
UNCUT_CHARACTERS = 140  # systems cut a text at 150 or more, some with no mark
_OPENING, _ANNOUNCEMENTS, _RESULTS = 6, 4, 3  # sentences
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
    rf"|As (?:shown|seen|you can see)(?: in)? {_FIGURE}), "
)
_POINTER = re.compile(
    rf" \((?:see |(?:as )?shown in )?{_FIGURE}\)|,? (?:as shown(?: in)?|c\.?f\.) {_FIGURE}(?:,|(?=\.$))"
    r"| \((?:(?:@[\w-]+|[\w/-]*#\d+)(?:, )?)+\)"  # handles and ticket numbers
)
_DEFINITE = re.compile(r"\b[Tt]he ([a-z]+(?: [a-z]+)?)\b(?! of| that| [A-Z])")
_HEADING = re.compile(r"\W*(?:\d+[.)] )?([A-Za-z][\w.+/()-]*(?: [\w.+/()&-]+){0,4}?)\W*?", re.ASCII)
_GENERIC = FUNCTION_WORDS - word_set("and for in of on to with") | word_set(
    """introduction background overview motivation started start setup results example examples thoughts notes steps
    next step resources links appendix try closing final looking learn highlights update updates news part"""
)
_ITEM_END = re.compile(r": | [—–-] | ?[.;,]?$")


def terms_of(words: Iterable[str]) -> set[str]:
    return set(map(stem, filterfalse(FUNCTION_WORDS.__contains__, words)))


class Sentence:
    def __init__(self, text: str, words: list[str], block: int, nth: int, is_labelled: bool) -> None:
        self.text, self.words, self.size = text, words, count_words(text)
        self.block, self.nth = block, nth
        self.is_labelled = is_labelled  # as with "TL;DR:"

    @cached_property
    def terms(self) -> set[str]:
        return terms_of(self.words)

    @cached_property
    def is_result(self) -> bool:
        return bool(find_measures(self.text))

    @cached_property
    def is_fit(self) -> bool:
        return is_fit(self.text, self.words)

    @cached_property
    def leaning(self) -> Leaning:
        return leaning(self.text, self.words)

    @property
    def has_verb(self) -> bool:
        return not FINITE_VERBS.isdisjoint(self.words) or "ed " in self.text or is_unspaced(self.text)

    @property
    def definites(self) -> list[set[str]]:
        """The terms of each thing that it takes as known, as in "the queue"."""
        phrases = (phrase.split() for phrase in _DEFINITE.findall(self.text))
        return [terms for first, *rest in phrases if (terms := terms_of([first, *({*rest} - FINITE_VERBS)]))]


class Article:
    """One of a batch, with its body or without."""

    def __init__(self, batch: Batch, number: int, body: Sequence[Block]) -> None:
        self.title, text, line = batch[number].title[:300], batch[number].description, int(batch.titles[number])
        self.title_words = batch.words_in(line, self.title)
        # A description that the body does not repeat is a standfirst, and is read as the first paragraph.
        has_standfirst = len(body) > 2 and len(text) < _STANDFIRST_CHARACTERS
        if has_standfirst:
            has_standfirst = not any(text[:30] in block.text or text[-50:-20] in block.text for block in body[:12])
        text += "." * (has_standfirst and len(text) < UNCUT_CHARACTERS and text[-1:].isalnum() and text.isascii())
        self.blocks = (Block("paragraph", text), *body) if has_standfirst or not body else body
        self._batch, self._first_line = batch, line + 2 + len(body) - len(self.blocks)
        self.prose: dict[int, str] = {}  # by block, outside of asides
        self._summaries: list[int] = []  # the first block of each section that sums up
        self._texts: dict[int, list[str]] = {}
        self._sentences: dict[tuple[int, int], Sentence] = {}
        room, is_aside = _CHARACTERS_READ, False
        for at, (kind, text, _) in enumerate(self.blocks):
            if (kind == "heading" or (kind == "paragraph" and len(text) < 16)) and _SUMS_UP.search(text[:40].lower()):
                self._summaries.append(at + 1)
            if kind == "heading":
                is_aside = bool(_ASIDE.match(text.lower()))
            elif kind in _PROSE and room > 0 and not (is_aside or (len(body) > 2 and is_note(text))):
                self.prose[at] = text[:room]
                room -= len(text)
        self.standfirst = list(self.within([0])) if has_standfirst else []
        self.long = [at for at, text in self.prose.items() if at >= has_standfirst and len(text) > 12]
        # Some feeds put an abstract in Chinese in front of an English post.
        if len(self.long) > 2 and is_unspaced(self.prose[self.long[0]]):
            rest = [self.title, *(self.prose[at] for at in self.long[1:_INTRODUCTION])]
            if not any(map(is_unspaced, rest)):
                del self.prose[self.long.pop(0)]

    @cached_property
    def title_terms(self) -> set[str]:
        return terms_of(self.title_words)

    @cached_property
    def _telling(self) -> set[str]:
        return terms_of(word for word in filterfalse(is_ordinary, self.title_words) if len(word) > 1)

    @cached_property
    def opening(self) -> list[Sentence]:
        whole = (each for each in self.within(self.long) if is_whole(each.text))
        return list(islice(dropwhile(lambda each: not each.is_fit, whole), _OPENING))

    @cached_property
    def announcements(self) -> list[Sentence]:
        return list(islice(self.matching(self.long[:_INTRODUCTION], _announces), _ANNOUNCEMENTS))

    @cached_property
    def summing_up(self) -> list[Sentence]:
        """Of the sections that sum up, those between the first and the last only sum up a part."""
        firsts = self._summaries[:1] + self._summaries[1:][-1:]
        sections = (takewhile(self.prose.__contains__, range(at, at + 2)) for at in firsts)
        return [self.sentence(at, 0) for blocks in sections for at in blocks if self.texts(at)]

    def results(self, start: int) -> list[Sentence]:
        """The first few from this block on."""
        blocks = (at for at, text in self.prose.items() if at >= start and may_state_result(text))
        found = ((at, nth) for at in blocks for nth, text in enumerate(self.texts(at)) if find_measures(text))
        return [self.sentence(*place) for place in islice(found, _RESULTS)]

    def sections(self) -> list[str]:
        """Of the highest level that has several, the headings that name a thing and not a part of any post."""
        headings = [(at, block) for at, block in enumerate(self.blocks[:400]) if block.kind == "heading"]
        levels = [block.rank for _, block in headings]
        level = min((each for each in set(levels) if levels.count(each) > 2), default=None)
        found = ((at, _HEADING.fullmatch(each.text[:80])) for at, each in headings if each.rank == level)
        names = dict.fromkeys(each[1] for at, each in found if each and _GENERIC.isdisjoint(self._words(at, each[1])))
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
            self._sentences[block, nth] = self._read(block, nth)
        return self._sentences[block, nth]

    def _read(self, block: int, nth: int) -> Sentence:
        """Without what only frames it or points at the page, and with the list that it leads into."""
        text = self.texts(block)[nth].removeprefix(f"{self.title} | ").removeprefix(f"{self.title} — ")
        if lead_in := not nth and _LEAD_IN.match(text):
            text = text[lead_in.end() :]
        if signpost := _SIGNPOST.match(text):
            text = text[signpost.end() :]
        if "(" in text or "shown" in text or "f. " in text:
            pieces = _POINTER.split(text)
            text, words = "".join(pieces), [word for piece in pieces for word in self._words(block, piece)]
        else:
            words = self._words(block, text)
        if signpost and text.partition(" ")[0].islower():
            text = text[0].upper() + text[1:]
        if text.endswith(":") and nth == len(self.texts(block)) - 1 and text.count(" ") > 2:
            items = self._items_after(block)
            text += f" {'; '.join(items.values())}." if items else ""
            words += [word for at, item in items.items() for word in self._words(at, item)]
        return Sentence(text, words, block, nth, bool(lead_in))

    def _words(self, block: int, text: str) -> list[str]:
        return self._batch.words_in(self._first_line + block, text.removesuffix("."))  # a standfirst may lack it

    def _items_after(self, block: int) -> dict[int, str]:
        """The label or the first sentence of every item in the list that a paragraph leads into."""
        listed = takewhile(lambda at: at in self.prose and self.blocks[at].kind != "paragraph", count(block + 1))
        firsts = {at: first for at in islice(listed, 30) if self.blocks[at].rank for first in self.texts(at)[:1]}
        items = {at: _ITEM_END.split(first)[0].rstrip(":") for at, first in firsts.items()}
        is_plain = len(items) > 1 and all(item and not {*"?!#"} & {*item} for item in items.values())
        return items if is_plain and self.blocks[block].kind == "paragraph" else {}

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
