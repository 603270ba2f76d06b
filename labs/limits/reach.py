"""A regression forest asked about places that its training rows never reached."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ..forest import ForestRegressor
from ..populations import Floats
from ..reporting import draw_seed, stream

END = 10
GRID = np.linspace(0, END, 101)
ROWS = 80
NOISE = 0.5
TREES = 100
SETS = 8
SHAPES: dict[str, Callable[[Floats], Floats]] = {
    "trend": lambda x: 1 + 0.8 * x,
    "plateau": lambda x: 1 + 5 * np.tanh(x / 2),
    "wave": lambda x: 5 + 3 * np.sin(1.3 * x),
}


class Fit(NamedTuple):
    """One training set, and what a forest and a straight line predict along the grid."""

    x: Floats
    y: Floats
    forest: Floats
    line: Floats


def draw_points(shape: str, edge: float, random: Generator) -> tuple[Floats, Floats]:
    x = np.sort(random.uniform(0, edge, ROWS))
    return x, SHAPES[shape](x) + random.normal(0, NOISE, ROWS)


@lru_cache(maxsize=128)
def extrapolate(shape: str, edge: int, seed: int) -> tuple[Fit, ...]:
    """Train on x up to `edge` and predict up to the end, on several training sets."""
    fits = []
    for run in range(SETS):
        random = stream(seed, run)
        x, y = draw_points(shape, edge, random)
        forest = ForestRegressor(TREES, random_state=draw_seed(random)).fit(x[:, None], y)
        line = np.polynomial.Polynomial.fit(x, y, deg=1)
        fits.append(Fit(x, y, forest.predict(GRID[:, None]), line(GRID)))
    return tuple(fits)


def typical_miss(predictions: list[Floats], shape: str, where: np.ndarray) -> float:
    """The mean distance from the truth, over the training sets and this part of the grid."""
    return float(np.abs(np.array(predictions) - SHAPES[shape](GRID))[:, where].mean())
