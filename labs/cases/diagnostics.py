"""What can be measured about a forest that disappoints. None of it knows the cause."""

from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata

from ..forest import ForestClassifier, score_curve
from .tables import Table
from .trial import TREES, Trial

FOLDS = 3

Shares = tuple[float, ...]


class Labels(NamedTuple):
    """Each pair is training, then production."""

    positive_share: Shares
    right_on_positives: Shares
    right_on_negatives: Shares


def by_label(trial: Trial) -> Labels:
    both = (
        (trial.training.y, trial.right_out_of_bag),
        (trial.production.y, trial.right_in_production),
    )
    return Labels(
        tuple(y.mean() for y, _ in both),
        tuple(right[y == 1].mean() for y, right in both),
        tuple(right[y == 0].mean() for y, right in both),
    )


class Subjects(NamedTuple):
    distinct: int
    accuracy: float  # in cross-validation that keeps each subject's rows together


def by_subject(trial: Trial) -> Subjects:
    table, right = trial.training, 0
    subjects, number = np.unique(table.subject, return_inverse=True)
    for fold in range(FOLDS):
        seen, unseen = table.rows(number % FOLDS != fold), table.rows(number % FOLDS == fold)
        forest = ForestClassifier(TREES, random_state=trial.seed).fit(seen.X, seen.y)
        right += np.sum(forest.predict(unseen.X) == unseen.y)
    return Subjects(len(subjects), right / len(table.y))


class Columns(NamedTuple):
    """Each column's AUC, read in the direction that it has in training."""

    training: Shares
    production: Shares

    @property
    def best(self) -> int:
        return int(np.argmax(self.training))


def _auc(table: Table) -> np.ndarray:
    ranks, positives = rankdata(table.X, axis=0)[table.y == 1], table.y.sum()
    return (ranks.mean(axis=0) - (positives + 1) / 2) / (len(table.y) - positives)


def by_column(trial: Trial) -> Columns:
    before, after = _auc(trial.training), _auc(trial.production)
    return Columns(*(tuple(np.where(before < 0.5, 1 - each, each)) for each in (before, after)))


class Months(NamedTuple):
    training: Shares
    production: Shares
    earlier: float
    recent: float


def by_month(trial: Trial) -> Months:
    def monthly(table: Table, right: np.ndarray) -> Shares:
        return tuple(right[table.month == month].mean() for month in np.unique(table.month))

    right, recent = trial.right_out_of_bag, trial.training.recent
    return Months(
        monthly(trial.training, right),
        monthly(trial.production, trial.right_in_production),
        right[~recent].mean(),
        right[recent].mean(),
    )


class Ranges(NamedTuple):
    """For each column: its lowest and highest value, and the share of production beyond training."""

    training: tuple[Shares, ...]
    production: tuple[Shares, ...]
    outside: Shares

    @property
    def worst(self) -> int:
        return int(np.argmax(self.outside))


def by_range(trial: Trial) -> Ranges:
    before, after = trial.training.X, trial.production.X
    outside = (after < before.min(axis=0)) | (after > before.max(axis=0))
    return Ranges(
        tuple((column.min(), column.max()) for column in before.T),
        tuple((column.min(), column.max()) for column in after.T),
        tuple(outside.mean(axis=0)),
    )


class Growth(NamedTuple):
    """Accuracy with the first 1, 2, 3, … trees."""

    out_of_bag: Shares
    production: Shares


def by_trees(trial: Trial) -> Growth:
    forest, before, after = trial.forest, trial.training, trial.production
    return Growth(
        tuple(score_curve(forest, before.X, before.y, oob=True).scores),
        tuple(score_curve(forest, after.X, after.y).scores),
    )
