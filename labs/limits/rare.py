"""A forest on applicants of whom few default, that is, fail to repay."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from .. import populations
from ..forest import ForestClassifier
from ..populations import Floats
from ..reporting import Pause, Report, draw_seed, repeat, unreported

TRAINING_ROWS = 2000
TEST_ROWS = 3000
SETS = 10
CROWD = 1000


class Tally(NamedTuple):
    """What becomes of a crowd of new applicants, on average and in whole people."""

    caught: int
    missed: int
    false_alarms: int
    cleared: int
    fewest_caught: int  # over the training sets
    most_caught: int

    @property
    def defaulters(self) -> int:
        return self.caught + self.missed

    @property
    def accuracy(self) -> float:
        return (self.caught + self.cleared) / CROWD


class Risks(NamedTuple):
    """The forest's probability of default, as training sets × test rows."""

    of_defaulters: Floats
    of_repayers: Floats

    def tally(self, threshold: float) -> Tally:
        """Flag everyone whose risk reaches the threshold."""
        per_row = CROWD / TEST_ROWS
        defaulters = round(per_row * self.of_defaulters.shape[1])
        caught = per_row * (self.of_defaulters >= threshold).sum(axis=1)
        alarms = per_row * (self.of_repayers >= threshold).sum(axis=1)
        hits, false_alarms = round(caught.mean()), round(alarms.mean())
        cleared = CROWD - defaulters - false_alarms
        fewest, most = round(caught.min()), round(caught.max())
        return Tally(hits, defaulters - hits, false_alarms, cleared, fewest, most)


def draw_applicants(rows: int, percent: int, random: Generator) -> tuple[Floats, np.ndarray]:
    """Applicants of whom exactly this share default. The defaulters, class 0, come first."""
    pool = populations.applicants(3 * rows, random)
    defaulters = rows * percent // 100
    default, repay = np.flatnonzero(pool.y == 0), np.flatnonzero(pool.y == 1)
    kept = np.concatenate([default[:defaulters], repay[: rows - defaulters]])
    return pool.X[kept], pool.y[kept]


def score_risks(percent: int, balanced: bool, seed: int, report: Report = unreported) -> Risks:
    def measure(random: Generator, _pause: Pause) -> Floats:
        forest = ForestClassifier(
            class_weight="balanced" if balanced else None, random_state=draw_seed(random)
        )
        forest.fit(*draw_applicants(TRAINING_ROWS, percent, random))
        X, _ = draw_applicants(TEST_ROWS, percent, random)
        return forest.predict_proba(X)[:, 0]

    def summarise(risks: Floats) -> Risks:
        return Risks(*np.hsplit(risks, [TEST_ROWS * percent // 100]))

    return repeat(measure, summarise, SETS, seed, report)
