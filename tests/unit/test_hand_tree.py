"""Trees grown by hand or greedily, and what happens when they meet test rows."""

from hashlib import sha256

import numpy as np
import pytest

from labs import chance, hand_tree, overfitting, plain_forest, populations
from labs.classes.forest import computed_member
from labs.hand_tree import Split


def bag(seed):
    """Four features, and rows that repeat."""
    random = np.random.default_rng(seed)
    sample, rows = populations.applicants(24, random), plain_forest.draw_bag(24, random)
    return sample.X[rows], sample.y[rows]


def at_random(X, y, seed):
    tree, random = hand_tree.grow(X, y), np.random.default_rng(seed)
    while leaves := tree.open_leaves:
        leaf = leaves[random.integers(len(leaves))]
        choices = [each for way in range(X.shape[1]) for each in tree.choices(leaf.index, way)]
        tree = tree.after(choices[random.integers(len(choices))])
    return tree


@pytest.mark.parametrize("seed", range(5))
def test_any_tree_comes_back_from_its_text(seed):
    X, y = bag(seed)
    tree = at_random(X, y, seed)
    assert hand_tree.grow(X, y, hand_tree.read(hand_tree.spell(tree.splits))).splits == tree.splits
    assert sorted(row for leaf in tree.leaves for row in leaf.rows) == list(range(len(y)))
    assert tree.predict(X).tolist() == y.tolist()


@pytest.mark.parametrize(
    "text",
    ["", "0-0", "0-0-nan", "0-0-1e9", "-1-0-5", "0-0-5_", "٠-0-5", "_".join(["0-0-5"] * 101)],
)
def test_junk_is_refused(text):
    with pytest.raises(ValueError, match="node-feature-threshold"):
        hand_tree.read(text)


@pytest.mark.parametrize(
    "misfit", ["0-0-3.5", "9-0-3.5", "2-7-3.5", "2-0-4", "2-0-1", "1-0-1.5"]
)  # not a leaf, no such node or feature, an empty side each way, a pure leaf
def test_growth_stops_at_a_split_that_does_not_fit(misfit):
    X, y = np.array([[1.0], [2], [3], [4]]), np.array([0, 0, 1, 0])
    tree = hand_tree.grow(X, y, hand_tree.read(f"0-0-2.9_{misfit}_2-0-3.5"))
    assert tree.splits == (Split(0, 0, 2.5),)


def test_a_repeated_row_counts_twice_and_equal_rows_cannot_be_split():
    tree = hand_tree.finish(hand_tree.grow(np.ones((3, 2)), np.array([1, 1, 0])))
    assert (tree.splits, tree.node(0).label, tree.wrong, tree.open_leaves) == ((), 1, [2], [])


class InOrder:
    permutation = staticmethod(np.arange)


@pytest.mark.parametrize("seed", range(5))
def test_the_greedy_tree_is_the_plain_forests(seed):
    X, y = bag(seed)
    new = populations.applicants(100, np.random.default_rng(99)).X
    plain = plain_forest.grow_tree(X, y, X.shape[1], InOrder)
    tree = hand_tree.finish(hand_tree.grow(X, y))
    assert tree.predict(new).tolist() == [plain_forest.predict_tree(plain, x) for x in new]


def test_each_stage_predicts_as_the_tree_of_that_size_does():
    X, y = bag(0)
    tree, new = at_random(X, y, 0), populations.applicants(30, np.random.default_rng(1)).X
    for made, predicted in enumerate(tree.predict_as_grown(new)):
        smaller = hand_tree.grow(X, y, tree.splits[:made])
        assert predicted.tolist() == [smaller.node(smaller.path(x)[-1]).label for x in new]


@pytest.mark.sweep
def test_full_trees_have_no_training_error_and_test_worse_than_their_first_split():
    full, first = [], []
    for seed in range(300):
        training, test = overfitting.draw_rows(seed)
        assert (len(training.y), len(test.y)) == (overfitting.TRAINING_ROWS, overfitting.TEST_ROWS)
        errors = overfitting.errors(hand_tree.finish(hand_tree.grow(training.X, training.y)), test)
        assert errors.training[-1] == 0 < errors.test[-1]
        assert (np.diff(errors.training) <= 0).all()
        full.append(errors.test[-1])
        first.append(errors.test[1])
    assert chance.compare(full, first) == 1


def test_computed_trees_are_those_of_released_links_and_stored_classes():
    """The digest comes from release 0.2.0. About 1 tree in 50 has a tie that rounding decides."""
    samples = (overfitting.draw_rows(seed)[0] for seed in range(300))
    trees = [hand_tree.finish(hand_tree.grow(rows.X, rows.y)) for rows in samples]
    trees += [computed_member(at // 15, 50_000 + at % 15).tree for at in range(600)]
    spelled = " ".join(hand_tree.spell(tree.splits) for tree in trees)
    assert sha256(spelled.encode()).hexdigest()[:16] == "af1143120cb5a8a3"
