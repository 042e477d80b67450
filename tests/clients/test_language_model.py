"""The chat client, against an endpoint on loopback that behaves as the providers document."""

import json
import re
import socket

import pytest

from digest_assets.articles.model.answers import CheckError
from digest_assets.errors import ModelError
from digest_assets.records import Block, Document
from tests.model_support import DOCUMENT, GOOD, STALL, SUMMARY, TITLE, answer, cited, error, serving
from tests.support import prose

LONG = Document(TITLE, "", (Block("paragraph", prose("filler", 3000)), *DOCUMENT.body))


@pytest.fixture
def endpoint(monkeypatch):
    monkeypatch.delenv("DIGEST_MODEL_API_KEY", raising=False)
    with serving() as server:
        yield server


def words_in(request):
    return len(request["messages"][-1]["content"].split())


def copy(request):
    sentences = re.findall(r"\[(\d+)\] (The .*)", request["messages"][-1]["content"])
    return answer({"summary": [cited(text, int(number)) for number, text in sentences[:6]]})


def test_the_request_has_the_key_the_schema_and_the_operators_fields(endpoint, monkeypatch):
    monkeypatch.setenv("DIGEST_MODEL_API_KEY", "test-key\n")
    extra = {"temperature": 0.2, "chat_template_kwargs": {"enable_thinking": False}}
    writer = endpoint.writer(answer(GOOD), extra_body=extra)
    assert writer.summary(DOCUMENT).text == SUMMARY
    assert endpoint.seen == ("/v1/chat/completions", "Bearer test-key")
    (request,) = endpoint.requests
    assert request.items() >= (extra | {"model": "tiny"}).items()
    asked = 1 + len(endpoint.checks)
    assert writer.model.usage == {"requests": asked, "prompt_tokens": 100 * asked, "completion_tokens": 10 * asked}


@pytest.mark.parametrize("key", ["", "test-key"])
def test_a_default_login_in_netrc_is_neither_sent_nor_in_the_way(endpoint, monkeypatch, tmp_path, key):
    (tmp_path / "netrc").write_text("default login someone password made-up\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv("DIGEST_MODEL_API_KEY", key)
    # Only a remote endpoint goes through a proxy, so the mock plays the proxy.
    monkeypatch.setenv("http_proxy", endpoint.url.removesuffix("/v1/"))
    monkeypatch.setenv("no_proxy", "localhost")
    assert endpoint.summary(answer(GOOD), base_url="http://model.invalid/v1").text == SUMMARY
    assert endpoint.seen == ("http://model.invalid/v1/chat/completions", f"Bearer {key}" if key else None)


def test_thinking_and_a_code_fence_around_the_answer_are_ignored(endpoint):
    assert endpoint.summary(answer(f"<think>{{hm}}</think>```json\n{json.dumps(GOOD)}\n```")).text == SUMMARY


def thinker(cut, on_none):
    def reply(request):
        if request.get("reasoning_effort") == "none" and on_none:
            return on_none
        return answer(GOOD) if request["max_tokens"] > 3000 else cut

    return reply


@pytest.mark.parametrize(
    "cut",
    [
        pytest.param(answer("", "length", reasoning="Hm. " * 800), id="apart"),
        pytest.param(answer("<think>" + "Hm. " * 800, "length"), id="inline"),
        pytest.param(answer('{"summary": [{"sou', "length"), id="hidden"),
    ],
)
@pytest.mark.parametrize(
    ("on_none", "wasted"),
    [(answer(GOOD), 1), (None, 2), (error(400, "Thinking cannot be turned off for this model"), 2)],
    ids=["obeys", "ignores", "refuses"],
)
def test_a_thinking_model_is_stopped_or_given_room_once_for_all_articles(endpoint, cut, on_none, wasted):
    writer = endpoint.writer(thinker(cut, on_none))
    assert [writer.summary(DOCUMENT).text for _ in range(2)] == [SUMMARY] * 2
    assert len(endpoint.requests) == 2 + wasted


def test_the_operators_choice_of_thinking_stands(endpoint):
    reply = thinker(answer("", "length"), answer(GOOD))
    endpoint.summary(reply, extra_body={"reasoning_effort": "high"})
    assert [request["reasoning_effort"] for request in endpoint.requests] == ["high", "high"]


OUTAGE = 200, {}, {"choices": [{"message": {"content": ""}, "finish_reason": "error", "error": {"code": 502}}]}


def test_a_busy_endpoint_is_given_the_time_that_it_asks_for(endpoint):
    replies = error(429, headers={"Retry-After": "7"}), error(529, "Overloaded"), OUTAGE, answer(GOOD)
    assert endpoint.summary(*replies).text == SUMMARY
    assert endpoint.waits == [7, 4, 8]


@pytest.mark.parametrize(
    ("replies", "cause"),
    [
        ([error(503)] * 4, "answered 503"),
        ([answer("{", "error")] * 4, "answered 502"),
        ([(200, {}, {"error": {"code": 402, "message": "Insufficient credits"}})], "402 .Insufficient credits"),
        ([error(429, headers={"Retry-After": "3600"})], "wait of 3600 s"),
        ([error(404, "no such model")], "model.name"),
        ([error(307, headers={"Location": "/elsewhere"})], "model.base_url"),
        ([error(500)], "answered 500"),
        ([(200, {}, "a login page")], "no chat completion"),
        ([answer("", "length")] * 3, "turn its thinking off"),
        ([answer("again and " * 200, "length")] * 2, "cut off"),
        ([answer('{"summary": "The nightly')] * 2, "not valid JSON"),
        ([answer("")] * 2, "no answer"),
        ([error(400, "the request exceeds the available context size")], "4,096 tokens or more"),
    ],
)
def test_an_endpoints_failure_is_never_the_articles(endpoint, replies, cause):
    with pytest.raises(ModelError, match=cause) as raised:
        endpoint.summary(*replies)
    assert not isinstance(raised.value, CheckError)
    assert endpoint.replies == []


@pytest.mark.parametrize(
    "reply",
    [error(403, "Your chosen model requires moderation and your input was flagged"), answer("", "content_filter")],
)
def test_moderation_is_the_articles_failure(endpoint, reply):
    with pytest.raises(CheckError, match="content filter"):
        endpoint.summary(reply)


@pytest.mark.parametrize(
    "overflow",
    [
        pytest.param(error(400, "'max_tokens' or 'max_completion_tokens' is too large: 800."), id="vLLM"),
        pytest.param(error(400, "the request exceeds the available context size"), id="llama.cpp"),
        pytest.param(answer(GOOD, usage=(1300, 10)), id="cut below the words sent"),
        pytest.param(answer(GOOD, usage=(2050, 10)), id="cut to the context"),
        pytest.param(answer("{" * 900, "length", usage=(3900, 196)), id="filled by the answer"),
    ],
)
def test_an_article_is_shortened_until_it_fits_the_context(endpoint, overflow):
    writer = endpoint.writer(lambda request: overflow if words_in(request) > 1500 else copy(request))
    assert len(writer.summary(LONG).sentences) == 6
    assert words_in(endpoint.requests[-1]) <= 1500
    assert "max_tokens" in endpoint.requests[-1]
    asked = len(endpoint.requests)
    writer.summary(LONG)
    assert len(endpoint.requests) == asked + 1


def test_a_timeout_names_its_setting(endpoint):
    with pytest.raises(ModelError, match=r"no answer in 0\.2 s"):
        endpoint.summary(STALL, timeout_seconds=0.2)


def test_an_endpoint_that_is_down_is_named(endpoint):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        with pytest.raises(ModelError, match="cannot be reached"):
            endpoint.summary(base_url=f"http://127.0.0.1:{not_listening.getsockname()[1]}/v1")


def test_a_refused_key_is_not_repeated_in_the_error(endpoint, monkeypatch):
    monkeypatch.setenv("DIGEST_MODEL_API_KEY", "test-key")
    with pytest.raises(ModelError, match="DIGEST_MODEL_API_KEY") as raised:
        endpoint.summary(error(401, "test-key is wrong"))
    assert "test-key" not in str(raised.value)


def test_parameters_that_a_hosted_model_refuses_are_dropped(endpoint):
    replies = error(400, "use max_completion_tokens instead"), error(400, "temperature is fixed"), answer(GOOD)
    assert endpoint.summary(*replies).text == SUMMARY
    assert endpoint.requests[-1].keys() == {"model", "messages", "response_format", "max_completion_tokens"}
