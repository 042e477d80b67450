"""A polite HTTP client with limits on size, time and redirects."""

import asyncio
import os
import socket
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from urllib.request import getproxies, proxy_bypass

import aiohttp
from yarl import URL

from digest_assets import __version__
from digest_assets.clients.bodies import Body, BodyCollector, unpack
from digest_assets.clients.responses import Response, StalledHostError, UnreachableError, fresh_seconds, meta_refresh
from digest_assets.clients.trust import PublicResolver, as_written, is_private, next_address, refusal
from digest_assets.errors import FetchError
from digest_assets.settings import FetchSettings
from digest_assets.text.credentials import redact
from digest_assets.text.links import host_of

ROBOT_NAME = "Digest"
_ACCEPT = "application/atom+xml, application/rss+xml, application/feed+json, application/xml;q=0.9, */*;q=0.8"
_REDIRECTS = (301, 302, 303, 307, 308)
_PERMANENT = (301, 308)
# For a server that answers 406: what a browser accepts, then anything.
_OTHER_ACCEPTS = ("text/html, application/xhtml+xml, application/xml;q=0.9, */*;q=0.8", "*/*")
_VALIDATORS = ("If-None-Match", "If-Modified-Since")
_NO_CONNECTION = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, aiohttp.ClientHttpProxyError)
STALLED_AFTER_ROUNDS = 5  # of `per_host` timeouts, with no answer in between
CHALLENGE = "a Cloudflare challenge, which only a browser can pass; ask the publisher to exempt this address"


@dataclass(frozen=True, slots=True)
class _Redirect:
    url: str
    status: int


@dataclass(slots=True)
class _Visit:
    """One request with its redirects. Its cookies end with it."""

    own_hosts: Collection[str]
    headers: dict[str, str]
    time_left: float
    cookies: aiohttp.CookieJar | None = None
    other_accepts: list[str] = field(default_factory=lambda: list(_OTHER_ACCEPTS))

    def cookies_for(self, address: URL) -> dict[str, str]:
        jar = self.cookies.filter_cookies(address) if self.cookies else {}
        return {"Cookie": "; ".join(f"{name}={cookie.value}" for name, cookie in jar.items())} if jar else {}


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
        self._timeouts: Counter[tuple[str, int | None]] = Counter()
        self._proxies = getproxies()

    async def get(
        self,
        url: str,
        own_hosts: Collection[str],
        headers: Mapping[str, str] | None = None,
        before_each: Callable[[str], Awaitable[None]] | None = None,
    ) -> Response:
        """Raises FetchError for anything but a body or a 304. `own_hosts` are those that the operator named."""
        visit = _Visit(own_hosts, dict(headers or {}), self._settings.timeout_seconds)
        visited, moved_to, permanent, through_stub = [url], None, True, False
        while True:
            if before_each:
                await before_each(url)
            answer = await self._request(url, visit)
            if isinstance(answer, Response):
                # The stub would answer 304 to the validators of the page behind it.
                answer = replace(answer, etag=None, last_modified=None) if through_stub else answer
                return replace(answer, moved_to=moved_to) if moved_to and url != visited[0] else answer
            url = answer.url
            # A cookie check sends the client back once.
            if visited.count(url) > bool(visit.cookies):
                raise FetchError("redirect loop")
            if len(visited) > self._settings.max_redirects:
                raise FetchError(f"too many redirects: over {self._settings.max_redirects} (fetch.max_redirects)")
            visited.append(url)
            if permanent := permanent and answer.status in _PERMANENT:
                moved_to = url
            if answer.status not in _REDIRECTS:
                through_stub = True
                visit.headers = {name: value for name, value in visit.headers.items() if name not in _VALIDATORS}

    async def _request(self, url: str, visit: _Visit) -> Response | _Redirect:
        try:
            address = as_written(url)
            server = (host_of(url), address.port)
        except ValueError as error:
            raise FetchError(self._describe(error)) from None
        # Waiting for a slot does not count against the request's time.
        async with self._host_slots[host_of(url)], self._slots:
            if self._timeouts[server] >= STALLED_AFTER_ROUNDS * self._settings.per_host:
                raise StalledHostError(f"not asked for, since {address.host} keeps timing out")
            clock = asyncio.get_running_loop().time
            started = clock()
            try:
                async with asyncio.timeout(visit.time_left):
                    answer = await self._exchange(url, address, visit)
            except (TimeoutError, aiohttp.ClientError, OSError, ValueError) as error:
                self._timeouts[server] += isinstance(error, TimeoutError)
                unreachable = isinstance(error, _NO_CONNECTION)
                raise (UnreachableError if unreachable else FetchError)(self._describe(error)) from None
            self._timeouts[server] = 0
            visit.time_left -= clock() - started
            return answer

    async def _exchange(self, url: str, address: URL, visit: _Visit) -> Response | _Redirect:
        session, proxy = await self._route(address, visit.own_hosts)
        headers = visit.headers | visit.cookies_for(address)
        async with session.get(address, headers=headers, proxy=proxy, allow_redirects=False) as reply:
            if reply.status != 406 or not visit.other_accepts:
                answer = await self._read(url, reply, conditional=any(name in headers for name in _VALIDATORS))
                if isinstance(answer, _Redirect) and reply.cookies:
                    visit.cookies = visit.cookies or aiohttp.CookieJar(unsafe=True)
                    visit.cookies.update_cookies(reply.cookies, address)
                return answer
        visit.headers["Accept"] = visit.other_accepts.pop(0)
        return await self._exchange(url, address, visit)

    async def _read(self, url: str, reply: aiohttp.ClientResponse, conditional: bool) -> Response | _Redirect:
        status, headers = reply.status, reply.headers
        if status in _REDIRECTS and "Location" in headers:
            return _Redirect(next_address(url, headers["Location"]), status)
        fresh = fresh_seconds(",".join(headers.getall("Cache-Control", ())), headers.get("Age", ""))
        if status == 304 and conditional:
            return Response(url, fresh_seconds=fresh)
        if not 200 <= status < 300:
            cause = f"HTTP {status} {_printable(reply.reason or '')[:80]}".strip()
            if await self._is_challenge(reply):
                cause = f"HTTP {status}: {CHALLENGE}"
            raise FetchError(cause, status, headers.get("Retry-After") if status in (429, 503) else None)
        body = await self._body(reply, self._settings.max_megabytes)
        if (target := meta_refresh(body)) and (target := next_address(url, target)) != str(reply.url):
            return _Redirect(target, status)
        etag, last_modified = (_validator(headers.get(name)) for name in ("ETag", "Last-Modified"))
        return Response(url, body, _printable(reply.charset or ""), etag, last_modified, fresh_seconds=fresh)

    async def _body(self, reply: aiohttp.ClientResponse, max_megabytes: float) -> Body:
        collector = BodyCollector(max_megabytes, reply.headers.get("Content-Encoding", ""))
        if (reply.content_length or 0) > max_megabytes * 2**20:
            raise collector.too_large()
        async for chunk in reply.content.iter_any():
            collector.add(chunk)
        return collector.finish()

    async def _is_challenge(self, reply: aiohttp.ClientResponse) -> bool:
        if reply.headers.get("cf-mitigated", "").lower() == "challenge":
            return True
        if reply.status in (403, 503) and reply.headers.get("Server", "").lower() == "cloudflare":
            with suppress(FetchError, aiohttp.ClientError):
                page = unpack((await self._body(reply, max_megabytes=0.25)).packed)
                return b"_cf_chl" in page or b"Just a moment" in page
        return False

    async def _route(self, address: URL, own_hosts: Collection[str]) -> tuple[aiohttp.ClientSession, str | None]:
        host = address.raw_host
        if address.scheme not in ("http", "https") or not host:
            raise FetchError(f"refused to follow an address that is not http(s): {_printable(str(address))[:200]}")
        # By the host that is connected to, however the address spelt it.
        trusted = (host_of(address.origin().human_repr()) or host) in own_hosts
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
    """One line without any credential, since causes are shown in the public warehouse."""
    line = "".join(character if character.isprintable() else " " for character in text[:1000])
    return redact(line)


def _validator(value: str | None) -> str | None:
    """Kept exactly as received, unless it could not be stored or sent back."""
    return value if value and value.isprintable() else None
