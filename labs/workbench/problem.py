"""A dataset cut into training and test rows, and encoded by what the training rows show.

The test rows are random ones, whole groups, or the latest. An exported script carries the source of
one of these `CUTS`, so each imports what it needs.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
from sklearn.model_selection import GroupKFold, KFold, StratifiedKFold

from ..tables import Dataset, Encoding, TableError, learn_encoding
from ..tables.groups import group_numbers
from ..tables.matrix import learn_means
from ..tables.phrases import quoted
from ..tables.roles import natural_kind
from .plan import Size

Kind = Literal["random", "groups", "time"]
Parts = tuple[np.ndarray, np.ndarray]  # the positions of the rows that teach, and that test
FOLDS = 5
STRETCHES = 10  # of the latest rows, which count as independent of each other
FEWEST_TRAINING_ROWS = 4


def random_rows(keys: pd.Series, y: np.ndarray, classify: bool, seed: int) -> "Parts":
    """Test on a quarter of the rows, with each class in proportion."""
    from sklearn.model_selection import train_test_split

    size = max(-(-len(y) // 4), len(np.unique(y)) if classify else 0)
    rows, strata = np.arange(len(keys)), y if classify else None
    return train_test_split(rows, test_size=size, stratify=strata, random_state=seed)


def whole_groups(keys: pd.Series, y: np.ndarray, classify: bool, seed: int) -> "Parts":
    """Test on every fourth group, evenly over the classes. A row without a group is its own."""
    random = np.random.default_rng(seed)
    groups = np.where(keys.isna(), -1 - np.arange(len(y)), keys.factorize()[0])
    rows = random.permutation(len(y))
    order = pd.Series(y[rows] * classify).groupby(groups[rows]).first()
    order = order.sample(frac=1, random_state=seed).sort_values(kind="stable")
    tests = np.isin(groups[rows], order.index[1::4])
    return rows[~tests], rows[tests]


def latest_rows(keys: pd.Series, y: np.ndarray, classify: bool, seed: int) -> "Parts":
    """Test on about the last quarter. Rows of one time stay together, and those of none train."""
    earlier = keys.rank(method="min", na_option="top").to_numpy() - 1
    cuts = np.unique(earlier)
    cut = cuts[np.abs(cuts - 0.75 * len(y)).argmin()]
    rows = np.random.default_rng(seed).permutation(len(y))
    return rows[earlier[rows] < cut], rows[earlier[rows] >= cut]


CUTS = {"random": random_rows, "groups": whole_groups, "time": latest_rows}


class TooFew(TableError):
    def __init__(self, column: str | None, purpose: str) -> None:
        whose = f"{quoted(column)} has too few different values" if column else "Too few rows"
        super().__init__(f"{whose} {purpose}; choose other test rows.")


@dataclass(frozen=True, repr=False)
class Holdout:
    kind: Kind = "random"
    column: str | None = None  # that names the group or tells the time; None for the file's order

    def keys(self, dataset: Dataset) -> pd.Series:
        """Each row's group or time."""
        rows = dataset.inputs.index
        return pd.Series(rows) if self.column is None else dataset.table.frame[self.column][rows]


AT_RANDOM = Holdout()


def columns_for(dataset: Dataset, kind: Kind) -> list[str | None]:
    """What can choose such test rows. Text has no order in time, whatever its alphabet says."""
    if kind != "time":
        return [*dataset.roles] if kind == "groups" else [None]
    frame = dataset.table.frame
    return [None, *(name for name in dataset.roles if natural_kind(frame[name]) != "category")]


@dataclass(frozen=True, eq=False, repr=False)
class Problem:
    dataset: Dataset
    encoding: Encoding
    train: np.ndarray  # positions in dataset.inputs
    test: np.ndarray
    seed: int
    holdout: Holdout

    @property
    def classify(self) -> bool:
        return bool(self.dataset.classes)

    @property
    def size(self) -> Size:
        cells = len(self.dataset.y) * len(self.encoding.features)
        return Size(len(self.train), cells, len(self.dataset.classes) or 1)

    # X is made on first use, so that its size can be refused beforehand.
    @cached_property
    def X_train(self) -> np.ndarray:
        return self.encoding.transform(self.dataset.inputs.iloc[self.train])

    @cached_property
    def X_test(self) -> np.ndarray:
        return self.encoding.transform(self.dataset.inputs.iloc[self.test])

    @cached_property
    def has_gaps(self) -> np.ndarray:
        return np.isnan(self.X_train).any(axis=0)

    @property
    def y_train(self) -> np.ndarray:
        return self.dataset.y[self.train]

    @property
    def y_test(self) -> np.ndarray:
        return self.dataset.y[self.test]

    def folds(self) -> list[Parts]:
        """Parts of the training rows, cut as the test rows were. Positions count within `train`."""
        y, keys = self.y_train, self.holdout.keys(self.dataset).iloc[self.train]
        count = min(FOLDS, len(y) // 2)  # R² needs two rows
        if self.holdout.kind == "random":
            even = self.classify and np.bincount(y).min() >= count
            kind = StratifiedKFold if even else KFold
            return list(kind(count, shuffle=True, random_state=self.seed).split(y, y))
        if self.holdout.kind == "groups":
            groups = group_numbers(keys)
            count = min(count, groups.max() + 1)
            parts = list(GroupKFold(count).split(groups, groups=groups)) if count > 1 else []
        else:  # each stretch of time is judged by a forest of all that came before it
            earlier = keys.rank(method="min", na_option="top").to_numpy() - 1
            stretch = earlier * (count + 1) // len(keys)
            stretches = range(1, count + 1)
            parts = [(np.flatnonzero(stretch < n), np.flatnonzero(stretch == n)) for n in stretches]
        if not (parts := [part for part in parts if min(map(len, part)) >= 2]):
            raise TooFew(self.holdout.column, "for cross-validation")
        return parts

    def fold(self, learn: np.ndarray, check: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """X for two parts of the training rows, with no target of the second part in either."""
        if not self.encoding.means:
            return self.X_train[learn], self.X_train[check]
        first, second = (self.dataset.inputs.iloc[self.train[part]] for part in (learn, check))
        means = learn_means(first, self.y_train[learn], self.encoding.features)
        encoding = replace(self.encoding, means=means)
        return encoding.transform(first), encoding.transform(second)

    def blocks(self) -> np.ndarray:
        """A number for each test row. Those that are lucky or unlucky together share one."""
        keys = self.holdout.keys(self.dataset).iloc[self.test]
        if self.holdout.kind == "time":
            keys = keys.rank(pct=True) // (1 / STRETCHES)
        return group_numbers(keys)

    def by_column(self, values: np.ndarray) -> dict[str, float]:
        """One value a feature, summed under the name of the column that it came from."""
        return {name: float(values[group].sum()) for name, group in self.encoding.groups.items()}


def split(dataset: Dataset, seed: int, holdout: Holdout = AT_RANDOM) -> Problem:
    if holdout.column not in columns_for(dataset, holdout.kind):
        needs = "a column of dates or numbers" if holdout.kind == "time" else "another column"
        raise TableError(f"{quoted(holdout.column)} cannot choose test rows: that takes {needs}.")
    train, test = CUTS[holdout.kind](holdout.keys(dataset), dataset.y, bool(dataset.classes), seed)
    if len(test) < 2 or len(train) < FEWEST_TRAINING_ROWS:
        raise TooFew(holdout.column, "to set test rows aside")
    # Every test row has a group that the forest never saw, so the group's name cannot help.
    unused = [holdout.column] if holdout.kind == "groups" and dataset.inputs.shape[1] > 1 else []
    return Problem(dataset, learn_encoding(dataset, train, unused), train, test, seed, holdout)
