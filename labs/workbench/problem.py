"""A dataset cut into training and test rows, and encoded by what the training rows show."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from sklearn.model_selection import train_test_split

from labs.tables import Dataset, Encoding, learn_encoding
from labs.workbench.plan import Size

TEST_SHARE = 0.25


@dataclass(frozen=True, eq=False, repr=False)
class Problem:
    dataset: Dataset
    encoding: Encoding
    train: np.ndarray  # positions in dataset.inputs
    test: np.ndarray
    seed: int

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

    def by_column(self, values: np.ndarray) -> dict[str, float]:
        """One value a feature, summed under the name of the column that it came from."""
        return {name: float(values[group].sum()) for name, group in self.encoding.groups.items()}


def split(dataset: Dataset, seed: int) -> Problem:
    """Set a quarter of the rows aside, with each class in proportion."""
    rows = len(dataset.y)
    train, test = train_test_split(
        np.arange(rows),
        test_size=max(math.ceil(TEST_SHARE * rows), len(dataset.classes)),
        stratify=dataset.y if dataset.classes else None,
        random_state=seed,
    )
    return Problem(dataset, learn_encoding(dataset, train), train, test, seed)
