"""The conclusions of the voting lab, over many seeds."""

import numpy as np
import pytest

from labs import method, oob, populations, voting
from labs.applicants import NEWCOMER, REPAID, X
from labs.forest import ForestClassifier, ForestRegressor


@pytest.mark.parametrize(
    ("chances", "by_vote", "by_mean"),
    [
        ((0.45, 0.45, 0.95), False, True),
        ((0.55, 0.55, 0.05), True, False),
        ((0.3, 0.65, 0.9), True, True),
        ((0.5, 0.5, 0.5), False, False),
        ((0.4, 0.9), False, True),
        ((0.56, 0.93, 0.01), True, False),  # a tie that floating point would call a yes
    ],
)
def test_the_two_rules(chances, by_vote, by_mean):
    both = voting.combine(chances)
    assert (both.by_vote, both.by_mean, both.disagree) == (by_vote, by_mean, by_vote != by_mean)


@pytest.mark.parametrize("trees", [6, 15])
def test_the_rules_are_the_forests_own(trees):
    random = np.random.default_rng(trees)
    train, new = populations.applicants(300, random), populations.applicants(500, random)
    hard, soft = (
        ForestClassifier(trees, min_samples_leaf=10, voting=rule, random_state=0).fit(
            train.X, train.y
        )
        for rule in ("hard", "soft")
    )
    both = voting.combine(soft.predict_trees(new.X)[..., 1])
    assert both.by_vote.tolist() == hard.predict(new.X).astype(bool).tolist()
    assert both.by_mean.tolist() == soft.predict(new.X).astype(bool).tolist()


def test_the_small_forest_is_one_forest_in_every_picture():
    for seed in range(50):
        members = method.small_forest(7, NEWCOMER, seed)
        forest = ForestClassifier(7, max_features=2, random_state=seed).fit(X, REPAID)
        vote = voting.combine([member.says_repaid for member in members])
        assert vote.by_vote == forest.predict([NEWCOMER])[0]
        assert np.array_equal(
            [member.tree.bag for member in members], oob.walk_through(7, seed).bags
        )


@pytest.mark.parametrize(("trees", "leaf"), [(3, 1), (51, 1), (1, 2), (1, 50)])
def test_the_rules_agree_with_pure_leaves_or_one_tree(trees, leaf):
    for seed in range(3):
        found = voting.compare_rules(trees, leaf, seed)
        assert found.pure == (leaf == 1)
        assert {trial.disagreements for trial in found.trials} == {0}


@pytest.mark.parametrize(("trees", "leaf"), [(3, 2), (3, 50), (15, 10), (51, 2), (51, 50)])
def test_impure_leaves_part_the_rules_on_a_few_close_cases(trees, leaf):
    for seed in range(5):
        found = voting.compare_rules(trees, leaf, seed)
        assert not found.pure
        assert 5 < np.mean([trial.disagreements for trial in found.trials]) < voting.NEW_ROWS / 5
        assert abs(np.mean([each.vote_error - each.mean_error for each in found.trials])) < 0.03
        assert voting.combine(found.chances).disagree == found.first.disagree.any()


@pytest.mark.parametrize("trees", [1, 51])
@pytest.mark.parametrize("years", [0, 3, 10])
def test_regression_averages_its_trees(trees, years):
    for seed in range(20):
        found = voting.estimate_income(trees, years, seed)
        forest = ForestRegressor(trees, random_state=seed)
        forest.fit(X[:, [voting.YEARS]], X[:, voting.INCOME])
        assert found.income == pytest.approx(forest.predict([[years]])[0])
        inside = voting.STAIR_EDGES[:-1, None] + 0.01
        assert found.stairs.mean(axis=0) == pytest.approx(forest.predict(inside))
