"""Helpers for tests of editing and mailing: refreshed homes that are cheap to copy, and a real SMTP server."""

import asyncio
import shutil
import threading
from datetime import date
from email import message_from_bytes
from email.policy import default

import pytest
from aiosmtpd.smtp import SMTP, AuthResult

from digest_assets.cli.main import main
from tests.support import TestHome, post, rss

WEEK = date(2026, 6, 1)  # the last full week before support.NOW
SUBJECTS = ("GPU", "PostgreSQL", "Kafka", "Kubernetes")


def copy_of(original, folder):
    home = TestHome(folder)
    shutil.copytree(original.root, folder, dirs_exist_ok=True)
    home.now = original.now
    return home


def refreshed_once(write_feeds):
    """Two fixtures: `original`, a home with these feeds that a module shares, and `home`, a test's own copy of it."""

    @pytest.fixture(scope="module")
    def original(tmp_path_factory):
        write_feeds(home := TestHome(tmp_path_factory.mktemp("original")))
        home.refresh()
        return home

    @pytest.fixture
    def home(original, tmp_path):
        return copy_of(original, tmp_path / "home")

    return original, home


def blogs(count, days):
    """Feeds named blog0, blog1 and so on, each with a post on each of these days ago."""

    def feed(number):
        site = f"blog{number}.example"
        titles = (f"{SUBJECTS[(number + at) % 4]} notes {number}-{at}" for at in range(len(days)))
        return rss(*(post(title, ago, site) for title, ago in zip(titles, days, strict=True)), site=site)

    return {f"blog{number}": feed(number) for number in range(count)}


def override(home, text, name="overrides.yaml"):
    (home.editorial / name).write_text(text, encoding="utf-8")


def edit_issue(home, text, week=WEEK):
    home.issue_edits.mkdir(exist_ok=True)
    (home.issue_edits / f"{week}.yaml").write_text(text, encoding="utf-8")


def id_of(home, title):
    (found,) = (row["article_id"] for row in home.query("from articles") if row["title"] == title)
    return found


def warnings_of(home):
    with home.workspace() as workspace:
        return sorted(row["warning"] for row in workspace.store.table("editor_warnings"))


def run(home, capsys, *arguments):
    """The command in this process: its exit code, output and errors."""
    capsys.readouterr()
    code = main([*map(str, arguments), "--home", str(home.root)])
    return code, *capsys.readouterr()


class MailServer:
    """aiosmtpd on a free loopback port. `scripts[step, address]` lists what to do at the next tries of that step:
    a reply, "drop", "keep and drop", or a function to call once the message is kept."""

    def __init__(self, implicit_tls=None, login=None, **options):
        self.scripts, self.inbox, self.tried, self.connections = {}, [], [], 0
        self.per_connection = None
        if login:
            wanted = tuple(word.encode() for word in login)
            options["authenticator"] = lambda *given: AuthResult(success=tuple(given[-1]) == wanted, handled=False)

        def protocol():
            self.connections += 1
            return SMTP(self, hostname="localhost", loop=self._loop, **options)

        self._login = login
        self._loop = asyncio.new_event_loop()
        self._server = self._loop.run_until_complete(
            self._loop.create_server(protocol, "127.0.0.1", 0, ssl=implicit_tls)
        )
        self.port = self._server.sockets[0].getsockname()[1]
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._server.close()
        for task in asyncio.all_tasks(self._loop):
            task.cancel()
        self._loop.run_until_complete(asyncio.sleep(0.01))
        self._loop.close()

    def recipients(self):
        return sorted(address for address, _ in self.inbox)

    def message(self, at=0):
        return message_from_bytes(self.inbox[at][1], policy=default)

    def _next(self, step, address):
        script = self.scripts.get((step, address))
        return script.pop(0) if script else None

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.tried.append(address)
        if self._login and not session.authenticated:
            return "530 5.7.0 Log in first"
        session.messages = getattr(session, "messages", 0) + 1
        if self.per_connection and session.messages > self.per_connection:
            return "421 4.7.0 Enough for one connection"
        action = self._next("RCPT", address)
        if action == "drop":
            server.transport.abort()
        elif callable(action):
            action()
        elif action:
            return action
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        (address,) = envelope.rcpt_tos
        action = self._next("DATA", address)
        if isinstance(action, str) and action[0].isdigit():
            return action
        if action != "drop":
            self.inbox.append((address, envelope.original_content))
        if callable(action):
            action()
        elif action:
            server.transport.abort()
        return "250 OK"
