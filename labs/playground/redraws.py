"""How far a model moves when it is grown again on a fresh sample."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from ..reporting import Report, unreported
from .models import Recipe, fit, gap
from .points import Source

SAMPLES = 10  # an even number: the result is brought up to date after every second one
DRAWS = 1000  # the draws' numbers go round after this many


class Wobble(NamedTuple):
    """One model on several samples, the current one first."""

    outlines: tuple[ndarray, ...]  # the winning class of each cell, or the curve
    errors: ndarray  # on the test points
    gaps: ndarray  # samples × samples: between their answers on the test points

    @property
    def change(self) -> float:
        """The mean gap between two different samples."""
        samples = len(self.gaps)
        return float(self.gaps.sum() / (samples * (samples - 1)))

    @property
    def changes(self) -> ndarray:
        """Each sample's part in `change`, as jackknife values: pairs that share a sample share its luck."""
        samples = len(self.gaps)
        if samples < 3:
            return np.array([self.change])
        without = (self.gaps.sum() - 2 * self.gaps.sum(axis=1)) / ((samples - 1) * (samples - 2))
        return samples * self.change - (samples - 1) * without


@lru_cache(maxsize=256)
def _attempt(source: Source, recipe: Recipe) -> tuple[ndarray, float, ndarray]:
    """What is kept of one model on one sample."""
    found = fit(source, recipe)
    classes = source.shape.classes
    outline = found.surface.argmax(axis=0).astype(np.int8) if classes else found.surface[0, 0]
    return outline, found.errors.test, found.test_answers


def wobbles(source: Source, recipe: Recipe, report: Report = unreported) -> list[Wobble]:
    """One tree and the model, on this sample and on the ones drawn before it."""

    def wobble(attempts: tuple[tuple[ndarray, float, ndarray], ...]) -> Wobble:
        outlines, errors, answers = zip(*attempts, strict=True)
        gaps = [[gap(source.shape, some, others) for others in answers] for some in answers]
        return Wobble(outlines, np.array(errors), np.array(gaps))

    rounds, so_far = [], []
    for back in range(SAMPLES):
        sample = replace(source, draw=(source.draw - back) % DRAWS)
        rounds.append([_attempt(sample, each) for each in recipe.with_one_tree()])
        if len(rounds) % 2 == 0:
            so_far = [wobble(attempts) for attempts in zip(*rounds, strict=True)]
        report(len(rounds) / SAMPLES, so_far)
    return so_far
