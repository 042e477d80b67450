"""Fixtures that drive the whole pipeline: a home, a clock and a publisher's web server on loopback."""

import socket

import pytest

from tests.support import Publisher, TestHome


@pytest.fixture(autouse=True)
def isolated_environment(monkeypatch):
    """No inherited home, clock or proxy, and no lookup of any host but this machine."""
    for name in ("DIGEST_HOME", "DIGEST_NOW", "DAGSTER_HOME", "http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        for spelling in (name, name.upper()):
            monkeypatch.setenv(spelling, "")  # so that a value which a test leaves behind is undone too
            monkeypatch.delenv(spelling)
    for name in ("DIGEST_WEBHOOK_URL", "DIGEST_HEARTBEAT_URL", "DIGEST_BASE_URL"):
        monkeypatch.delenv(name, raising=False)
    real_lookup = socket.getaddrinfo

    def loopback_only(host, *arguments, **options):
        if host not in (None, "localhost", "::1") and not str(host).startswith("127."):
            raise socket.gaierror(socket.EAI_NONAME, f"tests do not look up {host}")
        return real_lookup(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)


@pytest.fixture
def home(tmp_path):
    return TestHome(tmp_path / "home")


@pytest.fixture
def web():
    with Publisher() as publisher:
        yield publisher
