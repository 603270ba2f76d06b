"""A training table and production rows that differ in one hidden way."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

CAUSES = ("duplicates", "leak", "drift", "rare", "extrapolation")
ROWS = 1500  # in each of the two tables
MONTHS, RECENT_MONTHS, PRODUCTION_MONTHS = 12, 2, 3
POSITIVE_SHARE = 0.4
# The label depends on the first two columns only through their ratio.
TOP, BOTTOM, STRONG, WEAK, SPARE = range(5)
COLUMNS = 6


@dataclass(frozen=True)
class Table:
    X: NDArray[np.float64]
    y: NDArray[np.int64]
    subject: NDArray[np.int64]  # whom the row is about; the forest sees neither this nor the month
    month: NDArray[np.int64]

    def rows(self, which: NDArray[np.int64] | NDArray[np.bool_]) -> "Table":
        return Table(self.X[which], self.y[which], self.subject[which], self.month[which])

    @property
    def recent(self) -> NDArray[np.bool_]:
        return self.month > MONTHS - RECENT_MONTHS


@dataclass(frozen=True)
class World:
    """How one table comes about."""

    noise: float  # in the label, beside a signal whose standard deviation is 1
    weights: tuple[float, float, float] = (0.5, 1, 0.6)  # of the ratio, STRONG and WEAK
    repeats: float = 0.1  # a subject's further rows, on average
    positives_kept: float = 1
    growth: float = 0  # added to the logarithms of TOP and BOTTOM
    turns: bool = False  # WEAK has the opposite effect from the recent months on
    spare: tuple[float, float] = (0, 1)  # how far the label moves SPARE, and its own spread


def _subjects(world: World, months: range, random: Generator) -> Table:
    """One row each, and more than any table needs."""
    count = 2 * ROWS
    month = random.integers(months.start, months.stop, count)
    X = random.normal(size=(count, COLUMNS))
    X[:, :2] = random.uniform(-1, 1, (count, 2))
    turned = world.turns & (month > MONTHS - RECENT_MONTHS)
    ratio = (X[:, TOP] - X[:, BOTTOM]) / np.sqrt(2 / 3)
    signals = np.column_stack([ratio, X[:, STRONG], np.where(turned, -1, 1) * X[:, WEAK]])
    risk = signals @ world.weights / np.linalg.norm(world.weights)
    risk += world.noise * random.normal(size=count)
    y = (risk > np.quantile(risk, 1 - POSITIVE_SHARE)).astype(np.int64)
    X[:, :2] = np.exp(X[:, :2] + world.growth)
    X[:, SPARE] = world.spare[0] * (2 * y - 1) + world.spare[1] * X[:, SPARE]
    return Table(X, y, np.arange(count), month)


def _table(world: World, months: range, random: Generator) -> Table:
    subjects = _subjects(world, months, random)
    kept = (subjects.y == 0) | (random.random(len(subjects.y)) < world.positives_kept)
    copies = kept * (1 + random.poisson(world.repeats, len(kept)))
    table = subjects.rows(np.repeat(subjects.subject, copies)[:ROWS])
    return replace(table, X=table.X * random.normal(1, 0.03, table.X.shape))


def _worlds(cause: str, random: Generator) -> tuple[World, World]:
    """Of training and of production. Within these bounds, all causes open with much the same scores."""
    match cause:
        case "duplicates":
            world = World(noise=random.uniform(0.9, 1.3))
            return replace(world, repeats=random.uniform(1, 1.5)), world
        case "leak":
            world = World(noise=0.6, spare=(0, random.uniform(0.55, 0.95)))
            return replace(world, spare=(1, random.uniform(0.75, 0.95))), world
        case "drift":
            world = World(noise=0, weights=(0, 1, random.uniform(0.5, 0.7)), turns=True)
            return world, world
        case "rare":
            world = World(noise=random.uniform(0.5, 0.75))
            return replace(world, positives_kept=random.uniform(0.12, 0.18)), world
        case "extrapolation":
            world = World(noise=random.uniform(0.14, 0.24), weights=(1, 0.25, 0.1))
            return world, replace(world, growth=random.uniform(1.25, 1.5))
    raise ValueError(f"{cause} is not among {CAUSES}")


def cause_of(seed: int) -> str:
    """Ten seeds in a row hold each cause twice, in an order that cannot be learned."""
    deck = CAUSES * 2
    round_, place = divmod(seed, len(deck))
    return deck[np.random.default_rng(round_).permutation(len(deck))[place]]


def draw_tables(cause: str, random: Generator) -> tuple[Table, Table]:
    """Training and production. The last four columns are shuffled, so a place tells nothing."""
    before, after = _worlds(cause, random)
    order = [TOP, BOTTOM, *random.permutation(range(STRONG, COLUMNS))]
    training = _table(before, range(1, MONTHS + 1), random)
    production = _table(after, range(MONTHS + 1, MONTHS + PRODUCTION_MONTHS + 1), random)
    training, production = (replace(each, X=each.X[:, order]) for each in (training, production))
    return training, production
