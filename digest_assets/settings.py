"""digest.toml: every key has a default, and an unknown key is an error that names its line."""

import os
import re
import tomllib
from dataclasses import fields, replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, ConfigDict, Field, StrictBool, StrictInt, ValidationError, field_validator
from pydantic.dataclasses import dataclass

from digest_assets.errors import InputError, UsageError
from digest_assets.text.typed_files import read_typed, suggestion

DEFAULT_BASE_URL = "http://localhost:8000/"
_CLOSED = ConfigDict(extra="forbid", allow_inf_nan=False)
_OUR_HEADERS = re.compile("from|to|cc|bcc|subject|date|message-id|mime-version|content-.*", re.IGNORECASE)
# An address may be a secret, and an error is kept in the run history.
_ADDRESS_ONWARDS = re.compile(r"""[^\s"'=]*/.*""")
_CAUSES = {
    "string_type": "expected text in quotes, not {input!r}",
    "int_type": "expected a whole number, not {input!r}",
    "float_type": "expected a number, not {input!r}",
    "finite_number": "expected a number, not {input!r}",
    "bool_type": "expected true or false, not {input!r}",
    "tuple_type": 'expected a list such as ["a", "b"], not {input!r}',
    "dict_type": "expected a table such as {{ a = 1 }}, not {input!r}",
    "literal_error": "expected {ctx[expected]}, not {input!r}",
    "greater_than_equal": "must be at least {ctx[ge]:g}, not {input}",
    "less_than_equal": "must be at most {ctx[le]:g}, not {input}",
    "value_error": "{ctx[error]}",
}


def _one_line(text: str) -> str:
    if re.search(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", text):
        raise ValueError("must be one line of text")
    return text


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be blank")
    return text


def _web_address(text: str) -> str:
    parts = urlsplit(text)
    if text and not (parts.scheme in ("http", "https") and parts.hostname and not re.search(r'[\s<>"]', text)):
        raise ValueError("expected an http(s) address, with no spaces")
    return text


Line = Annotated[str, AfterValidator(_one_line)]
Required = Annotated[Line, AfterValidator(_not_blank)]
Address = Annotated[Line, AfterValidator(_web_address)]
Count = Annotated[StrictInt, Field(ge=0)]
Positive = Annotated[StrictInt, Field(ge=1)]
Number = Annotated[float, Field(strict=True)]


@dataclass(frozen=True, config=_CLOSED)
class SiteSettings:
    title: Required = Field(default="Digest", description="The publication's name.")
    description: Line = Field(
        default="What engineering teams are writing, filed by topic.", description="One line under the name."
    )
    base_url: Address = Field(default=DEFAULT_BASE_URL, description="Where the site is served, with any sub-path.")
    signup_url: Address = Field(
        default="", description="The list provider's form endpoint. Blank offers the digest's feed."
    )
    signup_list: Line = Field(default="", description="Listmonk's list UUID, sent with the form. Blank for Buttondown.")
    max_files: Count = Field(
        default=0, description="The most files on the site; old, slight posts lose their pages. 0 is no limit."
    )

    @field_validator("base_url")
    @classmethod
    def _with_closing_slash(cls, address: str) -> str:
        return _not_blank(address).rstrip("/") + "/"


@dataclass(frozen=True, config=_CLOSED)
class PublicationSettings:
    topics: tuple[str, ...] = Field(
        default=(), description="Topic ids. If this or the next two name anything, only posts that match one are shown."
    )
    technologies: tuple[str, ...] = Field(
        default=(), description="Names or ids of technologies; the posts about them are in scope."
    )
    sources: tuple[str, ...] = Field(default=(), description="Names or ids of sources; all their posts are in scope.")
    exclude_topics: tuple[str, ...] = Field(
        default=(), description="Posts under these topics or their subtopics are never shown."
    )
    exclude_technologies: tuple[str, ...] = Field(default=(), description="Nor are posts about these technologies.")
    exclude_sources: tuple[str, ...] = Field(
        default=(), description="Nor are posts whose original is in these sources."
    )
    languages: tuple[str, ...] = Field(
        default=(), description="Codes such as `en`; only posts in these are published. Empty is all."
    )


@dataclass(frozen=True, config=_CLOSED)
class IssueSettings:
    stories: StrictInt = Field(default=12, ge=1, le=20, description="The most full stories that are picked, up to 20.")
    briefs: StrictInt = Field(default=6, ge=0, le=20, description='The most lines picked for "In brief", up to 20.')
    per_company: Positive = Field(default=2, description="The most full stories of one company, and the most lines.")
    merit_floor: Number = Field(
        default=0.5, ge=0, le=1, description="The merit that a full story needs, as a share of a good post's in scope."
    )


@dataclass(frozen=True, config=_CLOSED)
class FetchSettings:
    contact: Line = Field(
        default="", description="An address or page where publishers can reach you; part of the User-Agent."
    )
    concurrency: Positive = Field(default=64, description="Requests under way at once in one process.")
    per_host: Positive = Field(default=2, description="Requests under way at once to one host.")
    timeout_seconds: Number = Field(
        default=30.0, ge=0.1, description="Time for one whole request, with redirects and body."
    )
    max_megabytes: Number = Field(default=64.0, ge=0.01, description="Size of one body after decompression.")
    max_redirects: Count = Field(default=8, description="Redirects followed in one request.")
    min_interval_minutes: Count = Field(default=15, description="The shortest time between two polls of a feed.")
    max_interval_minutes: Count = Field(
        default=720, description="The longest time between two polls of a working feed."
    )
    stale_days: Positive = Field(default=365, description="A feed with no post for this long is stale.")
    pages_per_run: Count = Field(default=5000, description="The most article pages fetched in one refresh.")
    backlog_seconds: Number = Field(
        default=60.0, ge=0, description="Time for older posts' pages in one refresh; a sixth of it if posts are new."
    )


@dataclass(frozen=True, config=_CLOSED)
class ModelSettings:
    base_url: Address = Field(
        default="", description="An OpenAI-compatible endpoint, ending in `/v1`. Blank turns the model off."
    )
    name: Line = Field(default="", description="The model to ask for.")
    api_key_env: Line = Field(
        default="DIGEST_MODEL_API_KEY", description="The environment variable that holds the key."
    )
    extra_body: dict[str, Any] = Field(
        default_factory=dict, description='Fields added to each request, such as `{ reasoning_effort = "low" }`.'
    )
    entailment_model: Line = Field(
        default="",
        description="An NLI model's Hugging Face name or folder (the `entailment` extra). Blank asks the endpoint.",
    )
    tokens_per_day: Count = Field(
        default=2_000_000, description="No further article is sent once a UTC day has used this many. 0 sets no limit."
    )
    parallel_requests: Positive = Field(default=8, description="The most articles under way at once.")
    articles_per_run: Count = Field(default=1000, description="The most articles sent for a summary in one run.")
    verdicts_per_run: Count = Field(
        default=200, description="The most further articles sent for their kind and topics alone. 0 turns verdicts off."
    )
    minutes_per_run: Number = Field(default=20.0, ge=0, description="No further article is started after this long.")
    timeout_seconds: Number = Field(default=600.0, ge=0.1, description="Time for one answer.")
    max_input_words: StrictInt = Field(
        default=12000, ge=100, description="A longer article is sent with parts of its middle left out."
    )
    explainers: StrictBool = Field(default=True, description="Whether the model may offer an explainer with a summary.")
    summary_only: StrictBool = Field(
        default=False, description="Ask only for a summary, in a short prompt. For small models."
    )
    local: Line = Field(
        default="",
        description="An open model that Digest runs itself, in place of `base_url`: a Hugging Face name or a folder. "
        "`digest model local` sets it.",
    )

    @property
    def is_on(self) -> bool:
        return bool(self.base_url or self.local)


@dataclass(frozen=True, config=_CLOSED)
class EmailSettings:
    smtp_host: Line = Field(default="", description="The mail server. Blank turns sending over SMTP off.")
    smtp_port: Positive = Field(default=587, description="Its port.")
    security: Literal["starttls", "tls", "none"] = Field(default="starttls", description="`starttls`, `tls` or `none`.")
    username: Line = Field(default="", description="The login. Blank sends without one.")
    password_env: Line = Field(
        default="DIGEST_SMTP_PASSWORD", description="The environment variable that holds the password."
    )
    sender: Line = Field(default="", description="The From address, such as `Digest <digest@example.com>`.")
    subscribers_file: Line = Field(
        default="data/subscribers.csv", description="One address a line, or a CSV with an `email` column."
    )
    list_address: Line = Field(
        default="", description="A mailing list's address, used in place of the subscribers file."
    )
    unsubscribe_url: Address = Field(
        default="", description="For subscribers with no link in the file; `{email}` is filled in."
    )
    require_approval: StrictBool = Field(
        default=False, description="Whether an issue waits for `digest email approve`."
    )
    provider: Literal["smtp", "listmonk", "buttondown"] = Field(
        default="smtp", description="`smtp`, `listmonk` or `buttondown`."
    )
    api_url: Address = Field(default="", description="Listmonk's address. Blank for Buttondown.")
    api_user: Line = Field(default="", description="Listmonk's API user.")
    api_key_env: Line = Field(
        default="DIGEST_MAIL_API_KEY", description="The environment variable that holds the provider's API key."
    )
    list_ids: tuple[int, ...] = Field(default=(), description="The numbers of the Listmonk lists to send to.")
    per_minute: Count = Field(default=0, description="The most messages a minute over SMTP; 0 is no limit.")
    headers: dict[str, str] = Field(
        default_factory=dict, description='Extra headers, such as `{ Reply-To = "editor@example.com" }`.'
    )
    export_is_confirmed: StrictBool = Field(
        default=False, description="True if the subscribers file is a Listmonk export of confirmed ones only."
    )
    ignored_columns: tuple[str, ...] = Field(
        default=(), description="Columns of the subscribers file that say nothing about who left."
    )

    @field_validator("headers")
    @classmethod
    def _safe_to_send(cls, headers: dict[str, str]) -> dict[str, str]:
        for name, value in headers.items():
            if not re.fullmatch("[A-Za-z][A-Za-z0-9_-]*", name):
                raise ValueError(f"{name!r} is not a header's name")
            if _OUR_HEADERS.fullmatch(name):
                raise ValueError(f"{name!r} is a header that Digest sets itself")
            if not value.isprintable() or len(name + value) >= 900:
                raise ValueError(f"{name!r} must be one line of at most 900 characters")
        return headers

    @property
    def is_configured(self) -> bool:
        return self.provider != "smtp" or bool(self.smtp_host)


@dataclass(frozen=True, config=_CLOSED)
class RetentionSettings:
    raw_days: Count = Field(default=14, description="How long a parsed feed body is kept.")
    raw_per_source: Count = Field(default=3, description="The most parsed bodies kept for one feed.")
    run_days: Positive = Field(default=7, description="How long Dagster's run history is kept.")
    backups: Count = Field(default=5, description="Daily backups kept in `backups/`; 0 turns them off.")


@dataclass(frozen=True, config=_CLOSED)
class AlertSettings:
    webhook_url: Address = Field(default="", repr=False, description="Receives a JSON POST when a run fails.")
    heartbeat_url: Address = Field(default="", repr=False, description="Receives a GET after each good refresh.")


@dataclass(frozen=True, config=_CLOSED)
class ScaleSettings:
    processes: Count = Field(default=0, description="Worker processes on this machine; 0 is one per core.")
    memory_megabytes: StrictInt = Field(
        default=1024,
        ge=256,
        description="DuckDB's memory limit. A small state takes less, and a very large site's plan takes more.",
    )
    executor: Literal["local", "celery"] = Field(default="local", description="`local` or `celery`.")
    broker_url: Line = Field(
        default="redis://localhost:6379/0", description="Redis, for Celery and for shards in transit."
    )
    shards: Positive = Field(default=4, description="Shards per step on Celery.")
    step_timeout_seconds: StrictInt = Field(
        default=900, ge=5, description="On Celery, a step unfinished this long after it is queued fails."
    )


@dataclass(frozen=True, config=_CLOSED)
class Settings:
    site: SiteSettings = Field(default_factory=SiteSettings)
    fetch: FetchSettings = Field(default_factory=FetchSettings)
    retention: RetentionSettings = Field(default_factory=RetentionSettings)
    model: ModelSettings = Field(default_factory=ModelSettings)
    email: EmailSettings = Field(default_factory=EmailSettings)
    alerts: AlertSettings = Field(default_factory=AlertSettings)
    scale: ScaleSettings = Field(default_factory=ScaleSettings)
    publication: PublicationSettings = Field(default_factory=PublicationSettings)
    issue: IssueSettings = Field(default_factory=IssueSettings)


def load_settings(path: Path) -> Settings:
    settings = _parse(path, read_typed(path)) if path.exists() else Settings()
    if settings.site.base_url == DEFAULT_BASE_URL and (given := os.environ.get("DIGEST_BASE_URL")):
        try:  # a host that knows its own address
            return replace(settings, site=replace(settings.site, base_url=given))
        except ValidationError:
            raise UsageError(f"DIGEST_BASE_URL: expected an http(s) address, not {given!r}") from None
    return settings


@lru_cache(maxsize=4)
def _parse(path: Path, text: str) -> Settings:
    lines = text.split("\n")
    try:
        typed = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        line = int(found[1]) if (found := re.match(r"line (\d+)", place)) else len(text.rstrip().split("\n"))
        shown = _ADDRESS_ONWARDS.sub("…", lines[line - 1].strip())[:60]
        raise InputError(path, line, f"not valid TOML at {shown!r}: {cause}") from None

    try:
        return Settings(**typed)
    except ValidationError as error:
        mistake = error.errors()[0]
        names = [str(name) for name in mistake["loc"][:2]]
        raise InputError(path, _line_of(lines, *names), f"{'.'.join(names)}: {_cause(mistake)}") from None


def _cause(mistake: Any) -> str:
    section, *key = mistake["loc"]
    if section == "embeddings":
        return "delete the [embeddings] section with its keys; every refresh now chooses related posts without a model"
    if not key and not isinstance(mistake["input"], dict):
        return "keys go under a [section]"
    if mistake["type"] == "unexpected_keyword_argument":
        known = fields(getattr(Settings(), section) if key else Settings)
        return f"unknown key; {suggestion(mistake['loc'][-1], [each.name for each in known])}"
    if section == "alerts":  # never quoted, as they are secrets
        return "expected an http(s) address in quotes, with no spaces"
    return _CAUSES.get(mistake["type"], "{msg}").format(**mistake)


def _line_of(lines: list[str], *names: str) -> int | None:
    """The line of a section, or of a key in it; tomllib keeps no positions."""
    at = 0
    for name in names:
        pattern = re.compile(rf"""(?:^\s*\[*\s*|[.{{,]\s*)["']?{re.escape(name)}["']?\s*[\].=]""")
        found = (n for n in range(at, len(lines)) if pattern.search(lines[n].partition("#")[0]))
        if (at := next(found, -1)) < 0:
            return None
    return at + 1
