"""One tree before and after a single label changes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .applicants import REPAID, X
from .forest import ForestClassifier, Node, score_cuts
from .method import Member, ask


@dataclass(frozen=True)
class Grown(Member):
    labels: NDArray[np.int64]


def relabelled(row: int | None) -> NDArray[np.int64]:
    labels = REPAID.copy()
    if row is not None:
        labels[row] = 1 - labels[row]
    return labels


def grow(labels: NDArray[np.int64], newcomer: Sequence[float], seed: int) -> Grown:
    """A plain tree: all rows once, all features at every split. The seed only breaks ties."""
    model = ForestClassifier(1, bootstrap=False, max_features=None, random_state=seed)
    asked = ask(model.fit(X, labels).estimators_[0], newcomer)
    return Grown(asked.tree, asked.path, asked.says_repaid, labels)


def same_first_feature(before: Grown, after: Grown) -> bool:
    return before.tree.root.feature == after.tree.root.feature


def split_score(labels: NDArray[np.int64], question: Node) -> float:
    """The split score that a tree's first question gets with these labels."""
    cuts = score_cuts(X[:, question.feature], labels)
    return float(cuts.scores[np.abs(cuts.thresholds - question.threshold).argmin()])
