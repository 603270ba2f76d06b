"""The score on random test rows and, where rows are not independent, on new subjects or times."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from .. import chance
from ..reporting import Report, unreported
from ..tables import Dataset
from .plan import Plan
from .problem import Holdout, TooFew, split
from .scoring import Fit, Marks, grow
from .suspects import find_suspects

SecondScores = dict[Holdout, float]  # what the same settings score on other test rows
MANY_ROWS, FEW_TREES = 5_000, 10
CLEAR_GAP = 0.05  # in accuracy or R²
CLEAR_SHARE = 0.25  # of the baseline's mistakes, which is less where a class is rare


@dataclass(frozen=True, eq=False, repr=False)
class Assessment:
    fit: Fit  # on random test rows
    second: SecondScores

    @property
    def scores(self) -> dict[str, float]:
        """Test accuracy or R² for "random" and, where clearly lower, "groups" and "time"."""
        others: dict[str, float] = {holdout.kind: score for holdout, score in self.second.items()}
        return {"random": self.fit.marks["forest"].score, **others}

    @property
    def columns(self) -> dict[str, str | None]:
        """The column behind each second score. None stands for the order of the file."""
        return {holdout.kind: holdout.column for holdout in self.second}


def assess(dataset: Dataset, seed: int = 0) -> Assessment:
    """Score the workbench's default forest."""
    fit = grow(split(dataset, seed), Plan())
    return Assessment(fit, second_scores(fit, find_suspects(fit).sure))


def second_scores(
    fit: Fit, suspects: Sequence[Holdout], report: Report = unreported
) -> SecondScores:
    """Try each suspect of a forest that was tested on random rows. Keep those that matter."""
    found: SecondScores = {}
    for holdout in (each for each in suspects if all(each.kind != kept.kind for kept in found)):
        with suppress(TooFew):
            problem = split(fit.problem.dataset, fit.problem.seed, holdout)
            # A few trees score lower than many, so they can clear a suspect in a large table quickly.
            first = [replace(fit.plan, trees=FEW_TREES)] * (len(problem.train) > MANY_ROWS)
            for plan in dict.fromkeys([*first, fit.plan]):
                if not _clearly_lower(marks := grow(problem, plan, report).marks["forest"], fit):
                    break
            else:
                found[holdout] = marks.score
    return found


def _clearly_lower(marks: Marks, fit: Fit) -> bool:
    """By enough to matter, and by more than the luck of either set of test rows."""
    first, luck = fit.marks["forest"], 0.0
    for each in (first, marks):
        scale = 1 if fit.problem.classify else each.truth.var() or np.inf
        luck += np.var(each.losses / scale, ddof=1) / len(each.losses)
    gap = first.score - marks.score
    clear = min(CLEAR_GAP, CLEAR_SHARE * (1 - fit.marks["baseline"].score))
    return gap > clear and chance.beyond_chance(gap, luck**0.5, len(marks.losses)) > 0
