"""Estimates of a forest's error from its training rows alone, held against a test set."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from labs.forest import ForestClassifier
from labs.more_trees.data import deal, error
from labs.populations import Floats
from labs.reporting import Pause, Report, draw_seed, repeat, unreported

SHUFFLES = 20
FOLDS = 5


@dataclass(frozen=True)
class Estimates:
    """Error rates, one for each shuffle of the data."""

    oob: Floats
    folds: Floats  # cross-validation, with rows dealt to folds at random
    grouped: Floats  # cross-validation, with all copies of a row in one fold
    test: Floats


def estimate(
    name: str, trees: int, copies: int, seed: int, report: Report = unreported
) -> Estimates:
    """Every training row is entered `copies` times. The test rows are always new to the forest."""

    def measure(random: Generator, pause: Pause) -> list[float]:
        data = deal(name, random)
        original = np.tile(np.arange(len(data.y_train)), copies)
        X, y = data.X_train[original], data.y_train[original]
        forest = ForestClassifier(trees, random_state=draw_seed(random))

        def cross_validate(fold_of_row: np.ndarray) -> float:
            wrong = 0.0
            for fold in range(FOLDS):
                held = fold_of_row == fold
                wrong += held.sum() * error(forest.fit(X[~held], y[~held]), X[held], y[held])
                pause()
            return wrong / len(y)

        grouped = cross_validate(original % FOLDS)
        folds = cross_validate(random.permutation(len(y)) % FOLDS) if copies > 1 else grouped
        forest.set_params(oob_score=True).fit(X, y)
        return [1 - forest.oob_score_, folds, grouped, error(forest, data.X_test, data.y_test)]

    return repeat(measure, lambda runs: Estimates(*runs.T), SHUFFLES, seed, report)


def chance_of_twin(rows: int, copies: int) -> float:
    """That a bag which left a row out holds another copy of it."""
    draws = rows * copies
    return 1 - (1 - (copies - 1) / (draws - 1)) ** draws
