"""Fixtures that drive the whole pipeline: a home, a clock and a publisher's web server on loopback."""

import os
import runpy
import shutil
from pathlib import Path

import duckdb
import pytest

from tests.support import Publisher, TestHome

OFFLINE = Path(__file__).with_name("offline")
MEMORY = Path("/dev/shm")
PROXIES = ("http_proxy", "https_proxy", "all_proxy", "no_proxy")


def pytest_configure():
    """Nothing beyond loopback, for fixtures of every scope and for each Python process that a test starts."""
    runpy.run_path(str(OFFLINE / "sitecustomize.py"))
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(OFFLINE), os.environ.get("PYTHONPATH")]))
    for name in [name for name in os.environ if name.lower() in PROXIES]:  # one on loopback would lead outside
        del os.environ[name]
    _keep_homes_in_memory()
    duckdb.connect = _on_one_thread


def _keep_homes_in_memory():
    """A refresh of a few posts spends half its time waiting for the disk."""
    if MEMORY.is_dir() and shutil.disk_usage(MEMORY).free > 2 * 2**30 and not os.statvfs(MEMORY).f_flag & os.ST_NOEXEC:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(MEMORY))


def _on_one_thread(*arguments, config=None, connect=duckdb.connect, **options):
    """Handing tiny queries to other threads costs a third more. Commands in a process of their own still do."""
    return connect(*arguments, config={"threads": 1, **(config or {})}, **options)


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
