"""Stores the names in each article's title."""

from collections.abc import Sequence

from digest_assets.articles.annotators import Annotator
from digest_assets.articles.entities.lexicon import LEXICON_FILE
from digest_assets.articles.events.names import title_names
from digest_assets.files import code_version
from digest_assets.records import Document
from digest_assets.warehouse.connection import Row
from digest_assets.workspace import Workspace

_OPENING_BLOCKS, _OPENING_CHARACTERS = 8, 2000


class TitleNames(Annotator):
    """The products, releases and incidents that each title names, and whether it announces them."""

    name = "title_names"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.version += code_version(LEXICON_FILE)

    def annotate(self, docs: Sequence[Document]) -> list[Row]:
        return [{"names": title_names(doc.title, _opening(doc))} for doc in docs]


def _opening(doc: Document) -> str:
    prose = (block.text for block in doc.body[:_OPENING_BLOCKS] if block.kind != "heading")
    return "\n".join((doc.description[:_OPENING_CHARACTERS], *prose))[: 2 * _OPENING_CHARACTERS]
