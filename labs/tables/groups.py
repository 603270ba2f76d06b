"""How much a quantity differs between groups of rows, beyond what luck would give."""

import numpy as np
import pandas as pd


def group_numbers(keys: pd.Series) -> np.ndarray:
    """From 0 up, in the order of the keys. A row without a key is a group of its own."""
    numbers, named = keys.factorize(sort=True)
    return np.where(numbers < 0, len(named) + np.cumsum(numbers < 0) - 1, numbers)


def between(line: np.ndarray, groups: np.ndarray, luck: float = 1e-3) -> float:
    """The share of the variance that lies between groups, or 0 unless its p is below `luck`."""
    from scipy.special import fdtrc  # here, so that reading a table does not wait for it

    sizes, rows = np.bincount(groups), len(groups)
    if not 1 < (count := len(sizes)) < rows:
        return 0.0
    means = np.bincount(groups, line) / sizes
    within = np.sum((line - means[groups]) ** 2) / (rows - count) + 1e-12
    among = sizes @ (means - line.mean()) ** 2 / (count - 1)
    apart = (among - within) * (count - 1) / (rows - sizes @ sizes / rows)
    p = fdtrc(count - 1, rows - count, among / within)
    return apart / (apart + within) if p < luck else 0.0
