"""The recap: the method's picture, and the result of its ten questions."""

import pytest

from labs import oob
from labs.progress import Event
from pages.recap.method import ONWARD, TREES
from pages.recap.questions import CHECKS
from pages.recap.quiz import first_tries
from tests.pages.headless import open_page

SPLIT_SCORE = CHECKS[1]


@pytest.mark.parametrize("seed", range(3))
def test_one_button_builds_asks_and_tests_the_same_forest(seed):
    tab, tested = open_page(f"recap?stage=rows&seed={seed}"), oob.walk_through(TREES, seed)
    assert not tab.find(".bag")
    bags = [set(bag.text) for bag in tab.press(ONWARD["rows"]).find(".bag")]
    assert len(tab.find(".bag .chip[data-from]")) == 8 * TREES
    assert tab.press(ONWARD["bags"]).find(".offer s")
    answers = tab.press(ONWARD["trees"]).texts(".said .answer")
    assert tab.text(".verdict .answer") == max(answers, key=answers.count)
    unseen = tab.press(ONWARD["vote"]).find(".left-out")
    for bag, left_out in zip(bags, unseen, strict=True):
        assert {each.text for each in left_out.select(".chip")} == set("12345678") - bag
    assert tab.texts(".judged b").count("✗") == len(tested.wrong)
    assert tab.press(ONWARD["test"]).settings.stage == "rows"


def test_a_missed_question_leads_to_its_step_and_can_be_taken_again():
    tab = open_page("recap?step=check")
    for check in CHECKS:
        assert len(tab.find(".check")) == 1
        if check is SPLIT_SCORE:
            tab.press(next(iter(check.wrong)))
        tab.press(check.right).click(".quiz > button")
    assert tab.text(".total").startswith("9 of 10")
    assert [each["href"] for each in tab.find(".revisit a")] == [
        "./gini?step=score&best=0&compare=0"
    ]
    tab.press("Answer what is left").press(SPLIT_SCORE.right).press("See the result")
    assert tab.text(".total").startswith("10 of 10")
    assert not tab.find(".revisit a")


def test_the_result_comes_back_from_stored_progress():
    stored = [Event(1, "check", CHECKS[0].id, True), Event(2, "check", SPLIT_SCORE.id, False)]
    tab = open_page("recap?step=check&question=11", stored=stored)
    assert "answered 2 of the 10 questions, and got 1 right" in tab.sentence
    assert len(tab.find(".revisit a")) == 1


@pytest.mark.parametrize(
    ("tries", "right"),
    [([1], True), ([0], False), ([0, 1], False), ([0, 1, 1], True), ([1, 0, 1], False)],
)
def test_the_first_try_of_the_latest_attempt_counts(tries, right):
    events = [Event(at, "check", SPLIT_SCORE.id, bool(each)) for at, each in enumerate(tries)]
    assert first_tries(events) == {SPLIT_SCORE: right}
