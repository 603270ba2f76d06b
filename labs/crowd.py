"""A single tree against a forest, over many fresh samples of generated applicants.

With one seed and one size, the experiments on applicants draw the same samples.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.random import Generator

from . import populations
from .applicants import COLUMN, NEWCOMER
from .forest import ForestClassifier
from .populations import APPLICANT_MEANS, APPLICANT_SPREADS, Floats, Sample
from .reporting import Pause, Report, draw_seed, repeat, stream, unreported

ROWS, TREES = 200, 100
MAPPED_SAMPLES, SIDE = 20, 48  # a map has SIDE × SIDE cells
ACROSS, UP = COLUMN["credit"], COLUMN["debt"]
REACH = 2.5  # of a map from its middle, in standard deviations
TESTED_SAMPLES, TEST_ROWS = 30, 2000
DEPTH_SAMPLES = 10
ASKED_SAMPLES, SIZES = 100, (1, 2, 3, 5, 10, 20, 30, 50, 100, 200)


def grow_tree(sample: Sample, random: Generator, depth: int | None = None) -> ForestClassifier:
    """A single tree on all the rows, with every feature offered at every split."""
    seed = draw_seed(random)
    tree = ForestClassifier(
        1, bootstrap=False, max_features=None, max_depth=depth, random_state=seed
    )
    return tree.fit(sample.X, sample.y)


def grow_forest(
    sample: Sample, trees: int, random: Generator, depth: int | None = None
) -> ForestClassifier:
    forest = ForestClassifier(trees, max_depth=depth, random_state=draw_seed(random))
    return forest.fit(sample.X, sample.y)


def error(model: ForestClassifier, rows: Sample) -> float:
    return float(np.mean(model.predict(rows.X) != rows.y))


def on_map(X: Floats) -> Floats:
    """How far across and up the map each applicant lies, from 0 to 1."""
    return (0.5 + (X - APPLICANT_MEANS) / (2 * REACH * APPLICANT_SPREADS))[:, [ACROSS, UP]]


def map_cells() -> Floats:
    """An applicant for each cell, line by line from the top left, of average income and years."""
    steps = REACH * ((2 * np.arange(SIDE) + 1) / SIDE - 1)
    cells = np.zeros((SIDE, SIDE, len(COLUMN)))
    cells[..., ACROSS], cells[..., UP] = np.meshgrid(steps, -steps)
    return APPLICANT_MEANS + APPLICANT_SPREADS * cells.reshape(SIDE * SIDE, -1)


@dataclass(frozen=True, eq=False)
class Maps:
    samples: list[Sample]
    tree: Floats  # (samples, SIDE, SIDE): the share of the vote for "repaid"
    forest: Floats


@lru_cache(maxsize=256)
def map_sample(seed: int, number: int) -> tuple[Sample, Floats, Floats]:
    """One sample, and the maps of a single tree and of a forest that learned from it."""
    random = stream(seed, number)
    sample = populations.applicants(ROWS, random)
    models = grow_tree(sample, random), grow_forest(sample, TREES, random)
    tree, forest = (model.predict_proba(map_cells())[:, 1].reshape(SIDE, SIDE) for model in models)
    return sample, tree, forest


def maps(seed: int, samples: int = MAPPED_SAMPLES, report: Report = unreported) -> Maps:
    found = []
    for number in range(samples):
        found.append(map_sample(seed, number))
        report(len(found) / samples)
    drawn, *votes = zip(*found, strict=True)
    return Maps(list(drawn), *np.array(votes, np.float32))


def changes(votes: Floats) -> Floats:
    """From each sample to the next, the share of the map on which the answer changes."""
    return np.diff(votes > 0.5, axis=0).mean(axis=(1, 2))


@dataclass(frozen=True, eq=False)
class Errors:
    """Test errors, one for each sample."""

    tree: Floats
    forest: Floats
    best: Floats  # expected of someone who knows each applicant's true chance of repaying


def errors(rows: int, trees: int, seed: int, report: Report = unreported) -> Errors:
    def measure(random: Generator, _pause: Pause) -> list[float]:
        sample = populations.applicants(rows, random)
        models = grow_tree(sample, random), grow_forest(sample, trees, random)
        test = populations.applicants(TEST_ROWS, random)
        wrong = [error(model, test) for model in models]
        return [*wrong, np.minimum(test.truth, 1 - test.truth).mean()]

    return repeat(measure, lambda runs: Errors(*runs.T), TESTED_SAMPLES, seed, report)


@dataclass(frozen=True, eq=False)
class Tried:
    """One model on samples of the corners."""

    test: Floats  # its error, for each sample
    training: Floats
    votes: Floats  # its map, from the first sample


def shallow_and_deep(depth: int, seed: int, report: Report = unreported) -> list[Tried]:
    """A single tree and a forest under a limit on depth, and then both with none."""
    middles = (np.arange(SIDE) + 0.5) / SIDE
    cells, runs = np.dstack(np.meshgrid(middles, 1 - middles)).reshape(-1, 2), []
    for number in range(DEPTH_SAMPLES):
        random = stream(seed, number)
        sample, test = populations.corners(ROWS, random), populations.corners(1000, random)
        models = []
        for limit in (depth, None):
            models += [grow_tree(sample, random, limit), grow_forest(sample, TREES, random, limit)]
        runs.append([(error(model, test), error(model, sample)) for model in models])
        if not number:
            votes = [model.predict_proba(cells)[:, 1].reshape(SIDE, SIDE) for model in models]
        report(len(runs) / DEPTH_SAMPLES)
    return list(map(Tried, *np.array(runs).T, votes))


@dataclass(frozen=True, eq=False)
class Spread:
    votes: Floats  # (samples, trees): 1 where a tree says that the newcomer will repay

    def averages(self, trees: int) -> Floats:
        """Each sample's prediction, from its forest's first few trees."""
        return self.votes[:, :trees].mean(axis=1)

    def strays(self, trees: int) -> Floats:
        """Each sample's squared distance from the mean prediction. They average to the variance."""
        averages = self.averages(trees)
        return (averages - averages.mean()) ** 2 * len(averages) / (len(averages) - 1)

    def variance(self, trees: int) -> float:
        return float(self.strays(trees).mean())

    def floors(self) -> Floats:
        """For each sample, its stray less the part that endless trees would remove."""
        trees = self.votes.shape[1]
        return self.strays(trees) - self.votes.var(axis=1, ddof=1) / trees


def spread(seed: int, trees: int = SIZES[-1], report: Report = unreported) -> Spread:
    """A forest's first trees do not depend on how many follow."""
    votes = []
    for number in range(ASKED_SAMPLES):
        random = stream(seed, number)
        forest = grow_forest(populations.applicants(ROWS, random), trees, random)
        votes.append(forest.predict_trees([NEWCOMER])[:, 0, 1])
        report(len(votes) / ASKED_SAMPLES)
    return Spread(np.array(votes))
