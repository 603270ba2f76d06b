"""The cheat sheet’s knobs and figures."""

from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

from pages.cheat_sheet import WORDS
from tests.pages.headless import open_page


def test_the_cheat_sheets_knobs_are_scikit_learns_and_its_numbers_are_worked_out():
    tab = open_page("cheat-sheet")
    knobs = set(tab.texts(".knobs th code"))
    assert {"max_features", "ccp_alpha"} <= knobs <= set(RandomForestClassifier().get_params())
    for figure in ("1 against 3: 0.375", "0.3014", "63.2%"):
        assert figure in tab.text(".formulas")
    assert "*" not in tab.text()


def test_the_defaults_on_the_sheet_are_scikit_learns():
    spelled = {"no limit": None, "none": None, "N draws": None, "on": True}
    said = {name.split("`")[1]: default for name, default, _ in WORDS["knobs"]["rows"]}
    models = RandomForestClassifier().get_params(), RandomForestRegressor().get_params()
    differing = {
        "max_features": ("√p; all for regression", "sqrt", 1.0),
        "criterion": ("Gini; squared error", "gini", "squared_error"),
        "oob_score": ("off, 1", False, False),
    }
    for name, default in said.items():
        if name in differing:
            assert (default, *(model[name] for model in models)) == differing[name]
        else:
            assert models[0][name] == (spelled[default] if default in spelled else float(default))
