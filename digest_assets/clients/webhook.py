"""Posts an alert as JSON. `text` is what Slack and Mattermost show, and `content` what Discord shows."""

import json
from urllib.request import Request, urlopen

from digest_assets.errors import FetchError


def post_alert(url: str, text: str, **details: str) -> None:
    payload = json.dumps({"text": text, "content": text[:2000], **details}).encode()
    try:
        urlopen(Request(url, payload, {"Content-Type": "application/json", "User-Agent": "Digest"}), timeout=15).close()
    except OSError as error:
        raise FetchError(f"the alert webhook failed: {error}") from None
