"""Reads digest.toml, and names the line of a mistake."""

import os
import re
import tomllib
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from digest_assets.errors import InputError
from digest_assets.settings.email import EmailSettings
from digest_assets.settings.fetch import FetchSettings
from digest_assets.settings.model import EmbeddingSettings, ModelSettings
from digest_assets.settings.operations import AlertSettings, RetentionSettings, ScaleSettings
from digest_assets.settings.site import DEFAULT_BASE_URL, PublicationSettings, SiteSettings
from digest_assets.text.typed_files import read_typed, suggestion

# An address may be a secret, and an error is kept in the run history.
_ADDRESS_ONWARDS = re.compile(r"""[^\s"'=]*/.*""")


@dataclass(frozen=True)
class Settings:
    site: SiteSettings = field(default_factory=SiteSettings)
    fetch: FetchSettings = field(default_factory=FetchSettings)
    retention: RetentionSettings = field(default_factory=RetentionSettings)
    model: ModelSettings = field(default_factory=ModelSettings)
    embeddings: EmbeddingSettings = field(default_factory=EmbeddingSettings)
    email: EmailSettings = field(default_factory=EmailSettings)
    alerts: AlertSettings = field(default_factory=AlertSettings)
    scale: ScaleSettings = field(default_factory=ScaleSettings)
    publication: PublicationSettings = field(default_factory=PublicationSettings)


def load_settings(path: Path) -> Settings:
    settings = _parse(path, read_typed(path)) if path.exists() else Settings()
    if settings.site.base_url == DEFAULT_BASE_URL and (given := os.environ.get("DIGEST_BASE_URL")):
        return replace(settings, site=replace(settings.site, base_url=given))  # a host that knows its own address
    return settings


@lru_cache(maxsize=4)
def _parse(path: Path, text: str) -> Settings:
    from digest_assets.settings.validation import MistakeError, validated

    lines = text.split("\n")
    try:
        typed = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        line = int(found[1]) if (found := re.match(r"line (\d+)", place)) else len(text.rstrip().split("\n"))
        shown = _ADDRESS_ONWARDS.sub("…", lines[line - 1].strip())[:60]
        raise InputError(path, line, f"not valid TOML at {shown!r}: {cause}") from None

    section_types = {name: type(section) for name, section in vars(Settings()).items()}
    sections = {}
    for name, values in typed.items():
        if name not in section_types or not isinstance(values, dict):
            hint = suggestion(name, section_types) if isinstance(values, dict) else "keys go under a [section]"
            raise InputError(path, _line_of(lines, name), f"unknown key {name!r}; {hint}")
        try:
            sections[name] = validated(section_types[name], values)
        except MistakeError as mistake:
            key, cause = mistake.args
            raise InputError(path, _line_of(lines, name, key), f"{name}.{key}: {cause}") from None
    return Settings(**sections)


def _line_of(lines: list[str], *names: str) -> int | None:
    """The line of a section, or of a key in it; tomllib keeps no positions."""
    at = 0
    for name in names:
        pattern = re.compile(rf"""(?:^\s*\[*\s*|[.{{,]\s*)["']?{re.escape(name)}["']?\s*[\].=]""")
        found = (n for n in range(at, len(lines)) if pattern.search(lines[n].partition("#")[0]))
        if (at := next(found, -1)) < 0:
            return None
    return at + 1
