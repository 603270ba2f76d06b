"""The bank's claims that no lab measures, checked by running them."""

from math import comb

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer, make_classification
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier, RandomForestRegressor
from sklearn.tree import DecisionTreeClassifier

from labs.forest import ForestClassifier

X, y = make_classification(2400, 20, n_informative=8, n_redundant=6, flip_y=0.08, random_state=0)


def accuracy(model, X=X, y=y, rows=400):
    return model.fit(X[:rows], y[:rows]).score(X[rows:], y[rows:])


def over_seeds(kind, seeds, **settings):
    return np.array([accuracy(kind(random_state=seed, **settings)) for seed in range(seeds)])


def test_gini_and_entropy_differ_about_as_much_as_two_seeds():
    gini, entropy = (
        over_seeds(RandomForestClassifier, 6, n_estimators=40, criterion=name)
        for name in ("gini", "entropy")
    )
    assert abs(gini.mean() - entropy.mean()) < np.ptp(gini) < 0.03


def test_a_forest_of_one_tree_is_worse_than_a_plain_tree():
    lone = over_seeds(RandomForestClassifier, 30, n_estimators=1)
    assert np.mean(lone < over_seeds(DecisionTreeClassifier, 30)) > 0.7


def test_the_spellings_of_max_features():
    def offered(spelling):
        forest = RandomForestClassifier(1, max_features=spelling).fit(X[:20], y[:20])
        return forest.estimators_[0].max_features_

    assert [offered(each) for each in (1, "sqrt", 0.5, 1.0)] == [1, 4, 10, 20]
    assert RandomForestRegressor().max_features == 1.0
    assert not ExtraTreesClassifier().bootstrap
    assert comb(28, 5) / comb(30, 5) == pytest.approx(2 / 3, abs=0.03)


def test_oob_score_counts_rows_without_a_vote_as_the_first_class():
    with pytest.warns(UserWarning, match="do not have OOB scores"):
        forest = RandomForestClassifier(3, oob_score=True, random_state=0).fit(X, y)
    votes = np.nan_to_num(forest.oob_decision_function_)
    unscored = votes.sum(axis=1) == 0
    assert unscored.mean() == pytest.approx(0.25, abs=0.04)
    assert forest.oob_score_ == np.mean(np.where(unscored, 0, votes.argmax(axis=1)) == y)


def test_the_best_of_many_oob_scores_flatters():
    """The labels are coin flips, so every forest's true accuracy is a half."""

    def best_score(seed):
        random = np.random.default_rng(seed)
        X, y = random.random((200, 5)), random.integers(2, size=200)
        forests = (
            ForestClassifier(25, oob_score=True, max_depth=depth, random_state=depth)
            for depth in range(1, 21)
        )
        return max(forest.fit(X, y).oob_score_ for forest in forests)

    assert np.mean([best_score(seed) for seed in range(20)]) > 0.53


def test_size_grows_with_the_rows():
    def nodes(rows):
        random = np.random.default_rng(rows)
        X = random.random((rows, 4))
        forest = RandomForestClassifier(5, random_state=0).fit(X, X[:, 0] > random.random(rows))
        return sum(tree.tree_.node_count for tree in forest.estimators_)

    assert 8 < nodes(10_000) / nodes(1000) < 12


def test_more_cores_give_the_same_trees():
    X, y = load_breast_cancer(return_X_y=True)
    one, two = (RandomForestClassifier(8, n_jobs=n, random_state=0).fit(X, y) for n in (1, 2))
    assert np.array_equal(one.apply(X), two.apply(X))


def test_a_gap_can_be_the_signal():
    X, y = np.array([[np.nan], [1.0], [np.nan], [2.0]] * 5), [0, 1, 0, 1] * 5
    assert RandomForestClassifier(10, random_state=0).fit(X, y).score(X, y) == 1


def test_a_category_must_be_encoded_first():
    towns = pd.DataFrame({"town": pd.Categorical(["Ash", "Elm", "Oak", "Elm"])})
    with pytest.raises(ValueError, match="could not convert"):
        RandomForestClassifier(1).fit(towns, [0, 1, 0, 1])


def test_oob_error_flatters_a_forecast():
    for seed in range(3):
        days = np.arange(400.0)[:, None]
        sales = np.random.default_rng(seed).normal(0.2, 1, len(days)).cumsum()
        forest = RandomForestRegressor(40, oob_score=True, random_state=0)
        forest.fit(days[:300], sales[:300])
        ahead = np.abs(forest.predict(days[300:]) - sales[300:]).mean()
        assert ahead > 3 * np.abs(forest.oob_prediction_ - sales[:300]).mean()
