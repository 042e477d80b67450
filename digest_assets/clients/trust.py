"""Where a request may go, and with which login.

An address that came from the network may not lead to a file, or to a private host other than the source's own.
"""

import ipaddress
import socket
from urllib.parse import quote, urljoin, urlsplit

from aiohttp.abc import ResolveResult
from aiohttp.resolver import ThreadedResolver
from yarl import URL

from digest_assets.errors import FetchError

_LEGAL = "%/?:@!$&'()*+,;=[]~"
_NAT64 = ipaddress.ip_network("64:ff9b::/96")


def as_written(url: str) -> URL:
    """Escapes only what cannot be sent: to some servers `%2F` is not `/`, and a signature covers the spelling."""
    parts = urlsplit(url)
    if not parts.netloc:
        return URL(url)
    target = quote(parts.path + (parts.query and f"?{parts.query}"), _LEGAL, errors="surrogateescape")
    return URL(f"{URL(f'{parts.scheme}://{parts.netloc}')}{target}", encoded=True)


def next_address(url: str, location: str) -> str:
    """A login follows a redirect on its own host only, and never from https to http."""
    here, there = as_written(url), as_written(urljoin(url, location.strip()))
    if there.host == here.host and here.user and here.scheme in ("http", there.scheme):
        there = there.with_user(here.user).with_password(here.password)
    return str(there)


def is_private(host: str) -> bool:
    """Whether a host is a private IP address, in any spelling that a socket accepts. A name is not."""
    try:
        address = ipaddress.ip_address(host.partition("%")[0])
    except ValueError:
        try:
            address = ipaddress.ip_address(socket.inet_aton(host.rstrip(".")))
        except (OSError, ValueError):
            return False
    if isinstance(address, ipaddress.IPv6Address):
        inner = ipaddress.IPv4Address(int(address) & 0xFFFFFFFF) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or inner or address
    return not address.is_global or address.is_multicast


def refusal(host: str) -> FetchError:
    return FetchError(f"refused to follow an address from the network to the private host {host}")


class PublicResolver(ThreadedResolver):
    """Judges the very addresses that are then connected to, so a name cannot change its answer in between."""

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        results = await super().resolve(host, port, family)
        if any(is_private(result["host"]) for result in results):
            raise refusal(host)
        return results
