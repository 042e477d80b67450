"""Serves the desk to whoever has its link, on this machine."""

import logging
import secrets
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

from minijinja import Environment
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from digest_assets.desk import explainers, posts, sources, week
from digest_assets.desk.changes import ChangedMeanwhileError, desk_folder, typed_contents, version_of
from digest_assets.desk.visits import Desk, Screen, Visit
from digest_assets.errors import DigestError, InputError, UsageError
from digest_assets.files import hold, is_held, writer_lock
from digest_assets.home import Home
from digest_assets.settings import SiteSettings, load_settings
from digest_assets.site.render import wording
from digest_assets.site.render.links import web_address
from digest_assets.site.render.theme import NO_THEME
from digest_assets.warehouse.connection import Row

MOST_BYTES = 5_000_000
_FOLDER = Path(__file__).parent
_HOSTS = ("127.0.0.1", "localhost", "[::1]")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",  # the secret is in the address
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_EMAIL_POLICY = (
    "sandbox allow-popups allow-popups-to-escape-sandbox; default-src 'none'; style-src 'unsafe-inline'; "
    "img-src https: data:; form-action 'none'; frame-ancestors 'self'"
)
_STATIC: dict[str, tuple[str, Callable[[], str | bytes]]] = {
    "desk.css": ("text/css", lambda: f"{NO_THEME.static('static/site.css')!s}{_static('desk.css')}"),
    "desk.js": ("text/javascript", lambda: _static("desk.js")),
    "icon.svg": ("image/svg+xml", lambda: NO_THEME.static("static/icon.svg")),
}


def _static(name: str) -> str:
    return (_FOLDER / "static" / name).read_text(encoding="utf-8")


def undo(visit: Visit) -> None:
    if not ((notice := visit.desk.notices.get(visit["notice"])) and notice.undo):
        raise UsageError("That has been undone already, or the desk was restarted since. Put it right on its screen.")
    notice.undo()
    notice.undo = None
    visit.say(f"Undone: {notice.text}")


def dismiss(visit: Visit) -> None:
    visit.desk.errands.failures.clear()


def _changes(visit: Visit) -> Row:
    return {"notices": [vars(each) | {"at": f"{each.at:%H:%M}"} for each in list(visit.desk.notices.values())[::-1]]}


_SCREENS = {
    "week": week.SCREEN,
    "posts": posts.LIST,
    "post": posts.ONE,
    "explainers": explainers.LIST,
    "explainer": explainers.ONE,
    "sources": sources.SCREEN,
    "changes": Screen("changes", _changes),
}


class _Pages:
    def __init__(self, desk: Desk, secret: str) -> None:
        self._desk, self._secret = desk, secret
        self._engine = Environment(  # type: ignore[call-overload]  # its stubs lack semi_strict
            loader=lambda name: (_FOLDER / "templates" / name).read_text(encoding="utf-8"),
            auto_escape_callback=lambda _: True,
            undefined_behavior="semi_strict",
            trim_blocks=True,
            lstrip_blocks=True,
            filters={each.__name__: each for each in (wording.clip, wording.counted, wording.day, web_address)},
            globals={"wording": wording.TERMS},
        )
        self._rendering = threading.Lock()

    async def answer(self, request: Request) -> Response:
        response = self._refusal(request) or await self._response(request)
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    def _refusal(self, request: Request) -> Response | None:
        """Any port will do, since a tunnel may have another. Another name is how a web page would reach loopback."""
        host = request.headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        if (name if port.isdecimal() else host) not in _HOSTS:
            return PlainTextResponse("The desk answers only as 127.0.0.1 or localhost. Use an SSH tunnel.", 403)
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("The desk takes no request from another site. Open its own link.", 403)
        given = request.path_params["path"].partition("/")[0]
        if not secrets.compare_digest(given.encode(errors="replace"), self._secret.encode()):
            return PlainTextResponse("Open the whole link that `digest desk` or `digest up` printed.", 403)
        length = request.headers.get("content-length", "")
        if request.method == "POST" and not (length.isdecimal() and int(length) <= MOST_BYTES):
            return PlainTextResponse(f"The desk takes {MOST_BYTES // 10**6} MB at most. Send a smaller file.", 413)
        return None

    async def _response(self, request: Request) -> Response:
        name, query = request.path_params["path"].partition("/")[2], request.query_params
        if name in _STATIC:
            return Response(_STATIC[name][1](), media_type=_STATIC[name][0])
        if name == "activity":
            return PlainTextResponse(f"{self._desk.errands.finished} {self._activity()}")
        if name == "email":
            email = self._desk.emails.get(query.get("key", ""), "Reload the page to see the email.")
            return HTMLResponse(email, headers={"Content-Security-Policy": _EMAIL_POLICY})
        if name not in _SCREENS:
            return RedirectResponse(f"/{self._secret}/week", 303)
        fields = defaultdict(list, {key: query.getlist(key) for key in query})
        visit = Visit(self._desk, fields)
        if request.method != "POST":
            visit.notice = self._desk.notices.get(visit["said"])
            return await run_in_threadpool(self._page, name, visit)
        async with request.form(max_files=1) as form:
            for key, value in form.multi_items():
                if isinstance(value, str):
                    fields[key].append(value)
                else:
                    visit.upload = await value.read()
        here = {key: value for key, value in query.items() if key != "said"}
        return await run_in_threadpool(self._act, name, visit, here)

    def _act(self, name: str, visit: Visit, query: dict[str, str]) -> Response:
        actions = {action.__name__: action for action in (*_SCREENS[name].actions, undo, dismiss)}
        try:
            if visit["do"] not in actions:
                raise UsageError("This page is out of date. Try again, now that it has been drawn anew.")
            actions[visit["do"]](visit)
        except Exception as error:
            status = 409 if isinstance(error, ChangedMeanwhileError) else 400
            page = Visit(self._desk, {key: [value] for key, value in query.items()})
            return self._page(name, page, self._explained(error), status)
        said = f"&said={visit.notice.key}" if visit.notice else ""
        return RedirectResponse(f"{visit.go_to or f'{name}?{urlencode(query)}'}{said}", 303)

    def _page(self, name: str, visit: Visit, refusal: str = "", status: int = 200) -> Response:
        errands, screen, site = self._desk.errands, _SCREENS[name], SiteSettings()
        # Both are read first: what changes while the page is being drawn then counts as unseen.
        values: Row = {"finished": errands.finished, "activity": self._activity(), "seen": ""}
        try:
            values["seen"] = version_of(typed_contents(visit.home))
            site = load_settings(visit.home.settings_file).site
            values |= screen.show(visit)
        except Exception as error:
            name, values["trouble"] = "trouble", self._explained(error, is_in_a_file=True)
        notice = visit.notice and vars(visit.notice)
        values |= {"site": vars(site), "tab": screen.tab, "notice": notice, "refusal": refusal, "q": visit["q"]}
        with self._rendering:
            text = self._engine.render_template(f"{name}.html", failures=list(errands.failures.values()), **values)
        return HTMLResponse(text.encode(errors="replace"), status)

    def _activity(self) -> str:
        if pending := self._desk.errands.pending():
            return f"{pending[0].doing}…"
        return "Updating the site…" if is_held(writer_lock(self._desk.home)) else ""

    def _explained(self, error: Exception, is_in_a_file: bool = False) -> str:
        if not isinstance(error, DigestError | OSError):
            logging.exception("The desk failed")
            return "Something went wrong in Digest. Try again; if it lasts, report what the desk's terminal shows."
        text = str(error).replace(f"{self._desk.home.root}/", "").rstrip(".")
        if isinstance(error, InputError) and is_in_a_file:
            return f"A file has a mistake. {text}. Correct that line in a text editor, and reload this page."
        if isinstance(error, InputError):
            place = text.removesuffix(f": {error.cause.rstrip('.')}")
            return f"Nothing was saved: {error.cause.rstrip('.')} ({place}). Correct that, and try again."
        return f"{text[:1].upper() if ' ' in text.partition('.')[0] else text[:1]}{text[1:]}."


def _secret_of(home: Home) -> str:
    """It lasts, so that a bookmark does."""
    file = desk_folder(home) / "secret"
    if not file.exists() or len(file.read_text().strip()) < 32:
        file.touch(0o600)
        file.write_text(secrets.token_hex(16))
    return file.read_text().strip()


@contextmanager
def open_desk(home: Home, log: Callable[[str], object]) -> Iterator[tuple[Starlette, str]]:
    """Gives the desk as an application, and the secret with which its paths start."""

    def refuse() -> None:
        raise UsageError(f"the desk of {home.root} is being served already; open the link that it printed")

    with hold(home.locks / "desk.lock", on_wait=refuse):
        desk, secret = Desk(home), _secret_of(home)
        route = Route("/{path:path}", _Pages(desk, secret).answer, methods=["GET", "POST"])
        try:
            yield Starlette(routes=[route]), secret
        finally:
            for doing in desk.errands.stop():
                log(f"Left unfinished: {doing}. What was saved is published by the next refresh.")
            desk.proof.rest(idle_seconds=0)
