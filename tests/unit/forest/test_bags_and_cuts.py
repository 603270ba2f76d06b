"""The building blocks that the labs borrow."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from labs.applicants import REPAID, X
from labs.forest import ForestClassifier, draw_bags, draw_rows, gini, score_cuts


def test_rows_bags_and_forest_tell_one_story():
    forest = ForestClassifier(20, random_state=5).fit(X, REPAID)
    np.testing.assert_array_equal(draw_bags(8, 20, seed=5), forest.bags_)
    for index, tree in enumerate(forest.estimators_):
        drawn = np.bincount(draw_rows(8, seed=5, tree=index), minlength=8)
        assert drawn.tolist() == tree.bag.tolist() == forest.bags_[index].tolist()


@pytest.mark.parametrize("n_rows", [1, 2, 8, 100, 1000])
def test_the_share_left_out_follows_the_formula(n_rows):
    bags = draw_bags(n_rows, 400_000 // n_rows, seed=0)
    assert (bags.sum(axis=1) == n_rows).all()
    assert (bags == 0).mean() == pytest.approx((1 - 1 / n_rows) ** n_rows, abs=0.003)
    assert bags.mean(axis=0) == pytest.approx(1, abs=5 / np.sqrt(len(bags)))


def test_neighbouring_seeds_share_no_bag():
    bags = np.vstack([draw_bags(50, 30, seed) for seed in range(30)])
    assert len(np.unique(bags, axis=0)) == len(bags)


@pytest.mark.parametrize(
    ("counts", "expected"),
    [([4, 4], 0.5), ([3, 0], 0), ([1, 3], 0.375), ([2, 2, 2, 2], 0.75), ([0, 0], 0)],
)
def test_gini(counts, expected):
    assert gini(counts) == expected


@given(st.lists(st.tuples(st.integers(-4, 4), st.integers(0, 2), st.integers(0, 3)), min_size=1))
def test_every_cut_is_scored_as_by_hand(rows):
    values, y, counts = np.array(rows).T
    cuts, seen = score_cuts(values, y, counts), np.unique(values[counts > 0])
    assert cuts.thresholds.tolist() == ((seen[1:] + seen[:-1]) / 2).tolist()
    for cut, threshold in enumerate(cuts.thresholds):
        left = np.bincount(y, counts * (values <= threshold))
        right = np.bincount(y, counts) - left
        assert cuts.left_counts[cut].tolist() == left.tolist()
        assert cuts.right_counts[cut].tolist() == right.tolist()
        by_hand = (left.sum() * gini(left) + right.sum() * gini(right)) / counts.sum()
        assert cuts.scores[cut] == pytest.approx(by_hand)


def test_a_root_takes_the_lowest_of_the_best_scored_cuts():
    for tree in ForestClassifier(100, max_features=1, random_state=0).fit(X, REPAID).estimators_:
        if not tree.root.is_leaf:
            cuts = score_cuts(X[:, tree.root.feature], REPAID, tree.bag)
            assert tree.root.threshold == cuts.thresholds[cuts.scores.round(12).argmin()]


@pytest.mark.parametrize(
    "arguments",
    [
        ([], []),
        ([1, 2], [0]),
        ([1, 2], [0, -1]),
        ([1, np.nan], [0, 1]),
        ([1, 2], [0, 1], [1, -1]),
        ([1, 2], [0.5, 1]),
    ],
)
def test_bad_cuts_are_refused(arguments):
    with pytest.raises(ValueError, match="must"):
        score_cuts(*arguments)


@pytest.mark.parametrize("arguments", [(0, 1, 0), (8, -1, 0), (8, 1, -1), (2.5, 1, 0)])
def test_bad_bags_are_refused(arguments):
    with pytest.raises(ValueError, match="must"):
        draw_bags(*arguments)
