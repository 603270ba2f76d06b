"""The one rule by which the app calls two results different, about the same, or still open."""

import math
from collections.abc import Mapping
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

K = TypeVar("K")
CONFIDENCE = 0.95
FEWEST_RUNS = 5


def beyond_chance(
    gap: float, standard_error: float, measurements: float = math.inf, picked_from: int = 1
) -> int:
    """The sign of a gap that luck alone would seldom give, and otherwise 0.

    A gap that was picked as the widest of several had that many chances to be lucky.
    """
    if measurements < 2:
        return 0
    luck = stdtrit(measurements - 1, 1 - (1 - CONFIDENCE) / (2 * picked_from)) * standard_error
    return int(np.sign(gap)) if abs(gap) > max(luck, 1e-12) else 0


def compare(first: ArrayLike, second: ArrayLike = 0.0, picked_from: int = 1) -> int:
    """1 if `first` is clearly higher, −1 if it is clearly lower, and otherwise 0.

    They are paired measurements: one for each run, or one loss for each test row. `second` may also
    be one exact number.
    """
    gaps = np.asarray(first, float) - np.asarray(second, float)
    if gaps.size < 2:
        return 0
    standard_error = gaps.std(ddof=1) / math.sqrt(gaps.size)
    return beyond_chance(gaps.mean(), standard_error, gaps.size, picked_from)


def close(first: float, second: float) -> bool:
    """Within a tenth of the larger, or within one percentage point."""
    return math.isclose(first, second, rel_tol=0.1, abs_tol=0.01)


def verdict(first: ArrayLike, second: ArrayLike = 0.0, picked_from: int = 1) -> int | None:
    """What a sentence may say: as `compare`, but None where there are too few runs to tell.

    So 0, "about the same", needs enough runs, and a gap that is small as well as within chance.
    """
    first, second = np.asarray(first, float), np.asarray(second, float)
    if first.size < FEWEST_RUNS:
        return None
    sign = compare(first, second, picked_from)
    return sign if sign or close(first.mean(), second.mean()) else None


def lowest(results: Mapping[K, ArrayLike]) -> list[K]:
    """The one with the lowest mean, and all that are within chance of it."""
    best = min(results.values(), key=lambda each: np.asarray(each).mean())
    return [name for name, each in results.items() if not compare(each, best, len(results) - 1)]
