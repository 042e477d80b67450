"""A real Chromium, and any site served to it on loopback."""

from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.check_site import launch, serve, watched_page

expect.set_options(timeout=30_000)


@pytest.fixture
def browser():
    """Starts Chromium when called. Refresh first: Playwright's event loop leaves no room for polling's."""
    with ExitStack() as stack:
        yield cache(lambda: launch(stack.enter_context(sync_playwright())))


@pytest.fixture
def visit(browser):
    """`visit(site, path)` gives a page, whose `address` is the site's root. `view` is desktop or phone."""
    with ExitStack() as stack:

        def open_page(site, path="", view="desktop"):
            server = serve(site, "/")
            stack.callback(server.shutdown)
            origin = f"http://127.0.0.1:{server.server_port}"
            page = watched_page(browser(), view, origin, [])
            page.address = origin + "/"
            page.goto(page.address + path)
            return page

        yield open_page
