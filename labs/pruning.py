"""A tree cut back by cost-complexity pruning, against a forest whose trees are left whole."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from sklearn.tree import DecisionTreeClassifier

from . import populations
from .crowd import ROWS, TEST_ROWS, TESTED_SAMPLES, TREES, error, grow_forest
from .populations import Floats
from .reporting import Pause, Report, draw_seed, repeat, unreported

PRICES = (0.0, 0.005, 0.01, 0.015, 0.02, 0.03, 0.05)  # of a leaf, in weighted Gini impurity


@dataclass(frozen=True, eq=False)
class Pruning:
    """Each table is prices × samples."""

    leaves: Floats
    training: Floats
    test: Floats
    forest: Floats  # its test error, the same at every price


def prune(seed: int, report: Report = unreported) -> Pruning:
    def measure(random: Generator, _pause: Pause) -> list[list[float]]:
        sample, test = (populations.applicants(rows, random) for rows in (ROWS, TEST_ROWS))
        forest, luck = error(grow_forest(sample, TREES, random), test), draw_seed(random)
        trees = (DecisionTreeClassifier(ccp_alpha=price, random_state=luck) for price in PRICES)
        grown = (tree.fit(sample.X, sample.y) for tree in trees)
        return [[it.get_n_leaves(), error(it, sample), error(it, test), forest] for it in grown]

    return repeat(measure, lambda runs: Pruning(*np.transpose(runs)), TESTED_SAMPLES, seed, report)
