"""The whole method in miniature: a few bags, their trees, and one vote on a newcomer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .applicants import REPAID, X
from .forest import ForestClassifier, Tree


@dataclass(frozen=True)
class Member:
    tree: Tree
    path: tuple[int, ...]  # the newcomer's, from the root to a leaf
    says_repaid: bool


def ask(tree: Tree, newcomer: Sequence[float]) -> Member:
    path = tuple(tree.path(np.array(newcomer, float)))
    return Member(tree, path, says_repaid=bool(tree.node(path[-1]).value.argmax()))


def _grow(trees: int, seed: int) -> ForestClassifier:
    return ForestClassifier(trees, max_features=2, random_state=seed).fit(X, REPAID)


def small_forest(trees: int, newcomer: Sequence[float], seed: int) -> list[Member]:
    return [ask(tree, newcomer) for tree in _grow(trees, seed).estimators_]


def yes_votes(trees: int, newcomer: Sequence[float], seed: int) -> int:
    """How many trees say that the newcomer will repay. The first few are the small forest's."""
    return int(_grow(trees, seed).predict_trees([newcomer]).argmax(axis=2).sum())
