import re

import pytest
from sklearn.ensemble import RandomForestClassifier


@pytest.mark.parametrize(("paper", "theme"), [("A4", "light"), ("Letter", "dark")])
def test_it_prints_on_one_sheet_in_dark_ink(visit, paper, theme):
    tab = visit("cheat-sheet", theme=theme)
    assert len(re.findall(rb"/Type\s*/Page\b", tab.page.pdf(format=paper))) == 1
    tab.page.emulate_media(media="print")
    inks = tab.page.locator(".sheet :is(h2, td, li)").evaluate_all(
        "all => all.map(each => getComputedStyle(each).color)"
    )
    assert all(min(map(int, re.findall(r"\d+", ink))) < 128 for ink in inks)


def test_its_knobs_are_scikit_learns_and_its_numbers_are_worked_out(visit):
    tab = visit("cheat-sheet")
    knobs = set(tab.texts(".knobs th code"))
    assert {"max_features", "ccp_alpha"} <= knobs <= set(RandomForestClassifier().get_params())
    assert all(
        figure in tab.text(".formulas") for figure in ("1 against 3: 0.375", "0.3014", "63.2%")
    )
