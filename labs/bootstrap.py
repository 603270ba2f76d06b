"""How much of the data a bag sees: one bag draw by draw, then many."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from .applicants import ROWS
from .forest import draw_bags, draw_rows
from .shown import Tabular
from .small_table import EIGHT, SmallTable

LIMIT = 1 - 1 / math.e
ALL_IN = math.factorial(len(ROWS)) / len(ROWS) ** len(ROWS)  # the chance that a bag misses nobody


def exact_share_seen(rows: ArrayLike) -> NDArray[np.float64]:
    rows = np.asarray(rows, float)
    return 1 - (1 - 1 / rows) ** rows


@dataclass(frozen=True)
class Bag(Tabular):
    draws: tuple[int, ...]  # rows, in the order drawn
    size: int = len(ROWS)  # of the table

    @property
    def left_out(self) -> list[int]:
        return [row for row in range(self.size) if row not in self.draws]

    @property
    def seen(self) -> int:
        return len(set(self.draws))

    @property
    def full(self) -> bool:
        return len(self.draws) == self.size

    def frame(self) -> pd.DataFrame:
        times = np.bincount(self.draws, minlength=self.size)
        return pd.DataFrame({"times drawn": times}, pd.RangeIndex(1, self.size + 1, name="row"))


def one_bag(number: int, seed: int, drawn: int | None = None, table: SmallTable = EIGHT) -> Bag:
    """The first draws into the bag that tree `number` of a forest with this seed grows on."""
    size = len(table.rows)
    return Bag(tuple(draw_rows(size, seed, tree=number)[:drawn].tolist()), size)


@dataclass(frozen=True)
class ManyBags(Tabular):
    rows: int
    mean: float
    lowest: float
    highest: float
    histogram: dict[int, float]  # the share seen in whole percent -> the share of bags

    def frame(self) -> pd.DataFrame:
        percents = pd.Index(list(self.histogram), name="rows seen, %")
        return pd.DataFrame({"share of the bags": list(self.histogram.values())}, percents)


@lru_cache(maxsize=512)
def many_bags(rows: int, bags: int, seed: int) -> ManyBags:
    seen = np.array([np.count_nonzero(bag) for bag in draw_bags(rows, bags, seed)]) / rows
    percents, found = np.unique(np.floor(100 * seen + 0.5).astype(int), return_counts=True)
    histogram = dict(zip(percents.tolist(), (found / bags).tolist(), strict=True))
    return ManyBags(rows, float(seen.mean()), float(seen.min()), float(seen.max()), histogram)
