"""Chromium for the tests. A browser that is missing is a failure, never a skip."""

import os
import re
import shutil
from contextlib import contextmanager
from functools import partial
from uuid import uuid4

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
NAMES = ("chromium", "chromium-browser", "google-chrome")
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_REFUSED = re.compile(r"Failed to load resource: (the server responded with a status of 4|.*_DISCONNECTED)")


@contextmanager
def chromium():
    """The one named by CHROMIUM, else the system's, else Playwright's own.

    Its back/forward cache is on, as in a person's browser. Playwright would switch it off.
    """
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=_QUIET, ignore_default_args=["--disable-back-forward-cache"]
        )


def _go_back(page, *, cached=True):
    """Stands in for `page.go_back`, which waits for a load that a page from the cache never has.

    Without `cached` a private page is loaded anew, as after some minutes: a new cookie drives it out.
    """
    if not cached:
        page.context.add_cookies(
            [{"name": "later", "value": uuid4().hex, "domain": "127.0.0.1", "path": "/"}]
        )
    type(page).go_back(page, wait_until="commit")
    while page.evaluate("document.readyState") != "complete":
        page.wait_for_timeout(20)


class Visitors:
    """Call it for a page of one more person, with their own cookies and storage.

    `problems` gathers script errors, console errors (CSP violations are among them) and files that failed to
    load. A 4xx to a page or a fetch is none of these: refusals are part of the product. Nor is a request
    that fails because a test has taken the browser offline.
    """

    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self.problems = []

    def __call__(self, **options):
        """Takes Playwright's context options, such as `java_script_enabled`, `color_scheme` or `viewport`."""
        defaults = {"viewport": PHONE, "locale": "ru-RU", "timezone_id": "Europe/Berlin"}
        context = self._browser.new_context(**defaults | options)
        context.set_default_timeout(20_000)
        context.on("console", self._on_console)
        context.on("weberror", lambda failure: self.problems.append(str(failure.error)))
        context.on("response", self._on_response)
        self._contexts.append(context)
        page = context.new_page()
        page.go_back = partial(_go_back, page)
        return page

    def _on_console(self, message):
        if message.type == "error" and not _REFUSED.match(message.text):
            self.problems.append(message.text)

    def _on_response(self, response):
        if response.status >= 400 and response.request.resource_type in ("script", "stylesheet", "image"):
            self.problems.append(f"{response.status} for {response.url}")

    def close(self):
        for context in self._contexts:
            context.close()


def assert_accessible(page):
    """axe finds no violation. It needs JavaScript to be on."""
    # Without `preload`, axe fetches no style sheet of its own accord.
    results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    assert not results.violations_count, results.generate_report()


def assert_fits(page):
    """The page does not scroll sideways."""
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], f"the page is {width} px wide"
