"""A tree that grows one chosen split at a time, by hand or greedily.

The splits, in the order made, are the whole tree. The root is node 0, and split k (from 0) makes
nodes 2k + 1 and 2k + 2. A row that stands twice in `X` counts twice.
"""

import math
import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from . import plain_forest
from .forest.impurity import midpoint

MOST_SPLITS = 100  # in a text
NO_SPLITS = "none"
_SPELLING = re.compile(r"(\d{1,3})-(\d{1,4})-(-?\d{1,20}(?:\.\d{1,30})?)", re.ASCII)


class Split(NamedTuple):
    node: int
    feature: int
    threshold: float


def spell(splits: Iterable[Split]) -> str:
    """Such as `0-0-655_2-1-5.25`, which needs no escaping in a URL."""
    plain = partial(np.format_float_positional, trim="-")
    spelled = (f"{node}-{feature}-{plain(threshold)}" for node, feature, threshold in splits)
    return "_".join(spelled) or NO_SPLITS


def read(text: str) -> tuple[Split, ...]:
    """The splits that `spell` wrote, or ValueError. `grow` decides which of them fit the rows."""
    splits = []
    for part in text.split("_", MOST_SPLITS - 1) if text != NO_SPLITS else ():
        if not (found := _SPELLING.fullmatch(part)):
            raise ValueError(f"A tree is 1 to {MOST_SPLITS} splits, each node-feature-threshold.")
        splits.append(Split(int(found[1]), int(found[2]), float(found[3])))
    return tuple(splits)


@dataclass(frozen=True)
class Node:
    index: int
    depth: int
    rows: tuple[int, ...]
    label: int  # the most common one; a tie goes to the first class
    wrong: tuple[int, ...]  # the rows with another label
    feature: int = -1  # −1 in a leaf, as are `left` and `right`
    threshold: float = math.nan
    left: int = -1
    right: int = -1

    @property
    def is_leaf(self) -> bool:
        return self.left < 0


@dataclass(frozen=True, eq=False)
class HandTree:
    X: ndarray
    y: ndarray
    nodes: tuple[Node, ...]
    splits: tuple[Split, ...] = ()

    def node(self, index: int) -> Node:
        return self.nodes[index]

    @property
    def leaves(self) -> list[Node]:
        return [node for node in self.nodes if node.is_leaf]

    @property
    def depth(self) -> int:
        return max(node.depth for node in self.nodes)

    @property
    def wrong(self) -> list[int]:
        """The tree's own rows that it predicts wrongly."""
        return [row for leaf in self.leaves for row in leaf.wrong]

    @property
    def open_leaves(self) -> list[Node]:
        """Those that are mixed, and whose rows differ in some feature."""
        mixed = (leaf for leaf in self.leaves if leaf.wrong)
        return [leaf for leaf in mixed if np.ptp(self.X[list(leaf.rows)], axis=0).any()]

    def values(self, node: int, feature: int) -> list[float]:
        """Sorted, and each once."""
        return sorted(set(self.X[self.nodes[node].rows, feature].tolist()))

    def choices(self, node: int, feature: int) -> list[Split]:
        """Every way to split a node by one feature, from the lowest threshold up."""
        values = self.values(node, feature)
        return [Split(node, feature, at) for at in map(_midpoint, values, values[1:])]

    def fitted(self, split: Split) -> Split | None:
        """With its threshold halfway between two rows. None unless it divides a mixed leaf."""
        node, feature, threshold = split
        mixed = [leaf.index for leaf in self.leaves if leaf.wrong]
        if node not in mixed or feature not in range(self.X.shape[1]):
            return None
        values = self.values(node, feature)
        if not 0 < (above := bisect_right(values, threshold)) < len(values):
            return None
        return Split(node, feature, _midpoint(values[above - 1], values[above]))

    def sides(self, split: Split) -> tuple[Node, Node]:
        """The two leaves that a split would make."""
        parent, index = self.nodes[split.node], len(self.nodes)
        rows = np.array(parent.rows)
        goes_left = self.X[rows, split.feature] <= split.threshold
        left = _leaf(index, parent.depth + 1, rows[goes_left], self.y)
        return left, _leaf(index + 1, parent.depth + 1, rows[~goes_left], self.y)

    def after(self, split: Split) -> "HandTree":
        """The tree with one more split, which must fit."""
        left, right = self.sides(split)
        index, feature, threshold = split
        nodes = [*self.nodes, left, right]
        asking = replace(nodes[index], feature=feature, threshold=threshold)
        nodes[index] = replace(asking, left=left.index, right=right.index)
        return HandTree(self.X, self.y, tuple(nodes), (*self.splits, split))

    def path(self, x: Sequence[float] | ndarray) -> list[int]:
        """The nodes that one row passes, from the root to its leaf."""
        path = [0]
        while not (node := self.nodes[path[-1]]).is_leaf:
            path.append(node.left if x[node.feature] <= node.threshold else node.right)
        return path

    def predict_as_grown(self, X: ndarray) -> ndarray:
        """(splits + 1, rows): the predictions with no split, with the first, with two, and so on."""
        reached = [np.zeros(len(X), np.int64)]
        for index, feature, threshold in self.splits:
            node = self.nodes[index]
            child = np.where(X[:, feature] <= threshold, node.left, node.right)
            reached.append(np.where(reached[-1] == index, child, reached[-1]))
        return np.array([node.label for node in self.nodes])[np.array(reached)]

    def predict(self, X: ndarray) -> ndarray:
        return self.predict_as_grown(X)[-1]


@lru_cache(maxsize=2**14)
def _midpoint(below: float, above: float) -> float:
    """As the fast forest rounds it, so that the threshold on screen is the one that is used."""
    return float(midpoint(below, above))


def _leaf(index: int, depth: int, rows: ndarray, y: ndarray) -> Node:
    labels = y[rows]
    label = plain_forest.vote(labels)
    return Node(index, depth, tuple(rows.tolist()), label, tuple(rows[labels != label].tolist()))


def grow(X: ndarray, y: ndarray, splits: Iterable[Split] = ()) -> HandTree:
    """Make these splits in order, and stop at the first that does not fit."""
    tree = HandTree(X, y, (_leaf(0, 0, np.arange(len(y)), y),))
    for split in splits:
        if not (fitted := tree.fitted(split)):
            break
        tree = tree.after(fitted)
    return tree


def best_split(tree: HandTree, leaf: Node, features: Iterable[int]) -> Split | None:
    X, y = tree.X[list(leaf.rows)], tree.y[list(leaf.rows)]

    def score(split: Split) -> float:
        # Rounding decides between splits that tie, and links and stored classes hold the outcome.
        # So this is the plain forest's `split_score`, in an order of arithmetic that never changes.
        goes_left = X[:, split.feature] <= split.threshold
        sides = y[goes_left], y[~goes_left]
        groups = ((len(side), np.bincount(side) / len(side)) for side in sides)
        return sum(size * np.sum(shares * (1 - shares)) for size, shares in groups) / len(y)

    choices = (split for feature in features for split in tree.choices(leaf.index, feature))
    return min(choices, key=score, default=None)


def finish(tree: HandTree) -> HandTree:
    """Give each mixed leaf its best split, the oldest leaf first, until none can be split."""
    features = range(tree.X.shape[1])
    while (leaves := tree.open_leaves) and (split := best_split(tree, leaves[0], features)):
        tree = tree.after(split)
    return tree
