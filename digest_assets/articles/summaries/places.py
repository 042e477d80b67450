"""The places in an article that are written to be read alone. Only their paragraphs are split into sentences."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import dropwhile, islice, takewhile

from digest_assets.articles.results.measures import find_measures, may_state_result
from digest_assets.articles.summaries.fitness import Fitness, judge
from digest_assets.records import Block, Document
from digest_assets.text.sentences import count_words, is_whole, split_sentences
from digest_assets.text.words import FUNCTION_WORDS, plain_words, stem

_CHARACTERS_READ = 60_000  # bounds the work on a book-length post
_STANDFIRST_CHARACTERS = 400
UNCUT_CHARACTERS = 140  # systems cut a text at 150 or more, some with no mark
_OPENING, _ANNOUNCEMENTS, _RESULTS = 8, 4, 16  # sentences
_INTRODUCTION = 16  # blocks
_SUMS_UP = re.compile(r"conclu|summary|takeaway|wrap(?:ping)?.up|tl;?dr|abstract$|まとめ")
_ASIDE = re.compile(
    r"acknowledg|about (?:the author|us|me)|references|footnotes|citation|related |further reading|credits|thanks"
    r"|contributors|prerequisites|disclaimer|cautionary|forward.looking|what.s next|next steps|future work|get involved"
)
OF_THE_POST = re.compile(r"his (?:blog|post|article|guide|paper|tutorial|report)")
_DEED = re.compile(
    r"(?:[Ww]e|I)(?:['’](?:ve|re|m)| have| are| recently| now){0,2} (?:\w+ to )?"
    r"(?:added|built|created|decided|designed|developed|implemented|introduc|announc|releas|launch|present|replaced|settled)"
    r"|(?:[Ww]e|I)(?:['’]ll| will) (?:describe|explain|show|discuss|cover|explore)"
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
)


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
        self.result = next(iter(find_measures(self.text)), None)

    @cached_property
    def fitness(self) -> Fitness:
        return judge(self.text, self.words)


class Article:
    def __init__(self, document: Document) -> None:
        self.title = document.title[:300]
        self.title_words = plain_words(self.title)
        self.title_terms = terms_of(self.title_words)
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
            elif kind in ("paragraph", "bullet", "step") and not is_aside and room > 0:
                self.prose[at] = text[:room]
                room -= len(text)

        self.standfirst = list(self.within([0] * has_standfirst))
        long = [at for at, text in self.prose.items() if at >= has_standfirst and len(text) > 12]
        whole = (each for each in self.within(long) if is_whole(each.text))
        self.opening = list(islice(dropwhile(lambda each: each.fitness is Fitness.UNFIT, whole), _OPENING))
        self.announcements = list(islice(self._matching(long[:_INTRODUCTION], _announces), _ANNOUNCEMENTS))
        self.results = list(islice((it for it in self._matching(self.prose, may_state_result) if it.result), _RESULTS))
        # Of the sections that sum up, those between the first and the last only sum up a part.
        sections = (takewhile(self.prose.__contains__, range(at, at + 2)) for at in summaries[:1] + summaries[1:][-1:])
        self.summing_up = [self.sentence(at, 0) for blocks in sections for at in blocks if self.texts(at)]

    def texts(self, block: int) -> list[str]:
        if block not in self._texts:
            self._texts[block] = split_sentences(self.prose.get(block, ""))
        return self._texts[block]

    def sentence(self, block: int, nth: int) -> Sentence:
        if (block, nth) not in self._sentences:
            text = self.texts(block)[nth].removeprefix(f"{self.title} | ").removeprefix(f"{self.title} — ")
            lead_in = None if nth else _LEAD_IN.match(text)
            text = text[lead_in.end() :] if lead_in else text
            self._sentences[block, nth] = Sentence(text, block, nth, bool(lead_in))
        return self._sentences[block, nth]

    def within(self, blocks: Iterable[int]) -> Iterator[Sentence]:
        return (self.sentence(block, nth) for block in blocks for nth in range(len(self.texts(block))))

    def _matching(self, blocks: Iterable[int], test: Callable[[str], object]) -> Iterator[Sentence]:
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
        is_running = self.blocks[block].kind == self.blocks[other].kind == "paragraph"
        return self.sentence(other, 0 if step > 0 else len(self.texts(other)) - 1) if is_running else None

    def is_stressed(self, sentence: Sentence) -> bool:
        return sentence in self.opening or sentence in self.standfirst or sentence in self.summing_up

    def is_countered(self, sentence: Sentence) -> bool:
        """Whether the next sentence turns against it, as after an option that the author rejects."""
        after = self.texts(sentence.block)[sentence.nth + 1 :] or [self.prose.get(sentence.block + 1, "")]
        return bool(_TURN.match(after[0]))


def _announces(text: str) -> object:
    return OF_THE_POST.search(text) or _DEED.search(text)
