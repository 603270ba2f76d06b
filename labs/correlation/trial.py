"""A fair test of the variance formula. On the trees that gave ρ and σ² it would hold by algebra."""

from dataclasses import dataclass

import numpy as np

from labs.correlation.estimate import Estimate
from labs.correlation.studies import Study
from labs.correlation.survey import (
    SETS,
    TREES,
    Measures,
    measure,
    result_is_due,
    spread_between,
    summarise,
)
from labs.reporting import Report, unreported

SIZES = (1, 2, 3, 5, 10, 20, 50, 300)  # none is the size that ρ and σ² were measured at


@dataclass(frozen=True)
class Trial:
    first: Measures  # from the first training sets, which make the prediction
    fresh: dict[int, Estimate]  # for each forest size, its variance over as many other sets

    def agrees(self, trees: int) -> bool:
        """Whether prediction and measurement are within two standard errors of each other."""
        return (self.fresh[trees] - self.first.variance(trees)).sign == 0


def trial(study: Study, m: int, seed: int, report: Report = unreported) -> Trial:
    test = study.test_rows(seed)
    first, fresh = [], []
    for number in range(SETS):
        training, luck = study.training_set(seed, number)
        trees = study.answers(study.grow(training, TREES, m, luck), test.X)
        first.append(summarise(study, trees, test))

        training, luck = study.training_set(seed, SETS + number)
        trees = study.answers(study.grow(training, SIZES[-1], m, luck), test.X)
        fresh.append([trees[:size].mean(axis=0) for size in SIZES])

        report((number + 1) / SETS)
        if result_is_due(number + 1, SETS):
            variances = map(spread_between, np.swapaxes(fresh, 0, 1))
            found = Trial(measure(study, first, test), dict(zip(SIZES, variances, strict=True)))
            report((number + 1) / SETS, found)
    return found
