"""Asking in sets gives exactly what walking does."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labs.forest import ForestClassifier, permutation_importance
from labs.forest.fast import sets


def grown(seed, rows, classes, **options):
    """Half of the test rows lie exactly on thresholds, and many share a value."""
    random = np.random.default_rng(seed)
    X = random.integers(-20, 20, (60, 3)).astype(float)
    forest = ForestClassifier(9, random_state=seed, **options)
    forest.fit(X + np.arange(60)[:, None] * [0, 0, 2], random.integers(classes, size=60))
    return forest, random.integers(-50, 50, (rows, 3)) / 2, random.integers(classes, size=rows)


def answers(forest, X, y):
    groups = [[0], [2], [1, 2]]
    found = permutation_importance(forest, X, y, 3, 0, groups=groups, scoring="brier")
    return forest.predict_proba(X), found.importances, found.baseline


@settings(max_examples=40)
@given(
    st.integers(0, 999),
    st.integers(256, 1400),
    st.integers(2, 5),
    st.sampled_from([{}, {"voting": "hard", "min_samples_leaf": 4}, {"splitter": "random"}]),
)
def test_sets_and_walking_agree(seed, rows, classes, options):
    forest, X, y = grown(seed, rows, classes, **options)
    assert sets.suits(forest.grove_, X, rows, forest.votes_hard)
    in_sets = answers(forest, X, y)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sets, "MOST_NODES", 0)
        for found, expected in zip(in_sets, answers(forest, X, y), strict=True):
            np.testing.assert_allclose(found, expected, rtol=0, atol=1e-12)


@pytest.mark.parametrize("rows", [sets.MOST_ROWS, sets.MOST_ROWS + 300])
def test_the_most_rows_that_sets_can_number(rows):
    forest, X, _ = grown(0, rows, 2)
    X[:, 2] = -1  # below every threshold, so that all the rows go left
    assert (forest.predict_proba(X) == forest.predict_trees(X).mean(axis=0)).all()


def test_shared_votes_and_gaps_are_left_to_walking():
    forest, X, _ = grown(0, 500, 2, min_samples_leaf=4)
    assert not sets.suits(forest.grove_, X, 500, hard=False)
    X[7, 1] = np.nan
    assert not sets.suits(forest.grove_, X, 500, hard=True)
