"""The data sets, as they come and dealt afresh."""

from functools import cache

import numpy as np
from numpy.random import Generator

from labs import datasets, populations
from labs.applicants import FEATURES
from labs.datasets import Dataset
from labs.forest import ForestClassifier
from labs.populations import Floats

MOST_ROWS_DEALT = 1000  # for training, so that every shuffle can afford dozens of forests


@cache
def applicants() -> Dataset:
    """Generated applicants. Their outcomes are partly luck, so there is noise to memorise."""
    random = np.random.default_rng(0)
    train, test = populations.applicants(600, random), populations.applicants(3000, random)
    return Dataset(tuple(each.short for each in FEATURES), train.X, test.X, train.y, test.y)


DATA = {
    "applicants": applicants,
    "exam": datasets.exam,
    "cancer": datasets.breast_cancer,
    "noisy": datasets.noisy_synthetic,
}


def dealt_sizes(name: str) -> tuple[int, int]:
    data = DATA[name]()
    return min(len(data.y_train), MOST_ROWS_DEALT), len(data.y_test)


def deal(name: str, random: Generator) -> Dataset:
    """Shuffle all the rows and split them anew, so that no finding rests on one lucky test set."""
    data = DATA[name]()
    X, y = np.vstack([data.X_train, data.X_test]), np.concatenate([data.y_train, data.y_test])
    n_train, n_test = dealt_sizes(name)
    order = random.permutation(len(y))
    train, test = order[:n_train], order[-n_test:]
    return Dataset(data.feature_names, X[train], X[test], y[train], y[test])


def plain_tree(seed: int) -> ForestClassifier:
    """An ordinary decision tree: every row once, and every feature at every split."""
    return ForestClassifier(1, bootstrap=False, max_features=None, random_state=seed)


def error(forest: ForestClassifier, X: Floats, y: np.ndarray) -> float:
    return float(np.mean(forest.predict(X) != y))
