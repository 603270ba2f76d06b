"""A dataset cut into training and test rows, and encoded by what the training rows show."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..tables import Dataset, Encoding, learn_encoding
from ..tables.matrix import learn_means
from .holdout import AT_RANDOM, Holdout
from .plan import Size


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

    @property
    def y_train(self) -> np.ndarray:
        return self.dataset.y[self.train]

    @property
    def y_test(self) -> np.ndarray:
        return self.dataset.y[self.test]

    def fold(self, learn: np.ndarray, check: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """X for two parts of the training rows, with no target of the second part in either."""
        if not self.encoding.means:
            return self.X_train[learn], self.X_train[check]
        first, second = (self.dataset.inputs.iloc[self.train[part]] for part in (learn, check))
        means = learn_means(first, self.y_train[learn], self.encoding.features)
        encoding = replace(self.encoding, means=means)
        return encoding.transform(first), encoding.transform(second)

    def by_column(self, values: np.ndarray) -> dict[str, float]:
        """One value a feature, summed under the name of the column that it came from."""
        return {name: float(values[group].sum()) for name, group in self.encoding.groups.items()}


def split(dataset: Dataset, seed: int, holdout: Holdout = AT_RANDOM) -> Problem:
    train, test = holdout.rows(dataset, seed)
    # Every test row has a group that the forest never saw, so the group's name cannot help.
    unused = [holdout.column] if holdout.kind == "groups" and dataset.inputs.shape[1] > 1 else []
    return Problem(dataset, learn_encoding(dataset, train, unused), train, test, seed, holdout)
