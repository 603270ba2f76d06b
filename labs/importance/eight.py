"""Shuffling one column of the eight applicants, where every step can be followed by eye."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from labs.applicants import REPAID, ROWS, X
from labs.forest import ForestClassifier, permutation_importance

TREES = 60


@dataclass(frozen=True)
class Shuffled:
    column: int
    donors: list[int]  # in the latest shuffle, the row whose value each row was given
    before: list[int]  # the forest's answers on the table as it is
    after: list[int]  # and after the latest shuffle
    right_before: int
    right: NDArray[np.int64]  # right answers after each shuffle of this column
    importances: list[float]  # every column's mean fall in accuracy, under the same shuffles


def shuffle(column: int, times: int, seed: int) -> Shuffled:
    """Grow one forest, then score it again and again with a column shuffled. It is never regrown."""
    forest = ForestClassifier(TREES, max_features=2, random_state=seed).fit(X, REPAID)
    found = permutation_importance(forest, X, REPAID, n_repeats=times, random_state=seed)
    donors, latest = found.shuffles[-1], X.copy()
    latest[:, column] = X[donors, column]
    before, after = forest.predict(np.vstack([X, latest])).reshape(2, -1).tolist()
    scores = found.baseline - found.importances[column]
    return Shuffled(
        column,
        donors.tolist(),
        before,
        after,
        right_before=round(found.baseline * len(ROWS)),
        right=np.rint(scores * len(ROWS)).astype(np.int64),
        importances=found.importances_mean.tolist(),
    )
