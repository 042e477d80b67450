"""The HTML pages."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from html import escape

from digest_assets.settings import SiteSettings
from digest_assets.site.render import posts
from digest_assets.site.render.diagrams import NARROW, WIDE, diagram
from digest_assets.site.render.links import Links, web_address
from digest_assets.site.render.rows import Around, Data, Label, Page, Post, PostRow
from digest_assets.site.render.theme import Templates
from digest_assets.site.render.wording import KINDS, UNDATED, clip, coverage, day, one_line
from digest_assets.text.links import host_of

MARK = b'<meta name="generator" content="Digest">'
_EXCERPT_LENGTH = 360


class HtmlRenderer:
    def __init__(self, site: SiteSettings, templates: Templates) -> None:
        self._links, self._render = Links(site.base_url), templates.render
        self._link = lru_cache(maxsize=20_000)(self._label_link)

    def row(self, post: PostRow) -> str:
        # Not a template: a large site has as many of these as articles, and they hold no logic.
        attributes = ("" if post.title.isascii() else ' dir="auto"') + ("" if post.has_page else ' class="out"')
        return (
            f'<li><a{attributes} href="{escape(self._address(post))}">{escape(post.title, False)}</a> '
            f"<span>{escape(post.company, False)} · {UNDATED if post.undated else day(post.published_at)}</span>\n"
        )

    def card(self, post: Post, filed: posts.Filed) -> str:
        shown = self._shown(post, filed)
        figure = posts.untold_figure(post, "".join(shown["text"]))
        shown["figure"] = figure and _marked(*figure)
        shown["topics"] = list(map(self._link, posts.card_topics(filed.topic)))
        shown["technologies"] = list(map(self._link, posts.card_technologies(filed.technology, post.company)))
        return self._render("parts/card.html", post=shown)

    def article(self, post: Post, filed: posts.Filed, around: Around) -> str:
        shown, text = self._shown(post, filed), post.summary or post.overview
        shown |= {
            "authors": ", ".join(post.authors),
            "excerpt": "" if not text or posts.repeats(post.excerpt, text) else clip(post.excerpt, _EXCERPT_LENGTH),
            "figures": [_marked(*figure) for figure in post.figures],
            "topics": list(map(self._link, filed.topic)),
            "technologies": list(map(self._link, filed.technology)),
            "tags": list(map(self._link, filed.tag)),
            "sources": list(map(self._link, filed.source)),
        }
        return self._page(
            "article",
            f"articles/{post.slug}",
            post=shown,
            description=clip(one_line(post.overview or post.excerpt), 160),
            related="".join(around.related[0]),
            cited_by="".join(around.cited_by[0]),
            citer_count=around.citer_count,
            explainers=around.explainers,
            citations=around.citations,
        )

    def page(self, page: Page, cards: list[str], lines: Mapping[str, list[str]]) -> str:
        data = {**page.data, "cards": "".join(cards), "lines": {name: "".join(run) for name, run in lines.items()}}
        data["counts"] = {name: len(run) for name, run in lines.items()}
        if page.kind == "home" and data["featured"]:
            data["drawing"] = _drawing(data["featured"], data["featured"]["parts"])
        elif page.kind == "explainer":
            data |= {"drawing": _drawing(data["explainer"], data["parts"]), "parts": posts.claims(data["parts"])}
        elif page.kind == "technology":
            data |= {"cards": "".join(cards[: data["own_cards"]]), "mention_cards": "".join(cards[data["own_cards"] :])}
            data["figures"] = list(zip(data["figures"], lines["figures"], strict=True))
        elif page.kind == "topics":
            data["families"] = posts.topic_families(data["topics"])
        elif page.kind == "archive":
            data |= {"title": posts.archive_title(data), "years": posts.by_year(data)}
        return self._page(page.kind, page.path, **data)

    def _page(self, kind: str, path: str, /, **values: object) -> str:
        values |= {"path": path, "address": self._links.absolute(path), "twin": self._links.local_twin(path)}
        return self._render(f"pages/{kind}.html", **values)

    def _shown(self, post: Post, filed: posts.Filed) -> Data:
        """What a card and a page both show."""
        (text, origin), original = posts.best_text(post), web_address(post.url)
        is_typed = post.kind == "engineering" and post.content_type in ("tutorial", "comparison", "opinion")
        return {
            "title": post.title,
            "href": self._address(post),
            "has_page": post.has_page,
            "company": post.company,
            "company_href": self._link(filed.company[0])["href"],
            "date": "" if post.undated else post.published_at.date().isoformat(),
            "day": UNDATED if post.undated else day(post.published_at),
            "kind": post.content_type.capitalize() if is_typed else KINDS.get(post.kind, ""),
            "pinned": post.pinned,
            "minutes": posts.minutes(post),
            "lang": _language_attribute(post.language),
            "text": _marked(text, post.figures[0][1] if post.figures else "") if text else (),
            "origin": origin,
            "original": original,
            "host": original and host_of(original),
            "coverage": self._coverage(post) if post.coverage else (),
        }

    def _coverage(self, post: Post) -> list[tuple[str, str]]:
        others = [other._asdict() | {"url": self._address(other)} for other in map(PostRow._make, post.coverage)]
        return coverage({"company": post.company, "also_covered": others})

    def _address(self, post: Post | PostRow) -> str:
        return self._links.page(f"articles/{post.slug}") if post.has_page else web_address(post.url)

    def _label_link(self, label: Label) -> dict[str, str]:
        name = label.path.removeprefix("tags/") if label.kind == "tag" else label.name
        return {"name": name, "href": self._links.page(label.path) if label.has_page else ""}


def _marked(text: str, figure: str) -> tuple[str, str, str]:
    """A text in three parts, of which the middle one is set in bold."""
    return text.partition(figure) if figure else (text, "", "")


def _drawing(explainer: Data, parts: Sequence[Data]) -> str:
    """Both layouts; the style sheet shows the one that fits."""
    return "".join(diagram(explainer["title"], explainer["shape"], parts, width) for width in (WIDE, NARROW))


@lru_cache(maxsize=256)
def _language_attribute(language: str) -> str:
    """What marks a publisher's text as being in another language than the page."""
    if language == "en":
        return ""
    is_known = language != "und" and re.fullmatch(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8})?", language)
    return f' lang="{language}" dir="auto"' if is_known else ' dir="auto"'
