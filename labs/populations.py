"""Populations whose truth is known, so that fresh samples can be drawn without end."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Floats = NDArray[np.float64]
# Credit score, income, debt ratio and years at job, in the units of the loan table.
APPLICANT_MEANS = np.array([660, 5.5, 0.38, 5.0])
APPLICANT_SPREADS = np.array([60, 1.2, 0.09, 1.3])
APPLICANT_EFFECTS = np.array([1.6, 0.8, -1.0, 0.6])  # on the log odds, per standard deviation
TWONORM_SHIFT = 2 / math.sqrt(20)


@dataclass(frozen=True)
class Sample:
    X: Floats
    y: NDArray[Any]
    truth: Floats  # P(y = 1 | x) for two classes; the mean of y given x for a number


Population = Callable[[int, Generator], Sample]


def _sigmoid(log_odds: Floats) -> Floats:
    return 1 / (1 + np.exp(-log_odds))


def _labelled(X: Floats, chance: Floats, random: Generator) -> Sample:
    return Sample(X, (random.random(len(X)) < chance).astype(np.int64), chance)


def applicants_truth(X: Floats) -> Floats:
    return _sigmoid((X - APPLICANT_MEANS) / APPLICANT_SPREADS @ APPLICANT_EFFECTS)


def applicants(rows: int, random: Generator) -> Sample:
    """Loan applicants whose four features all matter, and whose outcome is partly luck."""
    X = APPLICANT_MEANS + APPLICANT_SPREADS * random.standard_normal((rows, 4))
    return _labelled(X, applicants_truth(X), random)


def needle_truth(X: Floats) -> Floats:
    return np.where(X[:, 0] + X[:, 1] > 1, 0.9, 0.1)


def needle(rows: int, random: Generator) -> Sample:
    """Two features that matter among thirty."""
    X = random.random((rows, 30))
    return _labelled(X, needle_truth(X), random)


def corners(rows: int, random: Generator) -> Sample:
    """Two features that say nothing alone: the label is mostly 1 in two opposite corners."""
    X = random.random((rows, 2))
    return _labelled(X, np.where((X[:, 0] > 0.5) == (X[:, 1] > 0.5), 0.9, 0.1), random)


def twonorm_truth(X: Floats) -> Floats:
    return _sigmoid(2 * TWONORM_SHIFT * X.sum(axis=1))


def twonorm(rows: int, random: Generator) -> Sample:
    """Breiman's two normal clouds: twenty features that each matter a little."""
    y = random.integers(2, size=rows)
    X = random.standard_normal((rows, 20)) + TWONORM_SHIFT * (2 * y[:, None] - 1)
    return Sample(X, y, twonorm_truth(X))


def esl_truth(X: Floats) -> Floats:
    return X.sum(axis=1) / math.sqrt(50)


def esl_regression(rows: int, random: Generator) -> Sample:
    """The simulation of ESL's figures 15.9 and 15.10: a scaled sum of fifty inputs, plus noise."""
    X = random.standard_normal((rows, 50))
    mean = esl_truth(X)
    return Sample(X, mean + random.standard_normal(rows), mean)
