"""Change the units of one feature, retrain, and count the answers that change."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from sklearn.neighbors import KNeighborsClassifier

from .. import populations
from ..forest import ForestClassifier
from ..populations import Floats
from ..reporting import Pause, Report, draw_seed, repeat, unreported

ROWS = 300
SETS = 10
NEIGHBOURS = 15
SIDE = 20
CREDITS, INCOMES = np.linspace(540, 780, SIDE), np.linspace(8, 3, SIDE)
NEWCOMERS = np.array([(credit, income) for credit in CREDITS for income in INCOMES])
LOWEST_INCOME = 0.1  # so that every income has a logarithm
UNITS: dict[str, Callable[[Floats], Floats]] = {
    "same": lambda income: income,
    "times50": lambda income: 50 * income,
    "times1000": lambda income: 1000 * income,
    "log": np.log,
    "cube": lambda income: income**3,
}


class Answers(NamedTuple):
    """One model's answers, as training sets × newcomers."""

    before: Floats
    after: Floats

    @property
    def changed(self) -> np.ndarray:
        return self.before != self.after


def in_units(X: Floats, units: str) -> Floats:
    return np.column_stack([X[:, 0], UNITS[units](X[:, 1])])


def rescale(units: str, seed: int, report: Report = unreported) -> tuple[Answers, Answers]:
    """The answers of a forest and of nearest neighbours, from credit and income alone."""

    def measure(random: Generator, _pause: Pause) -> Floats:
        sample = populations.applicants(ROWS, random)
        X = np.maximum(sample.X[:, :2], LOWEST_INCOME)
        models = ForestClassifier(random_state=draw_seed(random)), KNeighborsClassifier(NEIGHBOURS)
        return np.array(
            [
                model.fit(in_units(X, each), sample.y).predict(in_units(NEWCOMERS, each))
                for model in models
                for each in ("same", units)
            ]
        )

    def summarise(runs: Floats) -> tuple[Answers, Answers]:
        return Answers(runs[:, 0], runs[:, 1]), Answers(runs[:, 2], runs[:, 3])

    return repeat(measure, summarise, SETS, seed, report)
