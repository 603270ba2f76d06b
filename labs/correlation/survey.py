"""ρ, σ², bias² and error: grow a forest on each of many training sets, and compare their answers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..populations import Floats, Sample
from ..reporting import Report, unreported
from .estimate import Estimate
from .studies import Study

SETS = 50
TREES = 100
SETS_BETWEEN_RESULTS = 5
SIZES = (1, 2, 3, 5, 10, 20, 50, 300)  # of a trial's forests; none is the size that gave ρ and σ²


class Answers(NamedTuple):
    """What one forest said about each test row."""

    mean: Floats
    variance: Floats  # among its trees
    tree_error: Floats
    agreement: float  # the correlation of two of its trees, across the test rows


def summarise(study: Study, trees: Floats, test: Sample) -> Answers:
    """`trees` holds one line of answers for each tree."""
    count, mean = len(trees), trees.mean(axis=0)
    squares = np.einsum("tr,tr->r", trees, trees) / count
    of_one_tree = squares.mean() - np.mean(trees.mean(axis=1) ** 2)
    return Answers(
        mean,
        variance=(squares - mean**2) * count / (count - 1),
        tree_error=study.errors(trees, test).mean(axis=0),
        agreement=(count * mean.var() / of_one_tree - 1) / (count - 1),
    )


def spread_between(forests: Floats) -> Estimate:
    """The variance of a row's answer from one training set to the next."""
    sets = len(forests)
    return Estimate.of((forests - forests.mean(axis=0)) ** 2 * sets / (sets - 1))


class Measures(NamedTuple):
    """One m on one population."""

    sets: int
    shared: Estimate  # ρσ²: the variance that a training set gives to all of its trees
    own: Estimate  # (1 − ρ)σ²: the variance that a tree's bag and features add
    sigma2: Estimate
    rho: Estimate
    bias2: Estimate
    error: Estimate
    tree_error: Estimate
    least_error: float  # of a model that knows the truth
    agreement: Estimate

    def variance(self, trees: float) -> Estimate:
        """What the formula predicts for a forest of this size."""
        return self.shared + self.own * (1 / trees)


def measure(study: Study, forests: Sequence[Answers], test: Sample) -> Measures:
    means = np.array([forest.mean for forest in forests])
    own = Estimate.of(np.array([forest.variance for forest in forests]))
    between = spread_between(means)
    # A finite forest keeps a little of its trees' own luck. Left in, that would inflate ρ.
    shared = between - own * (1 / TREES)
    return Measures(
        len(forests),
        shared,
        own,
        sigma2=shared + own,
        rho=shared.share_of(shared + own),
        bias2=Estimate.of((means - test.truth) ** 2) - between,
        error=Estimate.of(study.errors(means, test)),
        tree_error=Estimate.of(np.array([forest.tree_error for forest in forests])),
        least_error=float(study.errors(test.truth, test).mean()),
        agreement=Estimate.of_sets(np.array([forest.agreement for forest in forests])),
    )


def result_is_due(done: int, sets: int) -> bool:
    return done % SETS_BETWEEN_RESULTS == 0 or done == sets


def survey(
    study: Study, seed: int, sets: int = SETS, report: Report = unreported
) -> dict[int, Measures]:
    """Every m, on the same training sets and the same test rows."""
    test = study.test_rows(seed)
    found: dict[int, list[Answers]] = {m: [] for m in study.ms}
    for number in range(sets):
        training, luck = study.training_set(seed, number)
        for m in study.ms:
            forest = study.grow(training, TREES, m, luck)
            found[m].append(summarise(study, study.answers(forest, test.X), test))
            report(number / sets)
        if result_is_due(number + 1, sets):
            measures = {m: measure(study, forests, test) for m, forests in found.items()}
            report((number + 1) / sets, measures)
    return measures


class Trial(NamedTuple):
    """A fair test of the formula. On the trees that gave ρ and σ² it would hold by algebra."""

    first: Measures  # from the first training sets, which make the prediction
    fresh: dict[int, Estimate]  # for each forest size, its variance over as many other sets

    def agrees(self, trees: int) -> bool:
        """Whether prediction and measurement are about the same."""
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
