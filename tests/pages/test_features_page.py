"""The lab that hides features, as a learner works it."""

import numpy as np

from labs import features
from tests.pages.headless import open_page


def test_first_splits_spread_out_step_by_step():
    tab = open_page("features")
    assert tab.texts(".tally") == ["60", "0", "0", "0", "0"]
    for choice, m, expected in [
        (("Step", "Bagging"), 4, "77.1%"),
        (("Step", "Random forest"), 2, "45.2%"),
        (("Features offered, m", "1"), 1, "24.8%"),
    ]:
        census = features.census(60, True, m, seed=0)
        tab.choose(*choice)
        assert tab.texts(".tally") == [str(census.counts[first]) for first in range(5)]
        assert len(tab.find("button.tile.tie")) == sum(features.by_tie(census))
        assert tab.text(".stack .note") == f"expected {expected}"


def test_a_tree_opens_to_show_what_was_hidden():
    tab = open_page("features?step=forest&m=1&seed=3")
    name = tab.find(".stack")[1].select_one("button.tile")["title"]
    tree = features.census(60, True, 1, seed=3).trees[int(name.removeprefix("Tree ")) - 1]
    drawn = [str(row + 1) for row in np.repeat(range(8), tree.bag)]
    assert tab.press(name).texts(".opened .bag .chip") == drawn
    assert tab.texts(".opened tr.won th") == ["income"]
    assert len(tab.find(".opened tr.hidden")) == 3
    assert open_page(tab.view["address"]).text(".opened") == tab.text(".opened")
    assert len(tab.press("Back to all trees").find("button.tile")) == 60


def test_the_last_step_completes_the_forest_and_counts_its_price():
    tab = open_page("features?step=forest")
    assert tab.text(".recipe") == "many trees + a bag each + random features = a random forest"
    assert (
        f"For {features.second_best(features.census(60, True, 2, 0))} trees, a hidden"
        in tab.sentence
    )
