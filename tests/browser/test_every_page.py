"""What must hold on every page in a real browser: it loads, fits, and can be read by anyone."""

from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from pages.parts.catalog import LESSONS, PAGES
from pages.parts.lesson import course
from tests.browser.harness import DESKTOP, PHONE

each_page = pytest.mark.parametrize("entry", PAGES, ids=lambda entry: entry.folder)
each_lesson = pytest.mark.parametrize("entry", LESSONS, ids=lambda entry: entry.folder)

OVERFLOW = """() => {
  const main = document.documentElement;
  return { across: main.scrollWidth - main.clientWidth, down: main.scrollHeight - main.clientHeight };
}"""
SMALL_TYPE = """() => {
  const walker = document.createTreeWalker(document.querySelector(".app main"), NodeFilter.SHOW_TEXT);
  const small = [];
  while (walker.nextNode()) {
    const { parentElement: holder, data: text } = walker.currentNode;
    const size = parseFloat(getComputedStyle(holder).fontSize);
    if (text.trim() && holder.checkVisibility() && size > 0 && size < 24) small.push(`${size}px ${text}`);
  }
  return small;
}"""


def views(entry):
    """The page at each of its steps."""
    steps = entry.settings().rules().get("step")
    return [f"{entry.path}?step={step}" for step in steps.values()] if steps else [f"{entry.path}?"]


def serious_faults(tab):
    tab.page.evaluate("document.getAnimations().forEach((each) => each.cancel())")
    found = Axe().run(tab.page, context=".app").response["violations"]
    return [
        (each["id"], node["html"][:200], node["failureSummary"][-200:])
        for each in found
        for node in each["nodes"]
        if each["impact"] in ("serious", "critical")
    ]


@pytest.mark.sweep
@each_page
@pytest.mark.parametrize(
    ("size", "theme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"]
)
def test_it_opens_cold_fits_the_width_and_passes_axe(visit, entry, size, theme):
    tab = visit(views(entry)[-1], size=size, theme=theme)
    for view in reversed(views(entry)):
        expect(tab.go(view).page.locator("h1")).to_have_text(entry.question)
        assert tab.page.evaluate(OVERFLOW)["across"] == 0, view
        assert serious_faults(tab) == [], view


@pytest.mark.sweep
@each_lesson
def test_present_mode_fits_a_projector_in_large_type(visit, entry):
    offered = getattr(entry.module().lesson, "presets", ())
    presets = [entry.settings()().changed(**preset.settings).query() for preset in offered]
    tab = visit(f"{entry.path}?present=1")
    for view in views(entry) + [f"{entry.path}?{urlencode(query)}" for query in presets]:
        tab.go(f"{view}&present=1")
        expect(tab.page.locator(".app > header")).to_be_hidden()
        assert tab.page.evaluate(OVERFLOW) == {"across": 0, "down": 0}, view
        assert tab.page.evaluate(SMALL_TYPE) == [], view


BOTTOM = """(selector) => Math.max(...[...document.querySelectorAll(selector)]
  .map((each) => each.getBoundingClientRect().bottom))"""
CUT_AT = """(y) => [...document.querySelectorAll(".equation")].filter((each) => {
  const { top, bottom } = each.getBoundingClientRect();
  return top < y && y < bottom;
}).map((each) => each.innerText)"""


@pytest.mark.parametrize(
    "entry", dict.fromkeys(place.entry for place in course.PATH), ids=lambda entry: entry.folder
)
def test_each_step_of_the_path_is_on_the_first_screen(visit, entry):
    """On a laptop: all of it, and no half formula."""
    tab = visit(entry.path)
    for place in (each for each in course.PATH if each.entry is entry):
        way = tab.go(place.target).page.locator(".way").bounding_box()
        assert way["y"] + way["height"] == pytest.approx(DESKTOP["height"], abs=1)
        assert tab.page.evaluate(BOTTOM, ".step > *") <= way["y"], place.id
        assert tab.page.evaluate(CUT_AT, way["y"]) == [], place.id
