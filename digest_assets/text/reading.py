"""One pass over an article for its sentences and their words, shared by everything that reads it."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import chain

from digest_assets.records import Block, Document
from digest_assets.text.sentences import split_sentences
from digest_assets.text.words import words_by_line

# Bounds the work on a book-length post. About 10,000 words.
_CHARACTERS_READ = 60_000
_PROSE = frozenset({"paragraph", "bullet", "step", "quote"})


class Reading:
    """Sentences, as parallel lists. A heading counts as one; code, tables and captions are left out."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        self.blocks = tuple(blocks)
        self.sentences: list[str] = []  # verbatim
        self.places: list[int] = []  # of each sentence's block in `blocks`
        room = _CHARACTERS_READ
        for place, (kind, text, _) in enumerate(self.blocks):
            if room > 0 and (kind in _PROSE or kind == "heading"):
                found = [text[:room]] if kind == "heading" else split_sentences(text[:room])
                self.sentences += found
                self.places += [place] * len(found)
                room -= len(text)

    @cached_property
    def words(self) -> list[list[str]]:
        """Each sentence's `plain_words`."""
        return words_by_line(self.sentences)

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(chain.from_iterable(self.words))


_latest: tuple[Document | None, Reading] = (None, Reading(()))


def read(document: Document) -> Reading:
    """The body, or else the description. Asking again for the same object costs nothing, so treat it as read-only."""
    global _latest
    known, reading = _latest
    if known is not document:
        reading = Reading(document.body or (Block("paragraph", document.description),))
        _latest = (document, reading)
    return reading
