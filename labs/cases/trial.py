"""One forest, and what can be measured of it out of bag and in production. It knows no cause."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import rankdata

from ..forest import ForestClassifier, score_curve
from .tables import Table

TREES = 40

Shares = tuple[float, ...]


class Trial(NamedTuple):
    training: Table
    production: Table
    seed: int
    forest: ForestClassifier
    right_out_of_bag: NDArray[np.bool_]
    right_in_production: NDArray[np.bool_]


def run_trial(
    training: Table, production: Table, seed: int, trees: int = TREES, **settings: Any
) -> Trial:
    forest = ForestClassifier(trees, oob_score=True, random_state=seed, **settings)
    votes = forest.fit(training.X, training.y).oob_decision_function_
    right_out_of_bag = votes.argmax(axis=1) == training.y
    right_in_production = forest.predict(production.X) == production.y
    return Trial(training, production, seed, forest, right_out_of_bag, right_in_production)


class Measures(NamedTuple):
    """Of production, or of the training rows, whose accuracy is always out of bag."""

    subjects: int
    positive_share: float
    right_on_positives: float
    right_on_negatives: float
    by_month: Shares
    by_trees: Shares  # accuracy with the first 1, 2, 3, … trees
    auc: Shares  # of each column
    ranges: tuple[tuple[float, float], ...]  # each column's lowest and highest value
    outside: Shares  # for each column, the rows beyond its range in training


def measure(trial: Trial, table: Table, right: np.ndarray) -> Measures:
    """`table` is one of the trial's two, and `right` marks its rows that the forest gets right."""
    X, y, training = table.X, table.y, trial.training
    outside = (training.X.min(axis=0) > X) | (training.X.max(axis=0) < X)
    return Measures(
        subjects=len(np.unique(table.subject)),
        positive_share=y.mean(),
        right_on_positives=right[y == 1].mean(),
        right_on_negatives=right[y == 0].mean(),
        by_month=tuple(right[table.month == month].mean() for month in np.unique(table.month)),
        by_trees=tuple(score_curve(trial.forest, X, y, oob=table is training).scores),
        auc=column_auc(table, training),
        ranges=tuple((column.min(), column.max()) for column in X.T),
        outside=tuple(outside.mean(axis=0)),
    )


def column_auc(table: Table, training: Table) -> Shares:
    """Each column's AUC, read in the direction that it has in training."""
    auc = _auc(table)
    return tuple(np.where(_auc(training) < 0.5, 1 - auc, auc))


def _auc(table: Table) -> np.ndarray:
    """From ranks, for all columns at once: scikit-learn's, one by one, doubles the cost of a case."""
    ranks, positives = rankdata(table.X, axis=0)[table.y == 1], table.y.sum()
    return (ranks.mean(axis=0) - (positives + 1) / 2) / (len(table.y) - positives)
