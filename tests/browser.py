"""Using a page in the system's headless Chromium, through Playwright."""

import shutil
from contextlib import contextmanager

import pytest

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
needs_browser = pytest.mark.skipif(not BROWSER, reason="Chromium is not installed")

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1440, "height": 900}


@contextmanager
def browsing(screen=DESKTOP):
    """A tab of that size. The test fails if a page has an error, or asks for anything over a network."""
    from playwright.sync_api import sync_playwright

    faults = []

    def refuse(route):
        faults.append(f"asked for {route.request.url}")
        route.abort()

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER)
        tab = browser.new_page(viewport=screen)
        tab.on("pageerror", lambda error: faults.append(str(error)))
        tab.on("console", lambda said: said.type == "error" and faults.append(said.text))
        tab.route(lambda address: address.startswith("http"), refuse)
        yield tab
        browser.close()
    assert faults == []
