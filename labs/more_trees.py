"""What more trees change, what depth and leaf size change, and how far OOB error can be trusted."""

import time
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from . import chance, datasets, populations
from .applicants import FEATURES
from .datasets import Dataset
from .forest import ForestClassifier, score_curve
from .populations import Floats
from .reporting import Pause, Report, draw_seed, repeat, stream, unreported

MOST_ROWS_DEALT = 1000  # for training, so that every shuffle can afford dozens of forests
SEEDS = 5
PREVIEW_TREES = 20
KNOB_SHUFFLES = 10
# Each runs from the smallest forest to the largest.
KNOBS = {
    "n_estimators": (1, 2, 5, 10, 30, 100, 300),
    "max_depth": (1, 2, 3, 5, 8, 15, 30),
    "min_samples_leaf": (100, 50, 20, 10, 5, 2, 1),
}
ESTIMATE_SHUFFLES = 20
FOLDS = 5


@cache
def applicants() -> Dataset:
    """Generated applicants. Their labels are partly luck, so there is noise to memorise."""
    random = np.random.default_rng(0)
    train, test = populations.applicants(600, random), populations.applicants(3000, random)
    return Dataset(tuple(each.short for each in FEATURES), train.X, test.X, train.y, test.y)


DATA = {
    "applicants": applicants,
    "exam": datasets.exam,
    "cancer": datasets.breast_cancer,
    "noisy": datasets.noisy_synthetic,
}


def dealt_sizes(name: str) -> tuple[int, int]:
    data = DATA[name]()
    return min(len(data.y_train), MOST_ROWS_DEALT), len(data.y_test)


def deal(name: str, random: Generator) -> Dataset:
    """Shuffle all the rows and split them anew, so that no finding rests on one lucky test set."""
    data = DATA[name]()
    X, y = np.vstack([data.X_train, data.X_test]), np.concatenate([data.y_train, data.y_test])
    n_train, n_test = dealt_sizes(name)
    order = random.permutation(len(y))
    train, test = order[:n_train], order[-n_test:]
    return Dataset(data.feature_names, X[train], X[test], y[train], y[test])


def plain_tree(seed: int) -> ForestClassifier:
    """An ordinary decision tree: every row once, and every feature at every split."""
    return ForestClassifier(1, bootstrap=False, max_features=None, random_state=seed)


def error(forest: ForestClassifier, X: Floats, y: np.ndarray) -> float:
    return float(np.mean(forest.predict(X) != y))


class Growth(NamedTuple):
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


class Sweep(NamedTuple):
    """One knob turned from end to end. Each table is shuffles × values."""

    train: Floats
    test: Floats
    one_tree: Floats  # the test error of a plain tree under the same limit
    nodes: Floats
    seconds: Floats  # of CPU, to grow the forest


class Climb(NamedTuple):
    """How test error rises from its lowest point to the end of a sweep."""

    lowest: float
    last: float
    verdict: int | None  # 1 if the rise is too steady from shuffle to shuffle to be luck


def climb(errors: Floats) -> Climb:
    """The lowest point is picked from those of every knob, so it is low partly by luck."""
    means, points = errors.mean(axis=0), sum(map(len, KNOBS.values()))
    verdict = chance.verdict(errors[:, -1], errors[:, means.argmin()], picked_from=points)
    return Climb(means.min(), means[-1], verdict)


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

    return repeat(measure, summarise, KNOB_SHUFFLES, seed, report)


def try_setting(data: Dataset, trees: int, seed: int, setting: dict[str, Any]) -> list[float]:
    forest = ForestClassifier(trees, random_state=seed).set_params(**setting)
    started = time.perf_counter()
    forest.fit(data.X_train, data.y_train)
    seconds = time.perf_counter() - started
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


class Estimates(NamedTuple):
    """Error rates, one for each shuffle of the data."""

    oob: Floats
    folds: Floats  # cross-validation, with rows dealt to folds at random
    grouped: Floats  # cross-validation, with all copies of a row in one fold
    test: Floats


def estimate(
    name: str, trees: int, copies: int, seed: int, report: Report = unreported
) -> Estimates:
    """Every training row is entered `copies` times. The test rows are always new to the forest."""

    def measure(random: Generator, pause: Pause) -> list[float]:
        data = deal(name, random)
        original = np.tile(np.arange(len(data.y_train)), copies)
        X, y = data.X_train[original], data.y_train[original]
        forest = ForestClassifier(trees, random_state=draw_seed(random))

        def cross_validate(fold_of_row: np.ndarray) -> float:
            wrong = 0.0
            for fold in range(FOLDS):
                held = fold_of_row == fold
                wrong += held.sum() * error(forest.fit(X[~held], y[~held]), X[held], y[held])
                pause()
            return wrong / len(y)

        grouped = cross_validate(original % FOLDS)
        folds = cross_validate(random.permutation(len(y)) % FOLDS) if copies > 1 else grouped
        forest.set_params(oob_score=True).fit(X, y)
        return [1 - forest.oob_score_, folds, grouped, error(forest, data.X_test, data.y_test)]

    return repeat(measure, lambda runs: Estimates(*runs.T), ESTIMATE_SHUFFLES, seed, report)


def chance_of_twin(rows: int, copies: int) -> float:
    """That a bag which left a row out holds another copy of it."""
    draws = rows * copies
    return 1 - (1 - (copies - 1) / (draws - 1)) ** draws
