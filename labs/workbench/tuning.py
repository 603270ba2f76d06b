"""Try a grid of settings on the training rows. Nothing here is ever given a test row."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Literal

import numpy as np
from sklearn.model_selection import KFold, StratifiedKFold

from labs.reporting import Report, unreported
from labs.workbench.plan import Plan, estimator

Method = Literal["folds", "oob"]
FOLDS = 5


@dataclass(frozen=True)
class Trial:
    plan: Plan
    score: float  # accuracy or R²
    spread: float | None  # the standard deviation over folds


def candidates(start: Plan, grid: dict[str, Sequence[Any]], features: int) -> tuple[Plan, ...]:
    """`start`, then each combination in the grid. Plans that would grow the same trees count once."""
    plans = [
        replace(start, **dict(zip(grid, each, strict=True))) for each in product(*grid.values())
    ]
    distinct: dict[tuple[int, ...], Plan] = {}
    for plan in (start, *plans):
        # A node smaller than two leaves cannot split, whatever `split` allows.
        effect = (plan.offered(features), plan.depth, max(plan.split, 2 * plan.leaf), plan.leaf)
        distinct.setdefault(effect, plan)
    return tuple(distinct.values())


def count_folds(rows: int) -> int:
    return min(FOLDS, rows // 2)  # R² needs two rows


def folds(y: np.ndarray, classify: bool, seed: int) -> list[tuple[np.ndarray, np.ndarray]]:
    count = count_folds(len(y))
    kind = StratifiedKFold if classify and np.bincount(y).min() >= count else KFold
    return list(kind(count, shuffle=True, random_state=seed).split(y, y))


def search(
    X: np.ndarray,
    y: np.ndarray,
    classify: bool,
    plans: Sequence[Plan],
    method: Method,
    seed: int,
    report: Report = unreported,
) -> list[Trial]:
    """The trials, best first; of equals, the one tried first. Reports them after each plan."""
    parts: list[Any] = folds(y, classify, seed) if method == "folds" else [(slice(None), None)]
    fits, trials = 0, list[Trial]()

    def progress(done: int, total: int) -> None:
        report((fits + done / total) / (len(plans) * len(parts)))

    for plan in plans:
        scores = []
        for learn, check in parts:
            arguments = plan.arguments(X.shape[1]) | {"oob_score": check is None}
            forest = estimator(classify, **arguments, random_state=seed)
            forest.fit(X[learn], y[learn], progress=progress)
            scores.append(forest.oob_score_ if check is None else forest.score(X[check], y[check]))
            fits += 1
        spread = float(np.std(scores)) if method == "folds" else None
        # A constant target has no R²; like scikit-learn, count that as explaining nothing.
        trial = Trial(plan, float(np.nan_to_num(np.mean(scores))), spread)
        trials = sorted([*trials, trial], key=lambda each: -round(each.score, 12))
        report(fits / (len(plans) * len(parts)), trials)
    return trials
