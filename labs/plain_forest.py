"""A random forest in plain NumPy: the whole algorithm, with no trick for speed.

X is a table of numbers with one row per example, and x is one such row. y holds each row's class
as 0, 1, 2, … The app runs labs.forest, a faster equivalent that the tests hold to this file.
"""

from dataclasses import dataclass

import numpy as np
from numpy import ndarray
from numpy.random import Generator


@dataclass
class Leaf:
    label: int


@dataclass
class Split:
    feature: int
    threshold: float
    left: "Tree"  # for the rows whose value is at most the threshold
    right: "Tree"


Tree = Leaf | Split


def gini(y: ndarray) -> float:
    """How mixed a group is: the chance that two random draws from it differ in class."""
    shares = np.bincount(y) / len(y)
    return 1 - np.sum(shares**2)


def split_score(y: ndarray, goes_left: ndarray) -> float:
    """The Gini of the two sides, weighted by their sizes. Lower is better."""
    left, right = y[goes_left], y[~goes_left]
    return (len(left) * gini(left) + len(right) * gini(right)) / len(y)


def midpoint(below: float, above: float) -> float:
    """The threshold between two neighbouring values."""
    middle = (below + above) / 2
    return middle if middle < above else below  # two floats can have no float between them


def best_split(X: ndarray, y: ndarray, features: ndarray) -> tuple[int, float] | None:
    """The feature and threshold with the lowest score, or None if no split is possible."""
    best, lowest = None, np.inf
    for feature in features:
        values = np.unique(X[:, feature])  # sorted, each value once
        for threshold in map(midpoint, values[:-1], values[1:]):
            score = split_score(y, X[:, feature] <= threshold)
            if score < lowest:  # in a tie, the feature that was offered first wins
                best, lowest = (int(feature), threshold), score
    return best


def offer_features(X: ndarray, m: int, rng: Generator) -> ndarray:
    """m random features, in random order. The next split may use only these."""
    shuffled = rng.permutation(X.shape[1])
    offered = shuffled[:m]
    # Rarely, the rows are all equal in these features. Then offer one more, until they differ.
    while len(offered) < len(shuffled) and (X[:, offered] == X[0, offered]).all():
        offered = shuffled[: len(offered) + 1]
    return offered


def vote(labels: ndarray | list[int]) -> int:
    """The most common class. A tie goes to the first class."""
    return int(np.bincount(labels).argmax())


def grow_tree(X: ndarray, y: ndarray, m: int, rng: Generator) -> Tree:
    """Split the rows, then split each side in the same way, until every group is pure."""
    if gini(y) == 0:
        return Leaf(vote(y))
    split = best_split(X, y, offer_features(X, m, rng))  # fresh features at every split
    if split is None:  # the rows are identical, but their classes differ
        return Leaf(vote(y))
    feature, threshold = split
    goes_left = X[:, feature] <= threshold
    left = grow_tree(X[goes_left], y[goes_left], m, rng)
    right = grow_tree(X[~goes_left], y[~goes_left], m, rng)
    return Split(feature, threshold, left, right)


def predict_tree(tree: Tree, x: ndarray) -> int:
    """Answer the tree's questions about one row, down to a leaf."""
    while isinstance(tree, Split):
        tree = tree.left if x[tree.feature] <= tree.threshold else tree.right
    return tree.label


def draw_bag(n_rows: int, rng: Generator) -> ndarray:
    """The bootstrap: row numbers drawn with replacement, so a row can come twice or never."""
    return rng.integers(n_rows, size=n_rows)


def grow_forest(
    X: ndarray, y: ndarray, n_trees: int, m: int, rng: Generator
) -> tuple[list[Tree], list[ndarray]]:
    """Grow each tree on a bag of its own. Returns the trees and their bags."""
    bags = [draw_bag(len(y), rng) for _ in range(n_trees)]
    trees = [grow_tree(X[bag], y[bag], m, rng) for bag in bags]
    return trees, bags


def predict_forest(trees: list[Tree], x: ndarray) -> int:
    """Ask every tree, and take the vote."""
    return vote([predict_tree(tree, x) for tree in trees])


def oob_error(trees: list[Tree], bags: list[ndarray], X: ndarray, y: ndarray) -> float:
    """The share of wrong answers when each row is judged only by the trees that never saw it."""
    mistakes = []
    for row in range(len(y)):
        judges = [tree for tree, bag in zip(trees, bags, strict=True) if row not in bag]
        if judges:  # a row that is in every bag cannot be scored
            mistakes.append(predict_forest(judges, X[row]) != y[row])
    return float(np.mean(mistakes)) if mistakes else np.nan
