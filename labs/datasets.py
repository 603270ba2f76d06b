"""The data sets of the reference runs, each split into training and test rows as they were."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.datasets import load_breast_cancer, make_classification
from sklearn.model_selection import train_test_split


class Dataset(NamedTuple):
    feature_names: tuple[str, ...]
    X_train: NDArray[np.float64]
    X_test: NDArray[np.float64]
    y_train: NDArray[Any]
    y_test: NDArray[Any]


@cache
def exam() -> Dataset:
    """Eighty simulated students: did they pass?"""
    random = np.random.default_rng(7)
    hours, sleep = random.uniform(1, 6, 80), random.uniform(4, 9, 80)
    tutor = random.random(80) > 0.6
    log_odds = -3.2 + 1.05 * hours + 0.25 * (sleep - 6.5) + 0.7 * tutor
    passed = (random.random(80) < 1 / (1 + np.exp(-log_odds))).astype(int)
    X = np.column_stack([hours, sleep, tutor])
    parts = train_test_split(X, passed, test_size=0.3, random_state=0)
    return Dataset(("hours", "sleep", "tutor"), *parts)


@cache
def breast_cancer() -> Dataset:
    """The Wisconsin diagnostic data that scikit-learn ships. Class 1 is benign."""
    data = load_breast_cancer()
    return _stratified(tuple(map(str, data.feature_names)), data.data, data.target)


@cache
def noisy_synthetic() -> Dataset:
    """6,000 rows of 20 features, of which 8 inform and 6 repeat them; 8% of labels are random."""
    X, y = make_classification(
        6000, 20, n_informative=8, n_redundant=6, flip_y=0.08, random_state=42
    )
    return _stratified(tuple(f"x{column + 1}" for column in range(20)), X, y)


def _stratified(names: tuple[str, ...], X: NDArray[np.float64], y: NDArray[Any]) -> Dataset:
    return Dataset(names, *train_test_split(X, y, test_size=0.25, stratify=y, random_state=42))
