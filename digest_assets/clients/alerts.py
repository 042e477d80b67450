"""Tells the operator of failed and of good refreshes. An alert waits in an outbox until the webhook takes it."""

import difflib
import json
import os
import re
import time
from contextlib import suppress
from dataclasses import asdict
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from digest_assets.errors import FetchError, InputError
from digest_assets.files import ensure_folder, hold, write_atomically
from digest_assets.home import Home
from digest_assets.settings import load_settings
from digest_assets.text.typed_files import read_typed

_KEY_AND_ADDRESS = re.compile(r"""^[^#\n]*?([\w-]+)["']?\s*[=:]?\s*["'“”‘’]*(https?://[^\s"'“”‘’]+)""", re.MULTILINE)
PAUSES = (1.0, 3.0)
_TIMEOUT_SECONDS = 10
KEPT_SECONDS = 24 * 3600
# The webhook will never take this one, which must not hold up the others.
_UNFIT = (400, 413, 422)


class Addresses(NamedTuple):
    webhook_url: str = ""
    heartbeat_url: str = ""


def alert_settings(path: Path) -> tuple[str, Addresses]:
    """The publication's title, and the addresses. DIGEST_WEBHOOK_URL and DIGEST_HEARTBEAT_URL come before the file."""
    try:
        settings = load_settings(path)
        title, typed = settings.site.title, asdict(settings.alerts)
    except InputError:
        title, typed = "Digest", _salvaged(path)
    return title, Addresses(**{key: os.environ.get(f"DIGEST_{key.upper()}") or typed[key] for key in typed})


def _salvaged(path: Path) -> dict[str, str]:
    """The lines that give one of these addresses, though their key or their quotes be the mistake."""
    found = Addresses()._asdict()
    with suppress(InputError):
        for typed_key, address in _KEY_AND_ADDRESS.findall(read_typed(path)):
            for key in difflib.get_close_matches(typed_key.lower(), found, n=1, cutoff=0.75):
                found[key] = address
    return found


def report_failure(home: Home, job: str, run_id: str, cause: str) -> None:
    """Once for each run, though both its command and the sensor report it. Raises FetchError while it waits."""
    title, alerts = alert_settings(home.settings_file)
    if not alerts.webhook_url:
        return
    alert = {"text": f"{title}: {job} failed. {cause}", "job": job, "run_id": run_id}
    file = home.alerts / f"{run_id}.json"
    try:
        ensure_folder(home.alerts)
        with hold(home.locks / "alerts.lock"):
            if not file.with_suffix(".done").exists():
                write_atomically(file, json.dumps(alert).encode())
    except OSError:  # a full disk may be the very thing to report
        post_alert(alerts.webhook_url, **alert)
    else:
        deliver_waiting(home)


def waiting_alerts(home: Home) -> list[Path]:
    return list(home.alerts.glob("*.json"))


def deliver_waiting(home: Home) -> int:
    """Oldest first; returns how many went. Raises FetchError at the first that has to wait on."""
    if not home.alerts.is_dir():
        return 0
    url, delivered = alert_settings(home.settings_file)[1].webhook_url, 0
    with hold(home.locks / "alerts.lock"):
        for written, file in sorted((file.stat().st_mtime, file) for file in home.alerts.iterdir() if file.is_file()):
            if time.time() - written > KEPT_SECONDS:
                file.unlink()
            elif url and file.suffix == ".json":
                try:
                    with suppress(ValueError):  # cut short by a power cut
                        post_alert(url, **json.loads(file.read_bytes()))
                        delivered += 1
                except FetchError as error:
                    if error.status not in _UNFIT:
                        raise
                file.replace(file.with_suffix(".done"))
    return delivered


def report_good_refresh(home: Home) -> str:
    """Calls the heartbeat address. Returns why that failed, if it did, which does not fail the refresh."""
    try:
        if url := alert_settings(home.settings_file)[1].heartbeat_url:
            _call("the heartbeat address", url, None)
    except FetchError as error:
        return str(error)
    return ""


def post_alert(url: str, text: str, **details: str) -> None:
    """`text` is what Slack and Mattermost show, and `content` what Discord shows."""
    _call("the alert webhook", url, json.dumps({"text": text, "content": text[:2000], **details}).encode())


def _call(name: str, url: str, payload: bytes | None) -> None:
    """Tries again where the server says that it is busy. The addresses are secrets, so no error quotes them."""
    headers = {"User-Agent": "Digest"} | ({"Content-Type": "application/json"} if payload else {})
    for pause in (*PAUSES, None):
        try:
            urlopen(Request(url, payload, headers), timeout=_TIMEOUT_SECONDS).close()
            return
        except HTTPError as error:
            error.close()
            if pause is None or (error.code < 500 and error.code != 429):
                raise FetchError(f"{name} answered {error.code}", error.code) from None
            time.sleep(pause)
        except (OSError, HTTPException, ValueError) as error:
            cause = error.reason if isinstance(error, URLError) else error
            raise FetchError(f"{name} could not be reached ({type(cause).__name__})") from None
