"""Summaries and explainers drawn from each article's own text, with no model."""

from collections.abc import Sequence
from dataclasses import asdict

from digest_assets.articles.annotators import Annotator
from digest_assets.files import code_version
from digest_assets.records import Document
from digest_assets.warehouse.connection import Row
from digest_assets.workspace import Report, Workspace


class Summaries(Annotator):
    """A summary and an overview of each article, in its own sentences."""

    name = "summaries"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.version += code_version(self.folder().parent / "explainers", self.folder().parent / "results")

    def annotate(self, docs: Sequence[Document]) -> list[Row]:
        from digest_assets.articles.explainers.extraction import find_explainer
        from digest_assets.articles.summaries.extractive import summarize_all  # imports NumPy

        return [
            {**summary._asdict(), "explainer": explainer and asdict(explainer)}
            for summary, explainer in zip(summarize_all(docs), map(find_explainer, docs), strict=True)
        ]

    def finish(self, workspace: Workspace) -> Report:
        sql = f"select method, count(*) as articles from {self.table()} group by method order by 2 desc"
        return {"preview": workspace.store.rows(sql)}
