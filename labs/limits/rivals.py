"""Six tree methods on the same rows, as the data gets worse. None of them is tuned."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingClassifier
from sklearn.tree import DecisionTreeClassifier

from .. import chance, populations
from ..forest import ForestClassifier
from ..populations import Floats, Population, Sample
from ..reporting import Pause, Report, draw_seed, stream, unreported

TRAINING_ROWS = 300
TEST_ROWS = 2000
# The two boosters are scikit-learn's and take nine tenths of the time, in step with these two.
SETS = chance.FEWEST_RUNS
TREES = 50
BOOSTED_DEPTH = 3
LEVELS = {"noise": (0, 15, 30), "useless": (0, 20, 50)}  # per cent flipped; columns added
METHODS: dict[str, Callable[..., Any]] = {
    "tree": partial(ForestClassifier, 1, max_features=None, bootstrap=False),
    "bagging": partial(ForestClassifier, TREES, max_features=None),
    "forest": partial(ForestClassifier, TREES),
    "extra": partial(ForestClassifier, TREES, splitter="random", bootstrap=False),
    "adaboost": partial(AdaBoostClassifier, n_estimators=TREES),
    "boosting": partial(GradientBoostingClassifier, n_estimators=TREES, max_depth=BOOSTED_DEPTH),
}


def checkerboard(rows: int, random: Generator) -> Sample:
    """Two features that say little alone and everything together."""
    X = random.standard_normal((rows, 2))
    y = (X[:, 0] > 0.3) != (X[:, 1] > 0.3)
    return Sample(X, y.astype(np.int64), y.astype(np.float64))


PROBLEMS: dict[str, Population] = {
    "twonorm": populations.twonorm,
    "applicants": populations.applicants,
    "checkerboard": checkerboard,
}


class Race(NamedTuple):
    levels: tuple[int, ...]  # those reached so far
    errors: dict[str, Floats]  # for each method, training sets × levels

    def compare(self, method: str, other: str, level: int) -> int | None:
        """The verdict there: −1 if the method's error is clearly lower, and 1 if clearly higher."""
        return chance.verdict(self.errors[method][:, level], self.errors[other][:, level])


def spoil(problem: str, harm: str, level: int, random: Generator) -> tuple[Floats, np.ndarray]:
    """Training rows, then test rows. Only training labels are ever flipped."""
    sample = PROBLEMS[problem](TRAINING_ROWS + TEST_ROWS, random)
    X, y = sample.X, sample.y.copy()
    if harm == "noise":
        y[: TRAINING_ROWS * level // 100] ^= 1
    else:
        X = np.hstack([X, random.standard_normal((level, len(X))).T])
    return X, y


def small_tree(pause: Pause) -> DecisionTreeClassifier:
    """AdaBoost has no hook between its rounds, so its trees pause for it."""

    class PausingTree(DecisionTreeClassifier):
        def fit(self, X: Floats, y: np.ndarray, sample_weight: Floats | None = None) -> Any:
            pause()
            return super().fit(X, y, sample_weight)

    return PausingTree(max_depth=BOOSTED_DEPTH)


def compete(X: Floats, y: np.ndarray, seed: int, pause: Pause) -> list[float]:
    errors = []
    for name, method in METHODS.items():
        model = method(random_state=seed)
        if name == "adaboost":
            model.set_params(estimator=small_tree(pause))
        between_rounds = {"monitor": pause} if name == "boosting" else {}
        model.fit(X[:TRAINING_ROWS], y[:TRAINING_ROWS], **between_rounds)
        errors.append(1 - model.score(X[TRAINING_ROWS:], y[TRAINING_ROWS:]))
        pause()
    return errors


def race(problem: str, harm: str, seed: int, report: Report = unreported) -> Race:
    """Each training set is spoiled step by step. The first is reported level by level."""
    levels = LEVELS[harm]
    found: list[list[float]] = []

    def pause(*_: object, so_far: Race | None = None) -> None:
        report(len(found) / (SETS * len(levels)), so_far)

    for run in range(SETS):
        for reached, level in enumerate(levels, start=1):
            random = stream(seed, run)
            forest_seed = draw_seed(random)
            found.append(compete(*spoil(problem, harm, level, random), forest_seed, pause))
            if run == 0 or reached == len(levels):
                tables = np.reshape(found, (run + 1, reached, -1)).transpose(2, 0, 1)
                result = Race(levels[:reached], dict(zip(METHODS, tables, strict=True)))
                pause(so_far=result)
    return result
