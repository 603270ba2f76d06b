"""The course on a phone, from the keyboard, and through the browser's translation."""

import pytest

from pages.parts.lesson import course
from tests.browser.harness import PHONE

SMALL_PHONE = {"width": 320, "height": 568}
# The stretch of each part that lies between the top of the screen and Back and Next, from 0 to 1.
IN_SIGHT = """(selectors) => Object.fromEntries(selectors.flatMap((selector) => {
  const box = document.querySelector(selector)?.getBoundingClientRect();
  const fold = document.querySelector(".way").getBoundingClientRect().top;
  return box ? [[selector, [-1 - box.top, fold + 1 - box.top].map((y) => y / box.height)]] : [];
}))"""
SPILLS = """() => [document.documentElement, ...document.querySelectorAll(".way > *")]
  .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.className || each.nodeName)"""
# As Chrome does it: each text becomes other words, inside two elements of its own.
TRANSLATE = """() => {
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter((each) => /\\p{L}/u.test(each.data) && each.parentElement.translate)) {
    const outer = document.createElement("font");
    outer.appendChild(document.createElement("font")).append(`«${text.data}»`);
    text.replaceWith(outer);
  }
  return document.querySelectorAll("font > font").length;
}"""
WORDS = """() => document.querySelector("main").textContent.replace(/[«»]/g, "")"""


def in_sight(tab, *selectors):
    return tab.page.evaluate(IN_SIGHT, selectors)


def is_whole(tab, selector):
    top, bottom = in_sight(tab, selector)[selector]
    return top <= 0 and bottom >= 1


@pytest.mark.parametrize("size", [PHONE, pytest.param(SMALL_PHONE, marks=pytest.mark.sweep)])
def test_next_alone_shows_all_of_every_step_on_a_phone(visit, size):
    tab = visit("", size=size, has_touch=True, is_mobile=True, reduced_motion="reduce")
    for number, place in enumerate(course.PATH[:-1], 1):
        assert tab.page.evaluate(SPILLS) == [], place.id
        seen = dict.fromkeys(in_sight(tab, ".teacher .text", ".guess", ".stage", ".outcome"), 0)
        while f"Step {number} of" in tab.text(".way"):
            for part, (top, bottom) in in_sight(tab, *seen).items():
                seen[part] = max(seen[part], bottom) if top <= seen[part] else seen[part]
            tab.click(".way .primary")
        assert min(seen.values()) >= 1, (place.id, seen)


def test_on_a_phone_a_guess_brings_its_picture_into_sight(visit):
    tab = visit("gini", size=PHONE, has_touch=True)
    for place in course.PATH[1:]:
        if place.entry.module().lesson.steps[place.step].guess:
            tab.revisit(place.target).click(".guess button")
            top, bottom = in_sight(tab, ".stage")[".stage"]
            assert top <= 0 and bottom >= 0.9, place.id


def test_back_and_next_stay_whole_and_the_marks_take_no_taps(visit):
    tab = visit("limits", size=SMALL_PHONE, has_touch=True)
    assert tab.page.evaluate(SPILLS) == []
    box = tab.go("gini").page.locator(".marks").bounding_box()
    tab.page.touchscreen.tap(box["x"] + box["width"] - 3, box["y"] + box["height"] / 2)
    assert tab.settle().target == "gini"


def test_on_a_phone_a_tapped_tree_and_a_refusal_are_in_sight(visit):
    tab = visit("playground", size=PHONE, has_touch=True).press("remove")
    tab.page.locator(".pad").first.tap(position={"x": 2, "y": 2})
    assert "no point there" in tab.settle().text(".notice") and is_whole(tab, ".notice")
    assert is_whole(tab.press("Open tree 7"), ".member")


def test_the_focus_goes_to_what_happened_when_its_control_is_gone(visit):
    tab = visit("one-tree")
    tab.page.get_by_role("button", name="It stays").press("Enter")
    assert tab.settle().text(":focus").startswith("You guessed “It stays”")
    tab.go("tree?step=grow").page.get_by_role("slider").first.focus()
    while tab.count(".grip"):
        assert tab.count(".grip:focus")
        tab.page.keyboard.press("Enter")
        tab.settle()
    assert tab.text(":focus").startswith("Every leaf is pure")


@pytest.mark.parametrize(
    ("target", "control"),
    [
        ("oob?step=all", "New seed"),
        ("gini?step=best", "Compare all features"),
        ("one-tree", "Flip applicant 6, now not repaid"),
        ("tree?step=greedy", "Next split"),
        ("bootstrap", "Fill a bag"),
    ],
)
def test_a_translation_outlives_an_action_and_keeps_no_stale_number(
    visit, target, control, record_property
):
    tab = visit(target)
    words = tab.press(control).page.evaluate(WORDS)
    button = tab.open("cheat-sheet").go(target).page.get_by_role("main").get_by_label(control)
    button = button.or_(tab.page.get_by_role("button", name=control)).first.element_handle()
    translated = tab.page.evaluate(TRANSLATE)
    button.click()
    kept = tab.settle().count("font > font") / translated
    record_property("kept", kept)
    assert kept >= 0.6
    assert tab.page.evaluate(WORDS) == words
    assert not tab.count(":is(.equation, pre) font:not(.meaning font)")
