"""How far a model moves when it is grown again on a fresh sample."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations

import numpy as np
from numpy import ndarray

from labs.playground.models import Recipe, fit, gap
from labs.playground.points import Source
from labs.reporting import Report, unreported

SAMPLES = 10  # an even number: the result is brought up to date after every second one
DRAWS = 1000  # the draws' numbers go round after this many


@dataclass(frozen=True)
class Attempt:
    """What is kept of one model on one sample."""

    outline: ndarray  # the winning class of each cell, or the curve
    test_answers: ndarray
    test_error: float


@dataclass(frozen=True)
class Wobble:
    attempts: tuple[Attempt, ...]  # the current sample first
    change: float  # the mean gap between two attempts' answers on the test points

    @property
    def errors(self) -> ndarray:
        return np.array([attempt.test_error for attempt in self.attempts])


@lru_cache(maxsize=256)
def _attempt(source: Source, recipe: Recipe) -> Attempt:
    found = fit(source, recipe)
    classes = source.shape.classes
    outline = found.surface.argmax(axis=0).astype(np.int8) if classes else found.surface[0, 0]
    return Attempt(outline, found.test_answers, found.errors.test)


def wobbles(source: Source, recipe: Recipe, report: Report = unreported) -> list[Wobble]:
    """One tree and the model, on this sample and on the ones drawn before it."""

    def wobble(attempts: tuple[Attempt, ...]) -> Wobble:
        pairs = combinations([attempt.test_answers for attempt in attempts], 2)
        return Wobble(attempts, float(np.mean([gap(source.shape, *pair) for pair in pairs])))

    rounds, so_far = [], []
    for back in range(SAMPLES):
        sample = replace(source, draw=(source.draw - back) % DRAWS)
        rounds.append([_attempt(sample, each) for each in recipe.with_one_tree()])
        if len(rounds) % 2 == 0:
            so_far = [wobble(attempts) for attempts in zip(*rounds, strict=True)]
        report(len(rounds) / SAMPLES, so_far)
    return so_far
