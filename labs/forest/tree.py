"""Looking inside one tree of a fitted forest."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from .bags import count_draws
from .chance import node_stream
from .checks import check_row, check_table
from .compiled import Array, kernel
from .layout import LEAF
from .split import draw_feature, reset_features
from .walk import find_leaves, find_path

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
        self.index, self._itself = index, range(index, index + 1)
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
        return count_draws(self._forest.bagging_, self._itself)[0]

    @cached_property
    def root(self) -> Node:
        return self.node(0)

    def node(self, index: int) -> Node:
        index = range(self.node_count)[index]
        fields = self._nodes[index].item()
        threshold, feature, left, missing_left, n_offered, draws, impurity = fields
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
            missing_left=bool(missing_left),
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
        return find_path(self._nodes, check_row(self._forest, x)).tolist()

    def apply(self, X: Any) -> Array:
        """The leaf that each row reaches."""
        X = check_table(self._forest, X)
        return find_leaves(self._forest.grove_, X, self._itself)[0].astype(np.int64)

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
        # A shallow copy, so that the views stay true if the forest is fitted again.
        self._forest = object.__new__(type(forest))
        self._forest.__dict__.update(vars(forest))

    def __len__(self) -> int:
        return self._forest.grove_.n_trees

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
    stream = node_stream(seed, tree, node)
    reset_features(features)
    for drawn in range(n_offered):
        draw_feature(features, drawn, stream)
