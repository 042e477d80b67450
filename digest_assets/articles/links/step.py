"""Stores the addresses that each article's text links to."""

from collections.abc import Sequence

from digest_assets.articles.annotators import Annotator
from digest_assets.records import Document
from digest_assets.text.links import link_key
from digest_assets.warehouse.connection import Row


class ArticleLinks(Annotator):
    """The addresses that each article's text links to, with the stored article that each one cites, if any."""

    name = "article_links"

    def annotate(self, docs: Sequence[Document]) -> list[Row]:
        return [{"links": _one_for_each_page(doc.links)} for doc in docs]


def _one_for_each_page(urls: Sequence[str]) -> list[tuple[str, str]]:
    first: dict[str, str] = {}
    for url in urls:
        first.setdefault(link_key(url), url)
    return [(url, key) for key, url in first.items()]
