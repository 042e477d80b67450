"""Reads RSS and Atom from a parsed tree."""

from base64 import b64decode
from functools import lru_cache
from urllib.parse import urljoin

from lxml import etree

from digest_assets.errors import FeedError
from digest_assets.feeds.formats.raw import Markup, RawFeed, RawItem, RawLink, RawText, check_item_count, relation

MAX_NAMESPACE_CHARACTERS = 10_000  # each element's name repeats its namespace

_XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
# By a piece of the namespace, since publishers misspell its scheme, case and final slash.
_VOCABULARIES = (
    ("rss/1.0/modules/content", "content:"),
    ("purl.org/dc/", "dc:"),
    ("w3.org/2005/atom", "atom:"),
    ("purl.org/atom/ns", "atom:"),
    ("search.yahoo.com/mrss", "media:"),
    ("itunes.com/dtds", "itunes:"),
    ("feedburner", "proxy:"),
    ("pheedo", "proxy:"),
    ("w3.org/1999/xhtml", "xhtml:"),
    ("news.yandex.ru", ""),
    ("purl.org/rss/1.0/modules", "other:"),
    ("purl.org/rss/1.0", ""),
    ("netscape.com/rdf/simple", ""),
    ("userland.com/rss", ""),
    ("harvard.edu/tech/rss", ""),
    ("rssboard.org/rss-specification", ""),
)
_ITEMS = ("item", "atom:entry", "entry")
# Each field's elements, best first.
_TITLES = ("title", "atom:title", "dc:title", "itunes:title", "media:title")
_DATES = (
    *("pubdate", "atom:published", "published", "atom:issued", "dc:issued", "dc:date", "date", "atom:created"),
    *("dc:created", "atom:pubdate", "atom:updated", "updated", "atom:modified", "dc:modified"),
)
_AUTHORS = ("dc:creator", "atom:author", "author", "dc:author", "itunes:author", "dc:contributor")
_CATEGORIES = ("category", "atom:category", "dc:subject", "tag", "itunes:category", "media:category")
_SUMMARIES = ("description", "atom:summary", "summary", "atom:description", "dc:description", "dc:abstract")
_LESSER_SUMMARIES = ("itunes:summary", "media:description", "itunes:subtitle", "atom:subtitle")
_CONTENTS = ("content:encoded", "atom:content", "content", "xhtml:body", "body", "fulltext", "full-text", "encoded")

Children = dict[str, list[etree._Element]]


def read_tree(root: etree._Element) -> RawFeed:
    declared = {declaration for _, declaration in etree.iterwalk(root, events=("start-ns",))}
    if sum(len(prefix) + len(name) for prefix, name in declared) > MAX_NAMESPACE_CHARACTERS:
        raise FeedError(f"the feed's XML namespaces are longer than {MAX_NAMESPACE_CHARACTERS:,} characters in all")
    own_namespace = root.tag.rpartition("}")[0]
    top = _children(root, own_namespace)
    channel = top.get("channel", [root])[0]
    fields = _children(channel, own_namespace) if channel is not root else top
    head = _read_item(channel, fields, root.get(_XML_BASE, "") if channel is not root else "")
    head.language = head.language or root.get(_XML_LANG, "")
    if not root.tag.lower().endswith("feed"):
        head.authors = []  # only Atom says that entries inherit; an RSS channel names its editor or webmaster
    holders = [*top.get("channel", []), root, *fields.get("items", [])]
    elements = [item for holder in holders for item in holder if _name(item.tag, own_namespace) in _ITEMS]
    check_item_count(len(elements))
    items = [_read_item(item, _children(item, own_namespace), head.base) for item in elements]
    return RawFeed(head, items, _first_text(fields, "generator", "atom:generator"))


@lru_cache(maxsize=2048)
def _name(tag: str, own_namespace: str) -> str:
    namespace, _, local = tag.rpartition("}")
    unknown = "" if namespace in ("", own_namespace) else "other:"
    return next((prefix for piece, prefix in _VOCABULARIES if piece in namespace.lower()), unknown) + local.lower()


def _children(element: etree._Element, own_namespace: str) -> Children:
    found: Children = {}
    for child in element:
        found.setdefault(_name(child.tag, own_namespace), []).append(child)
    return found


def _all(fields: Children, names: tuple[str, ...]) -> list[etree._Element]:
    found = []
    for name in names:
        if name in fields:
            found += fields[name]
    return found


def _plain(element: etree._Element) -> str:
    return (" ".join(map(str, element.itertext())) if len(element) else element.text or "").strip()


def _first_text(fields: Children, *names: str) -> str:
    return next(filter(None, map(_plain, _all(fields, names))), "")


def _read_item(element: etree._Element, fields: Children, outer_base: str) -> RawItem:
    guid = next(iter(_all(fields, ("guid", "atom:id", "id"))), None)
    permalink = "" if guid is None else guid.get("isPermaLink") or guid.get("ispermalink") or ""
    summaries = _texts(_all(fields, _SUMMARIES))
    contents = _texts(_all(fields, _CONTENTS))
    if not summaries and not contents:
        summaries = _texts(_all(fields, _LESSER_SUMMARIES) + _in_media(fields, "description"))
    return RawItem(
        guid=element.get(_RDF + "about", "") if guid is None else _plain(guid),
        guid_may_be_link=permalink.strip().lower() != "false",
        base=_join(outer_base, element.get(_XML_BASE, "")),
        language=element.get(_XML_LANG) or _first_text(fields, "language", "dc:language", "atom:language"),
        titles=_titles(fields),
        links=_links(fields),
        authors=_authors(fields),
        dates=[_plain(date) for date in _all(fields, _DATES)],
        categories=_categories(fields),
        summaries=summaries,
        contents=contents,
    )


def _in_media(fields: Children, name: str) -> list[etree._Element]:
    return [child for media in _all(fields, ("media:group", "media:content")) for child in media.iter("{*}" + name)]


def _titles(fields: Children) -> list[RawText]:
    titles = _texts(_all(fields, _TITLES)) or _texts(_in_media(fields, "title"))
    if "atom:title" in fields and "title" not in fields and not len(fields["atom:title"][0]):
        # In Atom a title without a type is text, so `<b>` in it names a tag.
        return [RawText(value, "text" if markup == "unknown" else markup) for value, markup in titles]
    return titles


def _join(base: str, reference: str) -> str:
    try:
        return urljoin(base, reference) if base and reference else base or reference
    except ValueError:
        return reference


def _links(fields: Children) -> list[RawLink]:
    links = [RawLink(_plain(original), "original") for original in fields.get("proxy:origlink", [])]
    for link in _all(fields, ("link", "atom:link", "url")):
        holder = link[0] if len(link) and link[0].get("href") else link
        if href := (holder.get("href") or link.get(_RDF + "resource") or _plain(link)).strip():
            rel = relation(link.get("rel", ""))
            links.append(RawLink(_join(link.get(_XML_BASE, ""), href), rel, link.get("type", "")))
    return links + [RawLink(enclosure.get("url", ""), "enclosure") for enclosure in fields.get("enclosure", [])]


def _authors(fields: Children) -> list[str]:
    for name in _AUTHORS:
        if people := [person for element in fields.get(name, []) for person in _people(element) if person]:
            return people
    return [_plain(name) for source in fields.get("atom:source", []) for name in source.iterfind("{*}author/{*}name")]


def _people(element: etree._Element) -> list[str]:
    if not len(element):
        return [_plain(element)]
    names = [_plain(name) for name in element.iter("{*}name", "{*}li", "{*}a")]
    return names or [(element.text or "").strip()]


def _categories(fields: Children) -> list[str]:
    narrower = [child for parent in fields.get("itunes:category", ()) for child in parent]
    return [_category(element) for element in _all(fields, _CATEGORIES) + narrower + _in_media(fields, "category")]


def _category(element: etree._Element) -> str:
    if element.get("scheme", "").endswith("#kind"):  # Blogger files every post under its record type
        return ""
    return element.get("label") or element.get("term") or element.get("text") or _plain(element)


def _texts(elements: list[etree._Element]) -> list[RawText]:
    return [text for text in map(_text, elements) if text.value and not text.value.isspace()]


def _text(element: etree._Element) -> RawText:
    stated = element.get("type", "").lower()
    if len(element):
        return RawText(_inner_html(element), "html" if "html" in stated else "unknown")
    value = element.text or ""
    if element.get("mode") == "base64":
        value = _from_base64(value)
    elif "/" in stated and not stated.startswith("text/") and "xml" not in stated:
        value = ""  # a picture or another file, inline
    return RawText(value, _markup_of(stated))


def _markup_of(media_type: str) -> Markup:
    return "html" if "html" in media_type else "text" if media_type.startswith(("text", "plain")) else "unknown"


def _from_base64(value: str) -> str:
    try:
        return b64decode(value).decode(errors="ignore")
    except ValueError:
        return ""


def _inner_html(element: etree._Element) -> str:
    """Child elements as HTML: no prefixes, and no `<script/>`, which an HTML parser would leave open."""
    for node in element.iterdescendants():
        node.tag = node.tag.rpartition("}")[2]
    # At once, since each piece written apart would repeat every namespace that the document declares.
    whole = etree.tostring(element, method="html", encoding="unicode", with_tail=False)
    return whole[whole.find(">") + 1 : whole.rfind("<")]
