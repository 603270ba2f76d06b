"""Try a grid of settings on the training rows. Nothing here is ever given a test row."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, Literal, NamedTuple

import numpy as np

from ..reporting import Report, unreported
from .plan import Plan, check_memory, estimator
from .problem import Parts, Problem

Method = Literal["folds", "oob"]
Scores = dict[tuple[Method, Plan, int], float]  # of each forest grown so far, by its fold


class Trial(NamedTuple):
    plan: Plan
    score: float  # accuracy or R²
    spread: float | None  # the standard deviation over folds


def candidates(start: Plan, grid: dict[str, Sequence[Any]], features: int) -> tuple[Plan, ...]:
    """`start`, then each combination in the grid. Plans that would grow the same trees count once."""
    changes = (dict(zip(grid, values, strict=True)) for values in product(*grid.values()))
    distinct = {start.effect(features): start}
    for plan in (replace(start, **each) for each in changes):
        distinct.setdefault(plan.effect(features), plan)
    return tuple(distinct.values())


def search(
    problem: Problem,
    plans: Sequence[Plan],
    method: Method,
    report: Report = unreported,
    known: Scores | None = None,
) -> list[Trial]:
    """The trials, best first; of equals, the one tried first. Reports them after each plan.

    Each score is put in `known`, and none that is there is worked out again. So a search that was
    stopped goes on where it was.
    """
    check_memory(problem.size, max(plans, key=problem.size.bytes_needed))
    known = {} if known is None else known
    parts: Sequence[Parts | None] = problem.folds() if method == "folds" else [None]
    fits, trials = 0, list[Trial]()

    def progress(done: int, total: int) -> None:
        report((fits + done / total) / (len(plans) * len(parts)))

    for plan in plans:
        for fold, part in enumerate(parts):
            if (method, plan, fold) not in known:
                known[method, plan, fold] = _score(problem, plan, part, progress)
            fits += 1
        scores = [known[method, plan, fold] for fold in range(len(parts))]
        spread = float(np.std(scores)) if method == "folds" else None
        # A constant target has no R²; like scikit-learn, count that as explaining nothing.
        trial = Trial(plan, float(np.nan_to_num(np.mean(scores))), spread)
        trials = sorted([*trials, trial], key=lambda each: -round(each.score, 12))
        report(fits / (len(plans) * len(parts)), trials)
    return trials


def _score(
    problem: Problem, plan: Plan, part: Parts | None, progress: Callable[[int, int], None]
) -> float:
    """On one fold or, with none, out-of-bag."""
    arguments = plan.arguments(len(problem.encoding.features)) | {"oob_score": part is None}
    forest, y = estimator(problem.classify, **arguments, random_state=problem.seed), problem.y_train
    if part is None:
        return forest.fit(problem.X_train, y, progress=progress).oob_score_
    (learn, check), (X_learn, X_check) = part, problem.fold(*part)
    return forest.fit(X_learn, y[learn], progress=progress).score(X_check, y[check])
