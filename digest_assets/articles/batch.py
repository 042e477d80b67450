"""Several articles' tokens, end to end, so that one array operation reads them all."""

from collections.abc import Sequence
from itertools import chain, groupby

import numpy as np

from digest_assets.articles.doc import Doc
from digest_assets.records import Document
from digest_assets.text.tokens import Array, Tokens, Vocabulary, shared_vocabulary

_CHARACTERS_AT_ONCE = 100_000  # bounds the tokeniser's memory


class Batch:
    """`tokens.line` indexes `texts`, `kinds`, `sizes` and `owners`, which hold each article's `Doc.lines` in turn."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.docs = [Doc.of(document) for document in documents]
        self.texts = list(chain.from_iterable(doc.lines for doc in self.docs))
        self.kinds = [kind for doc in self.docs for kind in ("title", "description", *[each[0] for each in doc.body])]
        self.sizes = np.fromiter(map(len, self.texts), int, len(self.texts))
        counts = np.array([len(doc.lines) for doc in self.docs], int)
        self.owners = np.arange(len(self.docs)).repeat(counts)
        self.titles = counts.cumsum() - counts  # each article's first line; its description is the next
        vocabulary = shared_vocabulary()
        unread = [at for at, doc in enumerate(self.docs) if doc.encoded.get("by") is not vocabulary]
        groups = self.total(self.owners, self.sizes).cumsum() // _CHARACTERS_AT_ONCE
        for _, group in groupby(unread, groups.__getitem__):
            _encode([self.docs[at] for at in group], vocabulary)
        encoded = [doc.encoded["rows"] for doc in self.docs]
        rows = np.concatenate([np.zeros((4, 0), np.int32), *encoded], axis=1)
        rows[2] += self.titles.repeat([each.shape[1] for each in encoded])
        self.tokens = Tokens.decode(vocabulary, rows)

    def __len__(self) -> int:
        return len(self.docs)

    def lines_of(self, *kinds: str) -> Array:
        """Whether each line is of one of the kinds: "title", "description" or a block's."""
        return np.fromiter(map(frozenset(kinds).__contains__, self.kinds), bool, len(self.kinds))

    def total(self, owners: Array, values: Array | None = None) -> Array:
        """For each article, the sum of its values, or how often it is among the owners."""
        return np.bincount(owners, values, len(self))

    def offsets(self, lines: Array) -> Array:
        """How many characters of an article's chosen lines come before each of its lines."""
        sizes = (self.sizes + 1) * lines
        before = sizes.cumsum() - sizes
        offsets: Array = before - before[self.titles][self.owners]
        return offsets


def _encode(docs: list[Doc], vocabulary: Vocabulary) -> None:
    rows = vocabulary.encode([line for doc in docs for line in doc.lines])
    firsts = np.cumsum([0, *[len(doc.lines) for doc in docs]])
    bounds = rows[2].searchsorted(firsts)
    rows[2] -= firsts[:-1].repeat(np.diff(bounds))
    for doc, start, end in zip(docs, bounds.tolist(), bounds[1:].tolist(), strict=False):
        doc.encoded.update(by=vocabulary, rows=rows[:, start:end])
