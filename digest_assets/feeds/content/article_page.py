"""An article's text from its web page."""

import warnings

from lxml import etree

from digest_assets.feeds.characters import to_utf8
from digest_assets.feeds.content.boilerplate import mark_stock_text
from digest_assets.feeds.content.html_blocks import html_blocks
from digest_assets.feeds.content.html_limits import is_too_deep
from digest_assets.records import Block

MAX_PAGE_CHARS = 3_000_000

# trafilatura's elements, as HTML.
_HTML_TAGS = {"item": "li", "row": "tr", "cell": "td", "lb": "br", "quote": "blockquote", "body": "div"}
_KEPT_TAGS = frozenset({"p", "table", "div", "code"})
_HEADINGS = frozenset(f"h{level}" for level in range(1, 7))
# trafilatura would keep these as ordinary paragraphs, or glued to a heading.
_LEFT_OUT = [
    "//figcaption",
    "//*[contains(@class, 'wp-caption-text')]",
    "//a[contains(@class, 'headerlink') or contains(@class, 'hash-link') or @hidden]",
    "//sup[a[starts-with(@href, '#')]]",
]


def extract_article(html: bytes, url: str, charset: str = "") -> tuple[Block, ...]:
    """The main text without the page around it; empty where there is none. Nothing is fetched."""
    page = to_utf8(html, charset).decode()[:MAX_PAGE_CHARS]
    if "<" not in page or page.startswith("%PDF") or is_too_deep(page):
        return ()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # its import warns of proxy support, which extraction does not use
        import trafilatura

    try:
        document = trafilatura.bare_extraction(page, url=url, include_comments=False, prune_xpath=_LEFT_OUT)
    except Exception:  # one odd page must not stop a refresh, and the feed's own text remains
        return ()
    if (body := getattr(document, "body", None)) is None:
        return ()
    for element in body.iter(etree.Element):
        element.tag = _html_tag(element)
        element.attrib.clear()
    blocks = html_blocks(etree.tostring(body, method="html", encoding="unicode"))
    if blocks and blocks[0].kind == "heading" and blocks[0].rank == 1:
        del blocks[0]  # the title, which the feed has given
    return tuple(mark_stock_text(blocks))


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
