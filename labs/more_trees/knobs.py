"""Three ways to make a forest bigger, and what each does to error, size and time."""

import time
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

from labs.datasets import Dataset
from labs.forest import ForestClassifier
from labs.more_trees.data import deal, error, plain_tree
from labs.populations import Floats
from labs.reporting import Pause, Report, draw_seed, repeat, unreported

SHUFFLES = 10
# Each runs from the smallest forest to the largest.
KNOBS = {
    "n_estimators": (1, 2, 5, 10, 30, 100, 300),
    "max_depth": (1, 2, 3, 5, 8, 15, 30),
    "min_samples_leaf": (100, 50, 20, 10, 5, 2, 1),
}
SMALLEST_CLIMB = 0.01


@dataclass(frozen=True)
class Sweep:
    """One knob turned from end to end. Each table is shuffles × values."""

    train: Floats
    test: Floats
    one_tree: Floats  # the test error of a plain tree under the same limit
    nodes: Floats
    seconds: Floats  # of CPU, to grow the forest


@dataclass(frozen=True)
class Climb:
    """How test error rises from its lowest point to the end of a sweep."""

    best: int
    lowest: float
    last: float
    clear: bool  # at least a point, and too steady from shuffle to shuffle to be luck

    @property
    def size(self) -> float:
        return self.last - self.lowest


def climb(errors: Floats) -> Climb:
    means = errors.mean(axis=0)
    best = int(means.argmin())
    rises = errors[:, -1] - errors[:, best]
    # Three standard errors, not two: the lowest of several noisy points is low partly by luck.
    doubt = 3 * rises.std(ddof=1) / np.sqrt(len(rises)) if len(rises) >= 5 else np.inf
    return Climb(best, means[best], means[-1], bool(rises.mean() >= max(doubt, SMALLEST_CLIMB)))


def turn_knobs(name: str, trees: int, seed: int, report: Report = unreported) -> dict[str, Sweep]:
    """Turn one knob at a time, from a forest of `trees` fully grown trees."""

    def measure(random: Generator, pause: Pause) -> Floats:
        data, forest_seed = deal(name, random), draw_seed(random)
        found = []
        for knob, values in KNOBS.items():
            for value in values:
                found.append(try_setting(data, trees, forest_seed, {knob: value}))
                pause()
        return np.reshape(found, (len(KNOBS), len(values), -1))

    def summarise(runs: Floats) -> dict[str, Sweep]:
        by_knob = runs.transpose(1, 3, 0, 2)
        return {knob: Sweep(*tables) for knob, tables in zip(KNOBS, by_knob, strict=True)}

    return repeat(measure, summarise, SHUFFLES, seed, report)


def try_setting(data: Dataset, trees: int, seed: int, setting: dict[str, Any]) -> list[float]:
    forest = ForestClassifier(trees, random_state=seed).set_params(**setting)
    started = time.thread_time()
    forest.fit(data.X_train, data.y_train)
    seconds = time.thread_time() - started
    tree = plain_tree(seed).set_params(**setting | {"n_estimators": 1})
    tree.fit(data.X_train, data.y_train)
    return [
        error(forest, data.X_train, data.y_train),
        error(forest, data.X_test, data.y_test),
        error(tree, data.X_test, data.y_test),
        count_nodes(forest),
        seconds,
    ]


def count_nodes(forest: ForestClassifier) -> int:
    return sum(tree.node_count for tree in forest.estimators_)
