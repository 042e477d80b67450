"""Atom feeds, OPML, sitemaps, robots.txt, llms.txt and standalone diagrams."""

import re
import uuid
from collections.abc import Callable
from html import escape

from digest_assets.render import markdown
from digest_assets.render.diagrams import diagram
from digest_assets.render.environment import environment
from digest_assets.render.links import Links
from digest_assets.render.rows import Data, Post, PostRow
from digest_assets.settings import SiteSettings

_TEMPLATES = {"llms": "llms.txt", "robots": "robots.txt"}
_MARK = "<!-- Made by Digest -->"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class MachineRenderer:
    suffixes = (".xml", ".svg")
    mark = _MARK.encode()

    def __init__(self, site: SiteSettings) -> None:
        self._links, self._jinja = Links(site.base_url), environment(site)
        self._entry: Callable[[Post, str], str] = vars(self._jinja.get_template("machine/entry.xml").module)["entry"]

    def row(self, post: PostRow) -> str:
        address = escape(self._links.absolute(f"articles/{post.slug}"))
        return f"<url><loc>{address}</loc><lastmod>{post.published_at.date()}</lastmod></url>\n"

    def card(self, post: Post) -> str:
        # The id outlives a new title and a new base address, so readers never show a post twice.
        return str(self._entry(post, uuid.uuid5(uuid.NAMESPACE_URL, f"digest:{post.article_id}").urn))

    def page(self, kind: str, path: str, data: Data, pieces: list[str]) -> str:
        if kind in _TEMPLATES:
            return self._jinja.get_template(f"machine/{_TEMPLATES[kind]}").render(data, markdown=markdown)
        if kind == "diagram":
            body = diagram(data["explainer"]["title"], data["explainer"]["shape"], data["parts"], standalone=True)
        else:
            body = self._jinja.get_template(f"machine/{kind}.xml").render(data, path=path, pieces=pieces)
        return f'<?xml version="1.0" encoding="utf-8"?>\n{_MARK}\n{_NOT_XML.sub("", body)}'
