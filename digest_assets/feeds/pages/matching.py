"""Whether a fetched text is plainly the post that a feed announced, and not a wall, an index or another story."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from digest_assets.feeds.content.lock_notices import LOCK_NOTICE
from digest_assets.records import Block
from digest_assets.text.blocks import UNSPACED, count_words, prose

NO_TEXT = "the page holds no article text"
WALL = "the page asks for consent, a login or a browser check"
INDEX = "the page is a list of posts"
OTHER_PAGE = "the page is not this post"

LISTED_POSTS = 3  # this many alike make a list
_TITLE_SHARE = 0.7
_SUBJECT_SHARE = 0.3
_EVIDENT_SHARE = 0.75
_DESCRIBED_SHARE = 0.6
_SHORT_PAGE_WORDS = 400
_CARD_WORDS = 120

_TERM = re.compile(f"[{UNSPACED}]|[^\\W_{UNSPACED}]+")
_WALL_WORD = re.compile(
    r"\b(cookie|consent|privacy|personal data|advertis|javascript|browser|captcha|verif|robot|bots?\b|human\b|denied"
    r"|blocked|(?:sign|log) ?(?:in|up)\b|subscri|members?\b|account\b|free trial|einwillig|datenschutz)"
)


class Post(NamedTuple):
    title: str
    teaser: str


def is_title(text: str, title: str) -> bool:
    """Allows for the blog's name beside it, and for small edits."""
    wanted, found = set(_terms(title)), set(_terms(text[:500]))
    shared = len(wanted & found)
    return bool(shared) and shared >= _TITLE_SHARE * len(wanted) and len(found) <= 2 * shared + 8


def opens_with_teaser(blocks: Sequence[Block], post: Post) -> bool:
    teaser = _terms(post.teaser)[:12]
    return len(teaser) >= 8 and " ".join(teaser) in " ".join(_terms(prose(blocks)[:1000]))


def objection(blocks: Sequence[Block], post: Post) -> str:
    """Why this text cannot be the post's, or "". It needs no page, so stored texts can be checked by it too."""
    text = prose(block for block in blocks if block.text != post.title)
    notices = [block.text for block in blocks if block.kind == "boilerplate" and LOCK_NOTICE.match(block.text)]
    if not text:
        return WALL if notices else NO_TEXT
    text = " ".join([text, *notices])
    announced = f"{post.title} {post.teaser}".lower()
    if count_words(text) < _SHORT_PAGE_WORDS:
        demands = [word for word in _WALL_WORD.findall(text.lower()) if word not in announced]
        if len(set(demands)) >= 3 and len(demands) * 25 >= count_words(text):
            return WALL
    if _is_listing(blocks, post.title):
        return INDEX
    return OTHER_PAGE if _subject_share(blocks, post) < _SUBJECT_SHARE else ""


def speaks_for_itself(blocks: Sequence[Block], post: Post) -> bool:
    """Whether the text alone shows that it is the post's, with no page to bear the title."""
    return opens_with_teaser(blocks, post) or _subject_share(blocks, post) >= _EVIDENT_SHARE


def describes(description: str, blocks: Sequence[Block], title: str) -> bool:
    """Whether a page's description is of this post, and not the blog's tagline or the title again."""
    stems = _stems(description) - _stems(title)
    return len(stems) >= 3 and len(stems & _stems(prose(blocks)[:50_000])) >= _DESCRIBED_SHARE * len(stems)


def _subject_share(blocks: Sequence[Block], post: Post) -> float:
    """How many of the title's and teaser's words the text uses. Too few words tell nothing either way."""
    if len(subject := _stems(f"{post.title} {post.teaser}")) < 6:
        return _SUBJECT_SHARE
    text = " ".join([block.text for block in blocks if block.text != post.title])
    return len(subject & _stems(text[:50_000])) / len(subject)


def _is_listing(blocks: Sequence[Block], title: str) -> bool:
    """The title is one heading among others of its rank, each with a teaser's worth of text."""
    headings = [block for block in blocks if block.kind == "heading"]
    rank = next((block.rank for block in headings if block.text.casefold() == title.casefold()), 0)
    cards = sum(block.rank == rank for block in headings)
    return cards >= LISTED_POSTS and count_words(prose(blocks)) < cards * _CARD_WORDS


def _terms(text: str) -> list[str]:
    return _TERM.findall(text.casefold())


def _stems(text: str) -> set[str]:
    """Short words are mostly grammar, in any spaced language; five letters get past most endings."""
    return {term.removesuffix("s")[:5] for term in set(_terms(text)) if len(term) > 4 or not term.isascii()}
