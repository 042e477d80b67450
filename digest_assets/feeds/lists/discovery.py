"""Finds a blog's feeds from its home page."""

import re

from selectolax.lexbor import LexborHTMLParser

from digest_assets.feeds.characters import to_utf8
from digest_assets.feeds.content.html_limits import is_too_deep
from digest_assets.text.links import clean_link, host_of, site_of

MAX_FOUND = 12

_FEED_TYPE = re.compile(r"(?:application|text)/(?:x[.-])?(?:rss|atom|rdf|feed)\b")
_FEED_ADDRESS = re.compile(
    r"(?:[/.](?:rss2?|atom|feeds?)(?:\.(?:xml|json|php))?|/index\.xml|/feeds/posts/default)/?(?:\?|$)"
    r"|[?&](?:feed|format)=(?:rss|atom)|//feeds\d?\.feedburner\.com/|//medium\.com/feed/",
    re.I,
)
_FEED_LABEL = re.compile(r"(?:subscribe (?:via|by|with|to) )?(?:rss|atom|(?:(?:rss|atom|json) )?feed)", re.I)
_COMMENTS = re.compile(r"\bcomments\b|\bkommentare?\b|\bcommentaires\b|\bcomentarios\b", re.I)
_GUESSES = ("feed", "rss.xml", "atom.xml", "index.xml", "feed.xml", "rss", "feed.json")


def feed_links(html: bytes, url: str) -> list[str]:
    """Addresses to try in turn: feeds that the page advertises or links to (comment feeds last), then guesses."""
    page = to_utf8(html, errors="replace").decode()
    found = _on_page(page.partition("</head>")[0][:20_000] if is_too_deep(page) else page, url)
    return list(dict.fromkeys([*found, *_guesses(url)]))


def _on_page(html: str, url: str) -> list[str]:
    page = LexborHTMLParser(html)
    stated_base = page.css_first("base[href]")
    base = (clean_link(stated_base.attributes["href"] or "", url) if stated_base else "") or url
    folder = url.partition("?")[0].rstrip("/")
    ranks: dict[str, tuple[bool, ...]] = {}
    for node in page.css("link[href], a[href]"):
        given = {name: (value or "").strip() for name, value in node.attributes.items()}
        address = clean_link(re.sub(r"^feed:(?=https?:|//)", "", given["href"]), base)
        label = given.get("title") or given.get("aria-label") or node.text(strip=True)
        if not address or not _is_feed(node.tag == "link", given, address, label, url):
            continue
        is_comments = bool(_COMMENTS.search(f"{label} {address}"))
        ranks.setdefault(address, (is_comments, node.tag != "link", folder.count("/") > 2 and folder not in address))
    return sorted(ranks, key=ranks.__getitem__)[:MAX_FOUND]


def _is_feed(is_advertised: bool, given: dict[str, str], address: str, label: str, url: str) -> bool:
    media_type, relations = given.get("type", "").lower(), given.get("rel", "").lower().split()
    if is_advertised:
        if "alternate" not in relations and "feed" not in relations and relations:
            return False
        # Translations, oEmbed and WordPress's API are "alternate" too.
        return bool(_FEED_TYPE.match(media_type) or "feed" in relations or _FEED_ADDRESS.search(address))
    if _FEED_TYPE.match(media_type) or _FEED_LABEL.fullmatch(label):
        return True
    # A blogroll links to other people's feeds.
    return bool(_FEED_ADDRESS.search(address)) and (site_of(address) == site_of(url) or "feedburner" in address)


def _guesses(url: str) -> list[str]:
    if not (page := clean_link(url)):
        return []
    scheme, _, host, *path = re.split("[?#]", page)[0].rstrip("/").split("/")
    root = f"{scheme}//{host}"
    if path and re.search(r"\.(?:html?|php|aspx?)$", path[-1]):
        path.pop()
    hosted = [f"{root}/feed/{path[0]}"] if path and host_of(page) in ("medium.com", "dev.to") else []
    folders = dict.fromkeys(["/".join([root, *path]), root])
    return hosted or [f"{folder}/{guess}" for folder in folders for guess in _GUESSES]
