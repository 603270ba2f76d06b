import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.harness import DESKTOP, Server, launch, new_tab

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright)
        except Error as error:
            if os.environ.get("CI"):
                raise
            pytest.skip(f"BROWSER TESTS DID NOT RUN. Install Chromium or set $CHROMIUM. {error}")
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def server(browser):
    with Server() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """`visit("gini?cut=2", size=PHONE, theme="dark")` opens that link in a new browser profile.

    Further options go to Playwright's context. The test fails on a console error, an exception on
    the page or a request to another host.
    """
    tabs = []
    with ExitStack() as stack:

        def open_tab(target, size=DESKTOP, theme="light", **options):
            tabs.append(stack.enter_context(new_tab(browser, server.url, size, theme, **options)))
            return tabs[-1].open(target)

        yield open_tab
    assert [fault for tab in tabs for fault in tab.faults] == []
