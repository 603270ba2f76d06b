"""What the crowd and the variance labs claim of a single tree and a forest."""

import numpy as np
import pytest

from labs import crowd, gain, pruning
from labs.chance import compare
from labs.variance import variance_of_average

each_seed = pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.sweep) for seed in range(1, 6))]
)


def test_an_applicant_is_drawn_in_the_cell_that_is_asked_about_them():
    across, up = (crowd.on_map(crowd.map_cells()) * crowd.SIDE).astype(int).T
    assert ((crowd.SIDE - 1 - up) * crowd.SIDE + across).tolist() == list(range(crowd.SIDE**2))


@each_seed
def test_the_forests_map_changes_less(seed):
    found = crowd.maps(seed)
    assert compare(crowd.changes(found.tree), crowd.changes(found.forest)) == 1


@each_seed
def test_one_of_the_forests_trees_is_weak_and_a_hundred_win(seed):
    one, many = (crowd.errors(200, trees, seed) for trees in (1, 100))
    assert np.array_equal(one.tree, many.tree)
    assert one.forest.mean() > one.tree.mean()
    assert compare(many.tree, many.forest) == compare(many.forest, many.best) == 1
    means = [each.mean() for each in (many.tree, many.forest, many.best)]
    assert means == pytest.approx([0.317, 0.254, 0.215], abs=0.012)


@each_seed
def test_the_measured_variance_falls_to_a_floor_as_the_formula_says(seed):
    found = crowd.spread(seed)
    assert compare(found.floors()) == 1
    one = found.votes.var()
    rho = found.floors().mean() / one
    for trees in crowd.SIZES:
        assert found.variance(trees) == pytest.approx(found.averages(trees).var(ddof=1))
        expected = one * variance_of_average(rho, trees).total
        assert found.variance(trees) == pytest.approx(expected, rel=0.4)


def test_the_first_samples_and_trees_do_not_depend_on_how_many_follow():
    assert np.array_equal(crowd.maps(0, 2).forest, crowd.maps(0, 3).forest[:2])
    assert np.array_equal(crowd.spread(0, 3).votes, crowd.spread(0, 5).votes[:, :3])


@each_seed
def test_a_vote_cures_variance_and_not_bias(seed):
    stump, stumps, tree, forest = crowd.shallow_and_deep(1, seed)
    means = [each.test.mean() for each in (stump, stumps, tree, forest)]
    assert means == pytest.approx([0.5, 0.5, 0.2, 0.15], abs=0.04)
    assert compare(tree.test, forest.test) == 1
    assert not forest.training.any()


@each_seed
def test_hiding_features_helps_where_many_matter_and_more_trees_do_no_harm(seed):
    for data, verdict in (("many", -1), ("few", 1)):
        bagging, forest = gain.against_bagging(data, 2, seed)
        assert compare(forest[:, -1], bagging[:, -1]) == verdict
        assert forest[:, -1].mean() < forest[:, 24].mean() < forest[:, 0].mean()


@each_seed
def test_a_pruned_tree_beats_a_full_one_and_the_forest_beats_both(seed):
    found = pruning.prune(seed)
    assert compare(found.test[0], found.test[pruning.PRICES.index(0.01)]) == 1
    assert all(compare(tree, found.forest[0]) == 1 for tree in found.test)
