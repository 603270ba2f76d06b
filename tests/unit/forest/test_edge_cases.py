"""Inputs that have bitten other forests."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from labs.applicants import REPAID, X
from labs.forest import ForestClassifier, ForestRegressor


def plain_forest(X, y, n_trees=1, seed=0, **settings):
    return ForestClassifier(n_trees, bootstrap=False, random_state=seed, **settings).fit(X, y)


def column(*values):
    return np.array(values, float)[:, None]


def test_tied_columns_win_equally_often_and_a_seed_fixes_the_winner():
    def winners():
        forests = [
            plain_forest([[0, 0], [1, 1]], [0, 1], 1, seed, max_features=2) for seed in range(400)
        ]
        return [forest.root_features_[0] for forest in forests]

    assert winners() == winners()
    assert np.mean(winners()) == pytest.approx(0.5, abs=0.1)


def test_features_are_drawn_until_one_can_split():
    forest = plain_forest([[5, 5, 0], [5, 5, 1]], [0, 1], 60, max_features=1)
    assert (forest.root_features_ == 2).all()
    assert {len(tree.root.offered) for tree in forest.estimators_} == {1, 2, 3}


@pytest.mark.parametrize(
    "values",
    [(1700000000, 1700000060), (0, 1e-7), (1, 1 + 2**-52), (0, 5e-324), (-1.7e308, 1.7e308)],
)
@pytest.mark.parametrize("splitter", ["best", "random"])
def test_values_are_told_apart_however_close_or_far(values, splitter):
    forest = plain_forest(column(*values), [0, 1], splitter=splitter)
    assert forest.estimators_[0].node_count == 3
    assert forest.predict(column(*values)).tolist() == [0, 1]


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=2, max_size=2, unique=True)
)
def test_a_threshold_lies_between_its_neighbours(values):
    threshold = plain_forest(column(*values), [0, 1]).estimators_[0].root.threshold
    assert min(values) <= threshold < max(values)


def test_the_shown_threshold_goes_left():
    tree = plain_forest(column(0.30, 0.60), [0, 1]).estimators_[0]
    assert tree.root.threshold == 0.45
    assert tree.path([0.45]) == [0, tree.root.left]
    assert tree.predict(column(0.45, np.nextafter(0.45, 1))).tolist() == [0, 1]


def test_being_missing_can_be_the_whole_question():
    tree = plain_forest(column(*[np.nan] * 4, 1, 2, 3, 4), [0] * 4 + [1] * 4).estimators_[0]
    assert [tree.node(index).impurity for index in range(tree.node_count)] == [0.5, 0, 0]
    assert tree.predict(column(np.nan, -99, 99)).tolist() == [0, 1, 1]


@pytest.mark.parametrize("label", [0, 1])
def test_missing_values_join_the_side_they_resemble(label):
    tree = plain_forest(column(1, 2, 3, 4, np.nan), [0, 0, 1, 1, label]).estimators_[0]
    assert (tree.node_count, tree.root.threshold, tree.root.missing_left) == (3, 2.5, label == 0)


@pytest.mark.parametrize("y", [[0, 0, 1], [1, 0, 0]])
def test_a_gap_that_training_never_saw_follows_most_rows(y):
    assert plain_forest(column(1, 2, 3), y).predict(column(np.nan)).tolist() == [0]


def test_a_bag_that_lacks_a_class_still_gives_every_class_its_column():
    rows = column(0, 1, 2)
    forest = ForestClassifier(50, random_state=0).fit(rows, ["c", "a", "b"])
    answers = forest.predict_trees(rows)[:, :, [2, 0, 1]]
    assert (forest.bags_ == 0).any()
    np.testing.assert_array_equal(answers.diagonal(axis1=1, axis2=2), forest.bags_ > 0)
    np.testing.assert_array_equal(answers.sum(axis=2), 1)


def test_the_shown_counts_give_the_shown_gini():
    for tree in ForestClassifier(40, max_features=1, random_state=0).fit(X, REPAID).estimators_:
        assert tree.root.counts.tolist() == np.bincount(REPAID, tree.bag).tolist()
        for node in map(tree.node, range(tree.node_count)):
            shares = node.counts / node.draws
            assert node.impurity == pytest.approx((shares * (1 - shares)).sum())


def test_one_row_one_class_or_no_usable_column_gives_a_leaf():
    assert plain_forest([[1.0]], ["only"]).predict([[7.0]]).tolist() == ["only"]
    stuck = plain_forest([[np.nan, 0.0], [np.nan, -0.0]], [0, 1])
    assert stuck.root_features_.tolist() == [-1]
    assert stuck.predict_proba([[1, 1]]).tolist() == [[0.5, 0.5]]
    assert stuck.predict([[1, 1]]).tolist() == [0]
    assert stuck.feature_importances_.tolist() == [0, 0]


def test_a_large_offset_in_the_target_changes_no_split():
    random = np.random.default_rng(0)
    table, y = random.normal(size=(200, 3)), random.integers(100, size=200)
    near, far = (ForestRegressor(5, random_state=0).fit(table, y + shift) for shift in (0, 1e12))
    np.testing.assert_array_equal(near.apply(table), far.apply(table))


def test_a_constant_target_is_one_exact_leaf():
    forest = ForestRegressor(9, oob_score=True, random_state=0).fit(X, np.full(8, 0.1))
    assert {(tree.node_count, tree.root.value) for tree in forest.estimators_} == {(1, 0.1)}
    assert np.isnan(forest.oob_score_)


@pytest.mark.parametrize("y", [[0, 0, 1, 1, 1], [0, 0, 1, 1, 2]])
def test_a_row_of_vanishing_weight_cannot_steal_the_split(y):
    forest = ForestClassifier(1, bootstrap=False, random_state=0)
    forest.fit(column(1, 2, 3, 4, 5), y, sample_weight=[0.3, 0.7, 0.1, 0.9, 1e-25])
    assert forest.estimators_[0].root.threshold == 2.5


def test_a_tree_as_deep_as_its_rows_are_many():
    rows, y = column(*range(1500)), np.arange(1500) % 2
    forest = plain_forest(rows, y)
    assert forest.estimators_[0].depth == 1499
    np.testing.assert_array_equal(forest.predict(rows), y)
