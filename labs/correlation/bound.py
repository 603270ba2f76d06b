"""Breiman's bound on a forest's error, from its strength and the correlation of its trees' margins."""

import math
from typing import NamedTuple

import numpy as np

from ..forest import strength_and_correlation
from ..reporting import Report, unreported
from .estimate import Estimate
from .studies import Study

SETS = 12
TREES = 300  # few out-of-bag votes would make the margins noisy, and noise inflates ρ̄


def error_bound(strength: float, correlation: float) -> float:
    return correlation * (1 - strength**2) / strength**2 if strength > 0 else math.inf


def strength_needed(bound: float, correlation: float) -> float:
    """The same formula, solved for the strength."""
    return math.sqrt(correlation / (bound + correlation))


class Pair(NamedTuple):
    """One m on one population."""

    strength: Estimate
    correlation: Estimate
    error: Estimate

    @property
    def bound(self) -> float:
        return error_bound(self.strength.value, self.correlation.value)


def pairs(
    study: Study, seed: int, sets: int = SETS, report: Report = unreported
) -> dict[int, Pair]:
    """For every m: s and ρ̄ from the out-of-bag votes, and the error on test rows."""
    test = study.test_rows(seed)
    found: dict[int, list[tuple[float, float, float]]] = {m: [] for m in study.ms}
    for number in range(sets):
        training, luck = study.training_set(seed, number)
        for m in study.ms:
            forest = study.grow(training, TREES, m, luck)
            margins = strength_and_correlation(forest, training.X, training.y)
            error = study.errors(forest.predict_proba(test.X)[:, 1], test).mean()
            found[m].append((margins.strength, margins.correlation, error))
            report(number / sets)
        if number:
            result = {m: Pair(*map(Estimate.of_sets, np.transpose(found[m]))) for m in found}
            report((number + 1) / sets, result)
    return result
