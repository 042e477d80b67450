"""Finds the posts on a blog's listing: each link with the title, date and teaser that stand around it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from digest_assets.errors import FeedError
from digest_assets.feeds.characters import one_line, to_utf8
from digest_assets.feeds.content.html_limits import is_too_deep, without_options
from digest_assets.feeds.formats.dates import parse_date
from digest_assets.feeds.pages import facts
from digest_assets.feeds.pages.facts import ShownDate, ancestors, date_in, shown_text
from digest_assets.feeds.sites.scope import AUTO, Card, Scope, folder_of, page_key, page_number
from digest_assets.feeds.sources.labels import GENERIC_NAME
from digest_assets.text.links import clean_link, host_of

MAX_LISTING_MEGABYTES = 8
MAX_LINKS = 10_000

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_ANY_HEADING = ",".join(_HEADINGS)
_CHROME = "nav,aside,header,footer,[role=navigation],[role=banner],[role=contentinfo],[role=complementary]"
_READ_ON = re.compile(
    r"\W*(?:(?:read|learn|see|view|continue|keep) (?:more|on|the|full|post|article|reading)\b.{0,14}"
    r"|read|more|permalink|\d+ (?:min|comment).{0,12}|)\W*",
    re.I,
)
_OLDER = re.compile(r"\W*(?:older|next|more|load more)(?: (?:page|posts?|entries|articles))?\W*", re.I)
_SHELL_WORDS = 150


@dataclass(frozen=True)
class Listing:
    cards: list[Card]
    title: str
    description: str
    language: str
    older_url: str
    sitemaps: list[str]
    needs_scripts: bool


class _Link(NamedTuple):
    node: LexborNode
    url: str
    key: str
    heading: LexborNode | None
    pattern: tuple[str, ...]  # what it shares with the same link of the next card


def parse_page(html: bytes, charset: str) -> LexborHTMLParser:
    if len(html) > MAX_LISTING_MEGABYTES * 2**20:
        raise FeedError(f"the page is over the limit of {MAX_LISTING_MEGABYTES} MB")
    source = without_options(to_utf8(html, charset).decode())
    if is_too_deep(source):
        raise FeedError("the page's HTML is nested too deeply to be read")
    return LexborHTMLParser(source)


def read_listing(html: bytes, charset: str, scope: Scope, url: str) -> Listing:
    """`url` is the page's own, which is the scope's only for the first page."""
    page = parse_page(html, charset)
    stated_base = page.css_first("base[href]")
    base = (clean_link(stated_base.attributes["href"] or "", url) if stated_base else "") or url
    meta, tab, language = facts.meta_tags(page), page.css_first("title"), facts.language_of(page)
    older, has_scripts = _older(page, base, url), bool(page.css_first("script:not([type*='ld+json'])"))
    sitemaps = [clean_link(node.attributes["href"] or "", base) for node in page.css("link[rel=sitemap][href]")]
    cards = _merged([*_stated_cards(page, scope, base), *shown_cards(page, scope, base)])
    words = len(page.body.text(separator=" ").split()) if page.body else 0
    return Listing(
        cards=cards,
        title=next(iter(meta.get("og:site_name", ())), _name(shown_text(tab) if tab else "")),
        description=next(iter(meta.get("og:description") or meta.get("description") or ()), ""),
        language=language,
        older_url=older,
        sitemaps=list(filter(None, sitemaps)),
        needs_scripts=has_scripts and words < _SHELL_WORDS,
    )


def _name(title: str) -> str:
    """Of "Blog | Example", the part that says whose it is."""
    parts = sorted(facts.name_parts(title), key=len)
    return next((part for part in parts if not GENERIC_NAME.fullmatch(part)), title)


def _stated_cards(page: LexborHTMLParser, scope: Scope, base: str) -> Iterator[Card]:
    for thing in () if scope.selector else facts.structured_data(page):
        members = (
            thing.get("blogPost") or thing.get("blogPosts") or thing.get("itemListElement") or thing.get("hasPart")
        )
        for member in members[:MAX_LINKS] if isinstance(members, list) else [thing]:
            item = member.get("item", member) if isinstance(member, dict) else None
            if isinstance(item, dict) and facts.is_article(item):
                link, title, date, teaser = (
                    next((text for name in names.split() for text in facts.texts_of(item.get(name))), "")
                    for names in ("url mainEntityOfPage @id", "headline name", "datePublished", "description")
                )
                if (url := clean_link(link.partition("#")[0], base)) and scope.admits(url):
                    yield Card(url, title, parse_date(date), teaser)


def shown_cards(page: LexborHTMLParser, scope: Scope, base: str) -> list[Card]:
    """A card is the widest element around a link that holds no other post. Takes the menus out of `page`."""
    page.strip_tags(["script", "style", "svg", "template"])
    if (body := page.body) is None:
        return []
    if scope.rule == AUTO:
        _drop_chrome(body)
    links = _links(body, scope, base)
    dates: defaultdict[int, list[ShownDate]] = defaultdict(list)
    for shown in facts.shown_dates(body, facts.language_of(page)):
        for node in (shown.node, *ancestors(shown.node)):
            dates[node.mem_id].append(shown)
    groups: defaultdict[tuple[str, ...], list[_Link]] = defaultdict(list)
    for link in links:
        groups[link.pattern].append(link)
    headed = _keys_below([link for link in links if link.heading])
    owners: dict[int, str] = {}  # of the cards found so far
    taken: defaultdict[int, set[str]] = defaultdict(set)
    found: dict[int, tuple[Card, tuple[str, ...]]] = {}
    for group in sorted(groups.values(), key=_strength, reverse=True):
        alike = _keys_below(group)
        for link in group:
            around = list(ancestors(link.node))
            if any(node.mem_id in owners for node in around):  # a byline, a category, or a link in the teaser
                continue
            card = link.node
            for node in around:
                holds_another = any(keys[node.mem_id] - {link.key} for keys in (alike, headed, taken))
                if holds_another or node.tag == "main" or len({one.date for one in dates[node.mem_id][:9]}) > 2:
                    break
                card = node
                if node.tag == "article":
                    break
            owners[card.mem_id] = link.key
            for node in ancestors(card):
                if len(taken[node.mem_id]) < 2:
                    taken[node.mem_id].add(link.key)
            found[link.node.mem_id] = _card(link, card, dates[card.mem_id]), link.pattern
    return _likely([found[link.node.mem_id] for link in links if link.node.mem_id in found], scope)


def _drop_chrome(body: LexborNode) -> None:
    """Cards have headers and footers too, but a site's own come once, and are the lesser part of the page."""
    nodes, half = body.css(_CHROME), len(body.text(strip=True)) / 2
    times = Counter(_pattern(node) for node in nodes)
    for node in reversed(nodes):
        in_card = times[_pattern(node)] > 1 or any(up.tag in ("article", "li", "a") for up in ancestors(node))
        is_menu = node.tag == "nav" or node.attributes.get("role") == "navigation"
        holds_posts = len(node.text(strip=True)) > half and bool(node.css_first("article,time"))
        if node.tag == "header" and node.css_first("a h1,a h2,a h3,h2 a,h3 a"):  # a featured post
            holds_posts = holds_posts or bool(facts.shown_dates(node, ""))
        if (is_menu or not in_card) and not holds_posts:
            node.decompose(recursive=False)


def _links(body: LexborNode, scope: Scope, base: str) -> list[_Link]:
    anchors = body.css("a[href]")
    if len(anchors) > MAX_LINKS:
        raise FeedError(f"the page has {len(anchors):,} links; the limit is {MAX_LINKS:,}")
    if scope.selector:
        chosen = {node.mem_id for node in body.css(scope.selector)}
        anchors = [node for node in anchors if any(one.mem_id in chosen for one in (node, *ancestors(node)))]
    links = []
    for node in anchors:
        url = clean_link((node.attributes["href"] or "").partition("#")[0], base)
        if url and scope.admits(url) and not {"tag", "author"} & {*(node.attributes.get("rel") or "").split()}:
            above = (up for up in islice(ancestors(node), 3) if up.tag in _HEADINGS)
            heading = min(node.css(_ANY_HEADING), key=lambda one: one.tag or "", default=None) or next(above, None)
            links.append(_Link(node, url, page_key(url), heading, _pattern(node)))
    # Of several links in one heading, the others are its categories.
    longest = {
        link.heading.mem_id: link for link in sorted(links, key=lambda one: len(one.node.text())) if link.heading
    }
    return [link for link in links if not link.heading or longest[link.heading.mem_id].key == link.key]


def _pattern(node: LexborNode) -> tuple[str, ...]:
    first_class = (node.attributes.get("class") or "").strip().partition(" ")[0]
    return (re.sub(r"\d", "", first_class), *(one.tag or "" for one in (node, *ancestors(node))))


def _keys_below(links: list[_Link]) -> defaultdict[int, set[str]]:
    """For each element, up to two of the pages that these links in it lead to."""
    keys: defaultdict[int, set[str]] = defaultdict(set)
    for link in links:
        for node in ancestors(link.node):
            if len(keys[node.mem_id]) < 2:
                keys[node.mem_id].add(link.key)
    return keys


def _strength(group: list[_Link]) -> tuple[bool, int]:
    """Titles come before the links beside them: they are headings, or have more and longer addresses."""
    names = {link.key.rpartition("/")[2] for link in group}
    return any(link.heading for link in group), sum(map(len, names))


def _card(link: _Link, card: LexborNode, dates: list[ShownDate]) -> Card:
    pieces = [one_line(node.text_content or "") for node in link.node.traverse(include_text=True)]
    headings = [link.heading] if link.heading else sorted(card.css(_ANY_HEADING), key=lambda node: node.tag or "")
    if link.heading and link.node.mem_id not in {up.mem_id for up in ancestors(link.heading)}:
        headings.insert(0, link.node)
    offered = [
        *map(shown_text, [*headings, *card.css("[class*=title i]:not([class*=subtitle i]):not(:has(p,time))")[:1]]),
        *([] if link.node.css_first("div,p,br,time,span") else [shown_text(link.node)]),
        *sorted(pieces, key=lambda piece: -min(len(piece), 20)),
        *(one_line(link.node.attributes.get(name) or "") for name in ("title", "aria-label")),
    ]
    title = next((text for text in offered if not _READ_ON.fullmatch(text) and not _is_dateline(text)), "")
    date = next((one.date for one in dates if shown_text(one.node) != title), None)
    paragraphs = [text for text in map(shown_text, card.css("p")[:10]) if text != title and not date_in(text)]
    return Card(link.url, title, date, next((text for text in paragraphs if len(text) > 40), ""))


def _is_dateline(text: str) -> bool:
    return bool((dated := date_in(text)) and len(text) - len(dated[1]) < 12)


def _likely(found: list[tuple[Card, tuple[str, ...]]], scope: Scope) -> list[Card]:
    """Where some cards are dated, one without a date must look like them, or be kept in the same folder."""
    found = [(card, pattern) for card, pattern in found if card.date or not card.title.isdecimal()]  # page numbers
    cards = [card for card, _ in found]
    if scope.rule != AUTO:
        return cards
    patterns = {pattern for card, pattern in found if card.date}
    folders = {folder_of(card.url) for card in cards if card.date} - {""}
    if len({card.url for card in cards if card.date}) > 1:
        return [card for card, pattern in found if pattern in patterns or folder_of(card.url) in folders]
    below = [card for card in cards if card.date or scope.holds(card.url) or scope.in_blog_folder(card.url)]
    return below if len(below) > 1 else [card for card in cards if host_of(card.url) == host_of(scope.listing)] or below


def _merged(cards: list[Card]) -> list[Card]:
    merged: dict[str, Card] = {}
    for card in cards:
        first = merged.setdefault(key := page_key(card.url), card)
        title = card.title if card.date and not first.date else first.title
        merged[key] = replace(
            first,
            title=title or first.title or card.title,
            date=first.date or card.date,
            teaser=first.teaser or card.teaser,
        )
    return list(merged.values())


def _older(page: LexborHTMLParser, base: str, url: str) -> str:
    """The listing's next page: by its number, since themes disagree on whether older posts are "next"."""
    wanted, labelled = (page_number(url) or 1) + 1, ""
    for node in page.css("link[rel=next][href],a[href]")[:MAX_LINKS]:
        link = clean_link((node.attributes["href"] or "").partition("#")[0], base)
        if host_of(link) != host_of(url) or page_key(link) == page_key(url):
            continue
        if page_number(link) == wanted:
            return link
        if not labelled and (node.attributes.get("rel") == "next" or _OLDER.fullmatch(node.text()[:100].strip())):
            labelled = link if re.search(r"\d/?$|\?", link) else ""
    return labelled
