"""Reads an article once, for whatever might be a name and the words around it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from itertools import filterfalse
from math import log

from digest_assets.articles.entities.lexicon import Ordinariness, lexicon, ordinariness, technical_words
from digest_assets.articles.entities.spellings import Name, key_of, keys_in, names_in
from digest_assets.records import Document
from digest_assets.text.sentences import is_unspaced

LONGEST_NAME = 4  # words
LONGEST_RUN = 40  # words; a longer run of capitalised words is read in pieces
SEARCHES = 200  # of the prose for one word each, after which an index of its words is cheaper
NOWHERE = 10**9
CONTEXTS = 3  # more uses of a name say little more about it
REPEATS = 4  # of a word that never has a capital, before it may be a name
ENGLISH_SHARE = 0.55  # of a text's words that are in the lexicon

_REST = r"[A-Za-z0-9]*+(?:[-.·][A-Za-z0-9]++)*+(?:\+\+?|#)?"
# It starts at a capital, which lets the engine skip quickly; the v of vLLM is picked up afterwards.
_RUN = re.compile(rf"[A-Z]{_REST}(?: (?:[a-z]{{0,2}}[A-Z]|v?\d){_REST}){{0,{LONGEST_RUN - 1}}}+")
# Not a lookahead, whose failure would start the search again at each capital of the run.
_GOES_ON = re.compile(r"[_(À-ž]")
_SMALL_START = re.compile(r"(?<![\w./@#=-])(?:[a-z]{1,6}|\.)$")
_NEXT = re.compile(r"['’]s\b| ?(?:[A-Za-z]+|.?)")
_ACRONYM = re.compile(r" \(([A-Z][A-Za-z0-9]{1,6})\)")
_TITLE_TOKEN = re.compile(r"(?<![\w./'’-])[a-z][a-z0-9]*(?:[-._][a-z0-9]+)*(?![\w'’])")
_TOKEN_BYTES = bytes(
    ord(c.lower()) if c.isascii() and (c.isalnum() or c in "-._+#") else 32 for c in map(chr, range(256))
)
_OPENERS = frozenset({"", ".", "!", "?", ":", "|", "–", "—", "-", "•"})
_PROSE = frozenset({"paragraph", "bullet", "step", "quote"})
# An enum's members are slow to look up and to compare.
_NAMELIKE, _RARE, _COMMON = map(int, (Ordinariness.NAMELIKE, Ordinariness.RARE, Ordinariness.COMMON))

Context = tuple[str, str]  # the words before and after a name


@dataclass(slots=True)
class Candidate:
    """Everything that one article shows of one possible name."""

    words: tuple[str, ...]
    mentions: int = 0
    alone: int = 0  # as no part of a longer name
    clear: int = 0  # of those, in mid-sentence, where a capital means something
    plurals: int = 0
    variant: str = ""
    acronym: str = ""
    contexts: list[Context] = field(default_factory=list)
    within: list[tuple[str, int]] = field(default_factory=list)  # the longer names that hold it, with their uses
    in_lower_case: bool = False
    in_title: Context | None = None
    title_within: str = ""
    headings: int = 0
    first: int = NOWHERE  # where the prose first and last names it
    last: int = 0


@dataclass(slots=True)
class Reading:
    candidates: dict[str, Candidate]
    title_phrases: dict[str, str]  # capitalised in the title alone, so only other articles can tell that they are names
    words: dict[str, int]  # how often the text has each unusual word, in any case, code included
    characters: int  # of prose
    english: bool
    technical: float  # below 0 for a text with few technical words


def read(document: Document) -> Reading:
    ordinary, known = _ordinary_tokens().__contains__, lexicon()
    texts = defaultdict(list, paragraph=[document.description])
    for kind, text, _ in document.body:
        texts["paragraph" if kind in _PROSE else kind].append(text)
    groups = ([document.title], texts["paragraph"], texts["heading"], texts["row"] + texts["caption"])
    # Publishers keep names on one line with a hyphen and a space of their own.
    title, prose, headings, cells = ("\n".join(group).replace("\u2011", "-").replace("\xa0", " ") for group in groups)

    tokens = _tokens("\n".join([title, prose, headings, cells, *texts["code"], ""]))
    unusual = Counter(filterfalse(ordinary, tokens))
    words: dict[str, int] = {}
    for token, count in unusual.items():
        for key in keys_in(token):
            words[key] = words.get(key, 0) + count
    opening = tokens[:100]
    english = len(opening) < 15 or sum(map(ordinary, opening)) > ENGLISH_SHARE * len(opening)

    english = english and not is_unspaced(title)

    found = _Found(prose)
    found.read_prose()
    found.read_title(title)
    found.read_labels(headings, are_headings=True)
    found.read_labels(cells, are_headings=False)
    if english:
        repeated = [token.decode() for token, count in unusual.items() if count >= REPEATS and keys_in(token)]
        found.read_lower_case(title, repeated)
    for key, candidate in found.candidates.items():
        if candidate.alone and (words.get(key, 0) > candidate.mentions or key in known) and key != candidate.words[0]:
            candidate.in_lower_case = next(found.places(key), None) is not None
    technical = (len(_technical_tokens().intersection(tokens[:300])) + 1) / (min(len(tokens), 300) + 25)
    return Reading(found.candidates, found.title_phrases, words, len(prose), english, log(technical * 25))


def _tokens(text: str) -> list[bytes]:
    return text.encode(errors="ignore").translate(_TOKEN_BYTES).replace(b". ", b" ").split()


@cache
def _ordinary_tokens() -> frozenset[bytes]:
    return frozenset(word.encode() for word in lexicon())


@cache
def _technical_tokens() -> frozenset[bytes]:
    return frozenset(word.encode() for word in technical_words())


def _runs(text: str) -> dict[str, list[int]]:
    """Each run of capitalised words, with where it starts. None is cut out of an address or an accented word."""
    runs: dict[str, list[int]] = {}
    for match in _RUN.finditer(text):
        if _GOES_ON.match(text, match.end()) or not names_in(run := match[0]):
            continue
        start = match.start()
        if start and (before := text[start - 1]) not in " \n":
            if small := _SMALL_START.search(text, max(0, start - 7), start):
                run, start = small[0] + run, small.start()
            elif before in "_.@#=" or (before.isalnum() and before < "\u0e00"):
                continue
        runs.setdefault(run, []).append(start)
    return runs


def _contexts(text: str, starts: list[int], length: int) -> list[Context]:
    """The word or mark on either side of a name's first uses; "" at the edge of a line."""
    found = []
    for start in starts[:CONTEXTS]:
        before = text[start - 16 if start > 16 else 0 : start].rstrip(' "“‘*')
        last = before[-1:]
        before = before.rpartition(" ")[2].lower() if last.isalpha() else "" if last == "\n" else last
        after = _NEXT.match(text, start + length)
        found.append((before, after[0].strip().replace("’", "'").lower() if after else ""))
    return found


@lru_cache(maxsize=65536)
def _keyed(words: tuple[str, ...]) -> tuple[str, tuple[tuple[str, tuple[str, ...]], ...]]:
    """The key of the whole, and the shorter names that it may hold: `NVIDIA Vera Rubin` names `Vera Rubin` too."""
    if (size := len(words)) == 1:
        return key_of(words[0]), ()
    parts: list[tuple[str, ...]] = [(word,) for word in words if ordinariness(word) <= _RARE]
    for n in range(2, min(size, LONGEST_NAME + 1)):
        parts += [words[at : at + n] for at in range(size - n + 1)]
    return key_of("".join(words)), tuple([(key_of("".join(span)), span) for span in parts])


class _Found:
    def __init__(self, prose: str) -> None:
        self.prose = prose
        self.candidates: dict[str, Candidate] = {}
        self.title_phrases: dict[str, str] = {}
        self._searches = 0

    def places(self, word: str) -> Iterator[int]:
        """Where the prose has this word between two spaces."""
        self._searches += 1
        return _places(self.prose, f" {word} ") if self._searches <= SEARCHES else iter(self._index.get(word, ()))

    @cached_property
    def _index(self) -> dict[str, list[int]]:
        index = defaultdict(list)
        for match in re.finditer(r"(?<= )[^ ]++(?= )", self.prose):
            index[match[0]].append(match.start())
        return index

    def read_prose(self) -> None:
        """Mid-sentence capitals first: they tell how to read the same words where they open a sentence."""
        prose, known = self.prose, lexicon()
        openings = []
        for run, starts in _runs(prose).items():
            if len(starts) == 1 and known.get(run.lower()) == _COMMON:
                continue  # as most sentences open, or a slip
            names, around = names_in(run), _contexts(prose, starts, len(run))
            for name in names:
                contexts = around
                if len(names) > 1 or not run.startswith(name.words[0]):
                    lead = "<name>" if name is not names[0] else run.partition(" ")[0].lower()
                    contexts = [
                        (left if run.startswith(name.words[0]) else lead, right if name is names[-1] else "<name>")
                        for left, right in around
                    ]
                if contexts[0][0] in _OPENERS and name.words[0].istitle() and _OPENERS.issuperset(dict(contexts)):
                    openings.append((name, starts, contexts))
                elif candidate := self._add(name, starts, contexts):
                    candidate.clear += len(starts)
                    if contexts[0][1] == "(" and (short := _ACRONYM.match(prose, starts[0] + len(run))):
                        candidate.acronym = short[1]
        for name, starts, contexts in openings:
            first = name.words[0].lower()
            if ordinariness(first.partition("-")[0]) <= _NAMELIKE or _keyed(name.words)[0] in self.candidates:
                self._add(name, starts, contexts)
            elif len(name.words) > 1:
                self._add(Name(name.words[1:], ""), starts, [(first, right) for _, right in contexts])

    def read_title(self, title: str) -> None:
        """A title may capitalise every word, so its names are those of the prose, and unusual words."""
        in_sentence_case = any(len(word) > 4 and word.islower() and ordinariness(word) for word in title.split())
        for run, starts in _runs(title).items():
            for name in names_in(run):
                clear = in_sentence_case and not (
                    run.startswith(name.words[0]) and _contexts(title, starts, 0)[0][0] in _OPENERS
                )
                for piece in self._pieces(name, clear):
                    written = piece.variant or " ".join(piece.words)
                    start = max(starts[0], title.find(written, starts[0]))
                    [context] = _contexts(title, [start], len(written))
                    key, parts = _keyed(piece.words)
                    if candidate := self._add(piece, starts, [context], in_prose=False):
                        candidate.clear += clear
                        candidate.in_title, candidate.title_within = candidate.in_title or context, ""
                    for part in (self.candidates[part_key] for part_key, _ in parts):
                        if not part.in_title:
                            part.in_title, part.title_within = context, key
                whole, parts = _keyed(name.words)
                for key, words in ((whole, name.words), *parts):
                    if 1 < len(words) <= LONGEST_NAME and key not in self.candidates:
                        self.title_phrases[key] = " ".join(words)

    def read_labels(self, text: str, are_headings: bool) -> None:
        """Headings and cells bring no name of their own."""
        for run, starts in _runs(text).items():
            for name in names_in(run):
                for piece in self._pieces(name, clear=False):
                    if _keyed(piece.words)[0] in self.candidates and (found := self._add(piece, starts, [], False)):
                        found.headings += are_headings * len(starts)

    def _pieces(self, name: Name, clear: bool) -> Iterator[Name]:
        """The longest names that the prose has, and between them any stretch of unusual words."""
        words, at = name.words, 0
        if len(words) == 1:
            if clear or self._stands_alone(words) or _is_unusual(words[0]):
                yield name
            return
        while at < len(words):
            ends = range(min(len(words), at + LONGEST_NAME), at, -1)
            stop = next((end for end in ends if self._stands_alone(words[at:end])), at)
            if clear and stop < len(words) and not any(map(self._stands_alone, zip(words[at:], strict=False))):
                stop = len(words)
            if stop == at:
                while stop < len(words) and _is_unusual(words[stop]):
                    if stop > at and any(self._stands_alone(words[stop : stop + n]) for n in (1, 2)):
                        break
                    stop += 1
            if stop > at:
                variant = name.variant.split(" ", at)[-1] if stop == len(words) else ""
                yield Name(words[at:stop], variant, name.plural)
            at = max(stop, at + 1)

    def _stands_alone(self, words: tuple[str, ...]) -> bool:
        seen = self.candidates.get(_keyed(words)[0])
        return bool(seen and seen.alone)

    def read_lower_case(self, title: str, repeated: list[str]) -> None:
        """Names without a capital, such as pgvector: unusual words that the title has or the prose repeats."""
        in_title = {match[0]: match for match in _TITLE_TOKEN.finditer(title) if keys_in(match[0].encode())}
        for word in dict.fromkeys([*in_title, *repeated]):
            if key_of(word) not in keys_in(word.encode()):
                continue
            match, name = in_title.get(word), Name((word,), "")
            if not self._stands_alone(name.words):
                starts = list(self.places(word))
                if len(starts) >= (1 if match else REPEATS - 1):
                    self._add(name, starts, _contexts(self.prose, starts, len(word)))
            if match:
                [context] = _contexts(title, [match.start()], len(word))
                if candidate := self._add(name, [0], [context], in_prose=False):
                    candidate.in_title = context

    def _add(self, name: Name, starts: list[int], contexts: list[Context], in_prose: bool = True) -> Candidate | None:
        key, parts = _keyed(name.words)
        for part_key, words in parts:
            self._count(part_key, words, starts, in_prose).within.append((key, len(starts)))
        if len(name.words) > LONGEST_NAME:
            return None
        candidate = self._count(key, name.words, starts, in_prose)
        if not candidate.alone:
            candidate.words = name.words
        candidate.alone += len(starts)
        if name.plural:
            candidate.plurals += len(starts)
        candidate.variant = candidate.variant or name.variant
        candidate.contexts += contexts
        return candidate

    def _count(self, key: str, words: tuple[str, ...], starts: list[int], in_prose: bool) -> Candidate:
        if not (candidate := self.candidates.get(key)):
            candidate = self.candidates[key] = Candidate(words)
        candidate.mentions += len(starts)
        if in_prose:
            if starts[0] < candidate.first:
                candidate.first = starts[0]
            if starts[-1] > candidate.last:
                candidate.last = starts[-1]
        return candidate


def _places(text: str, spaced_word: str) -> Iterator[int]:
    at = 0
    while at := text.find(spaced_word, at) + 1:
        yield at


@lru_cache(maxsize=16384)
def _is_unusual(word: str) -> bool:
    if word[1:] != word[1:].lower() and "-" not in word and not (word.isupper() and len(word) > 3):
        return True
    return any(ordinariness(part) <= _NAMELIKE for part in word.split("-"))
