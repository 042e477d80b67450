"""Fetches pages only where robots.txt allows it, by RFC 9309."""

import asyncio
import re
from collections.abc import Collection, Mapping
from urllib.parse import urlsplit

from protego import Protego

from digest_assets.clients.http import ROBOT_NAME, HttpClient
from digest_assets.clients.responses import Response
from digest_assets.errors import FetchError

DISALLOWED = "robots.txt disallows this page"
_PARSED_BYTES = 512 * 1024  # the RFC asks for at least 500 KiB
_AGENT_LINE = re.compile(r"(?<![^\r\n])[ \t]*user[- ]?agent[ \t]*:[ \t]*(\*(?![^\s#])|[\w-]*)[^\r\n]*", re.I)
_ACCEPT_PAGES = {"Accept": "text/html, application/xhtml+xml, */*;q=0.5"}


class PageClient:
    def __init__(self, client: HttpClient) -> None:
        self._client = client
        self._rules: dict[tuple[str, frozenset[str]], asyncio.Task[Protego]] = {}

    async def get(self, url: str, own_hosts: Collection[str], headers: Mapping[str, str] | None = None) -> Response:
        """Each hop of a redirect is checked against its own site's rules."""

        async def require_allowed(url: str) -> None:
            if not (await self._rules_for(url, own_hosts)).can_fetch(url, ROBOT_NAME):
                raise FetchError(DISALLOWED, status=403)

        return await self._client.get(url, own_hosts, {**_ACCEPT_PAGES, **(headers or {})}, before_each=require_allowed)

    async def sitemaps(self, url: str, own_hosts: Collection[str]) -> list[str]:
        """Those that robots.txt names, as it writes them."""
        return list((await self._rules_for(url, own_hosts)).sitemaps)

    def _rules_for(self, url: str, own_hosts: Collection[str]) -> asyncio.Task[Protego]:
        parts = urlsplit(url)
        site = (f"{parts.scheme}://{parts.netloc}", frozenset(own_hosts))
        if site not in self._rules:
            self._rules[site] = asyncio.create_task(self._read_rules(*site))
        return self._rules[site]

    async def _read_rules(self, origin: str, own_hosts: Collection[str]) -> Protego:
        try:
            response = await self._client.get(f"{origin}/robots.txt", own_hosts)
        except FetchError as error:
            # Unavailable (4xx) allows everything; unreachable (5xx, no answer) allows nothing.
            if error.status and 400 <= error.status < 500 and error.status != 429:
                return Protego.parse("")
            raise type(error)(f"robots.txt could not be read: {error}", error.status, error.retry_after) from None
        text = response.content()[:_PARSED_BYTES]
        return Protego.parse(_AGENT_LINE.sub(_whole_token, text.decode("utf-8-sig", "replace")))


def _whole_token(line: re.Match[str]) -> str:
    """Protego takes a group for ours if its name is any part of ours, and misses `Digest/1.0`."""
    return f"User-agent: {line[1] if line[1].lower() in ('*', ROBOT_NAME.lower()) else 'another'}"
