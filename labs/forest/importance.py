"""Which features mattered."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .checks import check_seed
from .compiled import Array


@dataclass(frozen=True, eq=False)
class Importances:
    importances: Array  # (groups, repeats): the fall in score
    importances_mean: Array
    importances_std: Array
    baseline: float


def permutation_importance(
    forest: Any,
    X: Any,
    y: Any,
    n_repeats: int = 5,
    random_state: Any = None,
    *,
    groups: Sequence[Sequence[int]] | None = None,
    oob: bool = False,
) -> Importances:
    """The score, less the score after shuffling a column (or a group of columns together)."""
    X, y = forest._table(X), np.asarray(y)
    targets = forest.classes_.searchsorted(y) if hasattr(forest, "classes_") else y

    def score(table: Array) -> float:
        means = forest._mean_votes(table, oob)
        scored = ~np.isnan(means[:, 0])
        return forest._score(means[scored], targets[scored])

    random = np.random.default_rng(check_seed(random_state))
    orders = [random.permutation(len(X)) for _ in range(n_repeats)]
    groups = groups or [[column] for column in range(X.shape[1])]
    baseline, falls = score(X), np.empty((len(groups), n_repeats))
    for index, group in enumerate(groups):
        shuffled = X.copy()
        for repeat, order in enumerate(orders):
            shuffled[:, list(group)] = X[:, list(group)][order]
            falls[index, repeat] = baseline - score(shuffled)
    return Importances(falls, falls.mean(axis=1), falls.std(axis=1), baseline)
