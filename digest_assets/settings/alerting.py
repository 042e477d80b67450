"""Where alerts go, even while digest.toml has a mistake: that is when they are needed."""

import difflib
import os
import re
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from digest_assets.errors import InputError
from digest_assets.settings.loading import load_settings
from digest_assets.settings.operations import AlertSettings
from digest_assets.text.typed_files import read_typed

_KEY_AND_ADDRESS = re.compile(r"""^[^#\n]*?([\w-]+)["']?\s*[=:]?\s*["'“”‘’]*(https?://[^\s"'“”‘’]+)""", re.MULTILINE)


def alert_settings(path: Path) -> tuple[str, AlertSettings]:
    """The publication's title, and the addresses. DIGEST_WEBHOOK_URL and DIGEST_HEARTBEAT_URL come before the file."""
    try:
        settings = load_settings(path)
        title, typed = settings.site.title, asdict(settings.alerts)
    except InputError:
        title, typed = "Digest", _salvaged(path)
    return title, AlertSettings(**{key: os.environ.get(f"DIGEST_{key.upper()}") or typed[key] for key in typed})


def _salvaged(path: Path) -> dict[str, str]:
    """The lines that give one of these addresses, though their key or their quotes be the mistake."""
    found = asdict(AlertSettings())
    with suppress(InputError):
        for typed_key, address in _KEY_AND_ADDRESS.findall(read_typed(path)):
            for key in difflib.get_close_matches(typed_key.lower(), found, n=1, cutoff=0.75):
                found[key] = address
    return found
