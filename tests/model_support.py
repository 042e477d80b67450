"""A short article, a model's answers about it, and a scripted chat endpoint on loopback."""

import json
import re
import threading
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from digest_assets.articles.model.checks import CONTROL
from digest_assets.articles.model.evidence import Article
from digest_assets.articles.model.writer import open_writer
from digest_assets.records import Block, Document
from digest_assets.settings import ModelSettings
from tests.support import prose

TITLE = "Streaming the invoice export"
SENTENCES = [  # the checker sees these as 1, 2 and so on
    "Our nightly invoice export took 190 minutes and often failed before the finance team arrived.",
    "A cursor now reads invoices from PostgreSQL in batches of 500 rows.",
    "A worker compresses each batch as soon as the batch arrives.",
    "An uploader sends the compressed batches to object storage.",
    "The export now takes 12.4 minutes and has not failed since the change.",
    "We plan to encrypt the archived invoices.",
]
BODY = (*(Block("paragraph", text) for text in SENTENCES), Block("paragraph", prose("filler", 160)))
ARTICLE = Article(Document(TITLE, "", BODY), "Ledgerbadger")

WRITTEN = [
    "Ledgerbadger's nightly invoice export ran for over three hours and often broke.",
    "It is now a stream, in which a Postgres cursor reads 500 rows at a time and a worker compresses each batch.",
    "The job takes about 12 minutes and has not failed since.",
]
SUMMARY = " ".join(WRITTEN)
OVERVIEW = "Streaming cut the invoice export from 190 minutes to 12.4."
RESULT = {
    "sentence": "Streaming cut the invoice export from 190 minutes to 12.4 minutes.",
    "value": 12.4,
    "unit": "min",
    "subject": "invoice export",
    "metric": "run time",
    "baseline": "190 minutes",
    "hardware": "",
}
EXPLAINER = {
    "shape": "pipeline",
    "title": "An Export That Never Holds Everything",
    "blurb": "Invoices flow through the export in small batches.",
    "parts": [
        {"side": "", "label": "Fetch a little at a time", "claim": "A cursor reads invoices in batches."},
        {"side": "", "label": "Shrink on arrival", "claim": "A worker compresses each batch."},
        {"side": "", "label": "Ship it off", "claim": "An uploader moves the batches to object storage."},
    ],
}
GOOD = {
    "kind": "release",
    "topics": ["kafka", "invoices"],
    "summary": SUMMARY,
    "overview": OVERVIEW,
    "results": [RESULT],
    "explainer": EXPLAINER,
}
STALL = object()


def answer(content, finish="stop", usage=(100, 10), **message):
    text = content if isinstance(content, str) else json.dumps(content)
    choice = {"message": {"content": text, **message}, "finish_reason": finish}
    return 200, {}, {"choices": [choice], "usage": {"prompt_tokens": usage[0], "completion_tokens": usage[1]}}


def error(status, message="busy", headers=None, **details):
    return status, headers or {"Retry-After": "0.001"}, {"error": {"message": message, **details}}


def statements_in(request):
    return re.findall(r"^\d+\. (.*)", request["messages"][-1]["content"].partition("\nStatements:\n")[2], re.M)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.seen = self.path, self.headers["Authorization"]
        reply = server.refuses(request)
        if not reply and (statements := statements_in(request)):
            server.checks.append(request)
            reply = answer({"checks": [server.judge(*each) for each in enumerate(statements, start=1)]})
        elif not reply:
            server.requests.append(request)
            reply = server.replies(request) if callable(server.replies) else (server.replies or [error(418)]).pop(0)
        if reply is STALL:
            server.closing.wait()
            return
        status, headers, body = reply
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass


class Endpoint(ThreadingHTTPServer):
    """`replies` is a list, or a function of the request. Checks of meaning fail on any of the words in `false`."""

    def __init__(self, home, stack):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1/"
        self.home, self.stack, self.closing = home, stack, threading.Event()
        self.requests, self.checks, self.false, self.cited = [], [], {CONTROL}, []

    def refuses(self, request):
        return None

    def judge(self, number, statement):
        problem = "It says otherwise." * any(words in statement for words in self.false)
        return {"statement": number, "passages": self.cited, "problem": problem, "supported": not problem}

    def writer(self, *replies, **changes):
        self.replies = replies[0] if replies and callable(replies[0]) else list(replies)
        self.requests, self.checks = [], []
        settings = replace(ModelSettings(base_url=self.url, name="capable"), **changes)
        return self.stack.enter_context(open_writer(self.home, settings, print))

    def write(self, *replies, article=ARTICLE, **changes):
        return self.writer(*replies, **changes).write(article, ["gpu", "kafka"])


@contextmanager
def serving(home):
    with ExitStack() as stack, Endpoint(home, stack) as server:
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
