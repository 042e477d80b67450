"""Stores the names in each article's title."""

from collections.abc import Sequence

from digest_assets.articles.annotators import Annotator
from digest_assets.articles.entities.lexicon import LEXICON_FILE
from digest_assets.files import code_version
from digest_assets.records import Document
from digest_assets.warehouse.connection import Row
from digest_assets.workspace import Workspace


class TitleNames(Annotator):
    """The products, releases and incidents that each title names, and whether it announces them."""

    name = "title_names"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.version += code_version(LEXICON_FILE)

    def annotate(self, docs: Sequence[Document]) -> list[Row]:
        from digest_assets.articles.events.names import title_names  # imports NumPy

        return [{"names": names} for names in title_names(docs)]
