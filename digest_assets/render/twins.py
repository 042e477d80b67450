"""The Markdown twins: posts here, the pages around them in `twin_pages`."""

from functools import lru_cache

from digest_assets.render.links import Links, web_address
from digest_assets.render.markdown import blocks, bullets, link, section, text
from digest_assets.render.rows import Data, Post, PostRow
from digest_assets.render.twin_pages import TwinPages
from digest_assets.render.wording import SUMMARY_ORIGINS
from digest_assets.settings import SiteSettings

_HTML_LABEL = "HTML version of this page: "


class TwinRenderer:
    suffixes = (".md",)
    mark = f"\n---\n\n{_HTML_LABEL}".encode()

    def __init__(self, site: SiteSettings) -> None:
        self._links = Links(site.base_url)
        self._pages = TwinPages(site)
        self._site_title = text(site.title)
        self._named = lru_cache(maxsize=20_000)(self._pages.link)

    def row(self, post: PostRow) -> str:
        original = web_address(post.url)
        source = f" ({link('original', original)})" if original else ""
        title = self._pages.link(post.title, f"articles/{post.slug}")
        return f"- {post.published_at.date()}: {title}, {text(post.company)}{source}"

    def card(self, post: Post) -> str:
        return blocks(f"## {text(post.title)}", *self._fields(post), _overview(post), _excerpt(post))

    def page(self, kind: str, path: str, data: Data, pieces: list[str]) -> str:
        if kind == "article":
            body = self._article(data["post"], data["explainers"], pieces)
        else:
            body = getattr(self._pages, kind)(data, pieces)
        address = self._links.file("404.html") if kind == "missing" else self._links.absolute(path)
        return f"{body}\n\n---\n\n{_HTML_LABEL}<{address}>\n"

    def _article(self, post: Post, explainers: list[Data], related: list[str]) -> str:
        summary = "" if post.summary == post.overview else text(post.summary)
        return blocks(
            f"# {text(post.title)}",
            *self._fields(post),
            _overview(post),
            section("### AI summary" if post.summary_method == "model" else "### Summary", summary),
            _excerpt(post),
            section("## Explainers", bullets([self._named(e["title"], f"explainers/{e['slug']}") for e in explainers])),
            section("## Related posts", "\n".join(related)),
        )

    def _fields(self, post: Post) -> list[str]:
        named, original = self._named, web_address(post.url)
        tags = (named(tag, f"tags/{tag}") if has_page else text(tag) for tag, has_page in post.tags)
        return [
            f"{self._site_title}: {self._pages.link(post.title, f'articles/{post.slug}')}",
            f"Original publisher: {link('Read original article', original) if original else 'no link given'}",
            f"Author: {text(', '.join(post.authors)) or 'not given'}",
            f"Published: {post.published_at.isoformat(timespec='seconds')}Z",
            f"Content type: {text(post.content_type)}",
            f"Language: {text(post.language) or 'not known'}",
            f"Company: {named(post.company, f'companies/{post.company_slug}')}",
            f"Sources: {', '.join(named(name, f'sources/{key}') for key, name in post.sources) or 'none'}",
            f"Topics: {', '.join(named(name, f'topics/{key}') for key, name in post.topics) or 'none'}",
            f"Tags: {', '.join(tags) or 'none'}",
            f"Overview origin: {SUMMARY_ORIGINS[post.summary_method]}" if post.overview or post.summary else "",
        ]


def _overview(post: Post) -> str:
    return section("### AI overview" if post.summary_method == "model" else "### Overview", text(post.overview))


def _excerpt(post: Post) -> str:
    return section("### Source excerpt", text(post.excerpt))
