"""Shallow trees share one mistake, and averaging keeps what is shared."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ..forest import ForestRegressor
from ..populations import Floats
from ..reporting import Pause, Report, draw_seed, repeat, stream, unreported
from .reach import END, GRID, SHAPES, draw_points

TREE_COUNTS = (1, 3, 10, 30, 100, 300, 1000)
SETS = 20
TRUTH = SHAPES["wave"](GRID)


class Decomposition(NamedTuple):
    predictions: Floats  # training sets × tree counts × grid

    @property
    def sets(self) -> int:
        return len(self.predictions)

    @property
    def variance(self) -> Floats:
        """For each tree count. It takes at least two training sets."""
        return self.predictions.var(axis=0, ddof=1).mean(axis=1)

    @property
    def bias2(self) -> Floats:
        """The error of the average forest, less the variance that so few sets leave in it."""
        error = ((self.predictions.mean(axis=0) - TRUTH) ** 2).mean(axis=1)
        return np.maximum(error - self.variance / self.sets, 0)

    def parts(self, place: int) -> dict[str, Floats]:
        """One tree count's squared error in three parts, each with a value for every training set."""
        strays = (self.predictions - self.predictions.mean(axis=0)) ** 2
        variance = strays.mean(axis=2) * self.sets / (self.sets - 1)
        squared_error = ((self.predictions[:, place] - TRUTH) ** 2).mean(axis=1)
        return {
            "bias": squared_error - variance[:, place],
            "own": variance[:, place] - variance[:, -1],  # what the largest forest has averaged out
            "shared": variance[:, -1],
        }


def decompose(depth: int, seed: int, report: Report = unreported) -> Decomposition:
    """Fit the wave with forests of each size, on one fresh training set after another."""

    def measure(random: Generator, pause: Pause) -> Floats:
        x, y = draw_points("wave", END, random)
        forest = ForestRegressor(max_depth=depth, random_state=draw_seed(random))
        curves = []
        for trees in TREE_COUNTS:
            forest.set_params(n_estimators=trees).fit(x[:, None], y)
            curves.append(forest.predict(GRID[:, None]))
            pause()
        return np.array(curves)

    return repeat(measure, Decomposition, SETS, seed, report)


def first_points(seed: int) -> tuple[Floats, Floats]:
    return draw_points("wave", END, stream(seed, 0))
