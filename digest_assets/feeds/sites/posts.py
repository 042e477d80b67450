"""Decides whether a page is a post, and turns the posts that a poll found into the entries that a feed would give."""

import json
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta

from digest_assets.errors import FeedError
from digest_assets.feeds.content.excerpts import OPENING_CHARS, opening, own_description
from digest_assets.feeds.items import MAX_TITLE_CHARS, clean_authors, clean_categories
from digest_assets.feeds.pages import matching
from digest_assets.feeds.pages.extraction import read_post
from digest_assets.feeds.pages.facts import PageFacts, read_facts
from digest_assets.feeds.sites.listing import parse_page, shown_cards
from digest_assets.feeds.sites.scope import AUTO, Card, Scope, date_in_address, page_key
from digest_assets.records import Block, ParsedEntry, ParsedFeed
from digest_assets.text.blocks import clip, count_words, prose

_FEWEST_LISTED_WORDS, _FEWEST_UNLISTED_WORDS = 40, 120  # for a page without any date
_MOST_RELATED_POSTS = 4
_SAME_DAY = timedelta(days=2)  # across time zones


@dataclass(frozen=True)
class Found:
    url: str
    title: str
    date: datetime | None
    description: str = ""
    authors: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    language: str = ""
    blocks: tuple[Block, ...] = ()
    links: tuple[str, ...] = ()
    is_old: bool = False


def from_card(card: Card, scope: Scope) -> Found | None:
    """Without its page, a link is a post if the listing dates it or the operator's rule chose it."""
    date = card.date or date_in_address(card.url)
    return Found(card.url, card.title, date, card.teaser) if card.title and (date or scope.rule != AUTO) else None


def from_page(html: bytes, charset: str, card: Card, scope: Scope, tagline: str) -> Found | None:
    """None for a page that is no post. `tagline` is the listing's description, which many pages repeat."""
    page = parse_page(html, charset)
    facts, listed = read_facts(page, card.title), from_card(card, scope)
    if facts.kind == "other" and scope.rule == AUTO and not (card.date and facts.shown):
        return None
    if listed and not _is_page_of(card, facts):  # a wall, a script's empty frame, or "not found" with status 200
        return listed
    is_confirmed = listed and matching.is_title(facts.title, card.title)
    if (
        not is_confirmed
        and facts.kind != "article"
        and _is_index(facts, shown_cards(page, Scope(scope.listing), card.url))
    ):
        return None
    text = read_post(html, card.url, charset, matching.Post(facts.title, ""))
    if not listed and (text.objection or not _is_evident(card, facts, scope, count_words(prose(text.blocks)))):
        return None
    description = facts.description if facts.description != tagline else ""
    return Found(
        card.url, facts.title or card.title, _date(card, facts), description or card.teaser,
        facts.authors, facts.categories, facts.language, text.blocks, text.links,
    )  # fmt: skip


def _is_page_of(card: Card, facts: PageFacts) -> bool:
    return bool(facts.stated or facts.shown or matching.is_title(facts.title, card.title) or facts.kind == "article")


def _is_index(facts: PageFacts, cards: list[Card]) -> bool:
    """A category's page under any address: it lists posts, and the date by its title is the first one's."""
    titled = [card for card in cards if count_words(card.title) > 2]
    dated = [card for card in titled if card.date]
    if facts.shown or facts.stated:
        return len(dated) > 1 and facts.shown == dated[0].date
    return len(dated) > 1 or sum(bool(card.teaser) for card in titled) > _MOST_RELATED_POSTS


def _is_evident(card: Card, facts: PageFacts, scope: Scope, words: int) -> bool:
    """Whether the page itself shows that it is a post, where no listing dates it."""
    if scope.rule != AUTO or date_in_address(card.url):
        return True
    in_blog = scope.in_blog_folder(card.url)
    is_listed_article = facts.kind == "article" and matching.is_title(card.title, facts.title)
    if facts.stated or facts.shown:
        # Many generators state a date for every page, but show it only on posts.
        is_shown = bool(facts.shown and (facts.stated or card.title or facts.kind == "article"))
        return is_shown or is_listed_article or in_blog or (scope.holds(card.url) and not scope.is_whole_site)
    if card.title:
        return (in_blog or is_listed_article) and words >= _FEWEST_LISTED_WORDS
    return in_blog and words >= _FEWEST_UNLISTED_WORDS


def _date(card: Card, facts: PageFacts) -> datetime | None:
    """Structured data has the hour, but some builds write their own time there, so readers' dates can overrule it."""
    stated, seen = facts.stated, [date for date in (card.date, facts.shown) if date]
    if stated and not card.date:
        return stated
    if stated and any(
        abs(stated - date) < _SAME_DAY or (date.day, date.month) == (stated.month, stated.day) for date in seen
    ):
        return stated
    return next(iter(seen), None) or date_in_address(card.url)


def to_document(title: str, listing: str, posts: list[Found]) -> bytes:
    """A poll's body. It holds only the posts that are new, since each page is read once."""
    return json.dumps(
        {"title": title, "listing": listing, "posts": [asdict(post) for post in posts]}, default=str
    ).encode()


def parse_document(content: bytes) -> ParsedFeed:
    try:
        document = json.loads(content)
        posts = [Found(**post) for post in document["posts"]]
    except (ValueError, KeyError, TypeError):
        raise FeedError("the body was fetched before find_posts was set") from None
    return ParsedFeed(document["title"], document["listing"], tuple(map(_entry, posts)))


def _entry(post: Found) -> ParsedEntry:
    body = [Block(*block) for block in post.blocks]
    title, summary = clip(post.title, MAX_TITLE_CHARS), [Block("paragraph", post.description)] * bool(post.description)
    description = own_description(summary, body, title) if summary and body else ""
    return ParsedEntry(
        guid=page_key(post.url),
        link=post.url,
        related_link="",
        title=title,
        authors=clean_authors(post.authors),
        published=datetime.fromisoformat(str(post.date)) if post.date else None,
        categories=clean_categories(post.categories),
        description=description,
        body=tuple(body or summary),
        excerpt=description or opening(body or summary, title, OPENING_CHARS),
        language=post.language,
        links=tuple(post.links),
        is_old=post.is_old,
    )
