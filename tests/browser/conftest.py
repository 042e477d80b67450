"""A real Chromium, and any site served to it on loopback."""

import pytest
from playwright.sync_api import sync_playwright

from scripts.check_site import launch, serve, watched_page


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser):
    """`visit(site, path)` gives a page, whose `address` is the site's root. `view` is desktop or phone."""
    opened = []

    def open_page(site, path="", view="desktop"):
        server = serve(site, "/")
        origin = f"http://127.0.0.1:{server.server_port}"
        page = watched_page(browser, view, origin, [])
        opened.append((page, server))
        page.address = origin + "/"
        page.goto(page.address + path)
        return page

    yield open_page
    for page, server in opened:
        page.close()
        server.shutdown()
