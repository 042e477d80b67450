"""Sorts an item's texts into body, description and excerpt, and lists the addresses that they link to."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from digest_assets.records import Block
from digest_assets.text.blocks import clip
from digest_assets.text.links import clean_link

MAX_LINKS = 100
MAX_ANCHORS = 4 * MAX_LINKS
_MAX_SEARCHED_CHARS = 20_000
MAX_EXCERPT_CHARS = 2000
OPENING_CHARS = 600

_NOT_LETTERS = re.compile(r"[\W_]+")
_ASCII_MARKS = bytes(code for code in range(128) if not chr(code).isalnum())
_RUNNING = ("paragraph", "quote", "bullet", "step")
_CUT_OFF = ("…", "...")
_SENTENCE_ENDS = tuple('.!?:;,…。！？"”’)')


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


def text_length(blocks: list[Block]) -> int:
    return sum([len(text) for kind, text, _ in blocks if kind != "boilerplate"])


def opening(blocks: list[Block], title: str, max_chars: int) -> str:
    """The first running text. Headings serve only where there is nothing else."""
    for kinds in (_RUNNING, ("heading",)):
        parts: list[str] = []
        length = 0
        previous = ""
        for kind, text, _ in blocks:
            if kind not in kinds or (text == title and len(blocks) > 1):
                continue
            if previous in ("bullet", "step") and not parts[-1].endswith(_SENTENCE_ENDS):
                parts[-1] += ";" if kind == previous else "."
            parts.append(text)
            previous = kind
            length += len(text) + 1
            if length > max_chars + 2:
                break
        if parts:
            return clip(" ".join(parts), max_chars)
    return ""


def own_description(summary: list[Block], body: list[Block], title: str) -> str:
    """The summary, unless it only repeats the title or the way that the body opens."""
    text = opening(summary, title, MAX_EXCERPT_CHARS)
    letters = _letters(text[:400])
    if len(letters) < 8 or letters == _letters(title) or (" " not in text and text.isascii()):
        return ""
    # Systems cut the opening with or without its headings and captions.
    start = [block for block in body[:15] if block.kind != "boilerplate"]
    whole = _letters(" ".join([block.text[:600] for block in start])[:1500])
    probe = letters[:-8][:120] if len(letters) > 24 else letters
    if whole.startswith(probe) or _letters(opening(start, title, 500)).startswith(probe):
        return ""
    is_cut = text.endswith(_CUT_OFF) or not text.endswith(_SENTENCE_ENDS)
    return "" if is_cut and len(letters) > 60 and (letters[:40] in whole or letters[-50:-10] in whole) else text


def excerpt_of(description: str, body: list[Block], title: str) -> str:
    """A short body is the publisher's teaser and stays whole; a long one gives its opening."""
    if description:
        return description
    is_teaser = len(body) < 8 and text_length(body) <= 2 * OPENING_CHARS
    return opening(body, title, MAX_EXCERPT_CHARS if is_teaser else OPENING_CHARS)


def _letters(text: str) -> str:
    letters = text.lower().encode().translate(None, _ASCII_MARKS).decode()
    return letters if letters.isascii() else _NOT_LETTERS.sub("", letters)
