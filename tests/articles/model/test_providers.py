"""The chat client, against an endpoint on loopback that refuses what each provider documents that it refuses."""

import json
import socket
from dataclasses import replace

import pytest

from digest_assets.articles.model import client
from digest_assets.errors import ModelError
from digest_assets.records import Block, Document
from tests.model_support import ARTICLE, BODY, GOOD, STALL, SUMMARY, TITLE, answer, error
from tests.support import prose

LONG = replace(ARTICLE, document=Document(TITLE, "", (*BODY, Block("paragraph", prose("more", 4000)))))
TOPICS = [f"topic-with-a-long-name-{number:040}" for number in range(300)]


def schemas_in(request):
    waiting = [request.get("response_format", {}).get("json_schema", {}).get("schema")]
    while waiting and (schema := waiting.pop()):
        yield schema
        waiting += [*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])]


def words_in(request):
    return sum(len(message["content"].split()) for message in request["messages"])


def anthropic(request):
    if any("maxItems" in it or it.get("minItems", 0) > 1 for it in schemas_in(request)):
        return error(400, "For 'array' type, property 'maxItems' is not supported")
    return None


def openai_reasoning(request):
    for it in schemas_in(request):
        if len(it.get("enum", ())) > 250 and len("".join(it["enum"])) > 15_000:
            return error(400, "Enum values exceed the limit")
        if "properties" in it and (it["required"] != list(it["properties"]) or it["additionalProperties"]):
            return error(400, "Every property must be required")
    if "max_tokens" in request:
        return error(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    return error(400, "Unsupported value: 'temperature' does not support 0.") if "temperature" in request else None


def gemini(request):
    if any(len(it.get("enum", ())) >= 100 for it in schemas_in(request)):
        return 400, {}, [{"error": {"code": 400, "message": "Request contains an invalid argument."}}]
    return None


def openrouter(request):
    raw = json.dumps({"error": {"message": "This model does not support response_format."}})
    return error(400, "Provider returned error", metadata={"raw": raw}) if "response_format" in request else None


def ollama(request):
    if request.get("reasoning_effort") != "none":
        return answer("", "length", reasoning="Hm. " * 800)
    return answer({"summary": "Of something else."}, usage=(2050, 10)) if words_in(request) > 3000 else None


def vllm(request):
    message = "'max_tokens' or 'max_completion_tokens' is too large. This model's maximum context length is 8192."
    return error(400, message) if words_in(request) + request["max_tokens"] > 6000 else None


def llama_cpp(request):
    return error(400, "the request exceeds the available context size") if words_in(request) > 3000 else None


@pytest.mark.parametrize("provider", [anthropic, openai_reasoning, gemini, openrouter, ollama, vllm, llama_cpp])
def test_each_provider_gets_a_request_that_it_takes(endpoint, provider):
    endpoint.refuses = provider
    work = endpoint.writer(lambda _: answer(GOOD)).write(LONG, TOPICS)
    assert (work.summary, work.explainer.shape) == (SUMMARY, "pipeline")
    assert work.was_shortened == (provider in (ollama, vllm, llama_cpp))


def test_a_prompt_as_long_as_a_context_is_taken_for_cut_only_if_a_longer_one_counts_the_same(endpoint):
    by_chance = endpoint.write(answer(GOOD, usage=(2050, 10)), answer(GOOD, usage=(2057, 10)))
    cut = endpoint.write(*[answer(GOOD, usage=(2050, 10))] * 2, answer(GOOD))
    assert (by_chance.summary, by_chance.was_shortened, cut.was_shortened) == (SUMMARY, False, True)


def test_a_limit_in_extra_body_is_sent_under_the_name_that_the_provider_takes(endpoint):
    endpoint.refuses = openai_reasoning
    assert endpoint.write(answer(GOOD), extra_body={"reasoning_effort": "low", "max_tokens": 4000}).summary == SUMMARY
    assert endpoint.requests[0].items() >= {"reasoning_effort": "low", "max_completion_tokens": 4000}.items()


def test_an_endpoint_that_ignores_the_schema_is_told_the_keys_and_may_wrap_its_answer(endpoint):
    work = endpoint.write(answer(f"<think>{{hm}}</think>Here it is:\n```json\n{json.dumps(GOOD)}\n```\n{{Done}}"))
    assert work.summary == SUMMARY
    for request in (*endpoint.requests, *endpoint.checks):
        keys = {key for schema in schemas_in(request) for key in schema.get("properties", ())}
        assert [key for key in keys if f'"{key}"' not in request["messages"][0]["content"]] == []


def test_the_request_has_the_key_and_the_operators_fields_and_its_tokens_are_counted(endpoint, monkeypatch):
    monkeypatch.setenv("DIGEST_MODEL_API_KEY", "test-key\n")
    extra = {"temperature": 0.2, "chat_template_kwargs": {"enable_thinking": False}}
    writer = endpoint.writer(answer(GOOD), extra_body=extra, base_url=f"{endpoint.url}chat/completions?api-version=1")
    writer.write(ARTICLE)
    assert endpoint.seen == ("/v1/chat/completions?api-version=1", "Bearer test-key")
    assert endpoint.requests[0].items() >= (extra | {"model": "capable"}).items()
    assert writer.budget.usage == {"requests": 2, "prompt_tokens": 200, "completion_tokens": 20}


def test_no_other_credential_of_the_environment_is_sent(endpoint, monkeypatch, tmp_path):
    (tmp_path / "netrc").write_text("default login someone password made-up\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv("OPENAI_API_KEY", "meant-for-another-host")
    endpoint.write(answer(GOOD))
    assert endpoint.seen[1] == "Bearer none"


@pytest.mark.parametrize("on_none", [None, error(400, "Thinking cannot be turned off")], ids=["ignores", "refuses"])
def test_a_model_that_cannot_stop_thinking_is_given_room_once_for_all_articles(endpoint, on_none):
    def reply(request):
        if request.get("reasoning_effort") == "none" and on_none:
            return on_none
        return answer(GOOD) if request["max_tokens"] > client.THINKING_TOKENS else answer("<think>Hm.", "length")

    writer = endpoint.writer(reply)
    assert [writer.write(ARTICLE).summary for _ in range(2)] == [SUMMARY] * 2
    assert len(endpoint.requests) == 4


def test_a_busy_endpoint_is_asked_again(endpoint):
    assert endpoint.write(error(429), error(529, "Overloaded"), answer(GOOD)).summary == SUMMARY


@pytest.mark.parametrize(
    ("replies", "cause"),
    [
        ([error(503)] * 4, "answered 503"),
        ([answer("{", "error")], "answered 502"),
        ([(200, {}, {"error": {"code": 402, "message": "Insufficient credits"}})], "402 .Insufficient credits"),
        ([error(400, "Provider returned error", metadata={"raw": "The region is closed"})], "The region is closed"),
        ([(400, {}, [{"error": {"message": "API key not valid."}}])], r"not valid\.\); put a key in DIGEST_MODEL"),
        ([error(404, "no such model")], "model.name"),
        ([error(307, headers={"Location": "/elsewhere"})], "model.base_url"),
        ([(200, {}, "a login page")], "no chat completion"),
        ([answer("", "length")] * 3, "turn its thinking off"),
        ([answer("again and " * 400, "length")] * 2, "cut off"),
        ([answer('{"summary": "The nightly')] * 2, "not valid JSON"),
        ([answer("")] * 2, "no answer"),
        ([error(400, "prompt is too long")] * 2, "8,192 tokens or more"),
    ],
)
def test_an_endpoints_failure_is_raised_with_its_cause(endpoint, replies, cause):
    with pytest.raises(ModelError, match=cause):
        endpoint.write(*replies)
    assert endpoint.replies == []


@pytest.mark.parametrize(
    "reply",
    [
        error(403, "Your chosen model requires moderation and your input was flagged"),
        answer("", "content_filter"),
        answer("", refusal="I cannot help with that."),
    ],
)
def test_moderation_is_the_articles_failure(endpoint, reply):
    assert "content filter" in endpoint.write(reply).faults["summary"]


def test_an_endpoint_that_is_slow_or_down_is_named(endpoint, monkeypatch):
    monkeypatch.setattr(client, "_RETRIES", 0)
    with pytest.raises(ModelError, match=r"no answer in 0\.2 s; raise model.timeout_seconds"):
        endpoint.write(STALL, timeout_seconds=0.2)
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        with pytest.raises(ModelError, match="cannot be reached"):
            endpoint.write(base_url=f"http://127.0.0.1:{not_listening.getsockname()[1]}/v1")


def test_a_refused_key_is_not_repeated_in_the_error(endpoint, monkeypatch):
    monkeypatch.setenv("DIGEST_MODEL_API_KEY", "test-key")
    with pytest.raises(ModelError, match="check the key in DIGEST_MODEL_API_KEY") as raised:
        endpoint.write(error(401, "test-key is wrong"))
    assert "test-key" not in str(raised.value)
