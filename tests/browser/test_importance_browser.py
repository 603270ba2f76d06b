"""The importance lab, worked as a learner works it."""

import pytest

from labs.applicants import X
from labs.importance import eight
from tests.browser.harness import PHONE


def numbers(tab, selector):
    return [float(text.replace("−", "-").rstrip("%")) for text in tab.texts(selector)]


def bars(tab):
    """Both panels' values, from the top row down."""
    return [numbers(tab, f".importance-bars section:nth-child({n}) .value b") for n in (1, 2)]


def test_shuffling_once_again_and_many_times(visit):
    tab = visit("importance?seed=4", size=PHONE, has_touch=True)
    assert tab.texts(".falls td:not(.unit, .chosen)") == ["?"] * 3
    for times in (1, 2):
        found = eight.shuffle(0, times, 4)
        assert numbers(tab, ".moved b") == X[found.donors, 0].tolist()
        assert tab.count(".said .wrong") == 8 - found.right[-1]
        tab.press("Shuffle again")
    tab.press("Shuffle 100 times").press("debt")
    assert tab.text("th.chosen") == "debt shuffled"
    expected = [100 * fall for fall in eight.shuffle(2, 100, 4).importances]
    assert numbers(tab, ".falls td:not(.unit)") == pytest.approx(expected, abs=0.051)


def test_the_random_id_fools_impurity_and_then_permutation_too(visit):
    tab = visit("importance?step=measures")
    assert tab.count(".importance-bars .error") == 8 and tab.count(".importance-bars .dot") == 80
    impurity, permutation = bars(tab.press("Random ID"))
    assert impurity[-1] > 9 and abs(permutation[-1]) < 1
    assert bars(tab.press("Training rows"))[1][-1] > 2
    assert bars(tab.slide("Different ID values", "Home"))[0][-1] < 4


def test_copies_hide_each_other_until_shuffled_together(visit):
    tab = visit("importance?step=copies")
    credit, *_, copy = bars(tab)[1]
    assert bars(tab.press("Shuffle them together"))[1][-1] > credit + copy


def test_one_answer_is_explained_and_vouchers_are_no_cause(visit):
    tab = visit("importance?step=explain")
    start, *steps, end = numbers(tab, ".importance-steps .value")
    assert start + sum(steps) == pytest.approx(end, abs=0.3)
    assert (
        numbers(tab.slide("Newcomer’s credit", "End"), ".importance-steps .value")[1]
        > steps[0] + 10
    )
    assert bars(tab.press("Cause"))[1][-1] > 5
    assert "It really moves by 0.0." in tab.text(".outcome")
