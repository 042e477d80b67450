"""A client for any OpenAI-compatible chat endpoint: hosted, Ollama or llama.cpp."""

import asyncio
import json
import os
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from digest_assets.clients.responses import asked_wait
from digest_assets.errors import ModelError
from digest_assets.home import utc_now
from digest_assets.settings import ModelSettings
from digest_assets.text.sentences import count_words

MAX_TRIES = 4
MAX_WAIT_SECONDS = 60.0
MAX_REPLY_BYTES = 1_000_000
THINKING_TOKENS = 8000

_BUSY = (408, 429, 502, 503, 529)
_BAD_REQUEST = (400, 413, 422)
_TOO_LONG_SIGNS = ("context length", "context_length", "context size", "context window", "too long", "too large")
_FILTER_SIGNS = ("content_filter", "content_policy", "content management policy", "moderation", "flagged")
_SMALLEST_CONTEXT = 512

Messages = Sequence[Mapping[str, str]]


class AnswerError(ModelError):
    """The endpoint works, but this one answer is of no use."""


class InputTooLongError(ModelError):
    """The request does not fit the model's context."""


class FilteredError(ModelError):
    """The provider will not work on this text."""


class _Reply(NamedTuple):
    status: int
    retry_after: str
    body: bytes


class _Completion(NamedTuple):
    text: str  # without any thinking
    finish: str
    prompt_tokens: int  # 0 where the server does not say
    completion_tokens: int


class LanguageModel:
    """Learns, over its first questions, which parameters the endpoint takes and whether the model thinks."""

    def __init__(self, settings: ModelSettings, sleep: Callable[[float], None] = time.sleep) -> None:
        self._settings, self._sleep = settings, sleep
        parts = urlsplit(settings.base_url)
        path = parts.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        self._url = parts._replace(path=path).geturl()
        # Errors are stored and shown, so they name the host without any login or query.
        self._label = f"the model endpoint at {parts.netloc.rpartition('@')[2]}"
        self._key = os.environ.get(settings.api_key_env, "").strip()
        self._limit_key = "max_completion_tokens" if "max_completion_tokens" in settings.extra_body else "max_tokens"
        self._optional: dict[str, Any] = {"temperature": 0}
        self._may_stop_thinking = "reasoning_effort" not in settings.extra_body
        self._thinking_tokens = 0
        self.usage = Counter(requests=0, prompt_tokens=0, completion_tokens=0)

    def ask(self, messages: Messages, schema: Mapping[str, Any], max_tokens: int) -> dict[str, Any]:
        """The JSON object that the model answers with."""
        while True:
            limit = self._settings.extra_body.get(self._limit_key, max_tokens + self._thinking_tokens)
            completion = self._complete(messages, schema, max_tokens)
            if _was_cut(messages, completion.prompt_tokens):
                raise InputTooLongError(f"{self._label} read only {completion.prompt_tokens} tokens of the article")
            if completion.finish != "length":
                return _parsed(completion)
            used = completion.prompt_tokens + completion.completion_tokens
            if completion.completion_tokens < limit and used >= _SMALLEST_CONTEXT and _is_context_size(used):
                raise InputTooLongError(f"the context of {self._label} filled up during the answer")
            # Servers report thinking in many ways or none, but it leaves fewer characters than there were tokens.
            if len(completion.text) >= max_tokens:
                raise AnswerError("the answer was cut off")
            if not self._allow_for_thinking():
                raise ModelError(
                    f"the model used all its {limit} tokens before it had answered; turn its thinking off, or raise "
                    f"{self._limit_key}, in model.extra_body"
                )

    def _allow_for_thinking(self) -> bool:
        """First asks the model not to think, which is cheaper; then gives it room to."""
        if self._may_stop_thinking:
            self._may_stop_thinking, self._optional["reasoning_effort"] = False, "none"
        elif not self._thinking_tokens and self._limit_key not in self._settings.extra_body:
            self._thinking_tokens = THINKING_TOKENS
        else:
            return False
        return True

    def _complete(self, messages: Messages, schema: Mapping[str, Any], max_tokens: int) -> _Completion:
        tries = 0
        while True:
            reply = _with_true_status(self._post(self._request(messages, schema, max_tokens)))
            if reply.status == 200:
                return self._completion(reply.body)
            refusal = self._refusal(reply)
            is_bad_request = reply.status in _BAD_REQUEST and type(refusal) is ModelError
            if is_bad_request and self._drop_refused_parameter(reply.body.decode(errors="replace").lower()):
                continue
            tries += 1
            if reply.status not in _BUSY or tries == MAX_TRIES:
                raise refusal
            wait = asked_wait(reply.retry_after, utc_now()).total_seconds() or 2.0**tries
            if wait > MAX_WAIT_SECONDS:
                raise ModelError(f"{self._label} answered {reply.status} and asks for a wait of {wait:.0f} s")
            self._sleep(wait)

    def _request(self, messages: Messages, schema: Mapping[str, Any], max_tokens: int) -> dict[str, Any]:
        return {
            "model": self._settings.name,
            "messages": list(messages),
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "answer", "strict": True, "schema": schema},
            },
            self._limit_key: max_tokens + self._thinking_tokens,
            **self._optional,
            **self._settings.extra_body,
        }

    def _drop_refused_parameter(self, refusal: str) -> bool:
        """Hosted reasoning models refuse parameters that local servers need."""
        if self._limit_key == "max_tokens" and "max_completion_tokens" in refusal:
            self._limit_key, self._thinking_tokens = "max_completion_tokens", THINKING_TOKENS
        elif "temperature" in self._optional and "temperature" in refusal:
            del self._optional["temperature"]
        elif "reasoning_effort" in self._optional:  # each provider has its own words for this one
            del self._optional["reasoning_effort"]
            self._thinking_tokens = THINKING_TOKENS
        else:
            return False
        return True

    def _post(self, request: dict[str, Any]) -> _Reply:
        import aiohttp

        if not (self._key.isascii() and self._key.isprintable()):
            raise ModelError(f"{self._settings.api_key_env} holds characters that no key has")
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        timeout = aiohttp.ClientTimeout(total=self._settings.timeout_seconds)
        proxy = _proxy_for(self._url)

        async def send() -> _Reply:
            async with (
                # Not `trust_env`, which would also send the endpoint a `default` login from .netrc.
                aiohttp.ClientSession(timeout=timeout) as session,
                # A redirect would take the article to a host that the operator did not name.
                session.post(self._url, json=request, headers=headers, proxy=proxy, allow_redirects=False) as response,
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
            advice = "raise model.timeout_seconds, or lower model.max_input_words"
            raise ModelError(f"{self._label} gave no answer in {limit:g} s; {advice}") from None
        except aiohttp.ClientConnectorError as error:
            raise ModelError(f"{self._label} cannot be reached: {error.strerror}") from None
        except TypeError as error:
            raise ModelError(f"model.extra_body cannot be sent as JSON ({error}); put dates in quotes") from None
        except (aiohttp.ClientError, OSError, ValueError) as error:
            raise ModelError(f"the request to {self._label} failed ({type(error).__name__})") from None

    def _completion(self, body: bytes) -> _Completion:
        try:
            reply = json.loads(body)
            choice, usage = reply["choices"][0], reply.get("usage") or {}
            text = choice["message"].get("content") or ""
            # Some servers leave the thinking in the answer, where a cut leaves it unclosed.
            text = text.rpartition("</think>")[2].partition("<think>")[0].strip()
            tokens = {name: int(usage.get(name) or 0) for name in ("prompt_tokens", "completion_tokens")}
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise ModelError(f"{self._label} sent no chat completion: {self._detail(body)}") from None
        self.usage.update(tokens, requests=1)
        return _Completion(text, choice.get("finish_reason"), **tokens)

    def _refusal(self, reply: _Reply) -> ModelError:
        detail, whole = self._detail(reply.body), reply.body.decode(errors="replace").lower()
        # Before the signs of length, since a moderation error quotes the article.
        if reply.status in (*_BAD_REQUEST, 403) and any(sign in whole for sign in _FILTER_SIGNS):
            return FilteredError("the provider's content filter refused the article")
        if reply.status == 413 or (reply.status in _BAD_REQUEST and any(sign in whole for sign in _TOO_LONG_SIGNS)):
            return InputTooLongError(f"the request does not fit the model's context ({detail})")
        # llama.cpp reports an answer that it cannot parse itself as a server error.
        if reply.status == 500 and "failed to parse" in whole:
            return AnswerError("the answer is not valid JSON")
        hint = ""
        if reply.status in (401, 403):
            hint = f"; {'check the key in' if self._key else 'put a key in'} {self._settings.api_key_env}"
        elif reply.status == 404 or 300 <= reply.status < 400:
            hint = "; check model.base_url and model.name"
        elif reply.status in _BAD_REQUEST and self._settings.extra_body:
            hint = "; check model.extra_body"
        return ModelError(f"{self._label} answered {reply.status} ({detail}){hint}")

    def _detail(self, body: bytes) -> str:
        """The server's own words, on one short line and without the key."""
        text = body.decode(errors="replace")
        if error := _error_in(body):
            text = str(error.get("message", text))
        text = text.replace(self._key, "***") if self._key else text
        return "".join(filter(str.isprintable, " ".join(text.split())[:200])) or "no details"


def _parsed(completion: _Completion) -> dict[str, Any]:
    text = completion.text
    if completion.finish == "content_filter":
        raise FilteredError("the provider's content filter refused the article")
    if not text:
        raise AnswerError("the model gave no answer")
    try:
        # Servers that do not enforce the schema let a code fence surround the object.
        answer: dict[str, Any] = json.loads(text[text.index("{") : text.rindex("}") + 1], strict=False)
    except (ValueError, RecursionError):
        raise AnswerError("the answer is not valid JSON") from None
    return answer


def _error_in(body: bytes) -> dict[str, Any]:
    """The error that a body reports, at its top or in its first choice; empty where there is none."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        reply = json.loads(body)
        choice = (reply.get("choices") or [{}])[0]
        error = reply.get("error") or choice.get("error") or (choice.get("finish_reason") == "error" and "no details")
        if error:
            return error if isinstance(error, dict) else {"message": error}
    return {}


def _with_true_status(reply: _Reply) -> _Reply:
    """OpenRouter answers 200 once a model has started, and puts any later failure in the body."""
    if reply.status != 200 or not (error := _error_in(reply.body)):
        return reply
    return reply._replace(status=error["code"] if error.get("code") in range(400, 600) else 502)


def _was_cut(messages: Messages, prompt_tokens: int) -> bool:
    """Ollama cuts a prompt to its context without a word. Only the count of tokens shows it."""
    text = " ".join(message["content"] for message in messages)
    words = count_words(text)
    # A word is at least one token, and seldom over two.
    is_short = prompt_tokens < words or (_is_context_size(prompt_tokens) and prompt_tokens < 2 * words)
    return prompt_tokens >= _SMALLEST_CONTEXT and is_short


def _is_context_size(tokens: int) -> bool:
    return (tokens + 2) % 2048 <= 4


def _proxy_for(url: str) -> str | None:
    parts, proxies = urlsplit(url), getproxies()
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    if (
        not proxy
        or parts.hostname in ("localhost", "127.0.0.1", "::1")
        or proxy_bypass(parts.netloc.rpartition("@")[2])
    ):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"
