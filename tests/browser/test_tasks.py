"""Each step's “Try it”, done as a screen reader would: by roles and names, with no eyes or mouse."""

import re

import pytest
from playwright.sync_api import expect

from pages.parts.catalog import LESSONS
from pages.parts.lesson import course

# A gesture is a name to press, a slider's name and its keys, or a menu's name and an option.
# After them, the accessibility tree must hold the evidence that the task asks about.
TASKS = {
    "start": (["Credit", "Income"], r'row "The newcomer 640 5.0 0.20 3 new"'),
    "tree/cut": (
        [("for credit", "Home"), ("for income", "End"), "Split here"],
        r'row "24 \d+ [\d.]+ (not )?repaid',
    ),
    "tree/grow": (
        [
            "Grow your own",
            "Split here",
            re.compile("Pick the leaf"),
            ("for credit", "Home", "Enter"),
            "Send a newcomer",
        ],
        r'on the path: (yes|no)"?\n\s*- img "\d+ repaid and \d+ not"',
    ),
    "tree/test": ([("Splits kept", "Home"), ("Splits kept", "ArrowRight")], r'row "3 \d+% \d+%"'),
    "tree/greedy": (["Next split", "Next split", "New seed"], r'img "\d+ repaid and \d+ not"'),
    "tree/prune": (
        [("Price of a leaf", "Home"), ("Price of a leaf", "End")],
        r"tree, test, by price.* at 0.05",
    ),
    "gini/score": (
        [("Threshold", "Home"), ("Threshold", "End")],
        r'img "Applicant 3, repaid": "3"\n\s*- text: "?3.5',
    ),
    "gini/best": ([re.compile("^income"), re.compile("^debt ratio")], r"0.42 scores 0.200"),
    "one-tree": (["Flip applicant 1, now repaid"], r'img "Applicant 1, not repaid"'),
    "crowd/maps": (["Draw a new sample"] * 2, r'row "6 \d+% \d+%"'),
    "crowd/errors": ([("Trees in the forest", "Home")], r"forest, by sample: .* at 30"),
    "crowd/bias": ([("Depth limit", "End")], r"Shallow: depth 4 test error \d+%"),
    "variance/crowd": ([("Trees in the average", "ArrowLeft")], r'row "5 0.\d+ \d+% \d+%"'),
    "variance/floor": ([("Trees, B", "End"), ("Correlation", "ArrowLeft")], r'row "1000 0.191"'),
    "bootstrap/one": (["Draw one"] * 8, r"text: ×2"),
    "bootstrap/many": (
        [("Rows, N", "Home", "ArrowRight"), ("Rows, N", "End")],
        r'row "63% [\d.]+%"',
    ),
    "features/bagging": (["Open a tree"], r'row "credit 0.000 \w+'),
    "features/forest": (["1", "Open a tree"], r'row "\w+ [\d.]+ hidden"'),
    "features/gain": (["1", "Only 2 of 30"], r"forest, m = 1, by trees: .* at 99"),
    "voting/ask": (
        [("Newcomer’s credit", "ArrowRight", "ArrowRight", "ArrowRight")],
        r"listitem: credit > 650",
    ),
    "voting/rules": ([("tree 1", "End"), ("tree 2", "Home")], None),
    "voting/leaves": ([("Fewest applicants", "ArrowRight")], None),
    "voting/regression": ([("Trees", "Home", "ArrowRight")], None),
    "voting/method": (["Bags", "Trees", "Vote", "Test"], None),
    "oob/unseen": (["#5"], r'row "Applicant 5, repaid( (\d|out, votes (not )?repaid)){20}"'),
    "oob/all": (
        ["New seed"] * 2,
        r'button "Applicant 6, not repaid \d+ repaid, \d+ not repaid, .*(right|wrong)"',
    ),
    "importance/shuffle": (["Shuffle again", "Shuffle 100 times"], r"720 becomes \d+"),
    "importance/measures": (
        [("Training rows", "Home")],
        r"credit true effect 1.6 ?: [\d.]+ ± [\d.]+",
    ),
    "importance/id": ([("Different ID values", "Home")], None),
    "importance/copies": (["2", "Shuffle them together"], None),
    "importance/explain": ([("Newcomer’s income", "End")], None),
    "importance/cause": ([("track risk", "Home")], None),
    "recap/method": (["Rows", "Draw the bags", "Grow the trees"], r"(?s)Bag 5:.*\w+ hidden"),
    "recap/check": (["Leaf A", "Next question"], r"Left: \d+ repaid, \d+ did not"),
    "correlation/redraw": (["1"], None),
    "correlation/trade": ([("Population", "Twonorm")], None),
    "correlation/predict": ([("Trees, B", "Home", "ArrowRight")], None),
    "correlation/bound": (
        [("Strength", "End"), ("Correlation", "Home"), ("Population", "Twonorm")],
        None,
    ),
    "correlation/meanings": ([("Population", "Twonorm")], None),
    "more-trees/trees": ([("Trees", "ArrowRight")], None),
    "more-trees/depth": ([("Trees in a forest", "Home")], None),
    "more-trees/check": ([("Trees in a forest", "Home")], None),
    "more-trees/copies": ([("Copies of each row", "Home", "End")], None),
    "limits/range": ([("Training data ends", "Home"), "Wave"], None),
    "limits/bias": ([("Trees", "End"), ("Depth limit", "ArrowRight")], None),
    "limits/scale": (["Logarithm", "Cubed"], None),
    "limits/rare": ([("Risk limit", "ArrowLeft")], None),
    "limits/rivals": ([("Problem", "Applicants"), ("Spoil it with", "Useless features")], None),
    "limits/verdict": ([re.compile("Test it: The shape")], None),
    "evidence": ([("Experiment", "Breiman: threenorm")], None),
    "playground/grow": (["Play", "Pause", ("Add or remove a point", "ArrowUp", "Enter")], None),
    "playground/tree": ([("Follow a point", "ArrowUp", "Enter"), "Next tree"], None),
    "playground/votes": ([("Ask the trees", "ArrowUp", "Enter")], None),
    "playground/redraw": (["Redraw the data", ("Noise", "ArrowRight")], None),
}
PLACES = [place for entry in LESSONS for place in course.places(entry)]
ANSWERED = '() => Boolean(document.querySelector("#stage:not([data-busy]) h1"))'


def task_of(place):
    return place.entry.module().lesson.steps[place.step].task


def perform(page, gesture):
    main = page.get_by_role("main")
    if isinstance(gesture, tuple):
        name, *keys = gesture
        slider, menu = (main.get_by_role(role, name=name) for role in ("slider", "combobox"))
        if not slider.count():
            menu.select_option(label=keys[0])
        for key in keys if slider.count() else ():
            slider.first.press(key)
    else:
        button, option, switch = (
            main.get_by_role(role, name=gesture, exact=True)
            for role in ("button", "radio", "switch")
        )
        button.or_(option).or_(switch).first.press("Space")
    page.wait_for_function(ANSWERED)


def test_every_step_has_its_gestures_and_they_name_what_its_task_names():
    assert list(TASKS) == [place.id for place in PLACES]
    for place in PLACES:
        gestures, evidence = TASKS[place.id]
        names = {each[0] if isinstance(each, tuple) else each for each in gestures}
        assert set(re.findall("“(.*?)”", task_of(place))) <= names, place.id
        assert evidence or place not in course.PATH


@pytest.mark.parametrize("on_path", [True, pytest.param(False, marks=pytest.mark.sweep)])
def test_each_task_can_be_done_from_the_accessibility_tree(visit, on_path):
    tab = visit("gini")
    for place in (each for each in PLACES if (each in course.PATH) == on_path):
        gestures, evidence = TASKS[place.id]
        tab.open(place.target) if on_path else tab.page.goto(f"{tab.base_url}/{place.target}")
        expect(tab.page.get_by_role("heading", name=place.title)).to_be_visible()
        for gesture in gestures:
            before = tab.target, tab.page.get_by_role("main").aria_snapshot()
            perform(tab.page, gesture)
            if evidence:
                tab.settle()
            after = tab.target, tab.page.get_by_role("main").aria_snapshot()
            assert after != before, (place.id, gesture)
        assert re.search(evidence or "", after[1]), (place.id, after[1])


def test_what_a_task_says_to_drag_can_be_dragged(visit):
    tab = visit("gini")
    for place in (each for each in PLACES if "drag" in task_of(each).lower()):
        before = tab.revisit(f"{place.entry.path}?step={place.step}").target
        box = tab.page.locator(".stage").get_by_role("slider").first.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        tab.page.mouse.move(x, y)
        tab.page.mouse.down()
        tab.page.mouse.move(x + 90, y, steps=4)
        tab.page.mouse.up()
        assert tab.settle().target != before, place.id
