"""The Markdown twins: posts here, the pages around them in `twin_pages`."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from digest_assets.settings import SiteSettings
from digest_assets.site.render import posts
from digest_assets.site.render.links import Links, web_address
from digest_assets.site.render.markdown import blocks, bullets, field, link, section, text
from digest_assets.site.render.rows import Around, Label, Page, Post, PostRow
from digest_assets.site.render.twin_listings import TwinListings
from digest_assets.site.render.twin_pages import TwinPages
from digest_assets.site.render.wording import NO_TEXT, SUMMARY_ORIGINS, UNDATED, clip

_ENDING = "\n---\n\nHTML version of this page: "
MARK = _ENDING.encode()
_CARD_EXCERPT = 500


class TwinRenderer:
    def __init__(self, site: SiteSettings) -> None:
        self._links = Links(site.base_url)
        self._listings, self._pages = TwinListings(site), TwinPages(site)
        self._site_title = text(site.title)
        self._named = lru_cache(maxsize=20_000)(self._label_link)

    def row(self, post: PostRow) -> str:
        when = UNDATED if post.undated else post.published_at.date()
        return f"- {when}: {self._titled(post)}"

    def _titled(self, post: PostRow) -> str:
        address = self._links.twin(f"articles/{post.slug}") if post.has_page else web_address(post.url)
        return f"{link(post.title, address)}, {text(post.company)}"

    def card(self, post: Post, filed: posts.Filed) -> str:
        title = text(post.title)
        excerpt = "" if post.overview and posts.repeats(post.excerpt, post.overview) else post.excerpt
        excerpt = clip(excerpt, _CARD_EXCERPT)
        figure = posts.untold_figure(post, post.overview, excerpt)
        return blocks(
            f"## {title}",
            *self._fields(post, title, filed, posts.card_topics(filed.topic)),
            f"Key figure: {text(figure[0])}" if figure else "",
            _overview(post),
            section("### Source excerpt", text(excerpt)),
        )

    def article(self, post: Post, filed: posts.Filed, around: Around) -> str:
        title, summary = text(post.title), "" if post.summary == post.overview else text(post.summary)
        backed = (
            blocks(f"{position}. {text(sentence)}", *(f"   > {text(passage)}" for passage in passages))
            for position, sentence, passages in around.citations
        )
        explainers = [link(name, self._links.twin(path)) for path, name in around.explainers]
        body = blocks(
            f"# {title}",
            *self._fields(post, title, filed, filed.topic),
            _overview(post),
            section("### AI summary" if post.summary_method == "model" else "### Summary", summary),
            section("### Key figures", bullets([text(sentence) for sentence, _ in post.figures])),
            section("### Passages behind the AI summary", *backed),
            section("### Source excerpt", text(post.excerpt)),
            section("## Explainers", bullets(explainers)),
            section(f"## Cited by ({around.citer_count})", "\n".join(around.cited_by[1])),
            section("## Related posts", "\n".join(around.related[1])),
        )
        return f"{body}\n{_ENDING}<{self._links.absolute(f'articles/{post.slug}')}>\n"

    def page(self, page: Page, cards: list[str], lines: Mapping[str, list[str]]) -> str:
        if hasattr(self._listings, page.kind):
            body = getattr(self._listings, page.kind)(page.data, cards, lines)
        else:
            body = getattr(self._pages, page.kind)(page.data)
        address = self._links.file("404.html") if page.kind == "missing" else self._links.absolute(page.path)
        return f"{body}\n{_ENDING}<{address}>\n"

    def _fields(self, post: Post, title: str, filed: posts.Filed, topics: Iterable[Label]) -> list[str]:
        named, original = self._named, web_address(post.url)
        published = f"{post.published_at.isoformat(timespec='seconds')}Z"
        return [
            f"{self._site_title}: [{title}](<{self._links.twin(f'articles/{post.slug}')}>)" if post.has_page else "",
            "Pinned: the editor’s choice, shown ahead of newer posts" if post.pinned else "",
            f"Original publisher: {link('Read original article', original) if original else 'no link given'}",
            f"Author: {text(', '.join(post.authors)) or 'not given'}",
            f"Published: {f'undated (first seen {post.first_seen_at.date()})' if post.undated else published}",
            f"Kind: {post.kind}",
            f"Content type: {text(post.content_type)}",
            f"Language: {text(post.language) or 'not known'}",
            f"Company: {link(post.company, self._links.twin(filed.company[0].path))}",
            f"Sources: {', '.join(map(named, filed.source)) or 'none'}",
            f"Also covered by: {'; '.join(map(self._titled, map(PostRow._make, post.coverage)))}"
            if post.coverage
            else "",
            f"Topics: {', '.join(map(named, topics)) or 'none'}",
            field("Technologies", list(map(named, filed.technology))),
            f"Tags: {', '.join(map(named, filed.tag)) or 'none'}",
            f"Overview origin: {SUMMARY_ORIGINS[post.summary_method]}" if post.overview or post.summary else "",
        ]

    def _label_link(self, label: Label) -> str:
        name = label.path.removeprefix("tags/") if label.kind == "tag" else label.name
        return link(name, self._links.twin(label.path) if label.has_page else "")


def _overview(post: Post) -> str:
    if not (post.overview or post.summary or post.excerpt):
        return NO_TEXT
    return section("### AI overview" if post.summary_method == "model" else "### Overview", text(post.overview))
