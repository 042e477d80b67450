"""Hands an issue to Listmonk or Buttondown once: as a draft that can be found again, which is then started."""

import json
import os
from abc import ABC, abstractmethod
from datetime import date
from http.client import HTTPException
from itertools import count
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from digest_assets.errors import MailError, UsageError
from digest_assets.home import Home
from digest_assets.newsletter.approval import release_issue
from digest_assets.newsletter.ledger import CAMPAIGN, SENT, UNSURE, Ledger
from digest_assets.newsletter.message import render_campaign
from digest_assets.settings import EmailSettings, Settings
from digest_assets.site.render.theme import Theme
from digest_assets.text.slugs import short_hash
from digest_assets.workspace import Log, Report

TIMEOUT_SECONDS = 60


class Campaign(NamedTuple):
    id: str
    status: str


class ThrottledError(MailError):
    """The provider did nothing, and asks to be tried later."""


class _NoRedirects(HTTPRedirectHandler):
    """urllib would take the key along, and turn a POST into a GET."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


class Provider(ABC):
    """A campaign carries a `mark`, by which it is found again after a crash. No error quotes the key."""

    name: str
    unsubscribe_tag: str

    def __init__(self, settings: EmailSettings, url: str) -> None:
        self._settings, self._url = settings, url.rstrip("/")
        self._key = os.environ.get(settings.api_key_env, "").strip()
        if not (self._key and self._key.isascii() and self._key.isprintable()):
            raise UsageError(f"{self.name}'s API key must be in the variable that email.api_key_env names")
        parts = urlsplit(url)
        if "@" in parts.netloc or parts.query:
            raise UsageError("email.api_url must hold no login or query; see email.api_user and email.api_key_env")
        # A name without a dot is this machine or a container beside it.
        if parts.scheme != "https" and "." in (parts.hostname or "") and parts.hostname != "127.0.0.1":
            raise UsageError("refusing to send an API key without TLS: make email.api_url an https address")

    @abstractmethod
    def find(self, mark: str) -> list[Campaign]: ...

    @abstractmethod
    def create_draft(self, mark: str, name: str, subject: str, html: str) -> Campaign: ...

    @abstractmethod
    def start(self, campaign: Campaign) -> None: ...

    @abstractmethod
    def _headers(self) -> dict[str, str]: ...

    def _call(self, method: str, path: str, body: object = None, *, expect: str) -> Any:
        """The answer, which must be a JSON object with the key `expect`."""
        headers = {"Content-Type": "application/json", "User-Agent": "Digest", **self._headers()}
        request = Request(self._url + path, json.dumps(body).encode() if body else None, headers, method=method)
        try:
            try:
                with build_opener(_NoRedirects).open(request, timeout=TIMEOUT_SECONDS) as response:
                    answer = json.load(response)
            except HTTPError as error:
                raise self._refusal(error.code, error.read(10_000).decode(errors="replace")) from None
        except json.JSONDecodeError:
            answer = None
        except (OSError, HTTPException, ValueError) as error:
            raise MailError(f"cannot use {self.name} at {self._url}: {self._without_key(str(error))}") from None
        if not isinstance(answer, dict) or expect not in answer:
            raise MailError(f"{self._url} does not answer as {self.name}'s API does; check email.api_url")
        return answer

    def _refusal(self, status: int, body: str) -> MailError:
        said = f"{self.name} answered {status} {self._without_key(body)}".strip()
        if status in (401, 403):
            said += f"; check the key in {self._settings.api_key_env} and its permissions"
        elif status == 404 or status < 400:
            said += "; check email.api_url"
        return ThrottledError(said) if status == 429 else MailError(said)

    def _without_key(self, text: str) -> str:
        return " ".join(filter(str.isprintable, text.replace(self._key, "(key)").split()))[:300]


class Listmonk(Provider):
    name, unsubscribe_tag = "Listmonk", "{{ UnsubscribeURL }}"

    def __init__(self, settings: EmailSettings) -> None:
        for needed in ("api_url", "api_user", "list_ids"):
            if not getattr(settings, needed):
                raise UsageError(f"set email.{needed} to send through Listmonk")
        super().__init__(settings, settings.api_url.rstrip("/").removesuffix("/api") + "/api")

    def find(self, mark: str) -> list[Campaign]:
        page = self._call("GET", f"/campaigns?tag={mark}&no_body=true&per_page=all", expect="data")["data"]
        return [_campaign(found) for found in page["results"] or [] if mark in (found.get("tags") or [])]

    def create_draft(self, mark: str, name: str, subject: str, html: str) -> Campaign:
        draft = {
            "name": name,
            "subject": subject,
            "lists": self._settings.list_ids,
            "from_email": self._settings.sender,  # blank is Listmonk's own
            "type": "regular",
            "content_type": "html",
            "body": html,
            "messenger": "email",
            "tags": [mark],
            "headers": [{header: value} for header, value in self._settings.headers.items()],
        }
        return _campaign(self._call("POST", "/campaigns", draft, expect="data")["data"])

    def start(self, campaign: Campaign) -> None:
        self._call("PUT", f"/campaigns/{quote(campaign.id)}/status", {"status": "running"}, expect="data")

    def _headers(self) -> dict[str, str]:
        return {"Authorization": f"token {self._settings.api_user}:{self._key}"}


class Buttondown(Provider):
    name, unsubscribe_tag = "Buttondown", "{{ unsubscribe_url }}"

    def __init__(self, settings: EmailSettings) -> None:
        super().__init__(
            settings, (settings.api_url or "https://api.buttondown.com").rstrip("/").removesuffix("/v1") + "/v1"
        )

    def find(self, mark: str) -> list[Campaign]:
        emails = []
        for number in count(1):
            page = self._call("GET", f"/emails?excluded_fields=body&page={number}", expect="results")
            emails += page["results"]
            if not page["results"] or len(emails) >= page["count"]:
                break
        marked = [_campaign(email) for email in emails if (email.get("metadata") or {}).get("digest_issue") == mark]
        return [campaign for campaign in marked if campaign.status != "deleted"]

    def create_draft(self, mark: str, name: str, subject: str, html: str) -> Campaign:
        body = f"<!-- buttondown-editor-mode: fancy -->{html}"
        draft = {"subject": subject, "body": body, "status": "draft", "metadata": {"digest_issue": mark}}
        return _campaign(self._call("POST", "/emails", draft, expect="id"))

    def start(self, campaign: Campaign) -> None:
        self._call("PATCH", f"/emails/{quote(campaign.id)}", {"status": "about_to_send"}, expect="id")

    def _headers(self) -> dict[str, str]:
        # Without the last, Buttondown refuses a key's first send.
        return {
            "Authorization": f"Token {self._key}",
            "X-API-Version": "2026-04-01",
            "X-Buttondown-Live-Dangerously": "true",
        }


def provider_for(settings: EmailSettings) -> Provider:
    """Raises UsageError where the settings are not fit for it."""
    return Listmonk(settings) if settings.provider == "listmonk" else Buttondown(settings)


def _campaign(answer: dict[str, Any]) -> Campaign:
    return Campaign(str(answer["id"]), answer["status"])


def hand_over(home: Home, settings: Settings, week: date, ledger: Ledger, log: Log, resend_unsure: bool) -> Report:
    if ledger.is_finished:
        return {"note": "it had been sent already."}
    if ledger.has_mailed_anyone:
        raise UsageError(
            f"some subscribers have had the week of {week} over SMTP; finish it with email.provider = 'smtp'"
        )
    provider = provider_for(settings.email)
    mark = f"digest-{week}-{short_hash(settings.site.base_url, length=8)}"
    try:
        found = provider.find(mark)  # first, since a provider that cannot be used must not freeze the issue
        if not found and ledger.outcome(CAMPAIGN) in (SENT, UNSURE) and not resend_unsure:
            raise UsageError(
                f"a campaign for the week of {week} may have been started, but {provider.name} does not have it; "
                "if it never went, send with --resend-unsure"
            )
        issue, stories = release_issue(home, week, log)
        if campaign := next((campaign for campaign in found if campaign.status != "draft"), None):
            note = f"{provider.name} had it already, as campaign {campaign.id} ({campaign.status})."
        else:
            subject, html = render_campaign(
                settings.site, week, stories, provider.unsubscribe_tag, issue, Theme.load(home.theme)
            )
            name = f"{settings.site.title[:80]}: the week of {week}"
            campaign = found[0] if found else provider.create_draft(mark, name, subject, html)
            ledger.record(CAMPAIGN, UNSURE, f"{provider.name} {campaign.id}")
            provider.start(campaign)
            note = f"{provider.name} is sending it, as campaign {campaign.id}."
    except ThrottledError as error:
        return {"paused": 1, "note": f"paused, since {error}. The next send goes on."}
    ledger.record(CAMPAIGN, SENT, f"{provider.name} {campaign.id}")
    ledger.finish()
    return {"campaign": campaign.id, "note": note}
