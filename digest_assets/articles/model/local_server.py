"""The local model behind a chat endpoint on loopback. It runs in a process of its own, until its input closes."""

import json
import os
import secrets
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import Any

import llguidance
import llguidance.hf
import llguidance.numpy
import onnxruntime_genai as runtime
from loky import cpu_count
from transformers import AutoTokenizer

_CONTEXT = 4096  # tokens of prompt and answer together; a 3B model needs 150 MB for each thousand
_TOKENS_AT_ONCE = 256


class _Chat:
    """Always takes the likeliest word that the answer's schema allows."""

    def __init__(self, folder: str) -> None:
        config = runtime.Config(folder)
        # Left to itself, the runtime counts the host's cores, not those that a container may use.
        threads: dict[str, Any] = {"intra_op_num_threads": cpu_count(only_physical_cores=True)}
        threads["session.intra_op.allow_spinning"] = "0"  # a waiting thread leaves its core to a refresh
        config.overlay(json.dumps({"model": {"decoder": {"session_options": threads}}}))
        self._model = runtime.Model(config)
        described = json.loads(Path(folder, "genai_config.json").read_bytes())["model"]
        self._context = min(_CONTEXT, described["context_length"])
        parameters = runtime.GeneratorParams(self._model)
        parameters.set_search_options(max_length=self._context)
        self._generator = runtime.Generator(self._model, parameters)
        self._tokenizer = AutoTokenizer.from_pretrained(folder, clean_up_tokenization_spaces=False)
        self._vocabulary = llguidance.hf.from_tokenizer(self._tokenizer, n_vocab=described["vocab_size"])
        self._read: list[int] = []

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        prompt = self._prompt(request["messages"])
        most = request.get("max_tokens") or request.get("max_completion_tokens") or 512
        if len(prompt) + most >= self._context:
            raise ValueError(f"{len(prompt)} + {most} tokens exceed the context length of {self._context}")
        schema = request.get("response_format", {}).get("json_schema", {}).get("schema")
        written = self._write(prompt, most, schema)
        message = {"role": "assistant", "content": self._tokenizer.decode(written, skip_special_tokens=True)}
        return {
            "choices": [{"index": 0, "message": message, "finish_reason": "stop" if len(written) < most else "length"}],
            "usage": {"prompt_tokens": len(prompt), "completion_tokens": len(written)},
        }

    def _prompt(self, messages: list[dict[str, str]]) -> list[int]:
        # An article that quotes a mark such as <|im_end|> must not end the turn that it stands in.
        for message in messages:
            for mark in self._tokenizer.get_added_vocab():
                if len(mark.strip()) > 1:
                    message["content"] = message["content"].replace(mark, f"{mark[0]} {mark[1:]}")
        text = self._tokenizer.apply_chat_template(
            messages, add_generation_prompt=True, enable_thinking=False, tokenize=False
        )
        return list(self._tokenizer.encode(text, add_special_tokens=False))

    def _write(self, prompt: list[int], most: int, schema: dict[str, Any] | None) -> list[int]:
        # Reading is most of the work, so what the last request began with is not read again.
        known = sum(takewhile(bool, map(eq, self._read, prompt[:-1])))
        self._generator.rewind_to(known)
        del self._read[known:]
        self._append(prompt[known:])
        grammar = (
            llguidance.LLMatcher.grammar_from_json_schema(schema, {"whitespace_pattern": r"[ \n]{0,6}"})
            if schema
            else llguidance.LLMatcher.grammar_from_regex(r"(?s:.*)")
        )
        matcher = llguidance.LLMatcher(self._vocabulary, grammar)
        allowed = llguidance.numpy.allocate_token_bitmask(1, self._vocabulary.vocab_size)
        written: list[int] = []
        while len(written) < most and not matcher.is_stopped():
            if written:
                self._append(written[-1:])
            scores = self._generator.get_logits().reshape(1, -1)
            llguidance.numpy.fill_next_token_bitmask(matcher, allowed)
            llguidance.numpy.apply_token_bitmask_inplace(scores, allowed)
            written.append(int(scores.argmax()))
            matcher.consume_token(written[-1])
        if matcher.is_error():
            raise ValueError(f"response_format: {matcher.get_error()}")
        return written

    def _append(self, tokens: list[int]) -> None:
        for start in range(0, len(tokens), _TOKENS_AT_ONCE):
            self._generator.append_tokens(tokens[start : start + _TOKENS_AT_ONCE])
        self._read += tokens


def main(folder: str) -> None:
    chat = _Chat(folder)
    base = f"/{secrets.token_hex()}/v1"  # other users of the machine can reach the port

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            if self.path != f"{base}/chat/completions":
                return self.send_error(404)
            try:
                status, answer = 200, chat.answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            except ValueError as error:
                status, answer = 400, {"error": {"message": str(error)}}
            body = json.dumps(answer).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)
            return None

    server = HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    print(f"http://127.0.0.1:{server.server_port}{base}", flush=True)
    sys.stdin.read()  # it closes when the parent ends, even if the parent is killed
    os._exit(0)


if __name__ == "__main__":
    main(sys.argv[1])
