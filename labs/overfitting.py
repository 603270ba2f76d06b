"""A few applicants to grow a tree on, many to test it on, and both errors as the tree grew."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy import ndarray

from . import chance, populations
from .applicants import FEATURES
from .hand_tree import HandTree

TRAINING_ROWS, TEST_ROWS = 24, 500
COLUMNS = (0, 1)  # credit score and income
ELBOW_ROOM = 0.06  # between two training rows, as a share of the map's side


@dataclass(frozen=True, eq=False)
class Rows:
    X: ndarray
    y: ndarray


@dataclass(frozen=True, eq=False)
class Errors:
    """Each has one entry for the tree with no split, and one more for each split."""

    training: ndarray
    test: ndarray
    missed: ndarray  # whether each test row is predicted wrongly

    @property
    def best(self) -> int:
        """The number of splits with the lowest test error."""
        return int(self.test.argmin())

    def change(self, before: int, after: int, picked_from: int = 1) -> int | None:
        """The verdict on the test error: 1 if it clearly rose, and −1 if it clearly fell."""
        return chance.verdict(self.missed[after], self.missed[before], picked_from)


@lru_cache(maxsize=256)
def draw_rows(seed: int) -> tuple[Rows, Rows]:
    """Training rows, half of each label and none hiding another on the map, and test rows."""
    drawn = populations.applicants(2 * TEST_ROWS, np.random.default_rng(seed))
    X = np.column_stack([drawn.X[:, each].round(FEATURES[each].decimals) for each in COLUMNS])
    low, high = np.array([(FEATURES[each].low, FEATURES[each].high) for each in COLUMNS]).T
    places = (X - low) / (high - low)
    on_map = np.flatnonzero(((places > 0.02) & (places < 0.98)).all(axis=1))
    test, training = on_map[:TEST_ROWS], list[int]()
    for row in on_map[TEST_ROWS:]:
        wanted = (drawn.y[training] == drawn.y[row]).sum() < TRAINING_ROWS / 2
        if wanted and (abs(places[training] - places[row]).max(axis=1) > ELBOW_ROOM).all():
            training.append(row)
        if len(training) == TRAINING_ROWS:
            break
    return Rows(X[training], drawn.y[training]), Rows(X[test], drawn.y[test])


def errors(tree: HandTree, test: Rows) -> Errors:
    missed = tree.predict_as_grown(test.X) != test.y
    training = (tree.predict_as_grown(tree.X) != tree.y).mean(axis=1)
    return Errors(training, missed.mean(axis=1), missed)
