"""How mixed a group is, and where a threshold goes."""

import math
from typing import Any

import numpy as np

from .compiled import Array, step

GINI, ENTROPY, SQUARED_ERROR = range(3)
POWERS_OF_TEN = np.array([float(10**power) for power in range(23)])  # those exact in float64


def gini(counts: Any) -> float:
    """Σ p(1 − p): the chance that two draws from a group differ in class."""
    return gini_of(np.asarray(counts, np.float64).tolist())


@step
def gini_of(counts: Array) -> float:
    total = squares = 0.0
    for count in counts:
        total += count
        squares += count * count
    return (total * total - squares) / (total * total) if total > 0 else 0.0


@step
def entropy_of(counts: Array) -> float:
    """−Σ p log₂ p."""
    total = terms = 0.0
    for count in counts:
        total += count
        terms += times_log(count)
    return (times_log(total) - terms) / total


@step
def times_log(count: float) -> float:
    return count * math.log2(count) if count > 0 else 0.0


@step
def midpoint(below: float, above: float) -> float:
    """Halfway, to 14 digits: between 0.3 and 0.6 that is 0.45, not 0.44999999999999996."""
    middle = below / 2 + above / 2
    decimals = 13 - math.floor(math.log10(max(abs(below), abs(above), 1e-300)))
    if 0 <= decimals < len(POWERS_OF_TEN):
        rounded = np.rint(middle * POWERS_OF_TEN[decimals]) / POWERS_OF_TEN[decimals]
        if below < rounded < above:
            return rounded
    return middle if below <= middle < above else below
