"""digest.toml: every key has a default, and an unknown key is an error."""

import re
import tomllib
from dataclasses import Field, dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

from digest_assets.errors import InputError
from digest_assets.text.typed_files import read_typed, suggestion

DEFAULT_BASE_URL = "http://localhost:8000/"
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
T = TypeVar("T")


def _key(default: T, about: str, **rules: Any) -> T:
    """A setting with its line of documentation. Rules: `least`, `choices`, `url`, `required`."""
    return field(default=default, metadata={"about": about, **rules})


@dataclass(frozen=True)
class SiteSettings:
    title: str = _key("Digest", "The publication's name.", required=True)
    description: str = _key("What engineering teams are writing, filed by topic.", "One line under the name.")
    base_url: str = _key(DEFAULT_BASE_URL, "Where the site is served, with any sub-path.", url=True, required=True)
    signup_url: str = _key("", "The list provider's form endpoint. Blank offers the digest's feed.", url=True)
    signup_list: str = _key("", "Listmonk's list UUID, sent with the form. Blank for Buttondown.")

    def __post_init__(self) -> None:
        object.__setattr__(self, "base_url", self.base_url.rstrip("/") + "/")


@dataclass(frozen=True)
class FetchSettings:
    contact: str = _key("", "An address or page where publishers can reach you; part of the User-Agent.")
    concurrency: int = _key(64, "Requests under way at once in one process.", least=1)
    per_host: int = _key(2, "Requests under way at once to one host.", least=1)
    timeout_seconds: float = _key(30.0, "Time for one whole request, with redirects and body.", least=0.1)
    max_megabytes: float = _key(64.0, "Size of one body after decompression.", least=0.01)
    max_redirects: int = _key(8, "Redirects followed in one request.", least=0)
    min_interval_minutes: int = _key(15, "The shortest time between two polls of a feed.", least=0)
    max_interval_minutes: int = _key(720, "The longest time between two polls of a working feed.", least=0)
    stale_days: int = _key(365, "A feed with no post for this long is stale.", least=1)
    pages_per_run: int = _key(200, "Article pages fetched in one refresh for sources with `full_text`.", least=0)


@dataclass(frozen=True)
class RetentionSettings:
    raw_days: int = _key(14, "How long a parsed feed body is kept.", least=0)
    raw_per_source: int = _key(3, "The most parsed bodies kept for one feed.", least=0)
    run_days: int = _key(7, "How long Dagster's run history is kept.", least=1)


@dataclass(frozen=True)
class ModelSettings:
    base_url: str = _key("", "An OpenAI-compatible endpoint, ending in `/v1`. Blank turns the model off.", url=True)
    name: str = _key("", "The model to ask for.")
    api_key_env: str = _key("DIGEST_MODEL_API_KEY", "The environment variable that holds the key.")
    articles_per_run: int = _key(50, "The most articles sent in one run.", least=0)
    minutes_per_run: float = _key(20.0, "No further article is started after this long.", least=0)
    timeout_seconds: float = _key(120.0, "Time for one answer.", least=0.1)
    max_input_words: int = _key(1500, "Words of an article sent to the model; fits a 4k context.", least=100)
    explainers: bool = _key(True, "Whether the model is also asked for explainers.")


@dataclass(frozen=True)
class EmbeddingSettings:
    enabled: bool = _key(False, "Choose related articles by sentence embeddings. Needs the `embeddings` extra.")
    model: str = _key("Xenova/all-MiniLM-L6-v2", "A Hugging Face name, or a folder in the same layout.", required=True)
    articles_per_run: int = _key(5000, "The most articles embedded in one run, newest first.", least=0)


@dataclass(frozen=True)
class EmailSettings:
    smtp_host: str = _key("", "The mail server. Blank turns sending off.")
    smtp_port: int = _key(587, "Its port.", least=1)
    security: str = _key("starttls", "`starttls`, `tls` or `none`.", choices=("starttls", "tls", "none"))
    username: str = _key("", "The login. Blank sends without one.")
    password_env: str = _key("DIGEST_SMTP_PASSWORD", "The environment variable that holds the password.")
    sender: str = _key("", "The From address, such as `Digest <digest@example.com>`.")
    subscribers_file: str = _key("data/subscribers.csv", "One address a line, or a CSV with an `email` column.")
    list_address: str = _key("", "A mailing list's address, used in place of the subscribers file.")
    unsubscribe_url: str = _key("", "The provider's one-click endpoint; `{email}` is filled in.", url=True)


@dataclass(frozen=True)
class AlertSettings:
    webhook_url: str = _key("", "Receives a JSON POST when a run fails.", url=True)


@dataclass(frozen=True)
class ScaleSettings:
    processes: int = _key(0, "Worker processes on this machine; 0 is one per core.", least=0)
    memory_megabytes: int = _key(1024, "DuckDB's memory limit. A very large site's plan takes more.", least=256)
    executor: str = _key("local", "`local` or `celery`.", choices=("local", "celery"))
    broker_url: str = _key("redis://localhost:6379/0", "Redis, for Celery and for shards in transit.")
    shards: int = _key(4, "Shards per step on Celery.", least=1)
    step_timeout_seconds: int = _key(900, "On Celery, a step unfinished this long after it is queued fails.", least=5)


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


def load_settings(path: Path) -> Settings:
    if not path.exists():
        return Settings()
    text = read_typed(path)
    lines = text.split("\n")
    try:
        typed = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        line = int(found[1]) if (found := re.match(r"line (\d+)", place)) else len(text.rstrip().split("\n"))
        raise InputError(path, line, f"not valid TOML at {lines[line - 1].strip()[:60]!r}: {cause}") from None

    section_types = {name: type(section) for name, section in vars(Settings()).items()}
    sections = {}
    for name, values in typed.items():
        if name not in section_types or not isinstance(values, dict):
            hint = suggestion(name, section_types) if isinstance(values, dict) else "keys go under a [section]"
            raise InputError(path, _line_of(lines, name), f"unknown key {name!r}; {hint}")
        known = {key.name: key for key in fields(section_types[name])}
        for key, value in values.items():
            fault = _fault(known[key], value) if key in known else f"unknown key; {suggestion(key, known)}"
            if fault:
                raise InputError(path, _line_of(lines, name, key), f"{name}.{key}: {fault}")
        sections[name] = section_types[name](**values)
    return Settings(**sections)


def _fault(key: Field[Any], value: Any) -> str:
    kind, rules = type(key.default), key.metadata
    if type(value) is not kind and (kind, type(value)) != (float, int):
        names = {str: "text in quotes", int: "a whole number", float: "a number", bool: "true or false"}
        return f"expected {names[kind]}, not {value!r}"
    if "least" in rules and not rules["least"] <= value < float("inf"):
        return f"must be at least {rules['least']}, not {value}"
    if "choices" in rules and value not in rules["choices"]:
        return f"{value!r} is not known; {suggestion(value, rules['choices'])}"
    if kind is str and _CONTROL.search(value):
        return "must be one line of text"
    if rules.get("required") and not value.strip():
        return "must not be blank"
    if rules.get("url") and value and not _is_web_address(value):
        return f"expected an http(s) address, not {value!r}"
    return ""


def _is_web_address(value: str) -> bool:
    try:
        parts = urlsplit(value)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname) and not re.search(r'[\s<>"]', value)


def _line_of(lines: list[str], *names: str) -> int | None:
    """The line of a section, or of a key in it; tomllib keeps no positions."""
    at = 0
    for name in names:
        pattern = re.compile(rf"""(?:^\s*\[*\s*|[.{{,]\s*)["']?{re.escape(name)}["']?\s*[\].=]""")
        found = (n for n in range(at, len(lines)) if pattern.search(lines[n].partition("#")[0]))
        if (at := next(found, -1)) < 0:
            return None
    return at + 1
