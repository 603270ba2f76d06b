"""The stages "tree" and "predict"."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import multimode
from typing import Any

import numpy as np

from .inputs import extremes, random_tree, table, tables
from .judging import Answers, compare, judge, same_class
from .running import Code
from .splits import TIE, best_splits, same_split, split_scores

DEEPEST = 104  # past the depth limits that people like to set


def commonest(labels: Any) -> list[int]:
    return sorted(multimode(map(int, labels)))


def nodes(tree: Any, X: np.ndarray, y: np.ndarray, swapped: bool = False) -> Iterator[Any]:
    """Each node with the way to it, such as "LR", and the rows that reach it."""
    waiting = [("", tree, X, y)]
    while waiting:
        yield (here := waiting.pop())
        way, node, X, y = here
        if hasattr(node, "threshold"):
            left = (X[:, node.feature] <= node.threshold) != swapped
            waiting += [(f"{way}L", node.left, X[left], y[left])]
            waiting += [(f"{way}R", node.right, X[~left], y[~left])]


def better_features(feature: int, X: np.ndarray, y: np.ndarray) -> int:
    scores = split_scores(X, y, range(X.shape[1]))
    own = min(score for (column, _), score in scores.items() if column == feature)
    return len({column for (column, _), score in scores.items() if score < own - TIE})


def node_fault(node: Any, X: np.ndarray, y: np.ndarray, m: int) -> str:
    if type(node).__name__ == "Leaf":
        if np.ptp(y) and np.ptp(X, axis=0).any():
            return "The tree stops at a mixed group that can still be split."
        right = any(same_class(node.label, label) for label in commonest(y))
        return "" if right else "A leaf must hold the most common class of its rows."
    if type(node).__name__ != "Split":
        return "Every node must be a Leaf or a Split. Both are given."
    if not np.ptp(y):
        return "The tree splits a group that is already pure. Make it a leaf."
    if not (isinstance(node.feature, int | np.integer) and 0 <= node.feature < X.shape[1]):
        return "A Split’s feature must be the number of a column, as an int."
    asked, hidden = (node.feature, node.threshold), X.shape[1] - m
    if not any(same_split(asked, split, X) for split in best_splits(X, y, [node.feature])):
        return "A node does not use the best threshold for the rows that reach it."
    if m > 1 and better_features(int(node.feature), X, y) > hidden:
        return f"A node does not use the best of {'m' if hidden else 'all the'} features."
    return ""


def tree_fault(
    tree: Any, X: np.ndarray, y: np.ndarray, m: int, *_: Any, swapped: bool = False
) -> str:
    faults = (node_fault(node, X, y, m) for _way, node, X, y in nodes(tree, X, y, swapped))
    return next(filter(None, faults), "")


def check_tree(code: Code) -> None:
    rows = [*tables(4, [*sorted([*range(3, 11)] * 4), 14, 20, 26, 32, 40])]
    # No number lies between these two values, so the threshold has to be the lower one.
    rows += [(table(1, np.nextafter(1, 2)), np.array([0, 1]))]
    rows += [(table(*range(DEEPEST)), np.arange(DEEPEST) % 2), *extremes()]
    mistakes = {
        "Left and right are swapped. Rows at or below the threshold go left.": (
            partial(tree_fault, swapped=True)
        )
    }
    traps = {
        "These rows are identical, but their classes differ, so best_split gives None. Make a leaf.": (
            lambda X, y, *_: len(np.unique(X, axis=0)) < len(np.unique(np.c_[X, y], axis=0))
        ),
        "The threshold here equals a row’s value. That row goes left: use ≤, not <.": (
            lambda X, *_: np.nextafter(1, 2) in X
        ),
    }
    cases = [(X, y, X.shape[1], code.rng) for X, y in rows]
    judge(code, "grow_tree", cases, tree_fault, mistakes, traps)


def walk(
    tree: Any, x: np.ndarray, goes_left: Callable[..., Any] = lambda x, at: x <= at
) -> list[int]:
    while hasattr(tree, "threshold"):
        tree = tree.left if goes_left(x[tree.feature], tree.threshold) else tree.right
    return [tree.label]


def check_predict(code: Code) -> None:
    leaf, split, rng = code.ours["Leaf"], code.ours["Split"], np.random.default_rng(3)
    chain = stump = split(0, 2.0, leaf(0), leaf(1))
    cases = [(leaf(1), np.ones(1)), *((stump, x) for x in table(1, 2, 3, 2.5, 1.5, 2 + 1e-12))]
    for X, _ in [*tables(0, [12] * 30), *[next(extremes())] * 5]:
        tree = random_tree(code, X, len(X) // 2, rng)
        cases += [(tree, x) for x in X]
    for level in range(3, DEEPEST):
        chain = split(0, float(level), chain, leaf(level))
    cases += [(chain, x) for x in table(1, 3, 50)]
    mistakes: dict[str, Answers] = {
        "This asks < in place of ≤. A value that equals the threshold goes left.": (
            partial(walk, goes_left=np.less)
        ),
        "Left and right are swapped. A value at or below the threshold goes left.": (
            partial(walk, goes_left=np.greater)
        ),
    }
    otherwise = "Follow the questions down to a leaf, and return that leaf’s label."
    compare(code, "predict_tree", cases, walk, otherwise, mistakes, same=same_class)
