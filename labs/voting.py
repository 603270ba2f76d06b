"""Turning many trees' answers into one: by majority vote, by mean probability, by average."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import populations
from .applicants import COLUMN, FEATURES, X
from .forest import ForestClassifier, ForestRegressor
from .populations import Floats
from .reporting import Report, draw_seed, unreported

TRAINING_SETS = 20
TRAINING_ROWS = 400
NEW_ROWS = 1000
YEARS, INCOME = COLUMN["years"], COLUMN["income"]
# Years are whole, so every threshold is a multiple of a half and a tree is flat in between.
STAIR_EDGES = np.arange(FEATURES[YEARS].low, FEATURES[YEARS].high + 0.5, 0.5)


@dataclass(frozen=True)
class Combined:
    """Numbers for one applicant, or arrays for many. Every tie goes to the first class, "no"."""

    trees: int
    yes: Any  # trees whose probability is above a half
    mean: Any

    @property
    def by_vote(self) -> Any:
        return 2 * self.yes > self.trees

    @property
    def by_mean(self) -> Any:
        return self.mean > 0.5

    @property
    def vote_tied(self) -> Any:
        return 2 * self.yes == self.trees

    @property
    def mean_tied(self) -> Any:
        return self.mean == 0.5

    @property
    def disagree(self) -> Any:
        return self.by_vote != self.by_mean


def combine(chances: ArrayLike) -> Combined:
    """Both rules at once. `chances` holds each tree's probability of "repaid", one row a tree."""
    chances = np.asarray(chances, float)
    # Rounding keeps an exact tie from being decided by the last bit of a sum.
    return Combined(len(chances), (chances > 0.5).sum(axis=0), chances.mean(axis=0).round(12))


class Trial(NamedTuple):
    """One forest on its own new applicants."""

    disagreements: int
    vote_error: float
    mean_error: float


class Comparison(NamedTuple):
    trials: list[Trial]
    first: Combined  # the first forest's answers
    pure: bool  # all of its trees said 0 or 1
    example: int  # its sharpest disagreement; failing that, its closest call
    chances: Floats  # what each of its trees says about that applicant


def compare_rules(trees: int, leaf: int, seed: int, report: Report = unreported) -> Comparison:
    """Let both rules judge new applicants, with forests grown on fresh training sets."""
    random = np.random.default_rng(seed)
    trials: list[Trial] = []
    for _ in range(TRAINING_SETS):
        train = populations.applicants(TRAINING_ROWS, random)
        new = populations.applicants(NEW_ROWS, random)
        forest = ForestClassifier(trees, min_samples_leaf=leaf, random_state=draw_seed(random))
        chances = forest.fit(train.X, train.y).predict_trees(new.X)[..., 1]
        both = combine(chances)
        if not trials:
            first, example = both, _most_telling(both)
            pure, told = bool(np.isin(chances, (0, 1)).all()), np.sort(chances[:, example])
        errors = (float(np.mean(said != new.y)) for said in (both.by_vote, both.by_mean))
        trials = [*trials, Trial(int(both.disagree.sum()), *errors)]
        found = Comparison(trials, first, pure, example, told)
        report(len(trials) / TRAINING_SETS, found)
    return found


def _most_telling(both: Combined) -> int:
    sureness = np.abs(both.mean - 0.5)
    return int(np.where(both.disagree, 1 + sureness, -sureness).argmax())


class Estimate(NamedTuple):
    stairs: Floats  # (trees, stairs): each tree's income between two of STAIR_EDGES
    answers: Floats  # each tree's income for the newcomer
    income: float  # the forest's


def estimate_income(trees: int, years: float, seed: int) -> Estimate:
    """A regression forest on the eight applicants: income, from years at the job alone."""
    forest = ForestRegressor(trees, random_state=seed).fit(X[:, [YEARS]], X[:, INCOME])
    said = forest.predict_trees(np.append(STAIR_EDGES[1:], years)[:, None])
    stairs, answers = said[:, :-1], said[:, -1]
    return Estimate(stairs, answers, float(answers.mean()))
