"""Looking inside one tree of a fitted forest."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from .bags import count_draws
from .chance import FEATURES, branch, tree_stream
from .checks import check_table
from .compiled import Array, kernel
from .layout import LEAF
from .split import draw_feature, reset_features
from .walk import find_leaves

if TYPE_CHECKING:
    from .ensemble import Forest


@dataclass(frozen=True, eq=False)
class Node:
    """A row goes left if its value of `feature` is at most `threshold`."""

    index: int
    feature: int  # −1 in a leaf, as are `left` and `right`
    threshold: float  # infinite where the question is only "is the value present?"
    missing_left: bool
    left: int
    right: int
    draws: Any  # a whole number, unless the tree weighs its rows
    counts: Array  # the draws of each class; empty in regression
    value: Any  # an array of class shares, or the mean
    impurity: float
    offered: tuple[int, ...]  # in the order drawn

    @property
    def is_leaf(self) -> bool:
        return self.feature == LEAF


class Tree:
    """A view of one tree. It copies nothing."""

    def __init__(self, forest: "Forest", index: int) -> None:
        self.index = index
        self._forest = forest
        own = slice(*forest.grove_.starts[index : index + 2])
        self._nodes, self._values = forest.grove_.nodes[own], forest.grove_.values[own]
        self._classes = getattr(forest, "classes_", None)

    @property
    def node_count(self) -> int:
        return len(self._nodes)

    @cached_property
    def depth(self) -> int:
        depth, level = 0, np.zeros(1, np.int64)
        while len(left := self._nodes["left"][level[self._nodes["feature"][level] != LEAF]]):
            depth, level = depth + 1, np.concatenate([left, left + 1])
        return depth

    @cached_property
    def bag(self) -> Array:
        """How often each training row was drawn."""
        return count_draws(self._forest.bagging_, range(self.index, self.index + 1))[0]

    @cached_property
    def root(self) -> Node:
        return self.node(0)

    def node(self, index: int) -> Node:
        index = range(self.node_count)[index]
        threshold, feature, left, missing_left, n_offered, draws, impurity = self._nodes[
            index
        ].item()
        value = self._values[index].copy()
        counts = np.empty(0) if self._classes is None else value * draws
        if self._forest.whole_draws_:
            draws, counts = round(draws), np.rint(counts).astype(np.int64)
        features = np.empty(self._forest.n_features_in_, np.uint32)
        _draw_again(self._forest.bagging_.seed, self.index, index, n_offered, features)
        is_leaf = feature == LEAF
        return Node(
            index=index,
            feature=feature,
            threshold=math.nan if is_leaf else threshold,
            missing_left=missing_left,
            left=LEAF if is_leaf else left,
            right=LEAF if is_leaf else left + 1,
            draws=draws,
            counts=counts,
            value=float(value[0]) if self._classes is None else value,
            impurity=impurity,
            offered=tuple(features[:n_offered].tolist()),
        )

    def path(self, x: Any) -> list[int]:
        """The nodes that one row passes, from the root to its leaf."""
        row = np.asarray(x, np.float64)
        if row.shape != (self._forest.n_features_in_,):
            raise ValueError(f"x must be one row of {self._forest.n_features_in_} values.")
        path, values = [0], row.tolist()
        while True:
            threshold, feature, left, missing_left, *_ = self._nodes[path[-1]].item()
            if feature == LEAF:
                return path
            value = values[feature]
            path.append(left + (not missing_left if math.isnan(value) else value > threshold))

    def apply(self, X: Any) -> Array:
        """The leaf that each row reaches."""
        X = check_table(self._forest, X)
        leaves = np.empty((1, len(X)), np.uint32)
        find_leaves(self._forest.grove_, self.index, X, leaves)
        return leaves[0]

    def predict_proba(self, X: Any) -> Array:
        if self._classes is None:
            raise TypeError("A regression tree has no class probabilities.")
        return self._values[self.apply(X)]

    def predict(self, X: Any) -> Array:
        values = self._values[self.apply(X)]
        return values[:, 0] if self._classes is None else self._classes[values.argmax(axis=1)]


class Trees(Sequence[Tree]):
    """A forest's `estimators_`: each view is made when it is asked for."""

    def __init__(self, forest: "Forest") -> None:
        self._forest = forest

    def __len__(self) -> int:
        return len(self._forest.grove_.starts) - 1

    @overload
    def __getitem__(self, index: int) -> Tree: ...
    @overload
    def __getitem__(self, index: slice) -> list[Tree]: ...
    def __getitem__(self, index: int | slice) -> Tree | list[Tree]:
        chosen = range(len(self))[index]
        if isinstance(chosen, range):
            return [Tree(self._forest, tree) for tree in chosen]
        return Tree(self._forest, chosen)


@kernel
def _draw_again(seed: int, tree: int, node: int, n_offered: int, features: Array) -> None:
    stream = branch(tree_stream(seed, tree, FEATURES), node)
    reset_features(features)
    for drawn in range(n_offered):
        draw_feature(features, drawn, stream)
