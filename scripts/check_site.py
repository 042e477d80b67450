"""Checks a built site in a real browser: links, console errors, accessibility, phone width and search.

    .venv/bin/python -m scripts.check_site --home DIR

`make test` installs what it needs. Without npm there is no axe-core, and accessibility goes unchecked.
Exits 1 if it finds a fault.
"""

import argparse
import json
import re
import shutil
import sys
import threading
from collections.abc import Iterator
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Literal
from urllib.parse import unquote, urlencode, urlsplit

from playwright.sync_api import Browser, FloatRect, Page, Playwright, Route, sync_playwright
from selectolax.lexbor import LexborHTMLParser

from digest_assets.home import Home
from digest_assets.settings import load_settings

VIEWS: dict[str, tuple[int, Literal["light", "dark"]]] = {"desktop": (1280, "light"), "phone": (360, "dark")}
FLAGS = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
FLAGS += ["--disable-background-networking", "--disable-component-update"]
AXE = Path(sys.prefix, "axe/node_modules/axe-core/axe.min.js")
KINDS = {
    "home": "index.html",
    "home-later": "page/2/index.html",
    "missing": "404.html",
    "topic": "topics/*/index.html",
    "topic-later": "topics/*/page/2/index.html",
    "topic-archive": "topics/*/archive/index.html",
    "topic-companies": "topics/*/companies/index.html",
    "archive-part": "archive/*/index.html",
    "tag": "tags/*/index.html",
    "source": "sources/*/index.html",
    "company": "companies/*/index.html",
    "technology": "technologies/*/index.html",
    "article": "articles/*/index.html",
    "explainer": "explainers/*/index.html",
    "issue": "digest/*/index.html",
    **{name: f"{name}/index.html" for name in ("topics", "tags", "sources", "companies", "explainers")},
    **{name: f"{name}/index.html" for name in ("digest", "search", "archive", "technologies")},
}


def broken_links(site: Path, base_url: str) -> Iterator[str]:
    """Every internal link of every page, twin and machine file, with its anchor."""
    root = urlsplit(base_url).path
    absolute = re.compile(re.escape(base_url) + r"""[^\s<>")]*""")

    @cache
    def exists(address: str) -> bool:
        parts = urlsplit(address)
        target = site / unquote(parts.path.removeprefix(root))
        target = target / "index.html" if parts.path.endswith("/") else target
        if not parts.path.startswith(root) or not target.is_file():
            return False
        return not parts.fragment or f'id="{unquote(parts.fragment)}"' in target.read_text(encoding="utf-8")

    for file in site.rglob("*.*"):
        if file.suffix == ".html":
            own = root + str(file.relative_to(site))
            nodes = LexborHTMLParser(file.read_bytes()).css("[href], [src]")
            found = [node.attributes.get("href") or node.attributes.get("src") or "" for node in nodes]
            internal = [own + a if a[:1] == "#" else a for a in found if a.startswith(base_url) or "://" not in a]
        elif file.suffix in (".md", ".xml", ".txt") and file.is_file():
            internal = absolute.findall(file.read_text(encoding="utf-8"))
        else:
            continue
        yield from (f"{file.relative_to(site)}: broken link {link}" for link in internal if not exists(link))


def serve(site: Path, root: str) -> ThreadingHTTPServer:
    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            return super().translate_path(path[len(root) - 1 :] if path.startswith(root) else "/outside-the-site")

        def log_message(self, *_: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(site)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server


def launch(playwright: Playwright, path: str | None = None) -> Browser:
    path = path or shutil.which("chromium") or shutil.which("google-chrome")
    return playwright.chromium.launch(executable_path=path, args=FLAGS)


def samples(site: Path) -> dict[str, str]:
    """The largest and the smallest page of each kind."""
    found: dict[Path, str] = {}
    for kind, pattern in KINDS.items():
        files = sorted(site.glob(pattern), key=lambda file: (file.stat().st_size, file))
        files = [file for file in (*files[:20], *files[-1:]) if b'http-equiv="refresh"' not in file.read_bytes()]
        if files:
            found |= {files[0]: f"{kind}-small", files[-1]: kind}
    return {name: str(file.relative_to(site)).removesuffix("index.html") for file, name in found.items()}


def watched_page(browser: Browser, view: str, origin: str, faults: list[str]) -> Page:
    width, scheme = VIEWS[view]
    page = browser.new_page(viewport={"width": width, "height": 900}, color_scheme=scheme)
    page.on("console", lambda said: faults.append(f"{page.url}: {said.text}") if said.type == "error" else None)
    page.on("pageerror", lambda error: faults.append(f"{page.url}: {error}"))

    def refuse(route: Route) -> None:
        faults.append(f"{page.url}: third-party request {route.request.url}")
        route.abort()

    # A pattern is matched by Playwright itself, where a function would be asked about every request.
    page.route(re.compile(f"^(?!{re.escape(origin)})"), refuse)
    return page


def page_faults(page: Page, axe: str) -> Iterator[str]:
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        yield f"{page.url}: scrolls sideways"
    spilling = """[...document.querySelectorAll('.diagram text')].some((text) => {
        const box = text.getBBox();
        return box.x < 0 || box.x + box.width > text.ownerSVGElement.viewBox.baseVal.width;
    })"""
    if page.evaluate(spilling):
        yield f"{page.url}: a label spills out of its diagram"
    if not axe:
        return
    # Playwright copies back whatever a script gives, and axe with its passes takes longer to copy than to run.
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"{axe}\n;null")
    for finding in page.evaluate("axe.run({resultTypes: ['violations']}).then((all) => all.violations)"):
        if finding["impact"] in ("serious", "critical"):
            yield f"{page.url}: axe {finding['id']} at {finding['nodes'][0]['html'][:120]}"


def search_faults(page: Page, site: Path, address: str) -> Iterator[str]:
    def results(**asked: str) -> list[str]:
        page.goto(f"{address}search/?{urlencode(asked)}")
        page.wait_for_function("document.getElementById('status').textContent")
        return [" ".join(title.split()) for title in page.locator("#results h2").all_text_contents()]

    def titles(path: str) -> list[str]:
        cards = LexborHTMLParser((site / path / "index.html").read_bytes()).css(".card h3")
        return [" ".join(title.text().split()) for title in cards]

    catalogue = json.loads((site / "search/data/catalogue.json").read_bytes())
    yield from (f"search misses the title {title!r}" for title in titles("")[:10] if title not in results(q=title))
    with_alias = [topic for topic in catalogue["topics"] if topic["aliases"]]
    for topic in with_alias[:: max(1, len(with_alias) // 8)]:
        filed = results(topic=topic["key"])
        if not set(filed) & set(titles(f"topics/{topic['key']}")):
            yield f"the filter for {topic['name']} misses the topic's newest posts"
        if not results(q=topic["aliases"][0], topic=topic["key"]):
            yield f"search misses the alias {topic['aliases'][0]!r}"


def site_faults(home: Home, browser: Browser, axe_file: Path = AXE, screenshots: Path | None = None) -> list[str]:
    base_url = load_settings(home.settings_file).site.base_url
    axe = axe_file.read_text(encoding="utf-8") if axe_file.exists() else ""
    faults = list(broken_links(home.site, base_url))
    server = serve(home.site, urlsplit(base_url).path)
    origin = f"http://127.0.0.1:{server.server_port}"
    address = origin + urlsplit(base_url).path
    page = watched_page(browser, "desktop", origin, faults)
    for name, path in samples(home.site).items():
        page.goto(address + path, wait_until="networkidle" if name == "search" else "load")
        for view, (width, scheme) in VIEWS.items():
            page.set_viewport_size({"width": width, "height": 900})
            page.emulate_media(color_scheme=scheme)
            # The smallest page of a kind has no markup that the largest lacks.
            faults += page_faults(page, "" if name.endswith("-small") else axe)
            if screenshots:
                top: FloatRect = {"x": 0, "y": 0, "width": width, "height": 1800}
                page.screenshot(path=screenshots / f"{name}-{view}.png", full_page=True, clip=top)
    faults += search_faults(page, home.site, address)
    faults += page_faults(page, axe)
    server.shutdown()
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--home")
    parser.add_argument("--axe", type=Path, default=AXE, help="the path of axe.min.js")
    parser.add_argument("--screenshots", type=Path, help="a folder for a picture of each kind of page")
    parser.add_argument("--browser", help="the path of a Chromium (default: the one on the PATH)")
    arguments = parser.parse_args()
    with sync_playwright() as playwright:
        browser = launch(playwright, arguments.browser)
        faults = site_faults(Home.locate(arguments.home), browser, arguments.axe, arguments.screenshots)
    print(*faults, f"{len(faults)} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
