"""The labs on the eight applicants, worked as a learner works them."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from labs import bootstrap, features, oob, variance
from tests.browser.harness import PHONE


def hold_at(tab, selector, share):
    """Press the mouse on a slider and move it this far along, without letting go."""
    box = tab.page.locator(selector).bounding_box()
    middle = box["y"] + box["height"] / 2
    tab.page.mouse.move(box["x"] + box["width"] / 2, middle)
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] + share * box["width"], middle, steps=4)


def test_gini_follows_the_drag_and_commits_on_release(visit):
    tab = visit("gini?feature=credit&cut=1")
    hold_at(tab, ".gini .line", (700 - 500) / 300)
    assert tab.text(".gini .asks") == "credit ≤ 700?"
    assert tab.texts("[data-slot=left] .chip") == ["8", "6", "2", "4", "3"]
    assert tab.text("[data-slot=left]").endswith("1 − (1/5)² − (4/5)² = 0.320")
    assert tab.text(".gini .score").endswith("= 0.200")
    assert tab.text(".formula [data-slot=sum]").endswith("= 0.200")
    assert tab.query["cut"] == "1"
    tab.page.mouse.up()
    assert tab.settle().query["cut"] == "5"
    assert visit(tab.target).text(".gini") == tab.text(".gini")


def test_gini_by_keyboard_and_by_touch(visit):
    tab = visit("gini?feature=credit&cut=2").slide("Threshold", "ArrowRight", "ArrowRight")
    assert tab.query["cut"] == "4"
    assert "both sides are pure" in tab.text(".outcome")
    phone = visit("gini?feature=credit&cut=2", size=PHONE, has_touch=True)
    phone.page.locator(".gini input").tap()
    assert phone.settle().text(".gini .asks") == "credit ≤ 650?"


def test_gini_marks_every_best_cut(visit):
    tab = visit("gini").press("Show the best split")
    assert tab.count(".gini .best") == 2
    assert "cuts at 3.25 and 7.5 tie for best, with 0.429" in tab.text(".outcome")
    tab.press("Compare all features")
    assert tab.texts(".curves .note") == ["★ 0.000", "★ 0.429", "★ 0.200", "★ 0.429"]


def test_one_label_changes_the_tree_and_the_newcomers_answer(visit):
    tab = visit("one-tree")
    assert tab.texts(".one-tree .question") == ["credit ≤ 650?"] * 2
    tab.press("Flip applicant 6, now not repaid")
    assert tab.texts(".one-tree .question") == ["credit ≤ 650?", "debt ratio ≤ 0.42?"]
    assert tab.texts(".verdict .answer") == ["no", "yes"]
    assert tab.texts(".lit > .leaf") == ["2468", "13567"]
    assert tab.slide("Newcomer’s credit", "End").texts(".verdict .answer") == ["yes", "yes"]


@pytest.mark.parametrize("slider", ["rho", "trees"])
def test_variance_follows_the_drag_and_agrees_with_python(visit, slider):
    tab = visit("variance?rho=0.3&trees=5&seed=7")
    opened = tab.query
    for share in (0, 1, 0.2, 0.8):
        hold_at(tab, f"input[name={slider}]", share)
        rho = float(tab.text(".sliders [data-slot=rho]"))
        trees = int(tab.text(".sliders [data-slot=trees]").replace(",", ""))
        expected = variance.variance_of_average(rho, trees).total
        assert float(tab.text(".formula [data-slot=total]")) == pytest.approx(expected, abs=6e-5)
        dots = re.findall(r"M(\S+) ", tab.page.locator(".strip.average path").get_attribute("d"))
        errors = variance.simulate(7).averages(rho, trees)
        assert np.array(dots, float) == pytest.approx(errors, abs=1e-3)
        assert tab.query == opened
        tab.page.mouse.up()
        opened = tab.settle().query
        assert (float(opened["rho"]), int(opened["trees"])) == (rho, trees)
        assert f"{errors.var(ddof=1):.3f}" in tab.text(".outcome")
    assert visit(tab.target).text(".variance") == tab.text(".variance")


@pytest.mark.parametrize(
    ("preset", "total"), [("ρ = 0.9, 500 trees", "0.9002"), ("ρ = 0.3, 500 trees", "0.3014")]
)
def test_variance_presets(visit, preset, total):
    assert visit("variance").press(preset).text(".at-point") == total


def test_a_bag_fills_one_draw_at_a_time(visit):
    tab = visit("bootstrap?seed=5")
    bag = bootstrap.one_bag(1, seed=5)
    drawn = [str(row + 1) for row in bag.draws]
    assert tab.press("Draw one").press("Draw one").texts(".bootstrap .bag .chip") == drawn[:2]
    assert tab.press("Fill a bag").texts(".bootstrap .bag .chip") == drawn
    assert tab.texts(".eight .chip.unseen") == [str(row + 1) for row in bag.left_out]


def test_many_bags_approach_the_limit(visit):
    tab = visit("bootstrap").press("Draw 1,000 bags")
    assert "exact expectation is 65.6%" in tab.text(".outcome")
    assert tab.count(".mark-rect path") == len(bootstrap.many_bags(8, 1000, 0).histogram)
    assert "saw 63.2% of the data" in tab.slide("Rows, N", "End").text(".outcome")
    expect(tab.page.locator(".mark-text").get_by_text("drawn 63.2%")).to_be_visible()
    assert "saw 100.0%" in tab.slide("Rows, N", "Home").text(".outcome")


def test_first_splits_spread_out_step_by_step(visit):
    tab = visit("features")
    assert tab.texts(".tally") == ["60", "0", "0", "0", "0"]
    for control, m, expected in [
        ("Bagging", 4, "77.1%"),
        ("Random forest", 2, "45.2%"),
        ("1", 1, "24.8%"),
    ]:
        census = features.census(60, True, m, seed=0)
        assert tab.press(control).texts(".tally") == [
            str(census.counts[first]) for first in range(5)
        ]
        assert tab.count("button.tile.tie") == sum(census.by_tie)
        assert tab.text(".stack .note") == f"expect {expected}"


def test_a_tree_opens_to_show_what_was_hidden(visit):
    tab = visit("features?step=forest&m=1&seed=3")
    tile = tab.page.locator(".stack").nth(1).locator("button.tile").first
    number = int(tile.get_attribute("title").split()[1])
    tile.click()
    tree = features.census(60, True, 1, seed=3).trees[number - 1]
    assert tab.settle().texts(".opened .bag .chip") == [
        str(row + 1) for row in np.repeat(range(8), tree.bag)
    ]
    assert tab.texts(".opened tr.won th") == ["income"]
    assert tab.count(".opened tr.hidden") == 3
    assert visit(tab.target).text(".opened") == tab.text(".opened")
    assert tab.press("Back to all trees").count("button.tile") == 60


def test_a_wide_tree_fits_a_phone(visit):
    trees = features.census(200, True, 1, seed=0).trees
    widest = max(range(200), key=lambda place: trees[place].node_count)
    tab = visit(f"features?step=forest&m=1&trees=200&tree={widest + 1}", size=PHONE)
    assert tab.count(".opened .leaf") >= 5
    assert tab.page.locator(".opened .scrolls").evaluate(
        "box => box.scrollWidth <= box.clientWidth"
    )


def test_oob_steps_from_one_applicant_to_the_error(visit):
    found = oob.walk_through(20, seed=0)
    second = found.verdicts[1]
    tab = visit("oob")
    assert tab.texts(".oob .cells i") == [str(times) for times in found.bags.T.ravel()]
    assert tab.count(".row.active .out") == second.yes + second.no
    assert tab.press("Next step").count(".row.active .cells .mark.no") == second.no
    assert "In fact #2 did not repay" in tab.press("Next step").text(".outcome")
    assert tab.press("Next step").text(".oob .total").endswith(f"= {found.error:.1%}")
    assert tab.count(".oob .wrong") == len(found.wrong)


def test_oob_shows_ties_and_unscored_applicants_as_such(visit):
    runs = ((seed, oob.walk_through(3, seed)) for seed in range(100))
    seed, found = next(
        (s, f) for s, f in runs if len(f.scored) < 8 and any(v.tied for v in f.verdicts)
    )
    tab = visit(f"oob?step=all&trees=3&seed={seed}")
    for verdict, shown in zip(found.verdicts, tab.texts(".oob .result"), strict=True):
        assert ("unscored" in shown, "tie" in shown) == (not verdict.scored, verdict.tied)
    assert f"of {len(found.scored)} scored" in tab.text(".outcome")
    assert "A tie goes to the first class" in tab.text(".outcome")
