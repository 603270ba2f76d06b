"""A measured mean that knows how much it would move with another seed."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..chance import beyond_chance
from ..populations import Floats


@dataclass(frozen=True)
class Estimate:
    """The mean of a table of training sets by test rows. Both are samples, so both add to its error.

    Arithmetic works set by set and row by row, so luck that two estimates share cancels in their
    difference.
    """

    by_set: Floats
    by_row: Floats

    @classmethod
    def of(cls, table: Floats) -> "Estimate":
        return cls(table.mean(axis=1), table.mean(axis=0))

    @classmethod
    def of_sets(cls, values: Floats) -> "Estimate":
        """From one value a training set, where the test rows play no separate part."""
        return cls(values, np.full(2, values.mean()))

    @cached_property
    def value(self) -> float:
        return float(self.by_set.mean())

    @cached_property
    def error(self) -> float:
        """The standard error."""
        return math.sqrt(sum(each.var(ddof=1) / len(each) for each in (self.by_set, self.by_row)))

    @property
    def low(self) -> float:
        return self.value - 2 * self.error

    @property
    def high(self) -> float:
        return self.value + 2 * self.error

    @property
    def sign(self) -> int:
        """+1 or −1 if it is further from zero than luck explains, else 0."""
        return beyond_chance(self.value, self.error, len(self.by_set))

    def __add__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.by_set + other.by_set, self.by_row + other.by_row)

    def __mul__(self, factor: float) -> "Estimate":
        return Estimate(self.by_set * factor, self.by_row * factor)

    def __sub__(self, other: "Estimate") -> "Estimate":
        return self + other * -1

    def share_of(self, whole: "Estimate") -> "Estimate":
        """The ratio of the two means, with its error to first order."""
        ratio = self.value / whole.value
        swing = (self - whole * ratio) * (1 / whole.value)
        return Estimate(ratio + swing.by_set, ratio + swing.by_row)
