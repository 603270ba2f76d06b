"""The variance of an average of correlated trees: by formula, and by simulation."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .oob import walk_through
from .shown import Tabular
from .small_table import SmallTable

TREE_COUNTS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000)
FORESTS = 400
RELATIVE_ERROR = math.sqrt(2 / (FORESTS - 1))  # of a variance measured on that many normal values


class Variance(NamedTuple):
    """For trees whose own variance σ² is 1."""

    floor: float
    removable: float

    @property
    def total(self) -> float:
        return self.floor + self.removable


def variance_of_average(rho: float, trees: int) -> Variance:
    return Variance(floor=rho, removable=(1 - rho) / trees)


class Errors(NamedTuple):
    """Simulated forests. A tree's error has a part that its forest shares, and a part of its own."""

    shared: NDArray[np.float64]  # one for each forest
    own: dict[int, NDArray[np.float64]]  # for each size, each forest's mean of its trees' own parts

    def averages(self, rho: float, trees: int) -> NDArray[np.float64]:
        """Each forest's error. Mixing the parts this way gives any two trees correlation ρ."""
        return math.sqrt(rho) * self.shared + math.sqrt(1 - rho) * self.own[trees]


@lru_cache(maxsize=128)
def simulate(seed: int) -> Errors:
    """Draw every tree of every forest. A larger forest keeps the trees of the smaller ones."""
    random = np.random.default_rng(seed)
    shared = random.standard_normal(FORESTS)
    own, total, drawn = {}, np.zeros(FORESTS), 0
    for trees in TREE_COUNTS:
        total += random.standard_normal((trees - drawn, FORESTS), np.float32).sum(axis=0)
        own[trees], drawn = (total / trees).round(3), trees
    return Errors(shared.round(3), own)


@dataclass(frozen=True, repr=False)
class Curve(Tabular):
    """The variance that is left as trees are added, by the formula and in simulated forests."""

    rho: float
    exact: dict[int, float]
    simulated: dict[int, float]

    def frame(self) -> pd.DataFrame:
        columns = {"by the formula": self.exact, "simulated": self.simulated}
        return pd.DataFrame(columns).rename_axis("trees")


def curve(rho: float, seed: int) -> Curve:
    errors = simulate(seed)
    exact = {trees: variance_of_average(rho, trees).total for trees in TREE_COUNTS}
    simulated = {trees: float(errors.averages(rho, trees).var(ddof=1)) for trees in TREE_COUNTS}
    return Curve(rho, exact, simulated)


@lru_cache(maxsize=32)
def among_trees(table: SmallTable, seed: int, trees: int = 200) -> float:
    """The variance of the trees' answers about one row of this table, as a mean over its rows.

    For classes, an answer is 1 for the row's own class and 0 for any other.
    """
    votes = walk_through(trees, seed, table).votes
    return float((votes == table.y if table.classify else votes).var(axis=0, ddof=1).mean())
