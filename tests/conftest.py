"""Fixtures that drive the whole pipeline: a home, a clock and a publisher's web server on loopback."""

import os
import runpy
from pathlib import Path

import pytest

from tests.support import Publisher, TestHome

OFFLINE = Path(__file__).with_name("offline")
PROXIES = ("http_proxy", "https_proxy", "all_proxy", "no_proxy")


def pytest_configure():
    """Nothing beyond loopback, for fixtures of every scope and for each Python process that a test starts."""
    runpy.run_path(str(OFFLINE / "sitecustomize.py"))
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(OFFLINE), os.environ.get("PYTHONPATH")]))
    for name in [name for name in os.environ if name.lower() in PROXIES]:  # one on loopback would lead outside
        del os.environ[name]


@pytest.fixture(autouse=True)
def isolated_environment(monkeypatch):
    """No inherited home, clock or proxy."""
    for name in ("DIGEST_HOME", "DIGEST_NOW", "DAGSTER_HOME", *PROXIES):
        for spelling in (name, name.upper()):
            monkeypatch.setenv(spelling, "")  # so that a value which a test leaves behind is undone too
            monkeypatch.delenv(spelling)
    for name in ("DIGEST_WEBHOOK_URL", "DIGEST_HEARTBEAT_URL", "DIGEST_BASE_URL"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def home(tmp_path):
    return TestHome(tmp_path / "home")


@pytest.fixture
def web():
    with Publisher() as publisher:
        yield publisher
