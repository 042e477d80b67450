"""Serves data/site as a static host would: under the base address's path, with the site's own 404 page."""

from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import urlsplit

from digest_assets.errors import DigestError, UsageError
from digest_assets.home import Home
from digest_assets.settings import load_settings

_TYPES = {".md": "text/markdown", ".txt": "text/plain", ".html": "text/html", ".opml": "text/x-opml"}


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 64
    home: Home
    _base_path = "/"

    def base_path(self) -> str:
        """Follows digest.toml, keeping the last good value while the file is half saved."""
        with suppress(DigestError):
            self._base_path = urlsplit(load_settings(self.home.settings_file).site.base_url).path
        return self._base_path


class _Handler(SimpleHTTPRequestHandler):
    server: SiteServer
    extensions_map = {suffix: f"{kind}; charset=utf-8" for suffix, kind in _TYPES.items()}  # noqa: RUF012

    def send_head(self) -> Any:
        self._base = self.server.base_path()
        if self.path.startswith(self._base):
            return super().send_head()
        if self.path not in ("/", self._base.rstrip("/")):
            return self.send_error(HTTPStatus.NOT_FOUND)
        self.send_response(HTTPStatus.FOUND)
        self.send_header("Location", self._base)
        return self.end_headers()

    def translate_path(self, path: str) -> str:
        return super().translate_path("/" + path.removeprefix(self._base))

    def list_directory(self, path: Any) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        page = self.server.home.site / "404.html"
        if code != HTTPStatus.NOT_FOUND or not page.exists():
            super().send_error(code, message, explain if page.exists() else "Nothing is published yet")
            return
        body = page.read_bytes()
        self.send_response(code)
        self.send_header("Content-Type", self.extensions_map[".html"])
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass


def site_server(home: Home, host: str, port: int) -> SiteServer:
    try:
        server = SiteServer((host, port), partial(_Handler, directory=str(home.site)))
    except OSError as error:
        raise UsageError(f"cannot serve the site on {host}:{port}: {error.strerror}; choose another port") from None
    server.home = home
    return server
