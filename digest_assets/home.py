"""Where things are in a home, and the one clock."""

import os
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from digest_assets.errors import UsageError


@dataclass(frozen=True)
class Home:
    root: Path

    @classmethod
    def locate(cls, given: str | Path | None = None) -> "Home":
        """The given folder, else DIGEST_HOME, else the current folder."""
        return cls(Path(given or os.environ.get("DIGEST_HOME") or ".").expanduser().resolve())

    def require(self) -> "Home":
        if not self.sources_file.exists() and not self.settings_file.exists():
            raise UsageError(f"{self.root} is not a Digest home: pass --home DIR, or make one with `digest init DIR`")
        if "\\" in str(self.root):
            raise UsageError(f"{self.root} has a backslash, which DuckDB reads as a slash: rename the folder")
        return self

    @property
    def settings_file(self) -> Path:
        return self.root / "digest.toml"

    @property
    def dagster_file(self) -> Path:
        return self.root / "dagster.yaml"

    @property
    def theme(self) -> Path:
        return self.root / "theme"

    @property
    def data(self) -> Path:
        return self.root / "data"

    @property
    def sources_file(self) -> Path:
        return self.data / "sources.csv"

    @property
    def topics_file(self) -> Path:
        return self.data / "topics.yaml"

    @property
    def editorial(self) -> Path:
        return self.data / "editorial"

    @property
    def issue_edits(self) -> Path:
        return self.editorial / "issues"

    @property
    def snapshot(self) -> Path:
        return self.data / "warehouse.duckdb"

    @property
    def texts(self) -> Path:
        return self.data / "texts"

    @property
    def text_index(self) -> Path:
        return self.data / "search" / "index.sqlite"

    @property
    def site(self) -> Path:
        return self.data / "site"

    @property
    def state(self) -> Path:
        return self.data / "state"

    @property
    def database(self) -> Path:
        return self.state / "state.duckdb"

    @property
    def raw(self) -> Path:
        return self.state / "raw"

    @property
    def mail_ledger(self) -> Path:
        return self.state / "mail"

    @property
    def token_ledger(self) -> Path:
        return self.state / "model-tokens.json"

    @property
    def alerts(self) -> Path:
        return self.state / "alerts"

    @property
    def backups(self) -> Path:
        """Outside data/, so that they outlast its loss."""
        return self.root / "backups"

    @property
    def locks(self) -> Path:
        return self.state / "locks"

    @property
    def scratch(self) -> Path:
        """What can be rebuilt (staged files, page manifests); left out of backups."""
        return self.state / "scratch"


def utc_now() -> datetime:
    """The present, or DIGEST_NOW where that is set to replay another date."""
    if not (fixed := os.environ.get("DIGEST_NOW")):
        return datetime.now(UTC).replace(tzinfo=None)
    try:
        moment = datetime.fromisoformat(fixed)
    except ValueError:
        raise UsageError(f"DIGEST_NOW must look like 2026-03-02T09:00:00Z, not {fixed!r}") from None
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def starter_folder() -> Path:
    """The wheel's copy of the checkout's own home, or the checkout itself."""
    package = Path(__file__).parent
    return package / "starter" if (package / "starter").is_dir() else package.parent
