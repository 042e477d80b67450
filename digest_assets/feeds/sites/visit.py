"""Visits a blog: its listing, its sitemaps, and the pages that it has not read before."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import TypeVar
from urllib.parse import urljoin, urlsplit

from digest_assets.articles.identity.matching import CLOCK_SLACK
from digest_assets.clients.bodies import BodyCollector, read_file
from digest_assets.clients.http import HttpClient
from digest_assets.clients.responses import Response, asked_wait
from digest_assets.clients.robots import PageClient
from digest_assets.errors import DigestError, FeedError, FetchError
from digest_assets.feeds.polling.raw_bodies import read_limited
from digest_assets.feeds.sites.listing import Listing, read_listing
from digest_assets.feeds.sites.memory import Memory, Site, Unread
from digest_assets.feeds.sites.posts import Found, from_card, from_page, to_document
from digest_assets.feeds.sites.scope import AUTO, Card, Scope, folder_of, page_key
from digest_assets.feeds.sites.sitemap import MAX_ADDRESSES, MAX_SITEMAP_MEGABYTES, read_sitemap
from digest_assets.feeds.stored import LONGEST_UNCHECKED
from digest_assets.settings import FetchSettings
from digest_assets.text.links import clean_link, host_of, site_of

Result = TypeVar("Result")

PAGES_PER_POLL = 50
SECONDS_PER_POLL = 60  # for pages; the rest wait for the next poll
MAX_SITEMAPS = 12
ATTEMPTS = 8
MOST_NEW_AT_ONCE = 10  # more undated posts than this in one poll are an archive that has come to light
PAGES_PER_PREVIEW = 5
POSTS_PER_ARCHIVE_PAGE = 20
_SITEMAP_NAMES = ("sitemap.xml", "sitemap-index.xml", "sitemap_index.xml")
NEEDS_SCRIPTS = "the page needs JavaScript to show its posts, which Digest does not run, and no sitemap lists them"


class Visitor:
    """What the visits of one run share."""

    def __init__(self, client: HttpClient, settings: FetchSettings) -> None:
        self.pages, self.settings, self._turn = PageClient(client), settings, asyncio.Lock()

    async def read(self, read: Callable[[bytes], Result], response: Response) -> Result:
        """In a thread, so that other feeds' requests go on; in turn, so that one worker serves all blogs."""
        async with self._turn:
            return await asyncio.to_thread(read_limited, read, response.content())


class Visit:
    """Changes `memory`, which must be stored together with the posts that it returns."""

    def __init__(self, visitor: Visitor, site: Site, memory: Memory, now: datetime) -> None:
        self._visitor, self._site, self._now, self._own_hosts = visitor, site, now, {host_of(site.address)}
        self.memory = memory.under(site)
        self._pause: timedelta | None = None  # that the server asked for
        self._sitemap_fault = ""

    @property
    def _scope(self) -> Scope:
        return Scope(self.memory.listing, self._site.rule)

    async def poll(self) -> Response:
        """The new posts as a body, if there are any. Raises DigestError where the blog shows no posts at all."""
        memory, is_first = self.memory, not self.memory.listing
        is_check = (
            not memory.checked_at or abs(self._now - datetime.fromisoformat(memory.checked_at)) > LONGEST_UNCHECKED
        )
        if is_check:
            memory.validators, memory.checked_at = {}, self._now.isoformat()
        response, listing = await self._first_page(look_for_sitemaps=is_check)
        cards = listing.cards if listing else []
        self._queue(cards, is_first)
        for urls, is_known in await self._sitemaps():
            self._queue_unlisted(urls, is_first or not is_known)
        posts = await self._read_unread(PAGES_PER_POLL)

        lists_posts = any(memory.verdict(card.url) == "post" for card in cards) if listing else memory.lists_posts
        by_sitemap = not memory.lists_posts and memory.below and "post" in memory.verdicts.values()
        if lists_posts or posts or by_sitemap:
            memory.lists_posts = lists_posts
            if listing:
                self._keep_validators(self._site.address, response)
        elif not memory.unread:
            memory.validators = {}  # so that the next poll finds the cause again
            raise self._no_posts(listing)
        pause = int((self._pause + timedelta(minutes=2)).total_seconds()) if self._pause else 0
        fresh = max(response.fresh_seconds, pause)
        return replace(self._answer(posts), moved_to=response.moved_to, fresh_seconds=fresh)

    def _answer(self, posts: list[Found]) -> Response:
        body = BodyCollector(max_megabytes=1000)
        body.add(to_document(self.memory.title, self.memory.listing, posts))
        return Response(self.memory.listing, body.finish() if posts else None)

    async def preview(self) -> list[Found]:
        """The first posts. Pages are fetched only where the listing alone shows none."""
        _, listing = await self._first_page(look_for_sitemaps=True)
        cards = listing.cards if listing else []
        if posts := [post for card in cards if (post := from_card(card, self._scope))]:
            return posts
        self._queue(cards[:PAGES_PER_POLL], is_old=True)
        for urls, _ in await self._sitemaps():
            self._queue_unlisted(urls, is_old=True)
        while self._pause is None and any(not one.attempts for one in self.memory.unread):
            if posts := await self._read_unread(PAGES_PER_PREVIEW):
                return posts
        raise self._no_posts(listing)

    async def walk(self) -> AsyncIterator[Response]:
        """A poll, then the posts of each page of the listing, then those that only a sitemap has."""
        yield await self.poll()
        url, walked = "" if self._site.file else self.memory.listing, set[str]()
        while url and page_key(url) not in walked:
            walked.add(page_key(url))
            try:
                listing = await self._listing(await self._get(url))
            except FetchError as error:
                if error.status != 404:
                    raise
                break
            self._queue(listing.cards, is_old=True)
            yield await self._read_archived()
            url = listing.older_url
        self.memory.validators = {}
        unread = [url for urls, _ in await self._sitemaps() for url in urls if self._is_unread(Card(url))]
        for url in unread:  # or a poll would take what the walk leaves for new
            self.memory.decide(url, "archived")
        for start in range(0, len(unread), POSTS_PER_ARCHIVE_PAGE):
            self._queue([Card(url) for url in unread[start : start + POSTS_PER_ARCHIVE_PAGE]], is_old=True)
            yield await self._read_archived()

    async def _read_archived(self) -> Response:
        if self._pause is not None:
            raise FetchError("the server asked for a pause")
        return self._answer(await self._read_unread(len(self.memory.unread), seconds=float("inf")))

    async def _first_page(self, look_for_sitemaps: bool) -> tuple[Response, Listing | None]:
        """No listing where it has not changed."""
        memory, site = self.memory, self._site
        if site.file and not site.address:
            raise FeedError("a listing in a file needs the blog's address as site_url")
        if site.file:
            response = Response(site.address, read_file(site.file, self._visitor.settings.max_megabytes))
        else:
            response = await self._get(site.address, memory.validators.get(site.address))
        if response.body is None:
            return response, None
        look_for_sitemaps |= memory.listing != response.url
        listing = await self._listing(response, Scope(response.url, site.rule))
        memory.listing, memory.title, memory.tagline = response.url, listing.title, listing.description
        if listing.cards:
            dated = [card for card in listing.cards if card.date]
            memory.folders = sorted({folder_of(card.url) for card in dated or listing.cards})
        if self._site.reads_pages and (look_for_sitemaps or not listing.cards):
            named = [*listing.sitemaps, *await self._visitor.pages.sitemaps(response.url, self._own_hosts)]
            # A blog in a folder is often built apart from its site, with a sitemap that robots.txt does not name.
            guessed = [urljoin(response.url, _SITEMAP_NAMES[0])]
            guessed += [urljoin(response.url, f"/{name}") for name in _SITEMAP_NAMES if not named]
            own = [
                url
                for link in (*named, *guessed)
                if (url := clean_link(link, response.url)) and site_of(url) == site_of(response.url)
            ]
            memory.sitemaps = sorted(dict.fromkeys(own), key=lambda url: not self._scope.holds(url))[:MAX_SITEMAPS]
        return response, listing

    async def _listing(self, response: Response, scope: Scope | None = None) -> Listing:
        read = partial(read_listing, charset=response.charset, scope=scope or self._scope, url=response.url)
        listing = await self._visitor.read(read, response)
        # What is dated ahead is an event.
        return replace(listing, cards=[c for c in listing.cards if not c.date or c.date <= self._now + CLOCK_SLACK])

    async def _sitemaps(self) -> list[tuple[list[str], bool]]:
        """The possible posts of each sitemap that has changed, and whether that sitemap was read before."""
        memory, changed, room = self.memory, [], MAX_ADDRESSES
        waiting, below = list(memory.sitemaps), dict[str, list[str]]()
        for url in waiting:
            if waiting.index(url) >= MAX_SITEMAPS or self._pause is not None:
                break
            try:
                response = await self._get(url, memory.validators.get(url))
                if response.body is None:
                    below |= {url: memory.below[url]} if url in memory.below else {}
                else:
                    self._keep_validators(url, response)
                    if response.body.size > MAX_SITEMAP_MEGABYTES * 2**20:
                        raise FeedError(f"it is over the limit of {MAX_SITEMAP_MEGABYTES} MB")
                    read = partial(read_sitemap, scope=self._scope, folders=set(memory.folders), url=response.url)
                    sitemap = await self._visitor.read(read, response)
                    changed.append((sitemap.pages[:room], url in memory.below))
                    room -= len(changed[-1][0])
                    if sitemap.pages or sitemap.sitemaps:
                        below[url] = sitemap.sitemaps[:MAX_SITEMAPS]
            except DigestError as error:
                if not isinstance(error, FetchError) or error.may_recover:
                    self._sitemap_fault = f"; its sitemap {url} could not be read: {error}"
                    below |= {url: memory.below[url]} if url in memory.below else {}
                elif url in memory.sitemaps:
                    memory.sitemaps.remove(url)
            waiting += [one for one in below.get(url, ()) if one not in waiting]
        memory.below = below if self._pause is None else memory.below | below
        return changed

    def _is_unread(self, card: Card) -> bool:
        verdict = self.memory.verdict(card.url)
        return verdict in (None, "archived") or (verdict == "unlisted" and bool(card.date))

    def _queue(self, cards: Sequence[Card], is_old: bool) -> None:
        """Newest first, and ahead of what is left from earlier polls."""
        memory = self.memory
        waiting = {page_key(one.card.url): one for one in memory.unread}
        fresh = [card for card in cards if self._is_unread(card) and page_key(card.url) not in waiting]
        fresh.sort(key=lambda card: card.date or self._now, reverse=True)
        is_old = is_old or sum(not card.date for card in fresh) > MOST_NEW_AT_ONCE
        queued = {page_key(card.url): Unread(card, is_old or bool(memory.verdict(card.url))) for card in fresh}
        is_listed = any(card.title for card in fresh)
        memory.unread = list((queued | waiting if is_listed or not is_old else waiting | queued).values())

    def _queue_unlisted(self, urls: list[str], is_old: bool) -> None:
        """Of a sitemap's past, only as much is read as fills one poll."""
        waiting = {page_key(one.card.url) for one in self.memory.unread}
        fresh = [url for url in urls if not self.memory.verdict(url) and page_key(url) not in waiting]
        room = max(PAGES_PER_POLL - len(waiting), 0) if is_old else 20 * PAGES_PER_POLL
        self._queue([Card(url) for url in fresh[:room]], is_old)
        for url in fresh[room:]:
            self.memory.decide(url, "archived")

    async def _read_unread(self, most: int, seconds: float = SECONDS_PER_POLL) -> list[Found]:
        memory, posts, later, again = self.memory, [], [], []
        deadline = time.monotonic() + seconds
        for number, unread in enumerate(memory.unread):
            card = unread.card
            if not self._is_unread(card) and not unread.attempts:  # another address has led to its page
                continue
            if self._site.reads_pages and (number >= most or self._pause is not None or time.monotonic() > deadline):
                later.append(unread)
                continue
            try:
                post = await self._read(card) if self._site.reads_pages else from_card(card, self._scope)
                memory.decide(card.url, "post" if post else "other" if card.date else "unlisted")
            except DigestError as error:
                # The listing's word is enough for an entry, which the page completes if it comes back.
                post = None if unread.attempts else from_card(card, self._scope)
                may_recover = isinstance(error, FetchError) and error.may_recover
                if not unread.attempts:
                    memory.decide(card.url, "post" if post else "archived" if may_recover else "unlisted")
                if may_recover and unread.attempts + 1 < ATTEMPTS:
                    again.append(replace(unread, attempts=unread.attempts + 1))
            if post:
                posts.append(replace(post, is_old=unread.is_old and not post.date))
        memory.unread = later + again
        return posts

    async def _read(self, card: Card) -> Found | None:
        response = await self._get(card.url)
        if page_key(response.url) != page_key(card.url):
            if self.memory.verdict(response.url) == "post":
                return None
            if not self._scope.admits(response.url):
                raise FeedError("it leads away from the blog")
        read = partial(from_page, charset=response.charset, card=card, scope=self._scope, tagline=self.memory.tagline)
        post = await self._visitor.read(read, response)
        if post:
            self.memory.decide(response.url, "post")
        # An entry that was made from the listing alone is recognised by the listing's address.
        return post if not post or self.memory.verdict(card.url) == "post" else replace(post, url=response.url)

    async def _get(self, url: str, validators: dict[str, str] | None = None) -> Response:
        own = urlsplit(self._site.address)
        login, _, host = own.netloc.rpartition("@")
        if login and url.startswith(f"{own.scheme}://{host}/"):  # a login goes to its own server only
            url = url.replace("://", f"://{login}@", 1)
        try:
            response = await self._visitor.pages.get(url, self._own_hosts, validators)
        except FetchError as error:
            if error.status == 429 or error.retry_after:
                self._pause = asked_wait(error.retry_after, self._now)
            raise
        return replace(response, url=clean_link(response.url))

    def _keep_validators(self, url: str, response: Response) -> None:
        validators = {"If-None-Match": response.etag, "If-Modified-Since": response.last_modified}
        self.memory.validators[url] = {name: value for name, value in validators.items() if value}

    def _no_posts(self, listing: Listing | None) -> FeedError:
        if self._site.rule != AUTO and listing and not listing.cards and not listing.needs_scripts:
            cause = f"no link on the page matches find_posts, {self._site.rule!r}"
        elif listing and listing.needs_scripts and not listing.cards:
            cause = NEEDS_SCRIPTS
        elif self.memory.lists_posts:
            cause = "the page no longer lists any posts; it may have been redesigned or moved"
        else:
            cause = "neither the page nor a sitemap lists any posts; give the address of the blog's list of posts"
        return FeedError(cause + self._sitemap_fault)
