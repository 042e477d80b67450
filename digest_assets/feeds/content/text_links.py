"""The addresses that a text links to."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from digest_assets.records import Block
from digest_assets.text.links import clean_link

MAX_LINKS = 100
MAX_ANCHORS = 4 * MAX_LINKS
_MAX_SEARCHED_CHARS = 20_000


class Anchor(NamedTuple):
    href: str
    words: str  # its text and a little on either side, to tell later whether it lies in boilerplate


def own_links(anchors: Iterable[Anchor], blocks: Sequence[Block], address: str, base: str = "") -> tuple[str, ...]:
    """Each once and in order, without fragments, links in boilerplate, or links to the text's own `address`."""
    stock = " ".join([text for kind, text, _ in blocks if kind == "boilerplate"])[-_MAX_SEARCHED_CHARS:]
    links = {
        clean_link(href.partition("#")[0], address or base): None
        for href, words in anchors
        if not href.startswith("#") and not (stock and " ".join(words.split()) in stock)
    }
    own_page = address.partition("#")[0].rstrip("/")
    return tuple([link for link in links if link and link.rstrip("/") != own_page][:MAX_LINKS])
