"""The plain forest is right, and the fast forest is its equivalent."""

import ast
import inspect

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from labs import plain_forest as plain
from labs.applicants import REPAID, X
from labs.forest import ForestClassifier

Y = np.array(REPAID)


def grow(table, y, m=1, seed=0):
    return plain.grow_tree(np.array(table, float), np.array(y), m, np.random.default_rng(seed))


def test_the_eight_applicants_split_on_credit():
    assert plain.gini(Y) == 0.5
    assert plain.best_split(X, Y, range(4)) == (0, 650)
    assert plain.best_split(X, Y, [1, 2, 3]) == (2, (0.38 + 0.46) / 2)
    assert plain.split_score(Y, X[:, 2] <= 0.42) == pytest.approx(0.2)


def test_identical_rows_make_a_leaf_of_their_most_common_class():
    assert grow([[1, 2]] * 3, [0, 1, 1]) == plain.Leaf(1)
    assert grow([[1, 2]] * 2, [1, 0]) == plain.Leaf(0)


def test_features_are_offered_until_one_can_split():
    assert {grow([[5, 5, 0], [5, 5, 1]], [0, 1], seed=seed).feature for seed in range(30)} == {2}


def test_tied_features_win_equally_often():
    winners = [grow([[0, 0], [1, 1]], [0, 1], 2, seed).feature for seed in range(400)]
    assert np.mean(winners) == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize("values", [(1700000000, 1700000060), (0, 1e-7), (0.3, 0.1 + 0.2)])
def test_values_are_told_apart_however_close(values):
    tree = grow([[value] for value in values], [0, 1])
    assert [plain.predict_tree(tree, [value]) for value in values] == [0, 1]


def test_the_shown_threshold_goes_left():
    tree = grow([[0.3], [0.6]], [0, 1])
    assert plain.predict_tree(tree, [float(str(tree.threshold))]) == 0


def test_each_name_is_defined_before_it_is_used():
    functions = [
        each
        for each in ast.parse(inspect.getsource(plain)).body
        if isinstance(each, ast.FunctionDef)
    ]
    for at, function in enumerate(functions):
        used = {each.id for each in ast.walk(function) if isinstance(each, ast.Name)}
        assert not used & {later.name for later in functions[at + 1 :]}, function.name


def test_a_split_that_gains_nothing_is_still_made():
    table, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert [plain.predict_tree(grow(table, y), x) for x in table] == y


def test_out_of_bag_only_applicant_six_is_misjudged():
    trees, bags = plain.grow_forest(X, Y, 2000, 2, np.random.default_rng(0))
    assert plain.oob_error(trees, bags, X, Y) == 1 / 8
    assert [plain.predict_forest(trees, x) for x in X] == list(Y)


def test_a_row_that_is_in_every_bag_is_not_scored():
    table, y = np.zeros((2, 1)), np.array([0, 1])
    assert plain.oob_error([plain.Leaf(0)], [np.array([0, 0])], table, y) == 1
    assert np.isnan(plain.oob_error([plain.Leaf(0)], [np.array([0, 1])], table, y))


@st.composite
def tables(draw):
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    n_rows = draw(st.sampled_from([2, 8, 30, 90]))
    levels = draw(st.lists(st.sampled_from([1, 2, 6, 10**6]), min_size=1, max_size=5))
    table = random.integers(levels, size=(n_rows, len(levels))) / 10
    y = np.unique(random.integers(draw(st.integers(2, 5)), size=n_rows), return_inverse=True)[1]
    return table, y, draw(st.integers(1, len(levels)))


def as_plain(tree, node, table, y):
    """A fast tree as a plain one. Each node must be what the plain code makes of its rows."""
    assert node.impurity == pytest.approx(plain.gini(y))
    if node.is_leaf:
        assert plain.gini(y) == 0 or plain.best_split(table, y, range(table.shape[1])) is None
        return plain.Leaf(plain.vote(y))
    feature, threshold = plain.best_split(table, y, node.offered)
    left = table[:, node.feature] <= node.threshold
    if (node.feature, node.threshold) != (feature, pytest.approx(threshold)):  # only in a tie
        best = plain.split_score(y, table[:, feature] <= threshold)
        assert plain.split_score(y, left) == pytest.approx(best, abs=1e-14)
    sides = (node.left, left), (node.right, ~left)
    children = [as_plain(tree, tree.node(child), table[rows], y[rows]) for child, rows in sides]
    return plain.Split(node.feature, node.threshold, *children)


@pytest.mark.filterwarnings("ignore:The out-of-bag score leaves out")
@given(tables())
def test_the_same_bags_and_offers_give_the_same_splits_votes_and_error(case):
    table, y, m = case
    fast = ForestClassifier(3, max_features=m, voting="hard", oob_score=True, random_state=0)
    bags = [np.arange(len(y)).repeat(counts) for counts in fast.fit(table, y).bags_]
    trees = [
        as_plain(tree, tree.root, table[bag], y[bag])
        for tree, bag in zip(fast.estimators_, bags, strict=True)
    ]
    assert [plain.predict_forest(trees, x) for x in table] == fast.predict(table).tolist()
    error = plain.oob_error(trees, bags, table, y)
    assert error == pytest.approx(1 - fast.oob_score_, nan_ok=True)


@pytest.mark.sweep
@pytest.mark.parametrize("m", [1, 4])
def test_with_their_own_random_numbers_the_errors_agree_within_chance(m):
    gaps = []
    for seed in range(40):
        random = np.random.default_rng(seed)
        table = random.normal(size=(240, 4))
        y = 1 * (table[:, 0] + random.normal(scale=0.5, size=240) > 0)
        train, test = (table[:40], y[:40]), (table[40:], y[40:])
        trees, bags = plain.grow_forest(*train, 15, m, random)
        wrong = np.mean([plain.predict_forest(trees, x) for x in test[0]] != test[1])
        fast = ForestClassifier(15, max_features=m, oob_score=True, random_state=seed).fit(*train)
        oob = plain.oob_error(trees, bags, *train)
        gaps.append((wrong - (1 - fast.score(*test)), oob - (1 - fast.oob_score_)))
    assert (abs(np.mean(gaps, axis=0)) < 3 * np.std(gaps, axis=0, ddof=1) / np.sqrt(40)).all()
