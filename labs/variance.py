"""The variance of an average of correlated trees: by formula, and by simulation."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

TREE_COUNTS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000)
FORESTS = 400
RELATIVE_ERROR = math.sqrt(2 / (FORESTS - 1))  # of a variance measured on that many normal values


@dataclass(frozen=True)
class Variance:
    """For trees whose own variance σ² is 1."""

    floor: float
    removable: float

    @property
    def total(self) -> float:
        return self.floor + self.removable


def variance_of_average(rho: float, trees: int) -> Variance:
    return Variance(floor=rho, removable=(1 - rho) / trees)


@dataclass(frozen=True)
class Errors:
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
