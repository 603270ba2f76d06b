"""The split scores of the eight applicants."""

import numpy as np
import pytest

from labs import gini
from labs.applicants import COLUMN, REPAID, X
from labs.forest import score_cuts


@pytest.mark.parametrize(
    ("feature", "thresholds", "score"),
    [
        ("credit", [650], 0),
        ("income", [3.25, 7.5], 3 / 7),
        ("debt", [0.42], 0.2),
        ("years", [0.5, 8], 3 / 7),
    ],
)
def test_best_cuts_as_given(feature, thresholds, score):
    best = gini.best(gini.splits(COLUMN[feature]))
    assert [split.threshold for split in best] == pytest.approx(thresholds)
    assert best[0].score == pytest.approx(score)


def test_a_score_is_its_childrens_gini_weighted_by_size():
    for column in range(4):
        assert len(gini.splits(column)) == 7
        for split in gini.splits(column):
            children = (split.left, split.right)
            shares = [child.counts[1] / len(child.rows) for child in children]
            assert [child.impurity for child in children] == pytest.approx(
                [2 * p * (1 - p) for p in shares]
            )
            assert split.score == pytest.approx(sum(len(c.rows) / 8 * c.impurity for c in children))


def test_only_credit_reaches_zero():
    assert [(split.column, split.score) for split in gini.search().best] == [(COLUMN["credit"], 0)]


@pytest.mark.parametrize(
    ("bag", "threshold"), [([1, 1, 2, 4, 5, 6, 7, 8], 670), ([1, 2, 2, 5, 6, 6, 7, 8], 655)]
)
def test_a_bag_moves_the_cut(bag, threshold):
    cuts = score_cuts(X[:, 0], REPAID, np.bincount(np.array(bag) - 1, minlength=8))
    assert cuts.thresholds[cuts.scores.argmin()] == threshold
