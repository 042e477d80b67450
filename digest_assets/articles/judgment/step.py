"""Scores each article's text for its kind and merit."""

from collections.abc import Sequence

from digest_assets.articles.annotators import Annotator
from digest_assets.records import Document
from digest_assets.warehouse.connection import Row


class ArticleJudgments(Annotator):
    """Each article's kind and merit: what its words and shape say, weighed with its blog's other posts."""

    name = "article_judgments"

    def annotate(self, docs: Sequence[Document]) -> list[Row]:
        from digest_assets.articles.judgment.scoring import score  # imports NumPy

        return score(docs)
