"""Trees and forests as maps: their answers over a flat slice through a population's features."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .. import populations
from ..populations import APPLICANT_MEANS, APPLICANT_SPREADS, Floats
from ..reporting import Report, unreported
from .studies import STUDIES
from .survey import SETS, TREES, Measures, measure, result_is_due, summarise

SIDE = 36  # points along each side of a map
MAPPED_SETS = 15
MAPPED_TREES = 5


class Slice(NamedTuple):
    centre: Floats
    across: Floats  # from the centre to the right edge
    up: Floats  # from the centre to the top edge
    truth: Callable[[Floats], Floats]

    def points(self) -> Floats:
        """Line by line from the top left."""
        steps = (np.arange(SIDE) + 0.5) * 2 / SIDE - 1
        across, up = (grid.reshape(-1, 1) for grid in np.meshgrid(steps, -steps))
        return self.centre + across * self.across + up * self.up


def _by_halves(features: int, reach: float, truth: Callable[[Floats], Floats]) -> Slice:
    """Where no one feature matters much, move half of them along each side, from a typical row."""
    halves = np.random.default_rng(0).standard_normal((2, features // 2))
    centre = (halves - halves.mean(axis=1, keepdims=True)).ravel()
    across, up = reach * np.eye(2).repeat(features // 2, axis=1)
    return Slice(centre, across, up, truth)


_CREDIT, _, _DEBT, _ = np.diag(2 * APPLICANT_SPREADS)
_FIRST, _SECOND = np.eye(2, 30) / 2
SLICES = {
    "applicants": Slice(APPLICANT_MEANS, _CREDIT, _DEBT, populations.applicants_truth),
    "twonorm": _by_halves(20, 0.8, populations.twonorm_truth),
    "needle": Slice(np.full(30, 0.5), _FIRST, _SECOND, populations.needle_truth),
    "esl": _by_halves(50, 0.5, populations.esl_truth),
}


class Atlas(NamedTuple):
    measures: Measures
    sets: Floats  # for the first training sets: the maps of a few trees, then of their forest
    mean: Floats  # of the forests of all training sets
    truth: Floats


def atlas(name: str, m: int, seed: int, report: Report = unreported) -> Atlas:
    study, plane = STUDIES[name], SLICES[name]
    test, points = study.test_rows(seed), plane.points()
    answers, maps = [], []
    for number in range(SETS):
        training, luck = study.training_set(seed, number)
        forest = study.grow(training, TREES, m, luck)
        answers.append(summarise(study, study.answers(forest, test.X), test))
        trees = study.answers(forest, points)
        maps.append(np.array([*trees[:MAPPED_TREES], trees.mean(axis=0)], np.float32))

        report((number + 1) / SETS)
        if result_is_due(number + 1, SETS):
            mean = np.mean([each[-1] for each in maps], axis=0)
            measures = measure(study, answers, test)
            found = Atlas(measures, np.array(maps[:MAPPED_SETS]), mean, plane.truth(points))
            report((number + 1) / SETS, found)
    return found
