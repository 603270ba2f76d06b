"""Ways to train or score again. Any of them can be tried on any case, and none trains on production rows."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from ..chance import compare
from .tables import BOTTOM, TOP
from .trial import TREES, Trial, column_auc, run_trial

FOLDS = 3
MORE_TREES = 3 * TREES
SMALL_GAP = 1 / 3  # of the first gap


@dataclass(frozen=True)
class Outcome:
    estimate: float
    production: float
    change: int  # production against the first forest's, by `chance.compare`
    first_gap: float
    method: str = "out of bag"  # of the estimate

    @property
    def gap(self) -> float:
        return self.estimate - self.production

    @property
    def worked(self) -> bool:
        """The estimate is honest, whether production rose to meet it or not."""
        return abs(self.gap) < SMALL_GAP * self.first_gap


def outcome(first: Trial, again: Trial, weights: np.ndarray | None = None) -> Outcome:
    return Outcome(
        float(np.average(again.right_out_of_bag, weights=weights)),
        float(again.right_in_production.mean()),
        compare(again.right_in_production, first.right_in_production),
        float(first.right_out_of_bag.mean() - first.right_in_production.mean()),
    )


def _on_columns(first: Trial, rewrite: Callable[[np.ndarray], np.ndarray]) -> Outcome:
    tables = first.training, first.production
    training, production = (replace(each, X=rewrite(each.X)) for each in tables)
    return outcome(first, run_trial(training, production, first.seed))


def grouped_folds(first: Trial) -> Outcome:
    """The forest stays as it is. Only its estimate changes: each subject's rows are in one fold."""
    table = first.training
    folds = PredefinedSplit(np.unique(table.subject, return_inverse=True)[1] % FOLDS)
    answers = cross_val_predict(first.forest, table.X, table.y, cv=folds)
    estimate = float(np.mean(answers == table.y))
    return replace(outcome(first, first), estimate=estimate, method="in grouped folds")


def recent_rows(first: Trial) -> Outcome:
    recent = first.training.rows(first.training.recent)
    return outcome(first, run_trial(recent, first.production, first.seed))


def drop_best_column(first: Trial) -> Outcome:
    best = np.argmax(column_auc(first.training, first.training))
    return _on_columns(first, lambda X: np.delete(X, best, axis=1))


def use_ratio(first: Trial) -> Outcome:
    return _on_columns(first, lambda X: np.column_stack([X[:, TOP] / X[:, BOTTOM], X[:, 2:]]))


def balance(first: Trial) -> Outcome:
    """Bags hold both labels equally often, and the estimate weighs them as production does."""
    training, production = first.training, first.production
    counts = np.bincount(training.y)
    draws = 2 * int(counts.min())
    again = run_trial(training, production, first.seed, class_weight="balanced", max_samples=draws)
    return outcome(first, again, weights=(np.bincount(production.y) / counts)[training.y])


def more_trees(first: Trial) -> Outcome:
    return outcome(first, run_trial(first.training, first.production, first.seed, MORE_TREES))


FIXES: dict[str, Callable[[Trial], Outcome]] = {
    "trees": more_trees,
    "balance": balance,
    "ratio": use_ratio,
    "single": grouped_folds,
    "recent": recent_rows,
    "drop": drop_best_column,
}
RIGHT_FIX = {
    "duplicates": "single",
    "leak": "drop",
    "drift": "recent",
    "rare": "balance",
    "extrapolation": "ratio",
}
