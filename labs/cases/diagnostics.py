"""What can be measured about a forest that disappoints. None of it knows the cause."""

from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata

from ..forest import ForestClassifier, score_curve
from .tables import Table
from .trial import TREES, Trial

FOLDS = 3

Shares = tuple[float, ...]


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
        auc=tuple(column_auc(table, training)),
        ranges=tuple((column.min(), column.max()) for column in X.T),
        outside=tuple(outside.mean(axis=0)),
    )


def _auc(table: Table) -> np.ndarray:
    ranks, positives = rankdata(table.X, axis=0)[table.y == 1], table.y.sum()
    return (ranks.mean(axis=0) - (positives + 1) / 2) / (len(table.y) - positives)


def column_auc(table: Table, training: Table) -> np.ndarray:
    """Each column's AUC, read in the direction that it has in training."""
    auc = _auc(table)
    return np.where(_auc(training) < 0.5, 1 - auc, auc)


def grouped_accuracy(trial: Trial) -> float:
    """In cross-validation that keeps each subject's rows together."""
    table, right = trial.training, 0
    folds = np.unique(table.subject, return_inverse=True)[1] % FOLDS
    for fold in range(FOLDS):
        seen, unseen = table.rows(folds != fold), table.rows(folds == fold)
        forest = ForestClassifier(TREES, random_state=trial.seed).fit(seen.X, seen.y)
        right += np.sum(forest.predict(unseen.X) == unseen.y)
    return float(right / len(table.y))
