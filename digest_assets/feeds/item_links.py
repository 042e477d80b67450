"""Picks an item's address among those that it gives."""

import re
from dataclasses import dataclass

from digest_assets.feeds.formats.raw import RawItem
from digest_assets.text.links import clean_link, host_of, link_key, site_of

_ESCAPED_AMPERSAND = re.compile(r"&(?:amp|#0?38|#x26);")
_PROXY_HOSTS = ("feedproxy.google.com", "feeds.feedburner.com", "feeds.feedblitz.com", "tracking.feedpress.it")
_DEVELOPMENT_LINK = re.compile(r"https?://(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])(?::\d+)?(?=/|$)")
_PLACEHOLDER = re.compile(
    r"(?:^|[/=#])(?:undefined|null|NaN|None|nil|%5Bobject%20Object%5D|\[object%20Object\])(?:\.html?)?(?=[/?#&]|$)"
    r"|\{\{|\$\{|%7B%7B|^(?:localhost|127\.[\d.]+|0\.0\.0\.0|example\.(?:com|org))[:/]"
)


@dataclass(frozen=True, slots=True)
class FeedAddresses:
    site: str
    base: str  # what relative links are resolved against
    older: str
    public: str  # where the feed was fetched, unless that is a file or this machine

    @classmethod
    def of(cls, head: RawItem, url: str) -> "FeedAddresses":
        fetched = clean_link(url) if "://" in url else ""
        own = _first(head, "self", fetched)
        stated_base = clean_link(head.base, own or fetched)
        site = _first(head, "alternate", stated_base or own or fetched)
        # A copy of a feed (a file, a mirror, a proxy) still means the site that it names.
        homes = [address for address in (fetched, own) if address and (not site or host_of(address) == host_of(site))]
        base = (own if not site else "") or next(iter(homes), "") or _as_folder(site)
        older_base = fetched or own or base
        older = _first(head, "prev-archive", older_base) or _first(head, "next", older_base)
        public = "" if _DEVELOPMENT_LINK.match(fetched) else fetched
        return cls(_published(site, public), base, older, public)


def item_links(item: RawItem, feed: FeedAddresses) -> tuple[str, str]:
    """The item's own address, and a link blog's other address for it."""
    base = (item.base and clean_link(item.base, feed.base)) or feed.base
    link = _first(item, "original", base) or _first(item, "alternate", base)
    is_address = item.guid_may_be_link and item.guid.startswith(("http://", "https://", "/"))
    permalink = clean_link(item.guid, base) if is_address else ""
    related = _first(item, "related", base) or _first(item, "via", base)
    if permalink and host_of(link) in _PROXY_HOSTS:
        link = permalink
    if not link:
        written_guid = clean_link(item.guid) if item.guid.startswith("http") else ""
        link = permalink or related or written_guid or _first(item, "enclosure", base)
    elif not related and permalink and site_of(permalink) == site_of(feed.site) != site_of(link):
        related = permalink
    link = _published(link, feed.public)
    is_elsewhere = related and site_of(related) != site_of(link) and link_key(related) != link_key(link)
    return link, related if is_elsewhere else ""


def is_placeholder(link_key: str) -> bool:
    """Whether a link shows what a site's build prints for a missing value or an unset address."""
    return bool(_PLACEHOLDER.search(link_key))


def _published(link: str, public: str) -> str:
    """A static site is sometimes built with its preview address, such as http://localhost:4000/."""
    local = _DEVELOPMENT_LINK.match(link) if public else None
    return clean_link("/" + link[local.end() :].lstrip("/"), public) if local else link


def _first(item: RawItem, rel: str, base: str) -> str:
    """The first usable link of a relation, web pages before other types."""
    candidates = [link for link in item.links if link.rel == rel]
    if len(candidates) > 1:
        candidates.sort(key=lambda link: bool(link.media_type) and "html" not in link.media_type)
    for link in candidates:
        if address := clean_link(_ESCAPED_AMPERSAND.sub("&", link.href), base):
            return address
    return ""


def _as_folder(site: str) -> str:
    """`https://example.com/blog` means the folder."""
    last = site.rpartition("/")[2]
    return site + "/" if last and "." not in last and "?" not in site else site
