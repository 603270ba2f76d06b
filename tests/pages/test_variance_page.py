import pytest

from labs import crowd
from tests.pages.headless import open_page


@pytest.mark.parametrize(
    ("query", "step"),
    [
        ("", "crowd"),
        ("seed=3", "crowd"),
        ("rho=0.5", "floor"),
        ("trees=500", "floor"),
        ("step=crowd&rho=0.3", "crowd"),
    ],
)
def test_a_link_opens_the_step_whose_sliders_it_sets(query, step):
    tab = open_page(f"variance?{query}", finish=False)
    assert tab.settings.step == step
    tab.close()


def test_the_dots_gather_as_trees_are_added_and_a_floor_stays():
    tab, found = open_page("variance"), crowd.spread(0)
    tab.set(size=1)
    assert len({dot["style"].split(";")[0] for dot in tab.find(".average .dot")}) == 2
    assert "Right." in tab.press("It falls, then stops").text(".guess")
    assert tab.texts(".strip b") == [f"{found.variance(trees):.3f}" for trees in (1, 200)]
    assert f"would leave about {found.floors().mean():.3f}" in tab.sentence
    assert f"{found.variance(3):.3f}" in tab.set(size=3).sentence  # from the first few trees alone
