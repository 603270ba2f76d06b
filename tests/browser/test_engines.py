"""Every page in WebKit and in Firefox: laid out as in Chromium, and answering a click."""

import os
from itertools import pairwise

import pytest

from pages.parts.catalog import PAGES
from tests.browser import engines
from tests.browser.harness import DESKTOP, PHONE
from tests.browser.test_every_page import OVERFLOW

pytestmark = pytest.mark.sweep

PARTS = """() => [...document.querySelectorAll(".app main > :not(.way), .picture, .plot")].map((part) => {
  const { top, height, width } = part.getBoundingClientRect();
  return { name: part.className, inMain: part.matches(".app main > *"), top, height, width };
})"""
# An option that is not chosen yet, or failing that a button, that Python answers.
INPUT = ".app main :is(.choices input:not(:checked), [data-set]:not(input, select), a[href^='./'])"
SHOWN = """() => location.href + document.querySelector(".app main").innerHTML"""


@pytest.fixture(scope="module", params=engines.NEEDS)
def window(request, server):
    if (missing := engines.lacking(request.param)) and not os.environ.get("CI"):
        pytest.skip(f"{' and '.join(missing)} not installed")
    with engines.window(request.param, server.url) as opened:
        yield opened


@pytest.mark.parametrize("entry", PAGES, ids=lambda entry: entry.folder)
def test_it_is_laid_out_as_in_chromium_and_answers_a_click(window, visit, entry):
    chromium = visit(entry.path)
    window.go("cheat-sheet" if entry.path == "gini" else "gini").go(entry.path)
    for size in (PHONE, DESKTOP):
        window.resize(size)
        chromium.page.set_viewport_size(size)
        parts = window.run(PARTS)
        stacked = [part for part in parts if part["inMain"] and part["height"]]
        for above, below in pairwise(stacked):
            assert above["top"] + above["height"] <= below["top"] + 1, (above, below)
        assert window.run(OVERFLOW)["across"] == 0
        for ours, theirs in zip(
            *(drawn(each) for each in (parts, chromium.page.evaluate(PARTS))), strict=True
        ):
            for side in ("width", "height"):
                # Two more lines of text, or a scroll bar, are no fault.
                assert ours[side] == pytest.approx(theirs[side], rel=0.15, abs=48), (size, ours)

    before = window.run(SHOWN)
    found = window.driver.find_elements("css selector", INPUT)
    target = next(each for each in found if each.rect["width"])
    window.run("(target) => target.scrollIntoView({ block: 'center' })", target)
    target.click()
    window.until(lambda: window.run(SHOWN) != before).settle()
    assert window.run("() => errors") == []


def drawn(parts):
    return [part for part in parts if not part["inMain"]]
