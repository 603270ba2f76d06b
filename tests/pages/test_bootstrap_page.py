"""The bootstrap lab, as a learner works it."""

from labs import bootstrap
from tests.pages.headless import open_page


def test_a_bag_fills_one_draw_at_a_time():
    tab = open_page("bootstrap?seed=5")
    bag = bootstrap.one_bag(1, seed=5)
    drawn = [str(row + 1) for row in bag.draws]
    draw_one = tab.click_on(tab.button("Draw one"))
    assert tab.send(draw_one, draw_one).texts(".bag .chip") == drawn[:2]
    assert tab.press("Fill a bag").texts(".bag .chip") == drawn
    assert tab.texts(".eight .chip.unseen") == [str(row + 1) for row in bag.left_out]


def test_many_bags_approach_the_limit():
    tab = open_page("bootstrap?step=many")
    assert "65.6%" in tab.text(".formula") and "65.6%" not in tab.text(".step")
    assert len(tab.find(".plot .bar")) == len(bootstrap.many_bags(8, 1000, 0).histogram)
    assert "held 63.2% of the rows" in tab.set(rows=10_000).sentence
    assert tab.text(".plot .reading") == "63.2%"
    assert "held 100.0%" in tab.set(rows=1).sentence


def test_two_rows_are_exactly_three_quarters():
    assert "= 75%" in open_page("bootstrap?step=many&rows=2").text(".formula")


def test_the_fullest_of_many_large_bags_is_near_the_average():
    tab = open_page("bootstrap?step=many").press("About 66%")
    assert "Right." in tab.text(".guess")
    assert f"to {bootstrap.many_bags(1000, 1000, 0).highest:.0%}" in tab.text(".guess")
    assert "You guessed" not in tab.set(rows=100).text()
