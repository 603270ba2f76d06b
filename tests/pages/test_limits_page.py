"""The lab on a forest's limits, worked as a learner works it."""

import pytest

from tests.pages.headless import open_page


def marks(tab, selector):
    return sum(path["d"].count("M") for path in tab.find(f"{selector} > path:not([class])"))


def test_the_forest_goes_flat_and_shallow_trees_stay_biased():
    tab = open_page("limits").press("It stays flat")
    assert "Right." in tab.text(".guess")
    assert tab.sentence.startswith("Past its last training row")
    assert "The largest part is bias" in tab.choose("Step", "Bias").sentence
    assert "more trees would remove" in tab.set(depth=8, trees=1).sentence
    assert "is the variance that the trees share" in tab.set(trees=1000).sentence


def test_new_units_ring_answers_only_on_the_neighbours_map():
    tab = open_page("limits?step=scale&units=same")
    assert marks(tab, ".rescaled figure g") == 800
    assert marks(tab, ".rescaled figure .changed") == 0
    tab.choose("Rewrite income", "× 1,000")
    assert marks(tab, ".rescaled figure:first-child .changed") == 0
    ringed = marks(tab, ".rescaled figure .changed")
    assert ringed > 0 and f"{ringed} changed" in tab.text(".rescaled figure + figure")
    assert f"0 changed for the forest and {ringed} for nearest neighbours" in tab.sentence


def test_a_lower_threshold_catches_more_of_the_crowd():
    tab = open_page("limits?step=rare")
    assert marks(tab, ".rare > .crowd g") == 1000
    before = marks(tab, ".rare > .crowd .no:not(.hollow)")
    tab.set(threshold=0.05)
    caught = marks(tab, ".rare > .crowd .no:not(.hollow)")
    assert caught > before and f"catches {caught} of the 50" in tab.sentence


@pytest.mark.sweep
def test_the_advice_opens_its_experiment():
    tab = open_page("limits?step=verdict").press("Test it: A few features matter among many")
    assert tab.query["problem"] == "checkerboard"
    assert len([text for text in tab.texts(".plot .after") if "% " in text]) == 6
    assert "for Bagging." in tab.choose("Compare with", "Bagging").sentence
