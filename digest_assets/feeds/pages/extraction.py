"""An article's text from its web page."""

import re
import warnings
from collections import Counter
from itertools import islice
from typing import NamedTuple

from lxml import etree
from selectolax.lexbor import LexborHTMLParser, LexborNode

from digest_assets.errors import FeedError
from digest_assets.feeds.characters import to_utf8
from digest_assets.feeds.content.boilerplate import mark_stock_text
from digest_assets.feeds.content.excerpts import own_links
from digest_assets.feeds.content.html_blocks import anchors_in, html_blocks
from digest_assets.feeds.content.html_limits import is_too_deep, without_options
from digest_assets.feeds.content.html_noise import clear_noise, find_suspects
from digest_assets.feeds.content.markup import without_leftovers
from digest_assets.feeds.pages import matching
from digest_assets.feeds.pages.matching import Post
from digest_assets.records import Block

MAX_PAGE_CHARS = 3_000_000
MAX_PAGE_ELEMENTS = 10_000  # trafilatura's time grows faster than a page does

# trafilatura's elements, as HTML.
_HTML_TAGS = {"item": "li", "row": "tr", "cell": "td", "lb": "br", "quote": "blockquote", "body": "div"}
_KEPT_TAGS = frozenset({"p", "table", "div", "code"})
_HEADINGS = frozenset(f"h{level}" for level in range(1, 7))
_TELLING_CHARS = 15  # fewer might stand in a menu and in the text alike
_MAX_NOTICE_CHARS = 600
_ANY_HEADING = "h1,h2,h3,h4"
_LEFT_OUT = "figcaption,.wp-caption-text,[role=dialog],[role=alertdialog]"
_BANNERS = ",".join(f"div[{name}*={word} i]" for name in ("id", "class") for word in ("cookie", "consent", "gdpr"))
_USUALLY_BESIDE = "form,aside,[hidden],[aria-hidden=true]"
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_FURNITURE = re.compile(
    r"comments?|related(?:posts|articles|stories|content)?|share(?:this\w*)?|newsletter|subscribe|tags|(?:aboutthe)?authors?"
    r"|navigation|menu|footer|sidebar|cookie(?:consent|notice|settings|preferences)"
)
_STORY = re.compile("article|post|story|entry")


class PageText(NamedTuple):
    blocks: tuple[Block, ...] = ()
    links: tuple[str, ...] = ()
    objection: str = ""  # why there is no text


def read_post(html: bytes, url: str, charset: str, post: Post) -> PageText:
    """The text of `post`, if the page is plainly that post: it bears the title or opens as the teaser does."""
    try:
        page = _parse(html, charset)
    except FeedError as error:
        return PageText(objection=f"the page's {error}")
    if not page:
        return PageText(objection=matching.NO_TEXT)
    names = [node.attributes.get("content") or node.text() for node in page.css("title,meta[property='og:title']")]
    is_named = any(matching.is_title(name, post.title) for name in names)
    headings = [node for node in page.css(_ANY_HEADING) if matching.is_title(node.text(separator=" "), post.title)]
    if heading := min(headings, key=lambda node: node.tag or "", default=None):
        if not is_named and _is_card(heading, page):
            return PageText(objection=matching.INDEX)
        _keep_story_of(heading)
    text = _main_text(page, url, post.title)
    objection = matching.objection(text.blocks, post)
    if not (objection or is_named or heading or matching.opens_with_teaser(text.blocks, post)):
        objection = matching.OTHER_PAGE
    return PageText(objection=objection) if objection else text


def page_source(html: bytes, charset: str) -> str:
    return without_options(to_utf8(html, charset).decode()[:MAX_PAGE_CHARS])


def _parse(html: bytes, charset: str) -> LexborHTMLParser | None:
    source = page_source(html, charset)
    if "<" not in source or source.startswith("%PDF") or is_too_deep(source):
        return None
    page = LexborHTMLParser(source)
    if (body := page.body) is None:
        return None
    _unname_sections(body)
    half = _prose_length(body) / 2
    for node in body.css(_USUALLY_BESIDE):
        if _prose_length(node) > half:  # some sites put the whole article in one
            node.unwrap()
    for node in reversed(body.css(f"{_LEFT_OUT},{_BANNERS}")):
        if _prose_length(node) <= half:
            node.decompose(recursive=False)
    clear_noise(body, find_suspects(source))
    for node in reversed(body.css(":not(span)")[MAX_PAGE_ELEMENTS:]):
        node.decompose(recursive=False)
    return page


def _unname_sections(body: LexborNode) -> None:
    """An id made from a heading tells what a section is about. One about cookies or sharing is no banner."""
    named = []
    for section in body.css("section[id],div[id]")[:MAX_PAGE_ELEMENTS]:
        heading = next((child for child in islice(section.iter(), 3) if child.tag in _HEADINGS), None)
        name = _NOT_LETTERS.sub("", heading.text()[:200].lower()) if heading else ""
        if name and name in _NOT_LETTERS.sub("", (section.id or "").lower()) and not _FURNITURE.fullmatch(name):
            named.append(section)
    in_story = {node.mem_id for node in body.css("article [id],main [id],[role=main] [id]")} if named else set()
    alike = Counter((section.tag, section.attributes.get("class")) for section in named)
    for section in named:
        if section.mem_id in in_story or alike[section.tag, section.attributes.get("class")] > 1:
            del section.attrs["id"]


def _prose_length(node: LexborNode) -> int:
    return sum([len(paragraph.text()) for paragraph in node.css("p")])


def _is_card(heading: LexborNode, page: LexborHTMLParser) -> bool:
    """On an index, the post's title is one link among other titles."""
    linked = {node.mem_id for node in page.css(f"a {heading.tag},{heading.tag}:has(a:not([href^='#']))")}
    return heading.mem_id in linked and len(linked) >= matching.LISTED_POSTS


def _keep_story_of(heading: LexborNode) -> None:
    """Removes the stories beside the one with this heading, and the notices above it."""
    node, above = heading, []
    while node.tag != "body" and (parent := node.parent) is not None:
        kind = _story_kind(node)
        siblings = list(parent.iter())
        position = [sibling.mem_id for sibling in siblings].index(node.mem_id)
        for at, sibling in enumerate(siblings):
            is_alike = kind and at != position and _story_kind(sibling) == kind
            if is_alike and sibling.css_first(_ANY_HEADING if kind == "article" else "h1"):
                sibling.decompose(recursive=False)
            elif at < position and sibling.tag != "p":
                above.append(sibling)
        node = parent
    if heading.tag == "h1" and sum(map(_prose_length, above)) < min(_MAX_NOTICE_CHARS, _prose_length(node) / 2):
        for sibling in above:
            sibling.decompose(recursive=False)


def _story_kind(node: LexborNode) -> str:
    """What an element shares with the next story's, if it holds a story."""
    if not node.css_first("p"):
        return ""
    first_class = (node.attributes.get("class") or "").partition(" ")[0]
    return "article" if node.tag == "article" else first_class if _STORY.search(first_class) else ""


def _main_text(page: LexborHTMLParser, url: str, title: str = "") -> PageText:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # its import warns of proxy support, which extraction does not use
        import trafilatura

    try:
        document = trafilatura.bare_extraction(page.html, include_comments=False)
    except Exception:  # one odd page must not stop a refresh, and the feed's own text remains
        return PageText()
    if (body := getattr(document, "body", None)) is None:
        return PageText()
    for element in body.iter(etree.Element):
        element.tag = _html_tag(element)
        element.attrib.clear()
    blocks = without_leftovers(html_blocks(etree.tostring(body, method="html", encoding="unicode")))
    if blocks and blocks[0].kind == "heading" and (blocks[0].rank == 1 or blocks[0].text == title):
        del blocks[0]  # the title, which the feed has given
    blocks = mark_stock_text(blocks)
    # Asked for links, trafilatura drops paragraphs that hold them.
    text = " ".join([block.text for block in blocks])
    found = anchors_in(page.body, "p a,li a,td a") if page.body else []
    anchors = [one for one in found if len(words := " ".join(one.words.split())) >= _TELLING_CHARS and words in text]
    return PageText(tuple(blocks), own_links(anchors, blocks, url))


def _html_tag(element: etree._Element) -> str:
    tag, style, parent = element.tag, element.get("rend", ""), element.getparent()
    if tag == "head":
        return style if style in _HEADINGS else "h2"
    if tag == "list":
        return "ol" if style == "ol" else "ul"
    stands_alone = parent is not None and parent.tag == "div"
    if style == "pre" or (tag == "code" and (stands_alone or "\n" in (element.text or "").strip())):
        return "pre"
    return tag if tag in _KEPT_TAGS else _HTML_TAGS.get(tag, "span")
