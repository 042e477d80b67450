"""Calls the operator's own addresses. They are secrets, so no error quotes them."""

import json
import time
from http.client import HTTPException
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from digest_assets.errors import FetchError

PAUSES = (1.0, 3.0)
_TIMEOUT_SECONDS = 10


def post_alert(url: str, text: str, **details: str) -> None:
    """`text` is what Slack and Mattermost show, and `content` what Discord shows."""
    _call("the alert webhook", url, json.dumps({"text": text, "content": text[:2000], **details}).encode())


def send_heartbeat(url: str) -> None:
    _call("the heartbeat address", url, None)


def _call(name: str, url: str, payload: bytes | None) -> None:
    """Tries again where the server says that it is busy."""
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
