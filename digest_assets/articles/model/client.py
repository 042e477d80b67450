"""Asks an OpenAI-compatible chat endpoint for JSON. The `openai` package sends, waits and retries; this adapts to
what each provider refuses."""

import json
import os
import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar
from urllib.parse import parse_qsl, urlsplit

from digest_assets.articles.model.prompts import Question
from digest_assets.errors import ModelError
from digest_assets.settings import ModelSettings
from digest_assets.text.blocks import count_words

THINKING_TOKENS = 8000
_RETRIES = 3
_SMALLEST_CONTEXT = 512
_LIMITS = ("max_tokens", "max_completion_tokens")
_TOO_LONG = re.compile(r"context[ _](?:length|size|window)|too long|too large|input token count")
_FILTERED = re.compile(r"content[ _](?:filter|policy|management policy)|moderation|flagged")
_NAMED_BY = {
    "temperature": re.compile("temperature"),
    "response_format": re.compile("response_format|schema|structured output"),
    "reasoning_effort": re.compile(""),  # each provider has its own words for this one
}

T = TypeVar("T")


class AnswerError(ModelError):
    """The endpoint works, but this one answer is of no use."""


class InputTooLongError(ModelError):
    """The request does not fit the model's context."""


class RefusedError(ModelError):
    """Nothing can be published for this article, and asking again would not change that."""


class _Dialect(NamedTuple):
    """What has been learnt of the endpoint. It is replaced whole, since requests run in parallel."""

    limit_key: str
    optional: frozenset[str] = frozenset({"temperature", "response_format"})
    thinking_tokens: int = 0


class _StatusError(Exception):
    """Its arguments are the status and the body."""


class Chat:
    """One object serves many threads. `record` is told the tokens of each answer."""

    def __init__(self, base_url: str, settings: ModelSettings, record: Callable[[int, int], object]) -> None:
        import openai

        self._settings, self._record = settings, record
        parts = urlsplit(base_url)
        # Errors are stored and shown, so they name the host without any login or query.
        self._label = f"the model endpoint at {parts.netloc.rpartition('@')[2]}"
        self._key = os.environ.get(settings.api_key_env, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise ModelError(f"{settings.api_key_env} holds characters that no key has")
        self._extra = {name: value for name, value in settings.extra_body.items() if name not in _LIMITS}
        limit_key = _LIMITS[_LIMITS[1] in settings.extra_body]
        self._given_limit: int | None = settings.extra_body.get(limit_key)
        self._dialect, self._cuts_at = _Dialect(limit_key), 0
        self._client = openai.OpenAI(
            base_url=parts._replace(path=parts.path.rstrip("/").removesuffix("/chat/completions"), query="").geturl(),
            default_query=dict(parse_qsl(parts.query)),
            # Never blank, or the package would send this host the OPENAI_API_KEY of the environment.
            api_key=self._key or "none",
            timeout=settings.timeout_seconds,
            max_retries=0 if settings.local else _RETRIES,
            http_client=openai.DefaultHttpxClient(
                # A redirect, or a proxy for this machine, would take the article to a host that nobody named.
                follow_redirects=False,
                mounts=dict.fromkeys(("all://localhost", "all://127.0.0.1", "all://[::1]")),
            ),
        )

    def close(self) -> None:
        self._client.close()

    def ask(self, question: Question, read: Callable[[dict[str, Any]], T]) -> T:
        """Reads the JSON object that the model answers with. After an AnswerError it asks once more."""
        try:
            return read(self._answer(question))
        except AnswerError as error:
            hint = f"Your last try failed: {error}. Answer with one short, valid JSON object."
            return read(self._answer(_followed_by(question, hint)))

    def _answer(self, question: Question) -> dict[str, Any]:
        while True:
            sent = self._dialect
            try:
                text, finish = self._complete(question, sent)
            except _StatusError as error:
                learnt = self._after_refusal(sent, *error.args)
            else:
                if finish != "length":
                    return _parsed(text)
                # Servers report thinking in many ways or none, but it leaves fewer characters than there were tokens.
                if len(text) >= question.max_tokens:
                    raise AnswerError("the answer was cut off")
                learnt = self._after_thinking(sent)
            if self._dialect is sent:
                self._dialect = learnt

    def _complete(self, question: Question, dialect: _Dialect, suspect: int = 0) -> tuple[str, str]:
        limit = self._given_limit or question.max_tokens + dialect.thinking_tokens
        schema = {"name": "answer", "strict": True, "schema": question.schema}
        optional = {
            "temperature": 0,
            "response_format": {"type": "json_schema", "json_schema": schema},
            "reasoning_effort": "none",
        }
        fields = {name: optional[name] for name in sorted(dialect.optional)} | {dialect.limit_key: limit}
        body = self._post({"model": self._settings.name, "messages": question.messages} | fields | self._extra)
        asked = " ".join(message["content"] for message in question.messages)
        try:
            reply = json.loads(body)
            choice = (reply.get("choices") or [{}])[0]
            # OpenRouter answers 200 once a model has started, and puts any later failure in the body.
            if failure := reply.get("error") or choice.get("error") or choice.get("finish_reason") == "error":
                raise _StatusError(failure.get("code", 502) if isinstance(failure, dict) else 502, body)
            message, finish, usage = choice["message"], choice.get("finish_reason"), reply.get("usage") or {}
            whole = message.get("content") or ""
            # Some servers leave the thinking in the answer, where a cut leaves it unclosed.
            text = whole.rpartition("</think>")[2].partition("<think>")[0].strip()
            read, written, total = (int(usage.get(f"{name}_tokens") or 0) for name in ("prompt", "completion", "total"))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise ModelError(f"{self._label} sent no chat completion: {self._detail(body)}") from None
        # Gemini counts its thinking only in the total, and some servers count nothing.
        self._record(read or len(asked) // 4, max(written, total - read) or len(whole) // 4)
        if message.get("refusal") or finish in ("content_filter", "refusal"):
            raise RefusedError("the provider's content filter refused the article")
        # Ollama cuts a prompt to its context without a word. A word is at least one token, and seldom over two.
        if read == suspect > 0:
            self._cuts_at = read
        if read >= _SMALLEST_CONTEXT and (read < count_words(asked) or read == self._cuts_at):
            raise InputTooLongError(f"{self._label} read only {read} tokens of the article")
        if not suspect and _is_context_size(read) and read < 2 * count_words(asked):
            # It may be chance. If a longer prompt counts the same, it is not.
            return self._complete(_followed_by(question, "Answer with the JSON object alone."), dialect, read)
        if finish == "length" and written < limit and _is_context_size(read + written):
            raise InputTooLongError(f"the context of {self._label} filled up during the answer")
        return text, finish

    def _post(self, request: dict[str, Any]) -> str:
        import openai

        try:
            return self._client.post("/chat/completions", body=request, cast_to=str)
        except openai.APIStatusError as error:
            raise _StatusError(error.status_code, error.response.text) from None
        except openai.APITimeoutError:
            advice = "raise model.timeout_seconds, or lower model.parallel_requests or model.max_input_words"
            raise ModelError(
                f"{self._label} gave no answer in {self._settings.timeout_seconds:g} s; {advice}"
            ) from None
        except openai.APIError as error:
            raise ModelError(f"{self._label} cannot be reached ({type(error.__cause__ or error).__name__})") from None
        except TypeError as error:
            raise ModelError(f"model.extra_body cannot be sent as JSON ({error}); put dates in quotes") from None

    def _after_thinking(self, sent: _Dialect) -> _Dialect:
        """First asks the model not to think, which is cheaper; then gives it room to."""
        if not sent.thinking_tokens and "reasoning_effort" not in {*sent.optional, *self._extra}:
            return sent._replace(optional=sent.optional | {"reasoning_effort"})
        if not (sent.thinking_tokens or self._given_limit):
            return sent._replace(thinking_tokens=THINKING_TOKENS)
        raise ModelError(
            "the model used all its tokens before it had answered; turn its thinking off, or raise max_tokens, in "
            "model.extra_body"
        )

    def _after_refusal(self, sent: _Dialect, status: int, body: str) -> _Dialect:
        """How to ask instead, where the endpoint refused a parameter. Any other refusal is raised."""
        said, detail, is_bad_request = body.lower(), self._detail(body), status in (400, 413, 422)
        # Before the signs of length, since a moderation error quotes the article.
        if (is_bad_request or status == 403) and _FILTERED.search(said):
            raise RefusedError("the provider's content filter refused the article")
        if status == 413 or (is_bad_request and _TOO_LONG.search(said)):
            raise InputTooLongError(f"the request does not fit the model's context ({detail})")
        if status == 500 and "failed to parse" in said:  # llama.cpp, of its own model's answer
            raise AnswerError("the answer is not valid JSON")
        if is_bad_request and sent.limit_key == "max_tokens" and "max_completion_tokens" in said:
            return sent._replace(limit_key="max_completion_tokens", thinking_tokens=THINKING_TOKENS)
        for name, sign in _NAMED_BY.items():
            if is_bad_request and name in sent.optional and sign.search(said):
                room = THINKING_TOKENS if name == "reasoning_effort" else sent.thinking_tokens
                return sent._replace(optional=sent.optional - {name}, thinking_tokens=room)
        hint = ""
        if status in (401, 403) or "api key" in said:
            hint = f"; {'check the key in' if self._key else 'put a key in'} {self._settings.api_key_env}"
        elif status == 404 or status in range(300, 400):
            hint = "; check model.base_url and model.name"
        elif is_bad_request and self._settings.extra_body:
            hint = "; check model.extra_body"
        raise ModelError(f"{self._label} answered {status} ({detail}){hint}")

    def _detail(self, body: str) -> str:
        """The server's own words, on one short line and without the key."""
        try:
            reply = json.loads(body)
            error = (reply[0] if isinstance(reply, list) else reply)["error"]  # Gemini sends a list
            body = f"{error['message']} {(error.get('metadata') or {}).get('raw', '')}"  # OpenRouter's provider
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            pass
        text = body.replace(self._key, "***") if self._key else body
        return "".join(filter(str.isprintable, " ".join(text.split())[:300])) or "no details"


def _parsed(text: str) -> dict[str, Any]:
    try:
        # Servers that do not enforce the schema let words or a code fence surround the object.
        answer: dict[str, Any] = json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))[0]
    except (ValueError, RecursionError):
        raise AnswerError("the answer is not valid JSON" if text else "the model gave no answer") from None
    return answer


def _followed_by(question: Question, note: str) -> Question:
    *earlier, last = question.messages
    return question._replace(messages=[*earlier, last | {"content": f"{last['content']}\n{note}"}])


def _is_context_size(tokens: int) -> bool:
    return tokens >= _SMALLEST_CONTEXT and (tokens + 2) % 2048 <= 4
