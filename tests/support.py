"""Helpers for tests of the whole pipeline."""

import random
import subprocess
import sys
import tempfile
import threading
import zlib
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from xml.sax.saxutils import escape

from digest_assets.defs.graph import asset_graph
from digest_assets.feeds.lists.source_list import write_sources
from digest_assets.home import Home
from digest_assets.records import SourceRow
from digest_assets.steps import run_steps
from digest_assets.warehouse.reading import run_query
from digest_assets.workspace import open_workspace

NOW = datetime(2026, 6, 10, 12)  # a Wednesday
SITE_STEPS = ("markdown_twins", "site_feeds", "site")
TOPICS = """\
- {id: gpu, name: GPU, keywords: [CUDA]}
- {id: postgresql, name: PostgreSQL, aliases: [Postgres]}
- {id: kafka, name: Kafka}
- {id: kubernetes, name: Kubernetes}
"""
_WORDS = (
    "queue cache shard replica index worker request latency batch buffer cluster record window budget signal "
    "drains feeds splits copies guards limits tracks merges delays serves slow warm stale spare busy quiet"
)


def prose(seed, words=200):
    """Sentences that share no long run of words with those of another seed."""
    pick = random.Random(seed)
    sentences = (" ".join(pick.choices(_WORDS.split(), k=9)) for _ in range(words // 10))
    return " ".join(f"The {sentence}." for sentence in sentences)


def post(title, days_ago=1, site="blog.example.com", **fields):
    """One item for `rss`. Pass link, guid, date, text or categories to override; None leaves a field out."""
    link = f"https://{site}/posts/{zlib.crc32(title.encode())}"
    usual = {"link": link, "guid": link, "date": NOW - timedelta(days=days_ago), "text": prose(title, 60)}
    return {"title": title, "categories": (), **usual, **fields}


def rss(*posts, title="Example Blog", site="blog.example.com", head=""):
    def item(post):
        date = post["date"] and format_datetime(post["date"].replace(tzinfo=UTC))
        fields = [(name, post[name]) for name in ("title", "link", "guid")]
        fields += [("pubDate", date), ("description", post["text"]), *(("category", c) for c in post["categories"])]
        return "<item>" + "".join(f"<{name}>{escape(value)}</{name}>" for name, value in fields if value) + "</item>"

    channel = f"<title>{escape(title)}</title><link>https://{site}/</link>{head}{''.join(map(item, posts))}"
    return f'<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom"><channel>{channel}</channel></rss>'.encode()


def run_assets(workspace, names):
    """Materialises these assets in the graph's order, without Dagster. Returns each one's report."""
    steps = [step for step in asset_graph().refresh() if step.name in names]
    assert len(steps) == len(set(names)), names
    reports = {}
    for step in steps:
        if step.name not in SITE_STEPS:
            reports |= run_steps(workspace, [step])
    workspace.marts.build(*names)
    return reports | run_steps(workspace, [step for step in steps if step.name in SITE_STEPS])


@cache
def _empty_state():
    """Made once, since creating every table takes longer than most tests."""
    with tempfile.TemporaryDirectory() as folder:
        home = TestHome(Path(folder) / "home")
        with open_workspace(home, now=NOW):
            pass
        return home.database.read_bytes()


class TestHome(Home):
    """A home with a small taxonomy and a clock of its own. `refresh` runs the assets' steps without Dagster."""

    __test__ = False

    def __init__(self, root):
        super().__init__(root)
        self.now = NOW
        self._is_new = True
        self.editorial.mkdir(parents=True)
        self.topics_file.write_text(TOPICS)
        self.dagster_file.write_text("telemetry: {enabled: false}\n")
        self.list_sources()

    def list_sources(self, *rows, **addresses):
        write_sources(self.sources_file, [*rows, *(SourceRow(url, name) for name, url in addresses.items())])

    def write_feeds(self, **bodies):
        """Lists one file source for each keyword."""
        for name, body in bodies.items():
            (self.root / f"{name}.xml").write_bytes(body)
        self.list_sources(**{name: f"{name}.xml" for name in bodies})

    def configure(self, toml):
        self.settings_file.write_text(toml)

    def workspace(self):
        if self._is_new and not self.state.exists() and not self.snapshot.exists():
            self.state.mkdir(mode=0o700, parents=True)
            self.database.write_bytes(_empty_state())
        self._is_new = False
        return open_workspace(self, now=self.now)

    def refresh(self, force=True, site=False, only=None, after=timedelta(minutes=15)):
        """Returns each step's report. The site is left out unless asked for, as it is the slow part."""
        self.now += after
        names = only or [step.name for step in asset_graph().refresh() if site or step.name not in SITE_STEPS]
        with self.workspace() as workspace:
            workspace.force = force
            return run_assets(workspace, names)

    def query(self, sql):
        names, rows = run_query(self.snapshot, sql)
        return [dict(zip(names, row, strict=True)) for row in rows]

    def column(self, sql):
        return [row[0] for row in run_query(self.snapshot, sql)[1]]

    def titles(self):
        return self.column("select title from articles order by title")

    def command(self, *arguments):
        return [sys.executable, "-m", "digest_assets", *map(str, arguments), "--home", str(self.root)]

    def digest(self, *arguments):
        """Runs the real command in a process of its own."""
        return subprocess.run(self.command(*arguments), capture_output=True, text=True, timeout=300)


class Publisher(ThreadingHTTPServer):
    """Serves bodies with an ETag, or whatever a function does with the request. `requests` records (path, headers)."""

    request_queue_size = 128

    def __init__(self, host="127.0.0.1"):
        super().__init__((host, 0), _Handler)
        self.routes, self.requests = {}, []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def url(self, path):
        return f"http://{self.server_address[0]}:{self.server_port}{path}"

    def put(self, path, body=b"", status=200, **headers):
        """`body` is bytes, or a function of the request handler. In header names, _ stands for -."""
        self.routes[path] = (body, status, {name.replace("_", "-"): value for name, value in headers.items()})
        return self.url(path)

    def paths(self):
        return [path for path, _ in self.requests]

    def handle_error(self, request, client_address):
        pass  # a client that hangs up early is what many tests are about


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        body, status, headers = self.server.routes.get(self.path, (b"", 404, {}))
        if callable(body):
            body(self)
            return
        if status == 200:
            headers = {"ETag": f'W/"{zlib.crc32(body)}"'} | headers
            if self.headers["If-None-Match"] == headers["ETag"]:
                body, status = b"", 304
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *arguments):
        pass
