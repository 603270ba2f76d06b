"""The recap: the method's picture, and the result of its ten questions."""

import re

import pytest

from labs import oob
from labs.interview.drills import DRILLS, pose
from labs.progress import Event
from pages.parts.classes import tasks
from pages.parts.lesson.course import ON_PATH
from pages.parts.lesson.method import TREES
from pages.recap import ONWARD, trace
from pages.recap.questions import ASKED, BY_ID, TRACE
from pages.recap.quiz import first_tries
from tests.pages.headless import open_page

AGAIN = "Answer what is left, with new numbers"


@pytest.mark.parametrize("seed", range(3))
def test_one_button_builds_asks_and_tests_the_same_forest(seed):
    tab, tested = open_page(f"recap?stage=rows&seed={seed}"), oob.walk_through(TREES, seed)
    assert not tab.find(".bag")
    bags = [set(bag.text) for bag in tab.press(ONWARD[0]).find(".bag .chips")]
    assert len(tab.find(".bag .chip[data-from]")) == 8 * TREES
    assert tab.press(ONWARD[1]).find(".offer s")
    answers = tab.press(ONWARD[2]).texts(".said .answer")
    assert tab.text(".verdict .answer") == max(answers, key=answers.count)
    unseen = tab.press(ONWARD[3]).find(".left-out")
    for bag, left_out in zip(bags, unseen, strict=True):
        assert {each.text for each in left_out.select(".chip")} == set("12345678") - bag
    assert tab.texts(".judged b").count("✗") == len(tested.wrong)
    assert tab.press(ONWARD[4]).settings.stage == "rows"


def answer(tab, right=True):
    name = list(ASKED)[tab.settings.question - 1]
    if name in DRILLS:
        blanks = pose(name, int(re.search(r"problem (\d+)", tab.text(".drill"))[1])).blanks
        typed = [f"{each.value if right else each.value + 0.2:.4f}" for each in blanks]
        return tab.set(**{f"blank-{at}": text for at, text in enumerate(typed)})
    check = trace.pose(tab.settings.seed)[1] if name == TRACE else BY_ID[name]
    return tab.press(check.right if right else next(iter(check.wrong)))


def test_half_of_the_questions_are_drills():
    assert 2 * len(ASKED.keys() & DRILLS) >= len(ASKED) == 10


@pytest.mark.parametrize("missed", [TRACE, "gini", "recap-weak"])
def test_a_miss_leads_to_its_step_and_can_be_taken_again_with_new_numbers(missed):
    tab, target = open_page("recap?step=check"), f"./{ON_PATH[ASKED[missed]].target}"
    for name in ASKED:
        if name == missed:
            first = tab.text(".asking > :first-child")
        links = answer(tab, right=name != missed).find(".asking a")
        assert [each["href"] for each in links] == [target] * (name == missed)
        tab.click(".asking > button")
    assert tab.text(".total").startswith("9 of 10")
    assert [each["href"] for each in tab.find(".revisit a")] == [target]
    assert (tab.press(AGAIN).text(".asking > :first-child") == first) == (missed in BY_ID)
    assert answer(tab).press("See the result").text(".total").startswith("10 of 10")


@pytest.mark.parametrize("seed", range(20))
def test_following_the_drawn_tree_reaches_the_right_leaf(seed):
    tab = open_page(f"recap?step=check&seed={seed}")
    facts = dict(re.findall(r"(credit|income) ([\d.]*\d)", tab.text(".asked")))
    node = tab.find("ul.tree > li")[0]
    while asks := re.fullmatch(r"(\w+) ≤ (.*)\?", node.select_one(".node").text):
        node = node.select(":scope > ul > li")[float(facts[asks[1]]) > float(asks[2])]
    assert tab.press(node.select_one(".node").text).text(".feedback").startswith("Right.")


def test_the_result_comes_back_from_stored_progress():
    stored = [Event(1, "check", "recap-features", True), Event(2, "drill", "oob", False)]
    tab = open_page("recap?step=check&question=11", stored=stored)
    assert "answered 2 of the 10 questions, and got 1 right" in tab.sentence
    assert len(tab.find(".revisit a")) == 1


def test_homework_can_name_every_check_of_the_recap():
    assert len(tasks.known([f"check:{name}" for name in BY_ID])) == len(BY_ID) == 13


@pytest.mark.parametrize(
    ("tries", "right"),
    [([1], True), ([0], False), ([0, 1], False), ([0, 1, 1], True), ([1, 0, 1], False)],
)
def test_the_first_try_of_the_latest_attempt_counts(tries, right):
    events = [Event(at, "check", TRACE, bool(each)) for at, each in enumerate(tries)]
    assert first_tries(events) == {TRACE: right}
