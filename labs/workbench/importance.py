"""Permutation importance on the test rows, under the table's own column names."""

from dataclasses import dataclass

import numpy as np

from ..forest import permutation_importance
from ..reporting import Report, unreported
from .scoring import Fit

REPEATS = 5
MOST_ROWS = 3_000
RARE = 0.5  # of the rows that a class would have if all were equally common


@dataclass(frozen=True, repr=False)
class Shuffled:
    """How far the score falls when all the features of one column are shuffled together."""

    falls: dict[str, float]
    spreads: dict[str, float]  # the standard deviation over repeats
    rows: int
    by_chances: bool = False  # whether a fall is a rise in the Brier score


def shuffle_columns(fit: Fit, report: Report = unreported) -> Shuffled:
    problem, groups = fit.problem, fit.problem.encoding.groups
    X, y = problem.X_test[:MOST_ROWS], problem.y_test[:MOST_ROWS]  # already in random order
    if y.min() == y.max() and not problem.classify:  # R² is undefined, so nothing can lower it
        return Shuffled(dict.fromkeys(groups, 0.0), dict.fromkeys(groups, 0.0), len(y))
    # A column can multiply a rare outcome's chance and still never change the class predicted.
    sizes = np.bincount(problem.dataset.y) if problem.classify else np.ones(1)
    by_chances = bool(sizes.min() < RARE * sizes.mean())
    found = permutation_importance(
        fit.forest,
        X,
        y,
        REPEATS,
        problem.seed,
        groups=list(groups.values()),
        scoring="brier" if by_chances else None,
        progress=lambda done, total: report(done / total),
    )
    falls = dict(zip(groups, found.importances_mean.tolist(), strict=True))
    spreads = dict(zip(groups, found.importances_std.tolist(), strict=True))
    return Shuffled(falls, spreads, len(y), by_chances)
