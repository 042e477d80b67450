"""Several articles' tokens, end to end, so that one array operation reads them all."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from digest_assets.articles.doc import Doc
from digest_assets.records import Document
from digest_assets.text.tokens import Array, Tokens, shared_vocabulary


class Batch:
    """`tokens.line` indexes `texts`, `kinds` and `owners`, which hold the `Doc.lines` of each article in turn."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.docs = [Doc.of(document) for document in documents]
        vocabulary = shared_vocabulary()
        self.tokens = Tokens.decode(vocabulary, list(chain.from_iterable(doc.encoded(vocabulary) for doc in self.docs)))
        self.texts = list(chain.from_iterable(doc.lines for doc in self.docs))
        self.kinds = [kind for doc in self.docs for kind in ("title", "description", *[each[0] for each in doc.body])]
        sizes = np.array([len(doc.lines) for doc in self.docs], int)
        self.owners = np.arange(len(self.docs)).repeat(sizes)
        self.titles = sizes.cumsum() - sizes  # each article's first line; its description is the next

    def __len__(self) -> int:
        return len(self.docs)

    def lines_of(self, *kinds: str) -> Array:
        """Whether each line is of one of the kinds: "title", "description" or a block's."""
        return np.fromiter(map(frozenset(kinds).__contains__, self.kinds), bool, len(self.kinds))

    def total(self, owners: Array, values: Array | None = None) -> Array:
        """For each article, the sum of its values, or how often it is among the owners."""
        return np.bincount(owners, values, len(self))
