"""Refuses every connection and name look-up beyond loopback. Python runs this at its start, if it is on PYTHONPATH."""

import errno
import ipaddress
import socket
import sys


def _text(host):
    return host.decode() if isinstance(host, bytes | bytearray) else host or ""


def _number(host):
    try:
        return ipaddress.ip_address(_text(host))
    except ValueError:
        return None


def _is_here(host):
    if number := _number(host):
        number = getattr(number, "ipv4_mapped", None) or number
        return number.is_loopback or number.is_unspecified
    return _text(host).lower() in ("", "localhost")


def _forward(host, *_, **__):
    if not _is_here(host):
        raise socket.gaierror(socket.EAI_NONAME, f"tests do not look up {host}")


def _reverse(address, *_):
    host = address[0] if isinstance(address, tuple) else address
    if host not in ("localhost", "127.0.0.1", "::1"):  # the rest of 127/8 is not in the hosts file
        raise socket.gaierror(socket.EAI_NONAME, f"tests do not look up {host}")


def _reach(own, address):
    if own.family in (socket.AF_INET, socket.AF_INET6) and address and not _is_here(address[0]):
        raise OSError(errno.ENETUNREACH, f"tests do not connect to {address[0]}")


def _bind(own, address):
    if own.family in (socket.AF_INET, socket.AF_INET6) and not _number(address[0]):
        _forward(address[0])


def _guard(owner, name, check):
    def guarded(*arguments, **options):
        check(*arguments, **options)
        return guarded.beneath(*arguments, **options)

    guarded.beneath = getattr(owner, name)
    setattr(owner, name, guarded)


# Wrappers, since `connect` looks a name up before it tells an audit hook.
if not hasattr(socket.getaddrinfo, "beneath"):
    for name in ("getaddrinfo", "gethostbyname", "gethostbyname_ex"):
        _guard(socket, name, _forward)
    for name in ("gethostbyaddr", "getnameinfo"):
        _guard(socket, name, _reverse)
    for name in ("connect", "connect_ex"):
        _guard(socket.socket, name, _reach)
    _guard(socket.socket, "bind", _bind)
    _guard(socket.socket, "sendto", lambda own, *rest: _reach(own, rest[-1]))
    _guard(socket.socket, "sendmsg", lambda own, *rest: _reach(own, rest[3] if len(rest) > 3 else None))
    sys.modules["uvloop"] = None  # it has sockets of its own; without it, servers use asyncio's
