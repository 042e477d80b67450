"""The package's extras: which of them the settings need, and how to get one that is missing."""

import re
import shlex
import sys
from contextlib import suppress
from importlib import metadata

from digest_assets.errors import UsageError
from digest_assets.settings import Settings

DISTRIBUTION = "digest-assets"


def needed_extras(settings: Settings) -> list[str]:
    needed = {
        "celery": settings.scale.executor == "celery",
        "entailment": settings.model.entailment_model,
        "local": settings.model.local,
    }
    return [extra for extra, is_needed in needed.items() if is_needed]


def missing_extra(extra: str, needed_by: str, cause: ImportError | None = None) -> UsageError:
    """Names the extra's own requirements: Digest is on no index, where its name could be a stranger's package."""
    advice = f"In Digest's checkout, run: pip install '.[{extra}]'"
    with suppress(metadata.PackageNotFoundError):
        lines = metadata.requires(DISTRIBUTION) or ()
        if wanted := [line.partition(";")[0].strip() for line in lines if re.search(f"extra == .{extra}['\"]", line)]:
            advice = f"Run: {shlex.join([sys.executable, '-m', 'pip', 'install', *wanted])}"
    return UsageError(f"{needed_by} needs the `{extra}` extra{f' ({cause})' if cause else ''}. {advice}")
