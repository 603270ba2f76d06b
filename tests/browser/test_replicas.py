"""Two replicas behind Caddy, over HTTPS, with the configuration that docs/hosting.md gives."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Server, new_tab
from tests.browser.proxy import NEEDS_CADDY, documented

pytestmark = [pytest.mark.sweep, NEEDS_CADDY]


def upload(tab, rows):
    lines = ["width,height,tall", *(f"{n % 97},{n % 89}.5,{n % 89 > 40}" for n in range(rows))]
    file = {"name": "big.csv", "mimeType": "text/csv", "buffer": "\n".join(lines).encode()}
    tab.go("workbench?trees=10").page.locator("input[type=file]").set_input_files(file)
    expect(tab.page.locator(".app main")).to_contain_text(f"{rows:,} rows", timeout=60_000)
    tab.settle()


def test_a_learner_outlives_a_replica_and_can_upload_when_it_returns(browser, tmp_path):
    with (
        Server() as first,
        Server() as second,
        documented(tmp_path, [first, second]) as url,
        new_tab(browser, url, ignore_https_errors=True) as tab,
    ):
        upload(tab.open("gini"), 90_000)
        sentence = tab.go("oob").click(".guess button").press("New seed").text(".outcome")
        address = tab.target
        assert tab.faults == []

        # Whichever one serves this browser stops at one of these two turns, and then returns.
        for rows, stopped in ((400, first), (500, second)):
            stopped.__exit__()
            tab.go("gini").go(address)
            assert tab.text(".outcome") == sentence
            stopped.__enter__()
            time.sleep(3)  # until Caddy has seen that it is back
            upload(tab, rows)
        assert "About 100" in tab.go("interview?step=progress").text(".app main")


def test_it_works_under_a_base_path_and_a_link_without_the_slash_keeps_its_query(browser, tmp_path):
    with (
        Server(flags=["--server.baseUrlPath=forest"], base="/forest") as server,
        documented(tmp_path, [server]) as url,
        new_tab(browser, f"{url}/forest", ignore_https_errors=True) as tab,
    ):
        time.sleep(3)  # until Caddy has checked its health
        tab.page.goto(f"{url}/forest?seed=7")
        assert tab.settle().target == "?seed=7"
        assert tab.press("New seed").query["seed"] == "8" and tab.faults == []
