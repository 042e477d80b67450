"""Fetches pages in the background, so that the network is waited for while the cores extract."""

import asyncio
from collections import Counter, defaultdict, deque
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from queue import SimpleQueue

from digest_assets.clients.http import open_client
from digest_assets.clients.responses import Response
from digest_assets.clients.robots import DISALLOWED, PageClient
from digest_assets.errors import FetchError
from digest_assets.feeds.pages.queue import Answer
from digest_assets.settings import FetchSettings
from digest_assets.text.links import host_of
from digest_assets.warehouse.connection import Row

PAGE_MEGABYTES = 8
NEW_POSTS_TIMEOUTS = 3  # the time for new posts' pages, in request timeouts
FAILURES_IN_A_ROW = 10  # a host that fails so often is left alone for a while
_WAITING_PAGES = 32  # fetched ahead of extraction


class PageFetcher:
    """Asks each host for its pages in the order given. What is unfinished in time is left for the next run."""

    def __init__(self, settings: FetchSettings, pages: Sequence[Row], backlog_seconds: float) -> None:
        self.paused: dict[str, list[str | None]] = {}  # hosts to be left alone, with each Retry-After that they sent
        self._settings = replace(settings, max_megabytes=min(settings.max_megabytes, PAGE_MEGABYTES))
        self._backlog_seconds = backlog_seconds
        self._lines: defaultdict[str, deque[Row]] = defaultdict(deque)
        for page in pages:
            self._lines[page["host"]].append(page)
        self._failures: Counter[str] = Counter()
        self._answers: SimpleQueue[Answer | None] = SimpleQueue()
        self._room = asyncio.Semaphore(settings.concurrency + _WAITING_PAGES)

    def answers(self) -> Generator[Answer, None, None]:
        """As they come. Fetching waits for a slow reader, so memory stays flat."""
        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner, ThreadPoolExecutor(1) as thread:
            loop = runner.get_loop()
            fetching = loop.create_task(self._fetch_all())
            ended = thread.submit(loop.run_until_complete, fetching)
            ended.add_done_callback(lambda _: self._answers.put(None))
            try:
                while answer := self._answers.get():
                    loop.call_soon_threadsafe(self._room.release)
                    yield answer
                ended.result()
            finally:
                loop.call_soon_threadsafe(fetching.cancel)

    async def _fetch_all(self) -> None:
        settings, clock = self._settings, asyncio.get_running_loop().time
        backlog_ends = clock() + self._backlog_seconds

        async def fetch(host: str, is_new: bool) -> None:
            line = self._lines[host]
            while True:
                await self._room.acquire()
                is_wanted = line and (line[0]["is_new"] if is_new else clock() < backlog_ends)
                if not is_wanted or host in self.paused:
                    return self._room.release()
                page = line.popleft()
                own_hosts = {host_of(page["feed_url"]), host_of(page["site_url"])}
                try:
                    self._take(page, await pages.get(page["link"].partition("#")[0], own_hosts))
                except Exception as error:  # one bad page never stops the others
                    self._take(page, error if isinstance(error, FetchError) else FetchError(repr(error)))

        async def backlog_after(new: asyncio.Task[None], host: str) -> None:
            await new
            await fetch(host, is_new=False)

        async with open_client(settings) as client:
            pages = PageClient(client)
            lanes = [host for _ in range(settings.per_host) for host in self._lines]
            new = [asyncio.create_task(fetch(host, is_new=True)) for host in lanes]
            rest = [asyncio.create_task(backlog_after(*lane)) for lane in zip(new, lanes, strict=True)]
            try:
                await asyncio.wait(new, timeout=NEW_POSTS_TIMEOUTS * settings.timeout_seconds)
                await asyncio.wait(rest, timeout=max(backlog_ends - clock(), 0))
            finally:
                for task in rest:
                    task.cancel()
                await asyncio.gather(*rest, return_exceptions=True)

    def _take(self, page: Row, answer: Response | FetchError) -> None:
        host = page["host"]
        if isinstance(answer, Response) or answer.status in (404, 410):
            self._failures[host] = 0
        elif str(answer) != DISALLOWED:
            self._failures[host] += 1
            if answer.status == 429 or answer.retry_after or self._failures[host] >= FAILURES_IN_A_ROW:
                self.paused.setdefault(host, []).append(answer.retry_after)
        self._answers.put((page, answer))
