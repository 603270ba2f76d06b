"""The ordinary Streamlit pages in a real browser, beside the drawn ones."""

import os
from urllib.parse import parse_qsl, urlsplit

import pytest
from lxml import etree
from playwright.sync_api import expect
from selenium.webdriver import ActionChains, Keys

from labs import small_table
from pages.parts.catalog import NATIVE
from tests.browser import engines
from tests.browser.harness import DESKTOP, PHONE, new_tab
from tests.browser.proxy import NEEDS_CADDY, stripping
from tests.browser.relay import Relay

READY = ".note:has-text('Your table is part of this page')"
GRID = "[data-testid=stDataFrame] canvas"
CELL = "#portal input"
MARKS = ".vega-embed .role-mark > *"
FIND = """([selector, text]) =>
  [...document.querySelectorAll(selector)].find((each) => each.textContent.includes(text))"""
CLICK = f"(sought) => ({FIND})(sought).click()"
ROW_PIXELS = 35
NAMES = ["a.b", "c[0]", "![x](y)"]


def load(tab, target):
    tab.page.goto(f"{tab.base_url}/{target}")
    tab.page.locator(READY).wait_for(timeout=120_000)
    return tab


def faults(tab):
    """On a deep link, Streamlit first looks for its server in the wrong place."""
    return [each for each in tab.faults if not ("404" in each and "_stcore" in each)]


def table_in(url):
    return small_table.read(dict(parse_qsl(urlsplit(url).query)).get("table", "eight"))


def edit(tab, *texts):
    """The first column from the top, as in a spreadsheet. The last cell is left open."""
    box = tab.page.locator(GRID).first.bounding_box()
    tab.page.mouse.click(box["x"] + 70, box["y"] + ROW_PIXELS * 1.5)
    for text in texts:
        if tab.count(CELL):
            tab.page.keyboard.press("Enter")
            expect(tab.page.locator(CELL)).to_have_count(0)
        tab.page.wait_for_timeout(200)
        tab.page.keyboard.press("Enter")
        tab.page.locator(CELL).fill(text)
        tab.page.wait_for_timeout(200)


def journey(browser, url, size):
    with new_tab(browser, url, size) as tab, new_tab(browser, url, size) as elsewhere:
        tab.open("gini?step=best").page.get_by_role("link", name="a table of your own").click()
        tab.page.get_by_role("button", name="The table").click()
        expect(tab.page.locator(".outcome")).to_contain_text("8 rows")
        edit(tab, "500", "900")
        tab.page.get_by_role("button", name="Splits", exact=True).click()
        expect(tab.page.locator(".outcome")).to_contain_text("The best is “debt ratio ≤ 0.42?”")
        assert table_in(tab.page.url).values(0)[:3] == (500, 900, 680)
        tab.page.reload()
        expect(tab.page.locator(".outcome")).to_contain_text("The best is “debt ratio ≤ 0.42?”")

        load(elsewhere, tab.target).page.get_by_role("button", name="Save this chart").first.click()
        with elsewhere.page.expect_download() as saving:
            elsewhere.page.get_by_role("button", name="SVG").click()
        picture = etree.parse(saving.value.path())
        assert len(picture.xpath("//*[contains(@class, 'mark-symbol role-mark')]/*")) == 28 + 1
        assert "debt ratio ≤ 0.42?" in {each.text for each in picture.iter("{*}text")}

        assert tab.page.evaluate("document.documentElement.scrollWidth") == size["width"]
        tab.page.get_by_role("link", name="How does a tree choose a split?").click()
        assert tab.settle().target == "gini"
        tab.page.go_back()
        expect(tab.page.locator(".outcome")).to_contain_text("The best is “debt ratio ≤ 0.42?”")
        assert faults(tab) + faults(elsewhere) == []


@pytest.mark.parametrize(
    "size", [DESKTOP, pytest.param(PHONE, marks=pytest.mark.sweep)], ids=["desktop", "phone"]
)
def test_two_edits_reach_another_page_another_browser_and_a_saved_chart(browser, server, size):
    journey(browser, server.url, size)


@pytest.mark.sweep
@NEEDS_CADDY
def test_the_same_behind_a_prefix(browser, server, tmp_path):
    with stripping(tmp_path, server, "/~/+") as url:
        journey(browser, f"{url}/~/+", DESKTOP)


@pytest.mark.sweep
def test_awkward_names_stay_text_on_every_page_and_the_seed_comes_along(browser, server):
    lines = [NAMES, *([n, NAMES[n % 3], NAMES[n % 2 + 1]] for n in (5, 3, 8, 1, 9, 4))]
    with new_tab(browser, server.url) as tab:
        load(tab, "table?seed=5").page.get_by_label("Copy cells").fill(
            "\n".join("\t".join(map(str, line)) for line in lines)
        )
        tab.page.get_by_role("button", name="Use this table").click()
        expect(tab.page.locator(".outcome")).to_contain_text("6 rows to predict “![x](y)”")
        for entry in NATIVE[1:]:
            tab.page.get_by_role("button", name=entry.name, exact=True).click()
            expect(tab.page.locator("h1")).to_have_text(entry.question)
            expect(tab.page.locator(READY)).to_contain_text("The course explains")
            expect(tab.page.locator(MARKS).first).to_be_attached()
            if entry.twin in ("gini", "features"):
                expect(tab.page.locator(".vega-embed").first).to_contain_text("a.bc[0]")
            assert tab.count("img") == 0 and table_in(tab.page.url).names == tuple(NAMES)
        expect(tab.page.get_by_label("Seed")).to_have_value("5")
        assert faults(tab) == []


@pytest.mark.sweep
@pytest.mark.parametrize("entry", NATIVE, ids=lambda entry: entry.path)
def test_a_first_visit_is_within_its_weight(browser, server, entry, record_property):
    with Relay(server.port) as relay, new_tab(browser, relay.url) as tab:
        load(tab, entry.path).page.locator(f"{GRID}, {MARKS}").first.wait_for(state="attached")
        tab.page.wait_for_timeout(2000)
    record_property("bytes", relay.received)
    assert relay.received <= 1_800_000


def test_a_lesson_page_loads_nothing_of_streamlit_or_vega(visit):
    tab = visit("gini").go("variance?step=floor").go("workbench?step=data")
    loaded = tab.page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert loaded and not [each for each in loaded if "/static/" in each or "vega" in each]


@pytest.mark.sweep
@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_they_work_in_webkit(server, size):
    if (missing := engines.lacking("webkit")) and not os.environ.get("CI"):
        pytest.skip(f"{' and '.join(missing)} not installed")
    with engines.window("webkit", server.url) as window:
        driver = window.driver

        def shows(selector, text=""):
            found = f"(sought) => Boolean(({FIND})(sought))"
            window.until(lambda: window.run(found, [selector, text]), 60)

        window.resize(size)
        window.go("workbench?step=scatter")
        shows("[data-drawn] .role-mark > *")
        window.run("() => location.assign('table')")
        shows(GRID)
        grid = driver.find_element("css selector", GRID)
        across, down = 70 - grid.rect["width"] / 2, ROW_PIXELS * 1.5 - grid.rect["height"] / 2
        ActionChains(driver).move_to_element_with_offset(grid, across, down).click().perform()
        for text in ("500", "900"):
            ActionChains(driver).pause(0.5).send_keys(Keys.ENTER).perform()
            shows(CELL)
            ActionChains(driver).pause(0.3).send_keys(text).pause(0.3).send_keys(
                Keys.ENTER
            ).perform()
            window.until(
                lambda text=text: (
                    float(text) in table_in(window.run("() => location.href")).values(0)
                )
            )
        window.run(CLICK, ["button", "Splits"])
        shows(".outcome", "The best is “debt ratio ≤ 0.42?”")
        window.run("() => location.reload()")
        shows(".vega-embed .role-mark > text", "debt ratio ≤ 0.42?")
        window.run(CLICK, ["button", "Save this"])
        shows("button", "SVG")
