"""A client for any OpenAI-compatible chat endpoint: hosted, Ollama or llama.cpp."""

import asyncio
import json
import os
import time
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from digest_assets.errors import ModelError
from digest_assets.settings import ModelSettings

MAX_TRIES = 4
MAX_WAIT_SECONDS = 60.0
MAX_REPLY_BYTES = 1_000_000

_BUSY = (429, 503)
_BAD_REQUEST = (400, 413, 422)
_TOO_LONG_SIGNS = ("context length", "context_length", "context size", "context window", "too long", "too large")
_FILTER_SIGNS = ("content_filter", "content_policy", "content management policy")


class AnswerError(ModelError):
    """The endpoint works, but this one answer is of no use."""


class InputTooLongError(AnswerError):
    """The request does not fit the model's context."""


class _Reply(NamedTuple):
    status: int
    retry_after: str
    body: bytes


class LanguageModel:
    def __init__(self, settings: ModelSettings, sleep: Callable[[float], None] = time.sleep) -> None:
        self._settings, self._sleep = settings, sleep
        parts = urlsplit(settings.base_url)
        path = parts.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        self._url = parts._replace(path=path).geturl()
        # Errors are stored and shown, so they name the host without any login or query.
        self._label = f"the model endpoint at {parts.netloc.rpartition('@')[2]}"
        self._key = os.environ.get(settings.api_key_env, "").strip()
        self._token_limit_key = "max_tokens"
        self._sets_temperature = True

    def ask(self, messages: Sequence[Mapping[str, str]], schema: Mapping[str, Any], max_tokens: int) -> dict[str, Any]:
        """The JSON object that the model answers with.

        Raises AnswerError where only this answer is at fault, and ModelError where the endpoint is.
        """
        tries = 0
        while True:
            reply = self._post(self._request(messages, schema, max_tokens))
            if reply.status == 200:
                return self._answer(reply.body)
            if reply.status in _BAD_REQUEST and self._drop_refused_parameter(self._detail(reply.body)):
                continue
            tries += 1
            if reply.status not in _BUSY or tries == MAX_TRIES:
                raise self._refusal(reply)
            wait = _seconds_to_wait(reply.retry_after, default=2.0**tries)
            if wait > MAX_WAIT_SECONDS:
                raise ModelError(f"{self._label} answered {reply.status} and asks for a wait of {wait:.0f} s")
            self._sleep(wait)

    def _request(
        self, messages: Sequence[Mapping[str, str]], schema: Mapping[str, Any], max_tokens: int
    ) -> dict[str, Any]:
        request = {
            "model": self._settings.name,
            "messages": list(messages),
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "answer", "strict": True, "schema": schema},
            },
            # A reasoning model counts its hidden thinking against the limit.
            self._token_limit_key: max_tokens if self._token_limit_key == "max_tokens" else max_tokens * 8,
        }
        return request | {"temperature": 0} if self._sets_temperature else request

    def _drop_refused_parameter(self, detail: str) -> bool:
        """Hosted reasoning models refuse two parameters that local servers need."""
        if self._token_limit_key == "max_tokens" and "max_completion_tokens" in detail:
            self._token_limit_key = "max_completion_tokens"
            return True
        if self._sets_temperature and "temperature" in detail:
            self._sets_temperature = False
            return True
        return False

    def _post(self, request: dict[str, Any]) -> _Reply:
        import aiohttp

        if not (self._key.isascii() and self._key.isprintable()):
            raise ModelError(f"{self._settings.api_key_env} holds characters that no key has")
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        timeout = aiohttp.ClientTimeout(total=self._settings.timeout_seconds)

        async def send() -> _Reply:
            async with (
                aiohttp.ClientSession(timeout=timeout, trust_env=not _is_loopback(self._url)) as session,
                # A redirect would take the article to a host that the operator did not name.
                session.post(self._url, json=request, headers=headers, allow_redirects=False) as response,
            ):
                body = bytearray()
                async for chunk in response.content.iter_chunked(65536):
                    body += chunk
                    if len(body) > MAX_REPLY_BYTES:
                        raise ModelError(f"{self._label} sent more than {MAX_REPLY_BYTES:,} bytes")
                return _Reply(response.status, response.headers.get("Retry-After", ""), bytes(body))

        try:
            return asyncio.run(send())
        except TimeoutError:
            limit = self._settings.timeout_seconds
            raise ModelError(f"{self._label} gave no answer in {limit:g} s (model.timeout_seconds)") from None
        except aiohttp.ClientConnectorError as error:
            raise ModelError(f"{self._label} cannot be reached: {error.strerror}") from None
        except (aiohttp.ClientError, OSError, ValueError) as error:
            raise ModelError(f"the request to {self._label} failed ({type(error).__name__})") from None

    def _answer(self, body: bytes) -> dict[str, Any]:
        try:
            choice = json.loads(body)["choices"][0]
            content, finish = choice["message"].get("content"), choice.get("finish_reason")
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise ModelError(f"{self._label} sent no chat completion: {self._detail(body)}") from None
        if finish == "length":
            raise AnswerError("the answer was cut off")
        if finish == "content_filter" or not isinstance(content, str) or not content.strip():
            raise AnswerError("the model gave no answer")
        # Servers that do not enforce the schema let thinking or a code fence surround the object.
        content = content.rpartition("</think>")[2]
        try:
            answer: dict[str, Any] = json.loads(content[content.index("{") : content.rindex("}") + 1], strict=False)
        except (ValueError, RecursionError):
            raise AnswerError("the answer is not valid JSON") from None
        return answer

    def _refusal(self, reply: _Reply) -> ModelError:
        detail, whole = self._detail(reply.body), reply.body.decode(errors="replace").lower()
        if reply.status == 413 or (reply.status in _BAD_REQUEST and any(sign in whole for sign in _TOO_LONG_SIGNS)):
            return InputTooLongError("the article does not fit the model's context; lower model.max_input_words")
        if reply.status in _BAD_REQUEST and any(sign in whole for sign in _FILTER_SIGNS):
            return AnswerError("the provider's content filter refused the article")
        # llama.cpp reports an answer that it cannot parse itself as a server error.
        if reply.status == 500 and "failed to parse" in whole:
            return AnswerError("the answer is not valid JSON")
        hint = ""
        if reply.status in (401, 403):
            hint = f"; {'check the key in' if self._key else 'put a key in'} {self._settings.api_key_env}"
        elif reply.status == 404 or 300 <= reply.status < 400:
            hint = "; check model.base_url and model.name"
        return ModelError(f"{self._label} answered {reply.status} ({detail}){hint}")

    def _detail(self, body: bytes) -> str:
        """The server's own words, on one short line and without the key."""
        text = body.decode(errors="replace")
        try:
            error = json.loads(text)["error"]
            text = str(error["message"] if isinstance(error, dict) else error)
        except (ValueError, LookupError, TypeError, RecursionError):
            pass
        text = text.replace(self._key, "***") if self._key else text
        return "".join(filter(str.isprintable, " ".join(text.split())[:200])) or "no details"


def _is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")


def _seconds_to_wait(retry_after: str, default: float) -> float:
    """`Retry-After` is seconds or a date."""
    try:
        return max(0.0, float(retry_after))
    except ValueError:
        pass
    try:
        moment = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return default
    return max(0.0, moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() - time.time())
