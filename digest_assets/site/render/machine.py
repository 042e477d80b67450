"""Atom feeds, OPML, sitemaps, robots.txt, llms.txt and standalone diagrams."""

import re
import uuid
from collections.abc import Mapping
from datetime import datetime, timedelta
from html import escape

from digest_assets.settings import SiteSettings
from digest_assets.site.render import posts
from digest_assets.site.render.diagrams import diagram
from digest_assets.site.render.links import Links, web_address
from digest_assets.site.render.rows import Page, Post, PostRow
from digest_assets.site.render.theme import Templates
from digest_assets.site.render.wording import one_line

MARK = b"<!-- Made by Digest -->"
_HEAD = f'<?xml version="1.0" encoding="utf-8"?>\n{MARK.decode()}\n'
_TEXT_FILES = {"llms": "llms.txt", "robots": "robots.txt"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_EPOCH = datetime(1970, 1, 1)
# Stands for a page's posts, which are XML already, while the rest is rendered and cleaned.
_POSTS = "<!--posts-->"


class MachineRenderer:
    def __init__(self, site: SiteSettings, templates: Templates) -> None:
        self._links, self._render = Links(site.base_url), templates.render

    def row(self, post: PostRow) -> str:
        address = escape(self._links.absolute(f"articles/{post.slug}"))
        changed = "" if post.undated else f"<lastmod>{post.published_at.date()}</lastmod>"
        return f"<url><loc>{address}</loc>{changed}</url>\n"

    def card(self, post: Post, filed: posts.Filed) -> str:
        (text, origin), original = posts.best_text(post), web_address(post.url)
        figure = posts.untold_figure(post, text)
        entry = self._render(
            "machine/entry.xml",
            # The id outlives a new title and a new base address, so readers never show a post twice.
            id=uuid.uuid5(uuid.NAMESPACE_URL, f"digest:{post.article_id}").urn,
            title=one_line(post.title),
            address=self._links.absolute(f"articles/{post.slug}") if post.has_page else original,
            original=original,
            time=f"{post.published_at.isoformat(timespec='seconds')}Z",
            company=one_line(post.company),
            authors=list(map(one_line, post.authors or [post.company])),
            topics=[(topic.path.removeprefix("topics/"), topic.name) for topic in posts.card_topics(filed.topic)],
            overview="" if post.overview == text else one_line(post.overview),
            text=one_line(text),
            figure=figure and one_line(figure[0]),
            origin=origin,
        )
        return _NOT_XML.sub("", entry)

    def page(self, page: Page, cards: list[str], lines: Mapping[str, list[str]]) -> str:
        data = page.data
        if page.kind in _TEXT_FILES:
            return self._render(f"machine/{_TEXT_FILES[page.kind]}", **data)
        if page.kind == "diagram":
            body = diagram(data["explainer"]["title"], data["explainer"]["shape"], data["parts"], standalone=True)
        else:
            if page.kind == "feed":
                data = data | {"updated": f"{(_EPOCH + timedelta(seconds=data['updated'])).isoformat()}Z"}
            body = self._render(f"machine/{page.kind}.xml", **data, path=page.path, posts=_POSTS)
        return _HEAD + _NOT_XML.sub("", body).replace(_POSTS, "".join(cards or lines.get("posts", ())))
