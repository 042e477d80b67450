"""Serves the site and the desk, each on a thread of this process."""

import mimetypes
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import unquote, urlsplit

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles

from digest_assets.cli.console import progress
from digest_assets.errors import DigestError, UsageError
from digest_assets.home import Home
from digest_assets.settings import load_settings

DESK_PORT = 8100


@contextmanager
def serving_site(home: Home, host: str, port: int, flag: str) -> Iterator[str]:
    """As a static host would: under the base address's path, with the site's own 404 page. Gives its link."""
    mimetypes.add_type("text/markdown", ".md")
    mimetypes.add_type("text/x-opml", ".opml")
    files, base = StaticFiles(directory=home.site, html=True, check_dir=False, follow_symlink=True), "/"

    async def answer(request: Request) -> Response:
        nonlocal base
        with suppress(DigestError):  # the last good value stands while digest.toml is half saved
            base = unquote(urlsplit(load_settings(home.settings_file).site.base_url).path)
        if (path := request.scope["path"]) != base and path in ("/", base.rstrip("/")):
            return RedirectResponse(base, 302)
        return await files.get_response(path.removeprefix(base) if path.startswith(base) else "..", request.scope)

    unpublished = {404: lambda *_: PlainTextResponse("Not found, or nothing is published yet", 404)}
    app = Starlette(routes=[Route("/{path:path}", answer)], exception_handlers=unpublished)
    with listen("the site", host, port, flag) as listener, _running(app, listener):
        yield f"http://{host}:{listener.getsockname()[1]}/"


@contextmanager
def serving_desk(home: Home, host: str, port: int | None, flag: str) -> Iterator[str]:
    """Gives its link."""
    from digest_assets.desk.server import open_desk

    try:
        listener = listen("the desk", host, DESK_PORT if port is None else port, flag)
    except UsageError:
        if port is not None:
            raise
        listener = listen("the desk", host, 0, flag)
    with listener, open_desk(home, progress) as (app, secret), _running(app, listener):
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/{secret}/"


def listen(what: str, host: str, port: int, flag: str) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise UsageError(f"cannot serve {what} on {host}:{port}: {cause}; choose another with {flag}") from None


@contextmanager
def _running(app: Starlette, listener: socket.socket) -> Iterator[None]:
    config = uvicorn.Config(
        app, log_config=None, access_log=False, lifespan="off", ws="none", timeout_graceful_shutdown=2
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        thread.join(5)
