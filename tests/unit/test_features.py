"""Which feature the trees ask about first, and what hiding features costs."""

import numpy as np
import pytest

from labs import features
from labs.applicants import COLUMN, REPAID

SIXTH = 5
EXACT_SHARES = {
    4: [0.770562, 0.025624, 0.165674, 0.030328, 0.007812],
    3: [0.624680, 0.045206, 0.259014, 0.063288, 0.007812],
    2: [0.452244, 0.120127, 0.287695, 0.132122, 0.007812],
    1: [0.248047, 0.248047, 0.248047, 0.248047, 0.007812],
}


@pytest.mark.parametrize("m", EXACT_SHARES)
def test_exact_shares_of_the_first_split_and_a_forest_that_follows_them(m):
    exact = np.array(EXACT_SHARES[m])
    assert features.exact_shares(True, m) == pytest.approx(exact, abs=1e-6)
    trees = 10_000
    counted = np.bincount(features.census(trees, True, m, seed=0).first) / trees
    assert (abs(counted - exact) < 4 * np.sqrt(exact * (1 - exact) / trees)).all()


def test_credit_is_never_beaten_but_often_tied():
    bags = features.every_bag()
    assert len(bags) == 6435
    assert sum(bags.values()) == pytest.approx(1)
    mixed = {bag: features.winners(bag, (0, 1, 2, 3)) for bag in bags if 0 < bag @ REPAID < 8}
    assert all(COLUMN["credit"] in winners for winners in mixed.values())
    assert all(COLUMN["debt"] in winners for bag, winners in mixed.items() if not bag[SIXTH])
    tied = sum(bags[bag] for bag, winners in mixed.items() if len(winners) > 1)
    assert tied == pytest.approx(0.4087, abs=1e-4)


def test_copies_all_open_on_credit_and_bagged_rivals_win_only_ties():
    assert features.census(60, False, 4, seed=1).counts == {COLUMN["credit"]: 60}
    bagged = features.census(500, True, 4, seed=1)
    rivals = [
        tie
        for first, tie in zip(bagged.first, features.by_tie(bagged), strict=True)
        if first in (1, 2, 3)
    ]
    assert rivals
    assert all(rivals)


@pytest.mark.parametrize("m", [1, 2, 4])
def test_every_question_took_the_best_feature_it_was_offered(m):
    for tree in features.census(100, True, m, seed=2).trees:
        contests = features.contests(tree)
        assert len(contests) == tree.node_count // 2
        for contest in contests:
            assert contest.node.feature in contest.winners
            assert sum(contest.counts) == contest.node.draws


@pytest.mark.parametrize("seed", range(3))
def test_fewer_features_on_offer_miss_the_best_split_more_often(seed):
    missed = [features.second_best(features.census(400, True, m, seed)) for m in (4, 3, 2, 1)]
    assert 0 == missed[0] < missed[1] < missed[2] < missed[3]
