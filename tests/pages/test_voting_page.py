"""What the voting page says at the ends of its controls."""

import pytest

from labs.method import small_forest
from tests.pages.headless import open_page, sentence


@pytest.mark.parametrize("newcomer", [(500, 2, 0.7, 0), (640, 5, 0.2, 3), (800, 9, 0.1, 10)])
@pytest.mark.parametrize("seed", range(3))
def test_the_sentence_counts_the_trees(newcomer, seed):
    yes = sum(member.says_repaid for member in small_forest(7, newcomer, seed))
    query = "credit={}&income={}&debt={}&years={}".format(*newcomer)
    majority = "All 7" if yes in (0, 7) else f"{max(yes, 7 - yes)} of 7"
    said = sentence(open_page(f"voting?{query}&seed={seed}"))
    assert said.startswith(f"{majority} trees say {'yes' if yes > 3 else 'no'}")


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        (
            "step=rules&p1=0.45&p2=0.45&p3=0.95",
            "says no. The mean probability is 0.617, so it says yes.",
        ),
        ("step=rules&p1=1&p2=1&p3=1", "is 1.000, so it says yes too."),
        ("step=rules&voters=2&p1=0&p2=1", "A tie goes to the first class"),
        ("step=leaves&leaf=1&trees=51", "agree on all 1,000 new applicants, in 20 of 20"),
        ("step=leaves&leaf=50&trees=1", "One tree is its own majority"),
        ("step=leaves&leaf=50&trees=51", "With impure leaves, the rules disagree"),
        ("step=regression&trees=1&years=0", "One tree puts"),
        ("step=regression&trees=51&years=10", "the 51 trees say from"),
        ("step=method&stage=bags", "Each of 7 bags takes 8 draws"),
        ("step=method&stage=trees", "offered 2 of the 4 features"),
        ("step=method&stage=combine&credit=700", "A newcomer with credit 700"),
        ("step=method&stage=oob", "an OOB error of"),
    ],
)
def test_each_step_says_what_happened(query, expected):
    assert expected in sentence(open_page(f"voting?{query}"))
