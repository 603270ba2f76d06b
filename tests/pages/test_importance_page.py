"""What the importance page says and draws as a learner works it, and at the ends of its controls."""

import re

import pytest

from labs import importance
from labs.applicants import X
from labs.importance import Design, grow, measure
from pages.importance import Settings, explain, measures
from tests.pages.headless import open_page


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("shuffles=1", "One shuffle is partly luck"),
        ("shuffles=100", "is the column’s permutation importance"),
        ("step=measures&rows=3000", "debt ratio, then income, then years. That is the true order"),
        ("step=measures&rows=100&scored=training", "credit, then"),
        ("step=id", "on test rows costs about nothing"),
        ("step=id&ids=2&leaf=50", "That is lower than that of years"),
        ("step=copies", "lower than the 16.8 with no copy"),
        ("step=copies&copies=3&together=1", "Shuffled together they cost"),
        ("step=copies&likeness=0", "grown without credit, loses"),
        ("step=cause&tracking=0.99", "not what makes people repay"),
        ("step=cause&tracking=0", "That is about the same"),
    ],
)
def test_each_step_says_what_happened_and_no_bar_runs_off_its_axis(query, expected):
    tab = open_page(f"importance?{query}")
    assert expected in tab.sentence
    for low, high in re.findall(r'class="bar" style="--from:([\d.]+);--to:([\d.]+)', tab.markup):
        assert float(high) < 1 and (float(low) > 0 or float(high) > 0)


def test_the_sentences_hold_after_the_first_training_set():
    found = [measure(grow(Design(ids=1000), 0))]
    assert "too few runs to tell" in measures.describe_id(found, "new")
    assert "too few runs to tell" in measures.describe_rankings([measure(grow(Design(), 0))])
    account = importance.account_for(Settings().newcomer, [grow(Design(leaf=10), 0).forest])
    assert "in 1 of 1 forest." in explain.describe(account)


def numbers(tab, selector):
    return [float(text.replace("−", "-").rstrip("%")) for text in tab.texts(selector)]


def bars(tab):
    """Both panels' values, from the top row down."""
    return [numbers(tab, f".panels section:nth-child({n}) .value b") for n in (1, 2)]


def test_shuffling_once_again_and_many_times():
    tab = open_page("importance?seed=4")
    assert tab.texts(".falls td:not(.unit, .chosen)") == ["?"] * 3
    for times in (1, 2):
        found = importance.shuffle(0, times, 4)
        assert numbers(tab, ".moved b") == X[found.donors, 0].tolist()
        assert len(tab.find(".said .wrong")) == 8 - found.right[-1]
        tab.press("Shuffle again")
    tab.press("Shuffle 100 times").choose("Column", "debt")
    assert tab.text("th.chosen") == "debt shuffled"
    expected = [100 * fall for fall in importance.shuffle(2, 100, 4).importances]
    assert numbers(tab, ".falls td:not(.unit)") == pytest.approx(expected, abs=0.051)


def test_the_random_id_fools_impurity_and_then_permutation_too():
    tab = open_page("importance?step=measures")
    assert len(tab.find(".panels .error")) == 8 and len(tab.find(".panels .dot")) == 80
    impurity, permutation = bars(tab.choose("Step", "Random ID"))
    assert impurity[-1] > 9 and abs(permutation[-1]) < 1
    assert bars(tab.choose("Measure accuracy on", "Training rows"))[1][-1] > 2
    assert bars(tab.set(ids=2))[0][-1] < 4


def test_copies_hide_each_other_until_shuffled_together():
    tab = open_page("importance?step=copies")
    credit, *_, copy = bars(tab)[1]
    assert bars(tab.set(together=1))[1][-1] > credit + copy


def test_one_answer_is_explained_and_vouchers_are_no_cause():
    tab = open_page("importance?step=explain")
    start, *steps, end = numbers(tab, ".waterfall .value")
    assert start + sum(steps) == pytest.approx(end, abs=0.3)
    assert numbers(tab.set(credit=800), ".waterfall .value")[1] > steps[0] + 10
    assert bars(tab.choose("Step", "Cause"))[1][-1] > 5
    assert "It really moves by 0.0." in tab.sentence
