"""A polite HTTP client with limits on size, time and redirects."""

import asyncio
import os
import re
import socket
from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from urllib.request import getproxies, proxy_bypass

import aiohttp
from yarl import URL

from digest_assets import __version__
from digest_assets.clients.bodies import Body, BodyCollector, unpack
from digest_assets.clients.trust import PublicResolver, hostname, is_private, refusal
from digest_assets.errors import FetchError
from digest_assets.settings import FetchSettings

ROBOT_NAME = "Digest"
_ACCEPT = "application/atom+xml, application/rss+xml, application/feed+json, application/xml;q=0.9, */*;q=0.8"
_REDIRECTS = (301, 302, 303, 307, 308)
_PERMANENT = (301, 308)


@dataclass(frozen=True, slots=True)
class Response:
    url: str
    body: Body | None = None  # None for 304 Not Modified, and for a redirect that is not followed
    charset: str = ""
    etag: str | None = None
    last_modified: str | None = None
    moved_to: str | None = None  # where the permanent redirects at the start of the chain lead
    location: str | None = None  # where a redirect that is not followed leads

    def content(self) -> bytes:
        """The unpacked body; empty where there is none."""
        return unpack(self.body.packed) if self.body else b""


@asynccontextmanager
async def open_client(settings: FetchSettings) -> AsyncIterator["HttpClient"]:
    contact = f"; +{settings.contact}" if settings.contact else ""
    headers = {
        "User-Agent": f"{ROBOT_NAME}/{__version__} (feed aggregator{contact})",
        "Accept": _ACCEPT,
        "Accept-Encoding": "gzip, deflate",
    }
    silence = settings.timeout_seconds / 2

    def session(resolver: PublicResolver | None) -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            # Idle connections close early: hundreds of hosts would otherwise use up the process's files.
            connector=aiohttp.TCPConnector(limit=0, resolver=resolver, keepalive_timeout=0.5),
            headers=headers,
            timeout=aiohttp.ClientTimeout(total=None, sock_connect=silence, sock_read=silence),
            cookie_jar=aiohttp.DummyCookieJar(),
            auto_decompress=False,
            max_field_size=65536,
        )

    # Two sessions, so that an untrusted address never reuses a trusted one's connection or cached lookup.
    async with session(None) as trusted, session(PublicResolver()) as guarded:
        yield HttpClient(settings, trusted, guarded)


class HttpClient:
    def __init__(self, settings: FetchSettings, trusted: aiohttp.ClientSession, guarded: aiohttp.ClientSession) -> None:
        self._settings, self._trusted, self._guarded = settings, trusted, guarded
        self._slots = asyncio.Semaphore(settings.concurrency)
        self._host_slots: defaultdict[str, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(settings.per_host)
        )
        self._proxies = getproxies()

    async def get(
        self, url: str, own_hosts: Collection[str], headers: Mapping[str, str] | None = None, follow: bool = True
    ) -> Response:
        """Raises FetchError for anything but a body or a 304. `own_hosts` are those that the operator named."""
        loop = asyncio.get_running_loop()
        time_left = self._settings.timeout_seconds
        visited, moved_to, permanent = [url], None, True
        while True:
            # Waiting for a slot does not count against the request's time.
            async with self._host_slots[hostname(url)], self._slots:
                started = loop.time()
                try:
                    async with asyncio.timeout(time_left):
                        status, response = await self._exchange(url, own_hosts, headers or {}, moved_to)
                except (TimeoutError, aiohttp.ClientError, OSError, ValueError) as error:
                    raise FetchError(self._describe(error)) from error
                time_left -= loop.time() - started
            if response.location is None or not follow:
                return response
            url = response.location
            if url in visited:
                raise FetchError("redirect loop")
            if len(visited) > self._settings.max_redirects:
                raise FetchError(f"too many redirects: over {self._settings.max_redirects} (fetch.max_redirects)")
            visited.append(url)
            if permanent := permanent and status in _PERMANENT:
                moved_to = url

    async def _exchange(
        self, url: str, own_hosts: Collection[str], headers: Mapping[str, str], moved_to: str | None
    ) -> tuple[int, Response]:
        address = URL(url)
        session, proxy = await self._route(address, hostname(url) in own_hosts)
        async with session.get(address, headers=headers, proxy=proxy, allow_redirects=False) as reply:
            if reply.status in _REDIRECTS and "Location" in reply.headers:
                target = address.join(URL(reply.headers["Location"].strip())).with_fragment(None)
                if target.host == address.host and address.user and address.scheme in ("http", target.scheme):
                    target = target.with_user(address.user).with_password(address.password)
                return reply.status, Response(url, location=str(target))
            if reply.status == 304 and headers:
                return reply.status, Response(url, moved_to=moved_to)
            if not 200 <= reply.status < 300:
                cause = f"HTTP {reply.status} {_printable(reply.reason or '')[:80]}".strip()
                wait = reply.headers.get("Retry-After") if reply.status in (429, 503) else None
                raise FetchError(cause, reply.status, wait)
            collector = BodyCollector(self._settings.max_megabytes, reply.headers.get("Content-Encoding", ""))
            if (reply.content_length or 0) > self._settings.max_megabytes * 2**20:
                raise collector.too_large()
            async for chunk in reply.content.iter_any():
                collector.add(chunk)
            etag, last_modified = (_validator(reply.headers.get(name)) for name in ("ETag", "Last-Modified"))
            charset = _printable(reply.charset or "")
            return reply.status, Response(url, collector.finish(), charset, etag, last_modified, moved_to)

    async def _route(self, address: URL, trusted: bool) -> tuple[aiohttp.ClientSession, str | None]:
        host = address.raw_host
        if address.scheme not in ("http", "https") or not host:
            raise FetchError(f"refused to follow an address that is not http(s): {_printable(str(address))[:200]}")
        if not trusted and is_private(host):
            raise refusal(host)
        proxy = self._proxies.get(address.scheme) or self._proxies.get("all")
        if not proxy or proxy_bypass(f"{host}:{address.port}"):
            return (self._trusted if trusted else self._guarded), None
        if not trusted:
            with suppress(socket.gaierror):  # behind some proxies, only the proxy can look names up
                await PublicResolver().resolve(host, family=socket.AF_UNSPEC)
        return self._trusted, proxy if "://" in proxy else f"http://{proxy}"

    def _describe(self, error: Exception) -> str:
        limit = self._settings.timeout_seconds
        if isinstance(error, aiohttp.ServerTimeoutError):
            return f"timed out: the server was silent for {limit / 2:g} s"
        if isinstance(error, TimeoutError):
            return f"timed out: the answer took over {limit:g} s (fetch.timeout_seconds)"
        if isinstance(error, aiohttp.ClientConnectorDNSError):
            return f"the host name {error.host} was not found"
        if isinstance(error, aiohttp.ClientSSLError):
            return f"TLS failed with {error.host}: {error.os_error}"
        if isinstance(error, aiohttp.ClientConnectorError):
            reason = os.strerror(error.errno) if error.errno else "no address of the host answers"
            return f"cannot connect to {error.host}:{error.port}: {reason}"
        if isinstance(error, aiohttp.ClientHttpProxyError):
            return f"the proxy refused the connection: HTTP {error.status}"
        if isinstance(error, aiohttp.ClientPayloadError | aiohttp.ServerDisconnectedError):
            return "the server closed the connection before the answer was complete"
        if isinstance(error, aiohttp.ClientResponseError):
            return f"the answer is not valid HTTP: {_printable(error.message)[:200]}"
        if isinstance(error, ValueError):
            return f"not a valid address: {_printable(str(error))[:200]}"
        return f"the connection failed: {_printable(str(error))[:200]}"


def _printable(text: str) -> str:
    """One line without any password, since causes are shown in the public warehouse."""
    line = "".join(character if character.isprintable() else " " for character in text[:1000])
    return re.sub(r"://[^/\s]*@", "://", line)


def _validator(value: str | None) -> str | None:
    """Kept exactly as received, unless it could not be stored or sent back."""
    return value if value and value.isprintable() else None
