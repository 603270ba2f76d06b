"""Training, out-of-bag and test error as trees are added."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from labs.forest import ForestClassifier, score_curve
from labs.more_trees.data import DATA, error, plain_tree
from labs.populations import Floats
from labs.reporting import Pause, Report, draw_seed, repeat, stream, unreported

SEEDS = 5
PREVIEW_TREES = 20


@dataclass(frozen=True)
class Growth:
    """Error rates as seeds × trees. Column k is about the forest of the first k + 1 trees."""

    train: Floats
    oob: Floats
    test: Floats
    one_tree: Floats  # the test error of one fully grown plain tree, the same in every column

    @property
    def trees(self) -> int:
        return self.test.shape[1]


def grow(
    name: str, trees: int, leaf: int, seed: int, report: Report = unreported, seeds: int = SEEDS
) -> Growth:
    """The rows and their split stay the same. Only the forest's own luck changes with the seed."""
    data = DATA[name]()

    def measure(random: Generator, pause: Pause, trees: int = trees) -> Floats:
        forest_seed = draw_seed(random)
        forest = ForestClassifier(trees, min_samples_leaf=leaf, random_state=forest_seed)
        forest.fit(data.X_train, data.y_train, progress=pause)
        curves = []
        for X, y, oob in (
            (data.X_train, data.y_train, False),
            (data.X_train, data.y_train, True),
            (data.X_test, data.y_test, False),
        ):
            curves.append(score_curve(forest, X, y, oob=oob, progress=pause).losses)
        tree = plain_tree(forest_seed).fit(data.X_train, data.y_train)
        return np.array([*curves, np.full(trees, error(tree, data.X_test, data.y_test))])

    def summarise(runs: Floats) -> Growth:
        return Growth(*runs.swapaxes(0, 1))

    if trees > PREVIEW_TREES:  # a forest's first trees do not depend on how many follow
        report(0, summarise(measure(stream(seed, 0), lambda *_: None, PREVIEW_TREES)[None]))
    return repeat(measure, summarise, seeds, seed, report)
