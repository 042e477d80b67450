"""Several articles' tokens, end to end, so that one array operation reads them all."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, TypeVar, get_args

import numpy as np

from digest_assets.records import BlockKind, Document
from digest_assets.text.tokens import Array, Tokens, plain

KINDS = {kind: number for number, kind in enumerate(("title", "description", *get_args(BlockKind)))}
Reading = TypeVar("Reading")


class Batch(tuple[Document, ...]):
    """Each article's title, description and blocks are lines, which `texts`, `kinds`, `sizes` and `owners` hold."""

    def __init__(self, _documents: Iterable[Document]) -> None:
        self.texts: list[str] = []
        kinds: list[str] = []
        for doc in self:
            own_kinds, texts, _ = zip(
                ("title", doc.title, 0), ("description", doc.description, 0), *doc.body, strict=True
            )
            self.texts += texts
            kinds += own_kinds
        self.kinds = np.fromiter(map(KINDS.__getitem__, kinds), int, len(kinds))
        self.sizes = np.fromiter(map(len, self.texts), int, len(kinds))
        self.titles = np.flatnonzero(self.lines_of("title"))  # each article's first line; its description is the next
        self.owners = self.lines_of("title").cumsum() - 1
        self._readings: dict[object, list[Any]] = {}

    @staticmethod
    def of(documents: Iterable[Document]) -> "Batch":
        return documents if isinstance(documents, Batch) else Batch(documents)

    @cached_property
    def tokens(self) -> Tokens:
        """Code has none."""
        lines = self.texts.copy()
        for line in np.flatnonzero(self.lines_of("code")).tolist():
            lines[line] = ""
        return Tokens.of(lines)

    @cached_property
    def parts(self) -> tuple[Tokens, Array]:
        """The `plain` parts of the tokens, and for each the place of its token."""
        return plain(self.tokens)

    @cached_property
    def words(self) -> Tokens:
        """Those parts that are no marks."""
        parts, _ = self.parts
        return parts[parts.ids > 0]

    def words_in(self, line: int, text: str) -> list[str]:
        """The `words` of a stretch of a line's text."""
        spellings, ids, starts, bounds = self._index
        start = self.texts[line].find(text)
        first = bisect_left(starts, start, bounds[line], bounds[line + 1])
        end = bisect_left(starts, start + len(text), first, bounds[line + 1])
        # Where a feed ran two sentences together, their ends are one token.
        first -= first > bounds[line] and self.texts[line][start - 1] == "."
        return list(map(spellings.__getitem__, ids[first:end]))

    @cached_property
    def _index(self) -> tuple[list[str], memoryview, memoryview, list[int]]:
        words = self.words
        bounds = words.line.searchsorted(np.arange(len(self.texts) + 1)).tolist()
        return words.vocabulary.words, words.ids.data, words.start.data, bounds

    def each(self, read: Callable[[Document], Reading]) -> list[Reading]:
        """What a function says of each article, worked out once however many annotators ask."""
        if read not in self._readings:
            self._readings[read] = list(map(read, self))
        return self._readings[read]

    def lines_of(self, *kinds: str) -> Array:
        """Whether each line is of one of the kinds: "title", "description" or a block's."""
        return np.array([kind in kinds for kind in KINDS]).take(self.kinds)

    def total(self, owners: Array, values: Array | None = None) -> Array:
        """For each article, the sum of its values, or how often it is among the owners."""
        return np.bincount(owners, values, len(self))

    def offsets(self, lines: Array) -> Array:
        """How many characters of an article's chosen lines come before each of its lines."""
        sizes = (self.sizes + 1) * lines
        before = sizes.cumsum() - sizes
        offsets: Array = before - before[self.titles][self.owners]
        return offsets
