"""The lab on a forest's limits, worked as a learner works it."""

from tests.browser.harness import PHONE

LABELS = '[data-testid="stVegaLiteChart"] text'


def marks(tab, selector):
    paths = tab.page.locator(f"{selector} > path:not([class])").all()
    return sum(path.get_attribute("d").count("M") for path in paths)


def test_the_forest_goes_flat_and_shallow_trees_stay_biased(visit):
    tab = visit("limits").press("It stays flat")
    assert "Right." in tab.text(".guess")
    assert tab.text(".outcome").startswith("Past its last training row")
    assert "too shallow" in tab.press("Bias").text(".outcome")
    assert "bias is the smaller part" in tab.slide("Depth limit", "End").text(".outcome")


def test_new_units_ring_answers_only_on_the_neighbours_map(visit):
    tab = visit("limits?step=scale&units=same")
    assert marks(tab, ".rescaled figure g") == 800
    assert marks(tab, ".rescaled figure .changed") == 0
    tab.press("× 1,000")
    assert marks(tab, ".rescaled figure:first-child .changed") == 0
    ringed = marks(tab, ".rescaled figure .changed")
    assert ringed > 0 and f"{ringed} changed" in tab.text(".rescaled figure + figure")


def test_a_lower_threshold_catches_more_of_the_crowd(visit):
    tab = visit("limits?step=rare")
    assert marks(tab, ".rare > .crowd g") == 1000
    before = marks(tab, ".rare > .crowd .no:not(.hollow)")
    tab.slide("Flag from a risk of", "Home")
    caught = marks(tab, ".rare > .crowd .no:not(.hollow)")
    assert caught > before and f"catches {caught} of the 50" in tab.text(".outcome")


def test_a_tap_on_the_advice_opens_its_experiment(visit):
    tab = visit("limits?step=verdict", size=PHONE, has_touch=True)
    tab.page.get_by_role("button", name="Test it: A few features matter among many").tap()
    assert tab.settle().query["problem"] == "checkerboard"
    assert len([text for text in tab.texts(LABELS) if "% " in text]) == 6
    assert "the forest beats Bagging on" in tab.choose("Compare with", "Bagging").text(".outcome")
