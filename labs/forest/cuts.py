"""Every cut of one feature with its score, for labs that show the search."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from .checks import as_kernel_array
from .compiled import Array, kernel
from .impurity import gini_of, midpoint


@dataclass(frozen=True, eq=False)
class Cuts:
    """Every way to cut one feature, from the lowest threshold up."""

    thresholds: Array
    scores: Array  # the Gini of the two children, weighted by their sizes
    left_counts: Array  # (cuts, classes): the draws with value <= threshold
    right_counts: Array


def score_cuts(values: Any, y: Any, counts: Any = None) -> Cuts:
    """Score every cut of one feature. `y` holds class codes, `counts` the draws of each row."""
    values, y = as_kernel_array(values, np.float64), _whole_numbers(y)
    counts = np.ones(y.shape, np.int64) if counts is None else _whole_numbers(counts)
    if values.ndim != 1 or not values.size or not values.shape == y.shape == counts.shape:
        raise ValueError("values, y and counts must each hold one number for every row.")
    thresholds, scores = np.empty(len(y)), np.empty(len(y))
    left, right = np.zeros((2, len(y), max(0, *y.tolist()) + 1), np.int64)
    found = sweep_cuts(values, y, counts, values.argsort(), thresholds, scores, left, right)
    if found < 0:
        raise ValueError("values must be finite, and y and counts must not be negative.")
    return Cuts(thresholds[:found], scores[:found], left[:found], right[:found])


def _whole_numbers(values: Any) -> Array:
    array = np.asarray(values)
    if array.dtype.kind not in "iub":
        raise ValueError("y and counts must be integers.")
    return as_kernel_array(array, np.int64)


@kernel
def sweep_cuts(
    values: Array,
    y: Array,
    counts: Array,
    order: Array,
    thresholds: Array,
    scores: Array,
    left: Array,
    right: Array,
) -> int:
    """Move the rows from right to left in order of value. Returns how many cuts there are."""
    n_left = n_right = cut = 0
    for row in order:
        if y[row] < 0 or counts[row] < 0 or not math.isfinite(values[row]):
            return -1
        right[0, y[row]] += counts[row]
        n_right += counts[row]
    previous = math.inf
    for row in order:
        if counts[row] == 0:
            continue
        if values[row] > previous:
            thresholds[cut] = midpoint(previous, values[row])
            mixed = n_left * gini_of(left[cut]) + n_right * gini_of(right[cut])
            scores[cut] = mixed / (n_left + n_right)
            cut += 1
            for label in range(left.shape[1]):
                left[cut, label], right[cut, label] = left[cut - 1, label], right[cut - 1, label]
        left[cut, y[row]] += counts[row]
        right[cut, y[row]] -= counts[row]
        n_left, n_right, previous = n_left + counts[row], n_right - counts[row], values[row]
    return cut
