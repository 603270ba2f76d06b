"""The three simulated problems of Breiman's table. Each gives fresh rows and their classes."""

import math
from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from labs import populations
from labs.populations import Floats

Rows = tuple[Floats, NDArray[np.int64]]
Problem = Callable[[int, Generator], Rows]


def twonorm(rows: int, random: Generator) -> Rows:
    sample = populations.twonorm(rows, random)
    return sample.X, sample.y


def threenorm(rows: int, random: Generator) -> Rows:
    """Class 0 is an even mix of two opposite clouds, and class 1 is a third cloud between them."""
    y = random.integers(2, size=rows)
    either_end = random.choice([-1, 1], size=(rows, 1))
    signs = np.where(y[:, None] == 0, either_end, np.tile([1, -1], 10))
    return signs * 2 / math.sqrt(20) + random.standard_normal((rows, 20)), y


def waveform(rows: int, random: Generator) -> Rows:
    """Each of three classes blends two of three triangular waves, read with noise at 21 points."""
    y = random.integers(3, size=rows)
    peaks = np.array([(7, 15), (7, 11), (15, 11)])[y]
    first, second = np.maximum(6 - abs(np.arange(1, 22) - peaks.T[..., None]), 0)
    blend = random.random((rows, 1))
    return blend * first + (1 - blend) * second + random.standard_normal((rows, 21)), y
