"""What the voting page says and draws as a learner works it, and at the ends of its controls."""

import pytest

from labs import voting
from labs.applicants import NEWCOMER
from labs.method import small_forest
from pages.parts.draw.chips import OUTCOMES
from tests.pages.headless import open_page


@pytest.mark.parametrize("newcomer", [(500, 2, 0.7, 0), (640, 5, 0.2, 3), (800, 9, 0.1, 10)])
@pytest.mark.parametrize("seed", range(3))
def test_the_sentence_counts_the_trees(newcomer, seed):
    yes = sum(member.says_repaid for member in small_forest(7, newcomer, seed))
    query = "credit={}&income={}&debt={}&years={}".format(*newcomer)
    majority = "All 7" if yes in (0, 7) else f"{max(yes, 7 - yes)} of 7"
    said = open_page(f"voting?{query}&seed={seed}").sentence
    assert said.startswith(f"{majority} trees say {OUTCOMES[yes > 3]},")


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        (
            "step=rules&p1=0.45&p2=0.45&p3=0.95",
            "says not repaid. The mean probability is 0.617, so it says repaid.",
        ),
        ("step=rules&p1=1&p2=1&p3=1", "is 1.000, so it says repaid too."),
        ("step=rules&voters=2&p1=0&p2=1", "a tie counts as “not repaid”"),
        ("step=leaves&leaf=1&trees=51", "agree on all 1,000 test rows, in 20 of 20"),
        ("step=leaves&leaf=50&trees=1", "one tree is its own majority"),
        ("step=leaves&leaf=50&trees=51", "The rules disagree on"),
        ("step=regression&trees=1&years=0", "This single tree puts"),
        ("step=regression&trees=51&years=10", "the 51 trees say from"),
        ("step=method&stage=bags", "Each bag takes 8 draws"),
        ("step=method&stage=trees", "draws 2 of the 4 features"),
        ("step=method&stage=combine&credit=700", "A newcomer with credit 700"),
        ("step=method&stage=oob", "an OOB error of"),
    ],
)
def test_each_step_says_what_happened(query, expected):
    assert expected in open_page(f"voting?{query}").sentence


def test_the_newcomer_runs_down_every_tree():
    tab = open_page("voting?seed=3")
    for newcomer in (NEWCOMER, (800, *NEWCOMER[1:])):
        members = small_forest(7, newcomer, 3)
        said = [OUTCOMES[member.says_repaid] for member in members]
        assert tab.set(credit=newcomer[0]).texts(".voter .answer") == said
        assert len(tab.find(".voter path.lit")) == sum(len(member.path) - 1 for member in members)
        assert len(tab.find(".votes .chip.yes")) == said.count("repaid")
        assert tab.text(".result .answer") == max(said, key=said.count)


def test_each_disagreement_is_a_dot():
    tab = open_page("voting?step=leaves")
    apart = voting.compare_rules(15, 10, 0).trials[0].disagreements
    assert tab.find(".dots.differ")[0]["d"].count("M") == apart
    assert tab.set(leaf=1).find(".dots.differ")[0]["d"] == ""


def test_regression_draws_each_tree_and_their_mean():
    tab = open_page("voting?step=regression").set(years=10)
    assert len(tab.find("path.single")) == 15
    assert tab.text(".regression .mean") == f"mean {voting.estimate_income(15, 10, 0).income:.2f}"
