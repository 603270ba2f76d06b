"""Two columns of a table as points, grouped by the target."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from ..tables import Dataset
from ..tables.matrix import LARGEST, as_labels, date_part
from .scoring import Fit

MOST_POINTS = 4_000
MOST_LABELS = 12
BANDS = 5
EASTINGS, NORTHINGS = ("long", "lon", "lng", "longitude"), ("lat", "latitude")


@dataclass(frozen=True, eq=False, repr=False)
class Points:
    names: tuple[str, str]
    rows: np.ndarray  # positions in dataset.inputs
    x: pd.Series  # numbers, labels, or dates as milliseconds since 1970
    y: pd.Series
    target: np.ndarray
    complete: int  # the rows that have both values, of which these are a sample


def opening_axes(fit: Fit) -> tuple[str, str]:
    """A map if the table has one, or else the two numbers that the forest used most."""
    east = [name for name in fit.impurity if name.lower() in EASTINGS]
    north = [name for name in fit.impurity if name.lower() in NORTHINGS]
    if east and north:
        return east[0], north[0]
    inputs = fit.problem.dataset.inputs
    ranked = sorted(fit.impurity, key=lambda name: not pd.api.types.is_numeric_dtype(inputs[name]))
    return ranked[0], ranked[:2][-1]


def points(dataset: Dataset, x: str, y: str) -> Points:
    complete = np.flatnonzero(dataset.inputs[x].notna() & dataset.inputs[y].notna())
    rows = np.random.default_rng(0).permutation(complete)[:MOST_POINTS]

    def along(name: str) -> pd.Series:
        column, kind = dataset.inputs[name].iloc[rows], dataset.roles[name].kind
        if kind == "category":
            labels = as_labels(column)
            return labels.where(labels.isin(labels.value_counts().index[:MOST_LABELS]), "(others)")
        if kind == "date":
            return date_part(column, "date") * 86_400_000
        return column.astype(float).clip(-LARGEST, LARGEST)

    return Points((x, y), rows, along(x), along(y), dataset.y[rows], len(complete))


def bands(target: np.ndarray) -> list[tuple[float, float]]:
    """The lowest and highest value in each of a few groups of about equal size."""
    ordered = np.sort(target)
    tops = np.unique(np.quantile(ordered, np.arange(1, BANDS + 1) / BANDS, method="lower"))
    ends = [0, *ordered.searchsorted(tops, side="right")]
    return [(float(ordered[start]), float(ordered[end - 1])) for start, end in pairwise(ends)]
