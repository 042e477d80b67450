"""Stores the measured results that each article states."""

from collections.abc import Sequence

from digest_assets.articles.annotators import Annotator
from digest_assets.records import Document
from digest_assets.warehouse.connection import Row


class Claims(Annotator):
    """The measured results that each article states, with their metric, baseline and hardware."""

    name = "claims"

    def annotate(self, docs: Sequence[Document]) -> list[Row]:
        from digest_assets.articles.results.circumstances import subject_words
        from digest_assets.articles.results.claims import find_claims

        return [
            {
                "claims": [claim._asdict() for claim in claims],
                "title": subject_words(doc.title[:300]) if any(claim.is_own for claim in claims) else "",
            }
            for doc, claims in zip(docs, find_claims(docs), strict=True)
        ]
