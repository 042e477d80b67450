"""A short article, a model's answers about it, and a scripted chat endpoint on loopback."""

import json
import threading
from contextlib import contextmanager
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from digest_assets.articles.model.client import LanguageModel
from digest_assets.articles.model.entailment import TEST_CLAIMS
from digest_assets.articles.model.writer import Writer
from digest_assets.records import Block, Document
from digest_assets.settings import ModelSettings

TITLE = "Streaming the invoice export"
SENTENCES = [  # the model sees these as 2, 3 and so on
    "Our nightly invoice export took 190 minutes and often failed before the finance team arrived.",
    "First, a cursor reads invoices from PostgreSQL in batches of 500 rows.",
    "Then a worker compresses each batch as soon as the batch arrives.",
    "An uploader sends the compressed batches to object storage.",
    "The export now takes 12 minutes and has not failed since the change.",
    "Coldstore costs $4 per terabyte.",
    "Hotstore costs $23 per terabyte.",
    "We plan to encrypt the archived invoices.",
]
DOCUMENT = Document(TITLE, "", tuple(Block("paragraph", text) for text in SENTENCES))


def cited(text, *sources):
    return {"sources": list(sources), "text": text}


WRITTEN = [
    cited("The team's nightly invoice export took 190 minutes and often failed.", 2),
    cited("A cursor reads PostgreSQL invoices in batches, and a worker compresses each batch.", 3, 4),
    cited("The export takes 12 minutes after the change.", 6),
]
SUMMARY = " ".join(item["text"] for item in WRITTEN)
GOOD = {"summary": WRITTEN, "overview": cited("The invoice export fell from 190 minutes to 12 minutes.", 2, 6)}
PARTS = [
    {"source": 3, "label": "Read invoices", "claim": "A cursor reads invoices in batches.", "side": "none"},
    {"source": 4, "label": "Compress Batches", "claim": "A worker compresses each batch.", "side": "none"},
    {"source": 5, "label": "upload to storage", "claim": "Batches go to object storage.", "side": "none"},
]
OUTLINE = {"shape": "pipeline", "parts": PARTS, "title": "The invoice export", "blurb": GOOD["overview"]}
STALL = object()


def answer(content, finish="stop", usage=(100, 10), **message):
    text = content if isinstance(content, str) else json.dumps(content)
    choice = {"message": {"content": text, **message}, "finish_reason": finish}
    return 200, {}, {"choices": [choice], "usage": {"prompt_tokens": usage[0], "completion_tokens": usage[1]}}


def error(status, message="busy", headers=None):
    return status, headers or {}, {"error": {"message": message}}


def fields_asked(request):
    return request["response_format"]["json_schema"]["schema"]["required"]


def claim_in(request):
    return request["messages"][-1]["content"].partition("Claim: ")[2].partition("\n")[0]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.seen = self.path, self.headers["Authorization"]
        if fields_asked(request) == ["supported"]:
            server.checks.append(request)
            reply = answer({"supported": server.supports(claim_in(request))})
        else:
            server.requests.append(request)
            reply = server.replies(request) if callable(server.replies) else server.replies.pop(0)
        if reply is STALL:
            server.closing.wait()
            return
        status, headers, body = reply
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass


class Endpoint(ThreadingHTTPServer):
    """`replies` is a list, or a function of the request. Checks of meaning are answered apart, by `supports`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1/"
        self.closing = threading.Event()
        self.requests, self.checks, self.false_claims = [], [], set()

    def supports(self, claim):
        return TEST_CLAIMS.get(claim, claim not in self.false_claims)

    def writer(self, *replies, **changes):
        self.replies = replies[0] if replies and callable(replies[0]) else list(replies)
        self.requests, self.checks, self.waits = [], [], []
        settings = replace(ModelSettings(base_url=self.url, name="tiny"), **changes)
        return Writer(LanguageModel(settings, sleep=self.waits.append), settings, Path())

    def summary(self, *replies, document=DOCUMENT, **changes):
        return self.writer(*replies, **changes).summary(document)


@contextmanager
def serving():
    with Endpoint() as server:
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
